"""Version 1 of the rules, whose ends and ties go by points alone, whoever ranks last."""

from msgspec.structs import replace

from games.rules import Seat
from games.woof import rules
from games.woof.model import Event, Move, State, View


def apply(state: State, seat: Seat, move: Move) -> tuple[State, tuple[Event, ...]]:
    after, events = rules.apply(replace(state, last=()), seat, move)
    return replace(after, last=state.last), events


def view(state: State, seat: Seat | None = None) -> View:
    return replace(rules.view(state, seat), ties_by_points=True)
