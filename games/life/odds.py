"""A dog's chances, counted in cards. Discards lie face up, so none of this is secret."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from games.life.breeds import CARDS, Breed, DogId, Reward
from games.life.model import Table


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


def whole_deck(breed: Breed) -> Odds:
    return _count(breed, range(CARDS))


def cards_left(table: Table, name: DogId) -> Odds:
    """The odds of the dog's next card."""
    seen = table.dog_named(name).discards
    return _count(table.breed(name), [card for card in range(CARDS) if card not in seen])


def _count(breed: Breed, cards: Sequence[int]) -> Odds:
    return Odds(
        cards=len(cards),
        trash=_rewards(breed.trash[card] for card in cards),
        restaurant=_rewards(breed.restaurant[card] for card in cards),
        delivery=_rewards(breed.delivery[card] for card in cards),
        paws=tuple(sum(breed.fight[card] == paws for card in cards) for paws in (1, 2, 3)),
        caught=sum(breed.caught[card] for card in cards),
        escape=sum(breed.escape[card] for card in cards),
    )


def _rewards(faces: Iterable[Reward]) -> Rewards:
    shown = list(faces)
    bone, nothing = shown.count("bone"), shown.count(0)
    return Rewards(bone, len(shown) - bone - nothing, nothing)
