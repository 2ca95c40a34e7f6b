"""The letters of places in the picture and the controls. None changes in the course of a turn."""

from collections import Counter
from string import ascii_uppercase

from games.life.breeds import DogId
from games.life.model import Dog, View
from games.life.town import Square

#: Single letters that are kept free for things that get dropped during the turn.
_FOR_NEW_PILES = 2
#: A building is worth a longer walk than a can, so it gets its letter as if this much nearer.
_BUILDINGS_FIRST = 4
_PILE_CHANGE = {"picked_up": -1, "dropped": 1, "lost": 1}


def label(index: int) -> str:
    """A to Z, then AA, AB..."""
    ahead, letter = divmod(index, len(ascii_uppercase))
    return (label(ahead - 1) if ahead else "") + ascii_uppercase[letter]


def letters(view: View) -> dict[Square | DogId, str]:
    """For the places that the active dog may want, and the rivals that it may reach.

    Home is A. The rest go by their distance when the turn began, which its events tell.
    """
    town, dog = view.town, view.dog
    start = _starting_square(view, dog)
    assert start is not None
    steps, points = town.distances[start], view.breed(dog.id).points
    old_piles, new_piles = _piles(view)
    away: dict[Square | DogId, int] = {at: steps[at] for at in town.cans}
    away |= {at: steps[at] for at in (*town.lamps, *town.fountains) if steps[at] <= points}
    for at in (town.newsstand.square, *(each.square for each in town.restaurants), *old_piles):
        away[at] = steps[at] - _BUILDINGS_FIRST
    for rival in view.dogs:
        square = _starting_square(view, rival)
        if rival.seat != dog.seat and square is not None and steps[square] <= points:
            away[rival.id] = 0
    away[dog.den] = -_BUILDINGS_FIRST - 1
    order: list[Square | DogId | None] = [*sorted(away, key=away.__getitem__)]
    fresh = [at for at in new_piles if at not in away]
    kept_free = len(ascii_uppercase) - _FOR_NEW_PILES
    order[kept_free:kept_free] = [*fresh, *[None] * _FOR_NEW_PILES][:_FOR_NEW_PILES]
    order += fresh[_FOR_NEW_PILES:]
    return {key: label(index) for index, key in enumerate(order) if key is not None}


def _starting_square(view: View, dog: Dog) -> Square | None:
    moved = (event for event in view.events if event.kind in ("walked", "pushed"))
    return next((event.path[0] for event in moved if event.dog == dog.id), dog.square)


def _piles(view: View) -> tuple[list[Square], list[Square]]:
    """Where things lay when the turn began, and where else they have been dropped since."""
    before = Counter({at: len(pile) for at, pile in view.ground.items()})
    touched = []
    for event in view.events:
        if event.kind in _PILE_CHANGE and event.square is not None and event.items:
            before[event.square] -= _PILE_CHANGE[event.kind] * len(event.items)
            touched.append(event.square)
    return sorted(+before), [at for at in dict.fromkeys(touched) if not before[at]]
