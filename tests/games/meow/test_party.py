"""The party's rules, and when its card closes."""

import pytest

from games import meow
from games.meow import DEALER
from games.meow.model import Answer, Deal, Join, Leave, Setup, TimeUp, Withdraw
from games.meow.party_card import PartyCard
from games.meow.race import Attempt
from games.rules import IllegalMove
from tests.games.harness import play_at_random

CARD_ID, SHOWN_AT = 5000 << 22, 100.0


def play(state, *moves):
    for seat, move in moves:
        state, _ = meow.apply(state, seat, move)
    return state


def dealt(players=3, **setup):
    return play(meow.start(Setup(party=True, **setup), players, 1), (DEALER, Deal()))


def right(state):
    return Answer((meow.solve(state.layout, state.task).answer,))


def wrong(state):
    return Answer((next(word for word in state.layout.words if (word,) != right(state).words),))


def test_a_right_answer_scores_two_and_the_first_three():
    state = dealt(4)
    state = play(state, (3, wrong(state)), (2, right(state)), (0, right(state)), (DEALER, TimeUp()))
    view = meow.view(state)
    assert (view.scores, view.right) == ((2, 0, 3, 0), (1, 0, 1, 0))
    assert [count for _, count in view.verdict.tally] == [2, 1]


def test_nothing_shows_an_answer_before_the_card_closes():
    state = dealt(1, seated=True)
    hit, miss = (meow.apply(state, 0, answer(state)) for answer in (right, wrong))
    assert (meow.view(hit[0]), hit[1]) == (meow.view(miss[0]), miss[1])
    assert hit[0].task
    with pytest.raises(IllegalMove, match="out"):
        play(miss[0], (0, right(state)))


@pytest.mark.parametrize(
    "between", [[(0, Leave()), (0, Join())], [(DEALER, Withdraw()), (DEALER, Deal())]]
)
def test_an_answer_goes_with_its_player_or_its_card(between):
    state = dealt()
    state = play(state, (0, right(state)), *between, (DEALER, TimeUp()))
    assert meow.view(state).scores == (0, 0, 0)


def test_a_professional_party_plays_all_its_cards_and_shares_a_tie():
    state = meow.start(Setup("professional", 8, party=True), 2, 1)
    for first in (0, 1) * 4:
        state = play(state, (DEALER, Deal()))
        state = play(state, (first, right(state)), (1 - first, right(state)), (DEALER, TimeUp()))
    outcome = meow.outcome(state)
    assert (outcome.winners, outcome.scores, outcome.reason) == ((0, 1), (20, 20), "pile_empty")


def test_a_party_seats_thirty():
    assert len(dealt(30, seated=True).times) == 30
    with pytest.raises(IllegalMove):
        dealt(31, seated=True)


@pytest.mark.parametrize("seated", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_random_parties_end(seated, seed):
    play_at_random(meow.GAME, Setup(cards=6, seated=seated, party=True), 5, seed)


def shown(awaited=(), seated=None, rival=None):
    card = PartyCard(meow.view(dealt()), 15, {0: rival} if rival else {}, seated, awaited)
    card.show(CARD_ID, SHOWN_AT)
    return card


def press(card, user_id, after):
    attempt = Attempt(CARD_ID + (int(after * 1000) << 22), user_id, (card.right,))
    card.hear(attempt, SHOWN_AT + after)
    return attempt


@pytest.mark.parametrize(
    ("table", "closes"),
    [
        ({}, 15.3),
        ({"seated": {1, 2}}, 7),
        ({"awaited": {1}}, 5),
        ({"awaited": {1, 2, 3}}, 15.3),
        ({"awaited": {1}, "rival": Answer(("cat",), 8000)}, 10),
    ],
)
def test_a_card_closes_two_seconds_after_those_whom_it_waits_for(table, closes):
    card = shown(**table)
    press(card, 1, 3)
    press(card, 2, 5)
    assert card.closes_at == pytest.approx(SHOWN_AT + closes)


def test_it_waits_for_no_leaver_and_judges_no_press_after_its_time():
    card = shown({1, 2})
    in_time = press(card, 1, 3)
    card.withdraw(2, SHOWN_AT + 4)
    assert card.closes_at == pytest.approx(SHOWN_AT + 6)
    after_leaving, late = press(card, 2, 5), press(card, 3, 15.1)
    assert [card.counts(each) for each in (in_time, after_leaving, late)] == [True, False, False]
    calls, too_late = card.settle()
    assert ([call.attempt for call in calls], too_late) == ([in_time], (late,))
