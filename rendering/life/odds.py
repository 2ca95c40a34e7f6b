"""A dog's chances, read from its cards."""

from collections.abc import Sequence
from typing import NamedTuple

from games.life.breeds import CARDS, Breed, Reward
from language.words import Words

#: The sections of a card that give a bone, food or nothing.
FINDS = ("trash", "restaurant", "delivery")


class Odds(NamedTuple):
    """Shares from 0 to 1, but for `paws`, which is a fight's average."""

    bone: dict[str, float]
    food: dict[str, float]
    paws: float
    hide: float
    escape: float


def finds(breed: Breed) -> dict[str, tuple[Reward, ...]]:
    return dict(zip(FINDS, (breed.trash, breed.restaurant, breed.delivery), strict=True))


def cards_to_come(discards: Sequence[int]) -> list[int]:
    """The cards that a dog may turn next. A spent deck is shuffled and whole again."""
    return [card for card in range(CARDS) if card not in discards] or list(range(CARDS))


def odds(breed: Breed, discards: Sequence[int] = ()) -> Odds:
    cards = cards_to_come(discards)

    def mean(values: Sequence[int]) -> float:
        return sum(values[card] for card in cards) / len(cards)

    sections = finds(breed).items()
    return Odds(
        bone={name: mean([face == "bone" for face in faces]) for name, faces in sections},
        food={name: mean([face in (1, 2, 3) for face in faces]) for name, faces in sections},
        paws=mean(breed.fight),
        hide=mean([not caught for caught in breed.caught]),
        escape=mean(breed.escape),
    )


def percent(share: float, words: Words) -> str:
    return words("life.picture.percent", number=round(share * 100))
