"""Woof Days: fill a week with dogs, and have the most points when someone does."""

import dataclasses

from msgspec.structs import replace

from games.rules import Game, Outcome, Planning, Seat, Secret, Simulation
from games.woof import first_rules, plans
from games.woof.cards import MAX_PLAYERS, MIN_PLAYERS, deck_counts
from games.woof.model import Draw, Ended, Move, Pass, Play, Setup, Spot, State, View
from games.woof.players import PLAYERS
from games.woof.rules import (
    apply,
    legal_moves,
    outcome,
    position,
    start,
    to_move,
    turn_number,
    view,
)
from games.woof.typed_names import check_names


def _seats(setup: Setup) -> range:
    return range(MIN_PLAYERS, MAX_PLAYERS + 1)


def _holder(state: State, hand: int) -> Seat:
    return hand


def _check_data() -> list[str]:
    cards = sum(deck_counts().values())
    check_names()
    return [f"{cards} cards"]


def _with_last(state: State, last: tuple[Seat, ...]) -> State:
    return replace(state, last=last)


def _with_outcome(view: View, result: Outcome) -> View:
    result = replace(result, scores=result.scores or view.totals)
    recent = tuple(
        Ended(result) if isinstance(event, Ended) else event
        for event in view.recent
        if result.winners or not isinstance(event, Ended)
    )
    return replace(view, outcome=result, recent=recent)


_FIRST: Game[Setup, State, Move, View] = Game(
    name="woof",
    setup_type=Setup,
    state_type=State,
    move_type=Move,
    start=start,
    to_move=to_move,
    turn_number=turn_number,
    legal_moves=legal_moves,
    apply=first_rules.apply,
    view=first_rules.view,
    outcome=outcome,
    players=PLAYERS,
    secrets=(Secret("deck"), Secret("hands.*", known_to=_holder)),
    seats=_seats,
    with_outcome=_with_outcome,
    with_last=_with_last,
    planning=Planning(plans.forced_move, plans.next_move, plans.after_unseen_move),
    version=1,
    # A tie is counted as one, instead of being played off.
    simulation=Simulation(setup={"decider": False}),
    check_data=_check_data,
)
GAME = dataclasses.replace(_FIRST, apply=apply, view=view, version=2, earlier={1: _FIRST})

__all__ = [
    "GAME",
    "Draw",
    "Move",
    "Pass",
    "Play",
    "Setup",
    "Spot",
    "State",
    "View",
    "apply",
    "legal_moves",
    "outcome",
    "position",
    "start",
    "to_move",
    "turn_number",
    "view",
]
