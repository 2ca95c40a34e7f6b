"""The "Go to…" list: places worth walking to, and what to do there."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from games.life.interface.letters import letters
from games.life.interface.prospects import promise
from games.life.legal import ACTION_AT, action_refusal
from games.life.model import MOUTH, ItemKind, View
from games.life.movement import taken_squares
from games.life.moves import Action, Attack, Bury, Deliver, Move, PickUp, Walk
from games.life.players.catcher_risk import risk_of_resting
from games.life.routes import Routes
from games.life.rules import public
from games.life.town import Square

MOST = 12
#: The car can get nearly anywhere, so a warning of any risk at all would go unread.
_WORTH_A_WARNING = 0.2

_Place: TypeAlias = Literal["den", "restaurant", "can", "newsstand", "fountain", "lamp"]
#: `dog` is a square beside a rival to attack; `hide` is a building to end the turn in.
Purpose: TypeAlias = _Place | ItemKind | Literal["dog", "hide", "address"]


class Destination(Struct, frozen=True):
    #: The letter in the picture and the menu. A delivery is private and has none.
    label: str
    kind: Purpose
    square: Square
    #: The steps of the whole way.
    cost: int
    #: The squares walked now: all of the way, or as much as this turn allows.
    path: tuple[Square, ...]
    #: The other dog's mark that would end the turn's actions.
    mark: Square | None
    #: What the place is for.
    action: Action | None
    #: The walk, then the action if the dog gets there with a point to spare.
    moves: tuple[Move, ...]
    #: See `prospects.promise`.
    promise: float

    @property
    def arrives(self) -> bool:
        return self.path[-1] == self.square

    @property
    def acts(self) -> bool:
        return len(self.moves) > 1


class _Wish(Struct, frozen=True):
    kind: Purpose
    square: Square
    action: Action | None


def destinations(view: View) -> list[Destination]:
    """At most `MOST` places, best first. Every seat's view gives the same list."""
    return [place for place in all_destinations(view) if place.label][:MOST]


def all_destinations(view: View) -> list[Destination]:
    """With those that are too far or too poor to list, which a posted menu may still hold."""
    if view.phase != "actions" or not view.points:
        return []
    view = public(view)
    routes, lettered = Routes(view), letters(view)

    def letter(wish: _Wish) -> str:
        rival = lettered.get(wish.action.dog, "") if isinstance(wish.action, Attack) else ""
        return lettered.get(wish.square, rival)

    places = filter(None, (_plan(view, routes, at, letter(at)) for at in _wishes(view, routes)))
    found: dict[Square, Destination] = {}
    for place in sorted(places, key=lambda place: (place.action is None, -place.promise)):
        found.setdefault(place.square, place)
    return sorted(found.values(), key=lambda place: -place.promise)


def is_exposed(view: View, place: Destination) -> bool:
    """Whether the errand falls short where the car may well come before the next turn."""
    return not place.acts and risk_of_resting(view, place.path[-1], caught=1) > _WORTH_A_WARNING


def delivery_falls_short(view: View) -> bool:
    """Whether the nearest address is too far for this turn. Only the seat's own view knows."""
    return any(not place.acts for place in deliveries(view)[:1])


def offers_delivery(view: View) -> bool:
    """Whether to show "Deliver a paper": the dog has one that it would have to walk for."""
    if view.phase != "actions" or not view.points:
        return False
    return sum(item.kind == "paper" for item in view.dog.mouth) > view.dog.delivering


def deliveries(view: View) -> list[Destination]:
    """The ways to the addresses of the active dog's papers, nearest first. Show them privately.

    Empty in any view but its own seat's, and where no step towards the address is possible now.
    """
    if not offers_delivery(view):
        return []
    routes, addresses = Routes(view), view.town.addresses
    squares = [addresses[item.number].square for item in view.dog.mouth if item.number]
    found = (_plan(view, routes, _Wish("address", at, Deliver()), "") for at in squares)
    return sorted(filter(None, found), key=lambda place: place.cost)


def _plan(view: View, routes: Routes, wish: _Wish, letter: str) -> Destination | None:
    route = routes.to(wish.square)
    if route is None or not route.now:
        return None
    moves: list[Move] = [Walk(route.now)]
    if wish.action and route.now == route.path and route.time < view.points:
        times = 1
        if isinstance(wish.action, Bury):
            bones = sum(item.kind == "bone" for item in view.dog.mouth)
            times = min(bones, view.points - route.time, view.setup.goal - len(view.dog.buried))
        moves += [wish.action] * times
    return Destination(
        letter,
        wish.kind,
        wish.square,
        len(route.path),
        route.now,
        route.mark,
        wish.action,
        tuple(moves),
        promise(view, wish.action, wish.square, route.time),
    )


def _wishes(view: View, routes: Routes) -> Iterator[_Wish]:
    dog, town = view.dog, view.town
    free = routes.times.keys() - taken_squares(view, dog) - {dog.square}

    def nearest(squares: Iterable[Square], most: int) -> list[Square]:
        return sorted((at for at in squares if at in free), key=routes.times.__getitem__)[:most]

    kinds: list[tuple[_Place, Iterable[Square], int]] = [
        ("den", [dog.den], 1),
        ("restaurant", [place.square for place in town.restaurants], 2),
        ("can", town.cans, 3),
        ("newsstand", [town.newsstand.square], 1),
        ("lamp", [at for at in town.lamps if at not in view.marks], 1),
        ("fountain", town.fountains, 1),
    ]
    for kind, squares, most in kinds:
        action = ACTION_AT[kind]
        for square in nearest((at for at in squares if not action_refusal(view, at, action)), most):
            yield _Wish(kind, square, action)

    if len(dog.mouth) < MOUTH:
        piles = {at: [lying.kind for lying in pile] for at, pile in sorted(view.ground.items())}
        for item in get_args(ItemKind):
            for square in nearest((at for at in piles if item in piles[at]), 2):
                yield _Wish(item, square, PickUp(piles[square].index(item)))

    for rival in view.dogs:
        if rival.square is not None and rival.mouth:
            attack = Attack(rival.id)
            sides = [
                at for at in town.neighbours[rival.square] if not action_refusal(view, at, attack)
            ]
            for square in nearest(sides if dog.square not in sides else (), 1):
                if routes.times[square] < view.points:
                    yield _Wish("dog", square, attack)

    cover = (at for at, building in town.buildings.items() if building.kind != "address")
    for square in nearest(cover, 3):
        if routes.times[square] <= view.points:
            yield _Wish("hide", square, None)
