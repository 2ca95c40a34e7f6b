"""The chances on a dog's cards. Discards lie face up, so anyone can work these out."""

from functools import lru_cache
from typing import NamedTuple

from games.life.breeds import CARDS, Breed, Reward
from games.life.model import Dog, Table


class Haul(NamedTuple):
    """The chances of one section: a bone, or food for 0 to 3 days."""

    bone: float
    days: tuple[float, ...]

    @property
    def food(self) -> float:
        return self.days[1] + self.days[2] + self.days[3]


class Odds(NamedTuple):
    trash: Haul
    restaurant: Haul
    delivery: Haul
    #: The chances of one, two and three paws.
    paws: tuple[float, ...]
    caught: float
    escape: float


def cards_left(discards: tuple[int, ...]) -> list[int]:
    return [card for card in range(CARDS) if card not in discards]


@lru_cache(maxsize=512)
def odds_of(breed: Breed, discards: tuple[int, ...] = ()) -> Odds:
    cards = cards_left(discards)

    def share(section: tuple[object, ...], face: object) -> float:
        return [section[card] for card in cards].count(face) / len(cards)

    def haul(section: tuple[Reward, ...]) -> Haul:
        return Haul(share(section, "bone"), tuple(share(section, days) for days in range(4)))

    return Odds(
        haul(breed.trash),
        haul(breed.restaurant),
        haul(breed.delivery),
        tuple(share(breed.fight, paws) for paws in (1, 2, 3)),
        share(breed.caught, True),
        share(breed.escape, True),
    )


def printed_odds(table: Table, dog: Dog) -> Odds:
    """The odds of a whole deck, whatever has been played from it."""
    return odds_of(table.breed(dog.id))


def counted_odds(table: Table, dog: Dog) -> Odds:
    """The odds of the dog's very next card."""
    return odds_of(table.breed(dog.id), dog.discards)


def duel(attacker: Odds, defender: Odds) -> tuple[float, float]:
    """The chances that one attack is won, and that it is lost."""
    (one, two, three), (low, middle, high) = attacker.paws, defender.paws
    return two * low + three * (low + middle), one * (middle + high) + two * high


def bones_held(dog: Dog) -> int:
    return [item.kind for item in dog.mouth].count("bone")


def bones_needed(table: Table, dog: Dog) -> int:
    return table.setup.goal - len(dog.buried)
