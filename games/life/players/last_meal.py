"""How `normal` spends the turn of a dog that will faint unless it eats."""

from collections.abc import Iterator
from typing import NamedTuple

from games.life.model import MOUTH, View
from games.life.moves import Action, Beg, Bury, Deliver, PickUp, Search
from games.life.odds import printed_odds
from games.life.players.bones import bones_held, bones_needed
from games.life.players.choice import Purpose
from games.life.routes import Pathfinder
from games.life.town import Square

#: In bones: the turns lost in the shelter, a bone that is dropped on fainting, and the win.
_FAINTING, _DROPPED, _WINNING = 0.6, 0.9, 100
#: A bone is a little better buried than carried.
_BURYING = 0.2


class Stop(NamedTuple):
    purpose: Purpose
    square: Square
    action: Action
    #: The chance of a meal.
    food: float = 0.0


def last_meal(view: View, ways: Pathfinder) -> Stop | None:
    """The first stop of the best round that the points allow; None if no round helps.

    A round stops for food, for bones on the ground, and to bury them.
    """
    dog, distances = view.dog, view.town.distances
    stops = [stop for stop in _stops(view) if stop.square not in ways.taken]
    stops = [stop for stop in stops if ways.cost[stop.square] < view.points]

    def best(
        steps: dict[Stop, int], points: int, held: int, needed: int
    ) -> tuple[float, Stop | None]:
        found: tuple[float, Stop | None] = (-_FAINTING - _DROPPED * held, None)
        for stop, cost in steps.items():
            buries = stop.purpose == "bury"
            left = points - cost - 1
            if left < 0 or (buries and not held):
                continue
            away = distances[stop.square]
            onward = {to: away[to.square] for to in steps if to != stop or buries}
            if buries:
                value = _WINNING if needed == 1 else best(onward, left, held - 1, needed - 1)[0]
                value += _BURYING
            elif stop.purpose == "fetch":
                value = 1 + best(onward, left, held + 1, needed)[0]
            else:
                value = (1 - stop.food) * best(onward, left, held, needed)[0]
            # Of rounds that are as good, the one whose first stop is nearest.
            value -= 0.001 * cost
            if value > found[0]:
                found = value, stop
        return found

    first = {stop: ways.cost[stop.square] for stop in stops}
    return best(first, view.points, bones_held(dog), bones_needed(view, dog))[1]


def _stops(view: View) -> Iterator[Stop]:
    dog, town = view.dog, view.town
    odds = printed_odds(view, dog)
    yield Stop("bury", dog.den, Bury())
    for at in town.cans:
        if at not in view.searched:
            yield Stop("search", at, Search(), odds.trash.food)
    for restaurant in town.restaurants:
        if restaurant.square not in view.begged:
            yield Stop("beg", restaurant.square, Beg(), odds.restaurant.food)
    for item in dog.mouth:
        if item.number:
            yield Stop("deliver", town.addresses[item.number].square, Deliver(), odds.delivery.food)
    if len(dog.mouth) < MOUTH and bones_held(dog) < bones_needed(view, dog):
        for at, items in sorted(view.ground.items()):
            kinds = [item.kind for item in items]
            if "bone" in kinds and (town.kinds[at] != "den" or at == dog.den):
                yield Stop("fetch", at, PickUp(kinds.index("bone")))
