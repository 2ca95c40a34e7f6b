"""Rules of thumb for how quickly a dog brings bones home."""

from collections.abc import Mapping
from functools import lru_cache

from games.life.breeds import Breed
from games.life.model import Source
from games.life.odds import odds_of
from games.life.town import Square, Town

#: The action points for one try on a good round of trash cans, and on a paper round.
_A_CAN = 4.0
_A_PAPER = 9.5
#: Replaces a chance of 0, to avoid dividing by it.
_HOPELESS = 0.01


@lru_cache(maxsize=256)
def effort_by_source(town: Town, breed: Breed, den: Square) -> Mapping[Source, float]:
    """The action points for each bone buried, were the dog to stick to one way of getting them."""
    odds, steps = odds_of(breed), town.distances[den]
    cans = sorted(steps[can] for can in town.cans)
    restaurant = min(steps[place.square] for place in town.restaurants)
    return {
        "trash": _A_CAN / max(odds.trash.bone, _HOPELESS) + 1.5 * cans[len(cans) // 4],
        "begging": 0.8 * breed.points / max(odds.restaurant.bone, _HOPELESS) + 1.5 * restaurant,
        "delivery": _A_PAPER / max(odds.delivery.bone, _HOPELESS) + steps[town.newsstand.square],
    }


def knack(town: Town, breed: Breed, den: Square) -> Source:
    """The way to a bone that suits this dog in this den best."""
    efforts = effort_by_source(town, breed, den)
    return min(efforts, key=efforts.__getitem__)


@lru_cache(maxsize=256)
def effort(town: Town, breed: Breed, den: Square) -> float:
    """The action points for each bone buried. A second good way to bones saves a few."""
    best, second, _ = sorted(effort_by_source(town, breed, den).values())
    return best * (1 - 0.15 * best / second)
