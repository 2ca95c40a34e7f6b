"""Rules of thumb for how quickly a dog brings bones home."""

from collections.abc import Mapping
from functools import lru_cache

from games.life.breeds import Breed
from games.life.model import Source
from games.life.odds import odds_of
from games.life.town import Square, Town

#: The action points for one try at a trash can and with a paper, and the turns for one at begging.
#: They include what hunger, marks and the catcher cost on the way.
_A_CAN = 5.5
_A_PAPER = 13.5
_A_BEG = 1.3
#: Replaces a chance of 0, to avoid dividing by it.
_HOPELESS = 0.01


@lru_cache(maxsize=256)
def effort_by_source(town: Town, breed: Breed, den: Square) -> Mapping[Source, float]:
    """The action points for each bone buried, were the dog to stick to one way of getting them."""
    odds, steps = odds_of(breed), town.distances[den]
    cans = sorted(steps[can] for can in town.cans)
    restaurant = min(steps[place.square] for place in town.restaurants)
    a_beg = _A_BEG * breed.points
    return {
        "trash": _A_CAN / max(odds.trash.bone, _HOPELESS) + 1.5 * cans[len(cans) // 4],
        "begging": a_beg / max(odds.restaurant.bone, _HOPELESS) + 1.5 * restaurant,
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
