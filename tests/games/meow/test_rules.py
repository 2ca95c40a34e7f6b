from collections import Counter

import pytest
from msgspec.structs import replace

from games import meow
from games.chance import pick
from games.meow.model import (
    DEALER,
    Answer,
    Deal,
    Join,
    Leave,
    Miss,
    Setup,
    TimeUp,
    Verdict,
    Withdraw,
)
from games.rules import IllegalMove
from language.words import Words, languages
from tests.games.harness import play_at_random


class Table:
    def __init__(self, players=2, seed=1, **setup):
        self.state = meow.start(Setup(**setup), players, seed)

    def do(self, seat, move):
        self.state, self.events = meow.apply(self.state, seat, move)
        return self

    @property
    def view(self):
        return meow.view(self.state, None)

    @property
    def answer(self):
        return meow.solve(self.view.layout, self.view.task).answer

    @property
    def wrong(self):
        return next(word for word in self.view.layout.words if word != self.answer)

    def deal(self):
        return self.do(DEALER, Deal())

    def miss(self, seat):
        return self.do(seat, Answer((self.wrong,), 500))

    def win(self, seat, millis=1000):
        return self.do(seat, Answer((self.answer,), millis))

    def play(self, *winners):
        """One card for each entry: won by that seat, or timed out on None."""
        for seat in winners:
            self.deal()
            self.do(DEALER, TimeUp()) if seat is None else self.win(seat)
        return self

    def refuses(self, seat, move):
        with pytest.raises(IllegalMove) as refusal:
            meow.apply(self.state, seat, move)
        assert all(Words(language).say(refusal.value.reason) for language in languages())
        return refusal.value.reason.key.removeprefix("meow.illegal.")


def test_the_right_answer_takes_the_card_and_the_verdict_tells_how():
    table = Table(3).deal()
    task, answer, wrong = table.view.task, table.answer, table.wrong
    view = table.miss(2).miss(0).win(1, millis=2345).view
    assert (view.scores, view.times) == ((0, 1, 0), ((), (2345,), ()))
    assert (view.task, view.out, view.number, view.total) == (None, (), 1, 16)
    misses = (Miss(2, (wrong,), 500), Miss(0, (wrong,), 500))
    assert view.verdict == Verdict(1, task, meow.solve(view.layout, task), "won", 1, 2345, misses)
    assert view.verdict.answer == answer
    assert table.events == (view.verdict,)


def test_a_wrong_answer_is_out_for_that_card_only_and_costs_nothing():
    table = Table().play(0).deal().miss(0)
    assert (table.view.out, table.view.scores) == ((0,), (1, 0))
    assert table.refuses(0, Answer((table.answer,))) == "out"
    assert table.win(1).play(0).view.scores == (2, 1)


def test_two_different_answers_are_wrong_but_one_said_twice_is_right():
    table = Table().deal()
    assert table.do(0, Answer((table.answer, table.wrong))).view.out == (0,)
    assert table.do(1, Answer((table.answer, table.answer))).view.scores == (0, 1)


def test_the_last_player_left_must_still_answer():
    table = Table(seated=True).deal().miss(0)
    assert table.view.task is not None
    assert table.view.scores == (0, 0)


def test_a_card_is_discarded_when_every_seated_player_is_out():
    view = Table(seated=True).deal().miss(0).miss(1).view
    assert (view.verdict.why, view.verdict.winner, view.scores) == ("all_out", None, (0, 0))
    assert (view.number, view.total) == (1, 16)


def test_at_an_open_table_a_newcomer_can_win_after_everybody_missed():
    table = Table(0).deal().do(0, Join()).miss(0)
    assert table.do(1, Join()).win(1).view.scores == (0, 1)


def test_answers_between_cards_do_not_count():
    assert Table().play(0).refuses(1, Answer(("cat",))) == "no_card"


def test_basic_runs_through_the_pile_and_most_cards_wins():
    table = Table().play(*[0] * 7, *[1] * 8)
    assert table.view.outcome is None
    outcome = table.play(1).view.outcome
    assert (outcome.winners, outcome.scores, outcome.places) == ((1,), (7, 9), (1, 0))
    assert (outcome.reason, outcome.by_rulebook) == ("pile_empty", True)
    assert table.refuses(DEALER, Deal()) == "over"


def test_professional_ends_at_six_cards():
    table = Table(variant="professional").play(*[0, 1] * 5)
    assert (table.view.outcome, table.view.total, table.view.target) == (None, 32, 6)
    outcome = table.play(1).view.outcome
    assert (outcome.winners, outcome.reason, outcome.by_rulebook) == ((1,), "target_reached", True)


def test_professional_goes_to_most_cards_if_the_pile_runs_out():
    outcome = Table(variant="professional", cards=3).play(0, 1, 0).view.outcome
    assert (outcome.winners, outcome.reason, outcome.by_rulebook) == ((0,), "pile_empty", False)


def test_ties_are_shared():
    outcome = Table(3, cards=2).play(0, 2).view.outcome
    assert (outcome.winners, outcome.places) == ((0, 2), (0, 2, 0))


@pytest.mark.parametrize("players", [0, 1, 2])
def test_with_no_card_won_there_is_no_winner(players):
    assert Table(players, cards=1).play(None).view.outcome.winners == ()


def test_alone_it_is_a_time_trial():
    view = Table(0, cards=2).do(0, Join()).deal().win(0, 900).deal().win(0, 700).view
    assert view.time_trial
    assert (view.times, view.outcome.winners) == (((900, 700),), (0,))
    assert not Table(2).view.time_trial


def test_three_unanswered_cards_in_a_row_end_the_game():
    table = Table().play(None, None, 0, None, None)
    assert table.view.outcome is None
    outcome = table.play(None).view.outcome
    assert (outcome.winners, outcome.reason, outcome.by_rulebook) == ((0,), "unanswered", False)


@pytest.mark.parametrize(("misser", "ends"), [(0, True), (1, False)])
def test_a_persons_wrong_attempt_answers_a_card_but_a_computers_does_not(misser, ends):
    table = Table(computers=(0,)).play(None, None).deal().miss(misser).do(DEALER, TimeUp())
    assert (table.view.outcome is not None) == ends


def test_computers_do_not_play_on_in_an_empty_channel():
    table = Table(computers=(0,)).play(1, 0, 0, None, 0, None)
    assert table.view.outcome is None
    assert table.play(0).view.outcome.reason == "unattended"


def test_a_person_who_is_merely_slower_than_the_computer_keeps_the_game_going():
    table = Table(computers=(0,))
    for _ in range(16):
        table.do(DEALER, Deal(heard_late=True)).win(0)
    assert table.view.outcome.reason == "pile_empty"


def test_a_withdrawn_card_goes_back_into_a_reshuffled_pile_and_scores_stand():
    table = Table().play(0, None)
    before = table.state
    table.deal().miss(1).do(DEALER, Withdraw())
    assert table.view == meow.view(before, None)
    assert Counter(table.state.pile) == Counter(before.pile)
    assert table.state.pile != before.pile
    assert table.deal().win(1).view.verdict.number == 3
    assert meow.turn_number(table.state) == 4


def test_a_leaver_keeps_the_score_and_may_return_to_an_open_table():
    table = Table().play(0).do(0, Leave()).deal()
    assert (table.view.scores, table.view.left) == ((1, 0), (0,))
    assert table.refuses(0, Answer((table.answer,))) == "not_playing"
    assert table.do(0, Join()).win(0).view.scores == (2, 0)


def test_leaving_and_returning_gives_no_second_attempt():
    table = Table().deal().miss(0).do(0, Leave()).do(0, Join())
    assert table.refuses(0, Answer((table.answer,))) == "out"


def test_nobody_waits_for_a_player_who_left():
    assert Table(seated=True).do(1, Leave()).deal().miss(0).view.verdict.why == "all_out"
    assert Table(seated=True).deal().miss(0).do(1, Leave()).view.verdict.why == "all_out"


def test_a_seated_game_ends_when_its_last_person_leaves():
    table = Table(3, seated=True, computers=(2,)).play(0).do(0, Leave())
    assert table.view.outcome is None
    view = table.deal().do(1, Leave()).view
    assert (view.outcome.reason, view.task, view.total) == ("deserted", None, 16)


def test_each_refusal_says_why():
    table = Table()
    assert table.refuses(0, Deal()) == "dealer_only"
    assert table.refuses(DEALER, TimeUp()) == table.refuses(DEALER, Withdraw()) == "no_card"
    assert table.refuses(0, Join()) == "already_playing"
    assert table.refuses(3, Join()) == table.refuses(DEALER, Join()) == "no_seat"
    assert Table(seated=True).refuses(2, Join()) == "no_seat"
    assert Table(seated=True).do(1, Leave()).refuses(1, Join()) == "no_seat"
    assert table.deal().refuses(DEALER, Deal()) == "card_open"
    assert table.refuses(DEALER, Answer(("cat",))) == table.refuses(2, Leave()) == "not_playing"
    assert table.refuses(0, Answer(("duck",))) == table.refuses(0, Answer(())) == "not_on_table"


@pytest.mark.parametrize(
    ("setup", "players", "allowed"),
    [
        (Setup(cards=0), 2, "1 to 16"),
        (Setup(cards=17), 2, "1 to 16"),
        (Setup("professional", cards=33), 2, "1 to 32"),
        (Setup(seated=True), 7, "1 to 6"),
    ],
)
def test_a_setup_out_of_range_is_refused_with_the_range(setup, players, allowed):
    with pytest.raises(IllegalMove) as refusal:
        meow.start(setup, players, 1)
    assert allowed in Words().say(refusal.value.reason)


def test_a_clock_that_runs_ahead_never_gives_a_negative_time():
    assert Table().deal().win(0, millis=-40).view.verdict.millis == 0


def test_the_view_hides_the_pile_and_the_seed():
    state = Table().play(0).deal().state
    other = replace(state, pile=state.pile[::-1], chance=Table(seed=2).state.chance)
    assert other.pile != state.pile
    assert all(meow.view(state, seat) == meow.view(other, seat) for seat in (None, 0, 1))
    assert meow.view(state, None).verdict.number == meow.view(state, None).number - 1


def anybody_moves(state, stream):
    """Like uniform play, but with newcomers and returns, and with fewer departures."""
    seats = range(DEALER, min(len(state.times) + 1, 8))
    moves = [(seat, move) for seat in seats for move in meow.legal_moves(state, seat)]
    return pick([pair for pair in moves if pair[1] != Leave() or stream.random() < 0.2], stream)


def no_card_is_lost(before, seat, move, after, events):
    old, new = meow.view(before, None), meow.view(after, None)
    assert (new.total, new.layout) == (old.total, old.layout)
    won = sum(isinstance(event, Verdict) and event.winner == seat for event in events)
    assert sum(new.scores) == sum(old.scores) + won
    assert len(set(new.out)) == len(new.out)


@pytest.mark.parametrize("variant", ["basic", "professional"])
@pytest.mark.parametrize(("seated", "players"), [(False, 1), (True, 2), (True, 6)])
def test_random_play(variant, seated, players):
    setup = Setup(variant, seated=seated, computers=(0,))
    for seed in range(8):
        played = play_at_random(
            meow.GAME, setup, players, seed, choose=anybody_moves, transitions=[no_card_is_lost]
        )
        assert played.refusals
        assert Words()(f"meow.ending.{played.final.ending}")
