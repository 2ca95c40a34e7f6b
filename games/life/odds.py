"""A dog's odds, in cards and as chances. Discards lie face up, so none of this is secret."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from games.life.breeds import CARDS, Breed, DogId
from games.life.model import Dog, Position


class Rewards(Struct, frozen=True):
    bone: int
    food: int
    nothing: int


class Odds(Struct, frozen=True):
    """How many of `cards` cards show each result."""

    cards: int
    trash: Rewards
    restaurant: Rewards
    delivery: Rewards
    #: The cards with one, two and three paws.
    paws: tuple[int, ...]
    caught: int
    escape: int


class Haul(NamedTuple):
    """The chances of one section: a bone, or food for 0 to 3 days."""

    bone: float
    days: tuple[float, ...]

    @property
    def food(self) -> float:
        return self.days[1] + self.days[2] + self.days[3]


class Chances(NamedTuple):
    """`Odds` from 0 to 1, as the computer players weigh them."""

    trash: Haul
    restaurant: Haul
    delivery: Haul
    #: The chances of one, two and three paws.
    paws: tuple[float, ...]
    caught: float
    escape: float


def unseen_cards(discards: tuple[int, ...]) -> list[int]:
    return [card for card in range(CARDS) if card not in discards]


def _count_faces(breed: Breed, discards: tuple[int, ...]) -> list[Counter[object]]:
    """For each section of the cards, how many of those left show each face."""
    cards = unseen_cards(discards)
    sections = (
        breed.trash,
        breed.restaurant,
        breed.delivery,
        breed.fight,
        breed.caught,
        breed.escape,
    )
    return [Counter(section[card] for card in cards) for section in sections]


def _in_cards(breed: Breed, discards: tuple[int, ...]) -> Odds:
    *finds, fight, caught, escape = _count_faces(breed, discards)
    cards = fight.total()
    trash, restaurant, delivery = (
        Rewards(faces["bone"], cards - faces["bone"] - faces[0], faces[0]) for faces in finds
    )
    paws = tuple(fight[count] for count in (1, 2, 3))
    return Odds(cards, trash, restaurant, delivery, paws, caught[True], escape[True])


@lru_cache(maxsize=512)
def odds_of(breed: Breed, discards: tuple[int, ...] = ()) -> Chances:
    *finds, fight, caught, escape = _count_faces(breed, discards)
    cards = fight.total()
    trash, restaurant, delivery = (
        Haul(faces["bone"] / cards, tuple(faces[days] / cards for days in range(4)))
        for faces in finds
    )
    paws = tuple(fight[count] / cards for count in (1, 2, 3))
    return Chances(trash, restaurant, delivery, paws, caught[True] / cards, escape[True] / cards)


def whole_deck(breed: Breed) -> Odds:
    return _in_cards(breed, ())


def cards_left(table: Position, name: DogId) -> Odds:
    """The odds of the dog's next card."""
    return _in_cards(table.breed(name), table.dog_named(name).discards)


def printed_odds(table: Position, dog: Dog) -> Chances:
    """The odds of a whole deck, whatever has been played from it."""
    return odds_of(table.breed(dog.id))


def counted_odds(table: Position, dog: Dog) -> Chances:
    """The odds of the dog's very next card."""
    return odds_of(table.breed(dog.id), dog.discards)


def duel(attacker: Chances, defender: Chances) -> tuple[float, float]:
    """The chances that one attack is won, and that it is lost."""
    (one, two, three), (low, middle, high) = attacker.paws, defender.paws
    return two * low + three * (low + middle), one * (middle + high) + two * high
