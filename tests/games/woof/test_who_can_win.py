"""The rules, the hints and the computer players go by who can still win."""

import pytest
from msgspec.structs import replace

from games import woof
from games.woof import GAME, Draw, Play, Spot, choices, hints
from games.woof.model import Tied
from games.woof.outlook import Outlook
from games.woof.review.chances import estimate

FIRST_RULES = GAME.earlier[1]
WIN = Play("westie", Spot(0, 6))


def six(dog):
    return [[dog]] * 6 + [[]]


#: 6 points, and 12 with a Westie; 12; 42; and none.
NEARLY, TWELVE, AHEAD, EMPTY = six("labrador"), six("french_bulldog"), six("great_dane"), [[]] * 7


def table(*boards, last):
    hands = [["westie"], *[["poodle"]] * (len(boards) - 1)]
    return GAME.told(woof.position(boards, hands, deck=["collie"] * 30, decider=True), last)


@pytest.mark.parametrize("level", ["greedy", "easy", "normal", "hard"])
def test_every_level_takes_a_win_that_only_a_leaver_outscores(level):
    def moves(last):
        view = woof.view(table(NEARLY, EMPTY, AHEAD, last=last), 0)
        return {GAME.players[level](view, seed)[0] for seed in range(3)}

    assert WIN in moves((2,))
    assert moves(()) == {Draw()}


@pytest.mark.parametrize(
    ("boards", "last", "reason"),
    [
        ((NEARLY, EMPTY, AHEAD), (2,), "wins"),
        ((NEARLY, AHEAD), (1,), "wins_alone"),
        ((NEARLY, EMPTY), (0,), "ends_last"),
    ],
)
def test_a_hint_says_what_ending_the_game_comes_to(boards, last, reason):
    move, why = hints.hint(woof.view(table(*boards, last=last), 0), 1)
    assert (move, why.key) == (WIN, f"woof.hint.{reason}")


def test_a_leaver_is_no_threat_and_spoils_no_chance():
    state = table(NEARLY, AHEAD, EMPTY, last=(1,))
    view, by_points = woof.view(state, 0), woof.view(GAME.told(state, ()), 0)
    assert not Outlook(view, Draw()).threats and Outlook(by_points, Draw()).threats
    assert estimate(view, Draw(), 8000).chance > 0.6 > estimate(by_points, Draw(), 8000).chance


def test_a_tie_between_the_others_is_played_off():
    state, _ = woof.apply(table(NEARLY, TWELVE, AHEAD, last=(2,)), 0, WIN)
    assert (state.outcome, state.playing) == (None, (0, 1))


def test_a_tie_with_a_leaver_is_a_win():
    state, _ = woof.apply(table(NEARLY, TWELVE, EMPTY, last=(1,)), 0, WIN)
    assert (state.outcome.winners, state.outcome.places) == ((0,), (0, 2, 1))


def test_a_tie_is_not_played_off_if_nobody_can_win():
    state, _ = woof.apply(table(NEARLY, TWELVE, last=(0, 1)), 0, WIN)
    assert state.outcome


def test_if_both_players_of_a_deciding_game_rank_last_the_others_play_off_their_tie():
    state = table(NEARLY, EMPTY, EMPTY, EMPTY, last=(0, 1))
    tie = Tied((0, 1), (0, 1, 2, 3), (20, 20, 9, 9), state.boards)
    state = replace(state, playing=(0, 1), ties=(tie,))
    assert choices.effect(woof.view(state, 0), WIN).winners == (2, 3)
    state, (_, tied) = woof.apply(state, 0, WIN)
    assert (state.playing, tied.scores[2:]) == ((2, 3), (9, 9))


def test_a_game_under_the_first_rules_keeps_its_ties_by_points():
    between_others = table(NEARLY, TWELVE, AHEAD, last=(2,))
    assert FIRST_RULES.apply(between_others, 0, WIN)[0].outcome
    with_leaver = table(NEARLY, TWELVE, EMPTY, last=(1,))
    assert FIRST_RULES.apply(with_leaver, 0, WIN)[0].playing == (0, 1)
    assert choices.effect(FIRST_RULES.view(with_leaver, 0), WIN).winners == (0, 1)
    assert hints.hint(FIRST_RULES.view(table(NEARLY, EMPTY, AHEAD, last=(2,)), 0), 1)[0] == WIN
