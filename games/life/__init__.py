"""A Dog's Life: roam the town, find bones, and be the first to bury three."""

from typing import get_args

from msgspec.structs import replace

from games.life.breeds import load_breeds
from games.life.effects.opening import start
from games.life.interface.parking import parking
from games.life.legal import legal_moves
from games.life.model import Event, Setup, State, Variant, View
from games.life.moves import Move
from games.life.players import PLAYERS
from games.life.rules import apply, outcome, tally, to_move, turn_number, view
from games.life.simulation import SIMULATION
from games.life.townfile import load_town
from games.rules import Game, Outcome, Seat, Secret

__all__ = [
    "GAME",
    "Move",
    "Setup",
    "State",
    "View",
    "apply",
    "legal_moves",
    "outcome",
    "start",
    "tally",
    "to_move",
    "turn_number",
    "view",
]


def _seats(setup: Setup) -> range:
    return setup.player_counts


def _owner(state: State, dog: int) -> Seat:
    return state.dogs[dog].seat


def _check_data() -> list[str]:
    load_town()
    return [f"{len(load_breeds())} dogs", "the town"]


def _with_last(state: State, last: tuple[Seat, ...]) -> State:
    return replace(state, last=last)


def _with_outcome(view: View, result: Outcome) -> View:
    winning = {dog.id for dog in view.dogs if dog.seat in result.winners}

    def still_true(events: tuple[Event, ...]) -> tuple[Event, ...]:
        return tuple(event for event in events if event.kind != "won" or event.dog in winning)

    history = tuple(replace(turn, events=still_true(turn.events)) for turn in view.history)
    return replace(view, outcome=result, events=still_true(view.events), history=history)


GAME: Game[Setup, State, Move, View] = Game(
    name="life",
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
    players=PLAYERS,
    secrets=(
        Secret("decks"),
        Secret("stack"),
        Secret("dogs.*.mouth.*.number", known_to=_owner),
        Secret("ground.*.*.number"),
        # They hold copies of the last two.
        Secret("checkpoints"),
    ),
    seats=_seats,
    variants=get_args(Variant),
    version=1,
    simulation=SIMULATION,
    routine_move=parking,
    check_data=_check_data,
)
