"""Everything that the active dog could do this turn, and what it would cost its rivals."""

from collections.abc import Iterator
from typing import NamedTuple

from games.life.breeds import DogId
from games.life.model import Dog, View
from games.life.odds import counted_odds, duel
from games.life.players.bones import bones_held
from games.life.players.choice import Purpose
from games.life.players.win_chances import points_to_go, strength
from games.life.town import Square

#: Only the best few lamp posts and the nearest fountain are looked at, which bounds the search.
_LAMPS = 2
#: The action points that a rival loses by sniffing.
_SNIFFING = 3.0


class Stop(NamedTuple):
    purpose: Purpose
    square: Square
    #: Its bit in the set of things done this turn. Below `FIRST_EXTRA`, the bit is the square's.
    bit: int
    #: The strength that rivals lose once it is done.
    harm: float = 0.0
    #: The bit of the fight that must be won first.
    after: int = 0
    #: A paper's number when delivering. When fetching, 1 for a bone and 0 for a paper.
    number: int = 0
    rival: DogId | None = None
    #: The chances that one attack is won, and that it is lost.
    duel: tuple[float, float] = (0.0, 0.0)


def stops_in_reach(view: View) -> list[Stop]:
    town, dog = view.town, view.dog
    assert dog.square is not None
    steps = town.distances[dog.square]
    bits = (1 << at for at in range(len(town.kinds), 10 * len(town.kinds)))
    stops = [Stop("bury", dog.den, 0)]
    stops += [Stop("search", at, 1 << at) for at in town.cans if at not in view.searched]
    stops += [
        Stop("beg", place.square, next(bits))
        for place in town.restaurants
        if place.square not in view.begged
    ]
    stops += [
        Stop("deliver", town.addresses[item.number].square, 0, number=item.number)
        for item in dog.mouth
        if item.number
    ]
    stops += [Stop("bark", town.newsstand.square, next(bits))] * min(view.papers_left, 1)
    for at, items in sorted(view.ground.items()):
        bones = [item.kind for item in items].count("bone")
        if town.kinds[at] != "den" or at == dog.den:
            stops += [Stop("fetch", at, 1 << at, number=1)] * min(bones, 1)
            stops += [Stop("fetch", at, next(bits), number=1)] * (bones > 1)
            stops += [Stop("fetch", at, next(bits))] * (bones < len(items))
    rivals = [rival for rival in view.dogs if rival.seat != dog.seat]
    for rival in rivals:
        stops += _fight(view, rival, bits)
    if view.spare_piddles(dog):
        stops.append(Stop("drink", min(town.fountains, key=steps.__getitem__), next(bits)))
    lamps = [at for at in town.lamps if steps[at] < view.points and view.marks.get(at) != dog.id]
    marks = [Stop("mark", at, next(bits), _nuisance(view, at)) for at in lamps]
    stops += sorted(marks, key=lambda stop: (stop.square != dog.square, -stop.harm))[:_LAMPS]
    return [stop for stop in stops if steps[stop.square] < view.points]


def _fight(view: View, rival: Dog, bits: Iterator[int]) -> list[Stop]:
    town, at, breed = view.town, rival.square, view.breed(rival.id)
    if at is None or at not in town.streets or not rival.mouth:
        return []
    harm = strength(points_to_go(view, rival), breed)
    harm -= strength(points_to_go(view, rival, robbed=True), breed)
    harm *= view.is_threat(rival)
    odds = duel(counted_odds(view, view.dog), counted_odds(view, rival))
    won, bones = next(bits), bones_held(rival)
    # A rival may well pick up again what is left lying, so half of the harm comes with taking it.
    stops = [
        Stop("attack", beside, won, harm / 2, rival=rival.id, duel=odds)
        for beside in town.neighbours[at]
        if beside in town.streets
    ]
    return stops + [Stop("fetch", at, next(bits), harm / 2 / bones, won, 1) for _ in range(bones)]


def _nuisance(view: View, lamp: Square) -> float:
    """The strength that a mark takes from rivals, less what it takes from team-mates."""
    steps, total = view.town.distances, 0.0
    for other in view.dogs:
        if other.id == view.dog.id:
            continue
        visits = 0.1 + 0.8 / steps[lamp][other.den] + 0.5 * (view.marks.get(lamp) == other.id)
        if (at := other.square) is not None and bones_held(other):
            on_its_way = steps[at][lamp] + steps[lamp][other.den] == steps[at][other.den]
            visits += 0.6 * (on_its_way and at != lamp)
        points, breed = points_to_go(view, other), view.breed(other.id)
        loss = strength(points, breed) - strength(points + _SNIFFING * visits, breed)
        total += -loss if other.seat == view.dog.seat else loss * view.is_threat(other)
    return total
