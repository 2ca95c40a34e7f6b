"""Everything that one press can do, by the code that its control carries."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias, get_args

from msgspec.structs import astuple

from games.life.interface.controls import actions, arrows, can_end_turn, car_ends, square_choices
from games.life.interface.destinations import Destination, all_destinations, deliveries
from games.life.legal import free_dogs
from games.life.model import View
from games.life.moves import Action, ChooseDog, EndTurn, Move, Undo, Walk

Offers: TypeAlias = dict[str, tuple[Move, ...]]

END, UNDO = "end", "undo"
#: Sets off for the nearest address, so that a public button need not name it.
DELIVER_NEAREST = "deliver nearest"
_WALK = "walk "
_ACTIONS = {kind.__struct_config__.tag: kind for kind in get_args(Action)}


def action_code(action: Action) -> str:
    return " ".join(map(str, (action.__struct_config__.tag, *astuple(action))))


def go_code(place: Destination) -> str:
    return f"go {place.square}"


def code_for(view: View, moves: Sequence[Move]) -> str:
    """For a hint's moves. A walk is spelled out, since no menu need offer it."""
    first, *rest = moves
    if isinstance(first, Walk):
        then = [action_code(move) for move in rest if isinstance(move, Action)]
        return _WALK + " ".join([".".join(map(str, first.path)), *then])
    return next(code for code, offered in offers(view).items() if offered == tuple(moves))


def moves_for(view: View, code: str) -> tuple[Move, ...] | None:
    """None if it is not on offer. The rules, not the offers, judge a walk or the turn's end."""
    if code == END:
        return (EndTurn(),)
    if not code.startswith(_WALK):
        return next((moves for offered, moves in _offers(view) if offered == code), None)
    path, *then = code.removeprefix(_WALK).split()
    walk = Walk(tuple(map(int, path.split("."))))
    if not then:
        return (walk,)
    tag, *values = then
    return walk, _ACTIONS[tag](*(int(value) if value.isdigit() else value for value in values))


def offers(view: View) -> Offers:
    """Only the deliveries are secret, and only the active seat's own view has them."""
    return dict(_offers(view))


def _offers(view: View) -> Iterator[tuple[str, tuple[Move, ...]]]:
    """Those that take a search for routes come last, so that most presses need none."""
    if view.phase == "dogs":
        yield from ((f"dog {name}", (ChooseDog(name),)) for name in free_dogs(view))
    elif view.phase == "car":
        yield from ((f"car {end.square} {end.heading}", (end.move,)) for end in car_ends(view))
    elif view.phase != "actions":
        yield from ((f"square {each.square}", (each.move,)) for each in square_choices(view))
    else:
        if view.can_undo:
            yield UNDO, (Undo(),)
        if can_end_turn(view):
            yield END, (EndTurn(),)
        yield from ((action_code(action), (action,)) for action in actions(view))
        yield from ((f"step {direction}", (walk,)) for direction, walk in arrows(view).items())
        yield from ((go_code(place), place.moves) for place in all_destinations(view))
        ways = deliveries(view)
        yield from ((f"deliver {place.square}", place.moves) for place in ways)
        yield from ((DELIVER_NEAREST, place.moves) for place in ways[:1])
