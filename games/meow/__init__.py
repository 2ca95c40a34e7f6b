"""The Dog's Meow: a race to call out the answer after everything has been swapped."""

import dataclasses
from typing import get_args

from msgspec.structs import replace

from games.meow import rivals
from games.meow.cards import solve
from games.meow.matching import check_answers
from games.meow.model import DEALER, Move, Setup, State, Variant, View
from games.meow.rules import apply, legal_moves, outcome, start, to_move, turn_number, view
from games.meow.simulation import SIMULATION
from games.rules import Game, Outcome, Seat, Secret


def _seats(setup: Setup) -> range:
    # An open table may start empty, and anybody may join it later.
    return range(1 if setup.seated else 0, setup.most_seats + 1)


def _check_data() -> list[str]:
    check_answers()
    return ["answers"]


def _with_last(state: State, last: tuple[Seat, ...]) -> State:
    return replace(state, last=last)


def _with_outcome(view: View, result: Outcome) -> View:
    return replace(view, outcome=replace(result, scores=view.scores), task=None)


#: Version 2 added the party, and left races as they were.
_FIRST_RULES: Game[Setup, State, Move, View] = Game(
    name="meow",
    setup_type=Setup,
    state_type=State,
    move_type=Move,
    start=start,
    to_move=to_move,
    turn_number=turn_number,
    legal_moves=legal_moves,
    apply=apply,
    view=view,
    outcome=outcome,
    with_outcome=_with_outcome,
    with_last=_with_last,
    # In a race a player may stay silent, and its answer is due only after `Answer.millis`.
    players={
        "random": rivals.guess,
        "greedy": rivals.greedy,
        "easy": rivals.easy,
        "normal": rivals.normal,
        "hard": rivals.hard,
    },
    # A wrong answer would help the others while its card is open.
    secrets=(
        Secret("pile"),
        Secret("misses.*.words"),
        Secret("misses.*.millis"),
        Secret("votes.*.words"),
        Secret("votes.*.millis"),
    ),
    seats=_seats,
    variants=get_args(Variant),
    version=1,
    simulation=SIMULATION,
    check_data=_check_data,
)
GAME = dataclasses.replace(_FIRST_RULES, version=2, earlier={1: _FIRST_RULES})

__all__ = [
    "DEALER",
    "GAME",
    "Move",
    "State",
    "View",
    "apply",
    "legal_moves",
    "outcome",
    "solve",
    "start",
    "to_move",
    "turn_number",
    "view",
]
