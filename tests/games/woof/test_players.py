from collections import Counter
from itertools import islice
from random import Random

import pytest

from games import woof
from games.woof.cards import CARDS
from games.woof.players import PLAYERS, greedy, rollout_policy, search
from games.woof.players.hidden_cards import guesses
from games.woof.players.rollout_position import RolloutPosition, as_play, as_step
from games.woof.players.styles import SHREWD
from tests.games.woof.positions import (
    MON,
    SAT,
    SUN,
    all_but,
    game_states,
    holding,
    play,
    played,
    week,
    with_other_secrets,
)

DANE = week(mon="great_dane")


@pytest.fixture
def brief_search(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", search.BUDGET // 250)


def choice(name, state, seed=0):
    (move,) = PLAYERS[name](woof.view(state, state.turn), seed)
    return move


def test_a_thrifty_search_finds_a_clearly_better_move_with_far_less_work(monkeypatch):
    view = woof.view(holding("great_dane", DANE, DANE), 0)
    gift, gain = play("great_dane", (1, SUN)), play("great_dane", (0, SUN))
    games, play_out = [], search.play_out
    monkeypatch.setattr(search, "play_out", lambda *game: games.append(1) or play_out(*game))
    assert search.best_of(view, [gift, gain], Random(1), 100_000) == gain
    in_full = len(games)
    assert search.best_of(view, [gift, gain], Random(1), 100_000, thrifty=True) == gain
    assert len(games) - in_full < in_full / 4


@pytest.mark.parametrize("name", ["greedy", "normal", "hard"])
def test_a_win_is_taken_over_a_bigger_gain(name):
    state = holding("labrador great_dane", week(mon="westie", tue="westie"), all_but("sun"))
    assert choice(name, state) == play("labrador", (1, SUN))


@pytest.mark.parametrize("name", ["greedy", "easy", "normal", "hard"])
def test_nobody_ends_a_game_that_they_would_lose(name):
    state = holding("westie", all_but("sun"), all_but("sun", "poodle"))
    assert {choice(name, state, seed) for seed in range(5)} == {woof.Draw()}


def test_greedy_raises_its_lead_over_the_best_opponent_most():
    state = holding("poodle german_shepherd", week(), DANE, week(mon="poodle", tue="poodle"))
    assert choice("greedy", state).card == "poodle"
    state = holding("poodle german_shepherd", week(), DANE, week(mon="poodle"))
    assert choice("greedy", state) == play("german_shepherd", (1, MON))


def test_greedy_draws_when_no_play_raises_its_lead():
    view = woof.view(holding("zoomies", DANE, DANE), 0)
    assert {greedy(view, seed) for seed in range(8)} == {(woof.Draw(),)}


@pytest.mark.parametrize("name", PLAYERS)
def test_forced_moves(name):
    losing = holding("westie", all_but("sun"), all_but("sun", "poodle"), deck=[])
    assert choice(name, losing) == play("westie", (0, SUN))
    assert choice(name, holding("westie", week(), week(), deck=[])) == woof.Pass()


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.parametrize("players", [2, 4])
def test_moves_are_legal_and_hidden_cards_never_change_them(name, players, brief_search):
    for state in islice(game_states(players, seed=5), 0, None, players + 1):
        move = choice(name, state, seed=7)
        assert move in woof.legal_moves(state, state.turn)
        assert choice(name, with_other_secrets(state, state.turn, 1), seed=7) == move


@pytest.mark.parametrize("name", PLAYERS)
def test_six_players_with_more_cards_than_the_box_holds(name, brief_search):
    state = woof.position([all_but("tue thu sat")] * 6, [CARDS * 2] * 6, deck=CARDS)
    assert choice(name, state) in woof.legal_moves(state, 0)


def test_players_leave_the_seats_that_sit_out_alone(brief_search):
    state = holding("labrador", all_but("sun"), week(), DANE, decider=True)
    state = played(state, "labrador", (0, SUN))
    while not state.outcome:
        state, _ = woof.apply(state, state.turn, choice("hard" if state.turn else "normal", state))
        assert state.boards[1] == week()


@pytest.mark.parametrize(
    ("better", "worse", "games", "share"),
    [("easy", "random", 30, 0.75), ("normal", "easy", 60, 0.65)],
)
def test_each_level_beats_the_one_below(better, worse, games, share):
    wins = 0
    for game in range(games):
        state, seat = woof.start(woof.Setup(decider=True), 2, game, first=0), game % 2
        while not state.outcome:
            move = choice(better if state.turn == seat else worse, state, game + state.turn_number)
            state, _ = woof.apply(state, state.turn, move)
        wins += state.outcome.winners == (seat,)
    assert wins / games >= share


def test_hard_sees_a_win_two_turns_away():
    # The Collie fits only on Saturday, and then the Westie finishes the week.
    mine, theirs = all_but("sat sun", "poodle"), all_but("sun", "poodle", mon="labrador")
    state = holding("collie westie french_bulldog", mine, theirs, deck=["mixed_breed"] * 9)
    assert choice("hard", state) == play("collie", (0, SAT))


@pytest.mark.parametrize("players", [2, 3])
def test_the_quick_table_agrees_with_the_rules(players):
    for state in islice(game_states(players, seed=2), 0, None, 2):
        seat, table = state.turn, RolloutPosition(state.boards, state.discards)
        state = woof.position(state.boards, [CARDS] * players, seat, discards=state.discards)
        plays = [move for move in woof.legal_moves(state, seat) if isinstance(move, woof.Play)]
        for move in Random(0).sample(plays, 25):
            real, quick = woof.apply(state, seat, move)[0], table.copy()
            quick.play(seat, as_step(move))
            fresh = RolloutPosition(real.boards, real.discards)
            assert as_play(as_step(move)) == move
            assert tuple(quick.scores) == woof.view(real, None).totals
            assert all(
                getattr(quick, part) == getattr(fresh, part) for part in RolloutPosition.__slots__
            )


@pytest.mark.parametrize("seed", range(6))
def test_instinct_offers_only_legal_plays(seed):
    for state in game_states(2, seed):
        table, seat = RolloutPosition(state.boards), state.turn
        state = woof.position(state.boards, [CARDS] * 2, seat)
        legal = set(woof.legal_moves(state, seat))
        steps = [rollout_policy.choose(table, seat, 1 - seat, [c], SHREWD, True) for c in CARDS]
        assert {as_play(step) for step in steps if step} <= legal


def test_guesses_deal_exactly_the_unseen_cards():
    for state in islice(game_states(3, seed=1), 0, None, 4):
        view = woof.view(state, state.turn)
        hands, deck = next(guesses(view, Random(1)))
        assert (tuple(map(len, hands)), len(deck)) == (view.hand_sizes, view.deck_size)
        assert tuple(hands[view.seat]) == view.hand
        assert sum(map(Counter, hands), Counter(deck)) == Counter(sum(state.hands, state.deck))


def test_someone_who_drew_is_thought_less_likely_to_hold_a_good_card():
    state = woof.position([DANE, week()], [[], ["westie"] * 4], turn=1)
    view = woof.view(woof.apply(state, 1, woof.Draw())[0], 0)
    held = Counter(card for hands, _ in islice(guesses(view, Random(1)), 300) for card in hands[1])
    assert held["mixed_breed"] < held["westie"] * 0.7
