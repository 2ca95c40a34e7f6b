"""A dog's odds as shares, ready to be shown."""

from typing import NamedTuple

from games.life.breeds import Breed, Reward
from games.life.odds import Odds
from language.words import Words

#: The sections of a card that give a bone, food or nothing.
FINDS = ("trash", "restaurant", "delivery")


class Shares(NamedTuple):
    """From 0 to 1, but for `paws`, which is a fight's average."""

    bone: dict[str, float]
    food: dict[str, float]
    paws: float
    hide: float
    escape: float


def finds(breed: Breed) -> dict[str, tuple[Reward, ...]]:
    return dict(zip(FINDS, (breed.trash, breed.restaurant, breed.delivery), strict=True))


def shares(odds: Odds) -> Shares:
    found = dict(zip(FINDS, (odds.trash, odds.restaurant, odds.delivery), strict=True))
    return Shares(
        bone={name: rewards.bone / odds.cards for name, rewards in found.items()},
        food={name: rewards.food / odds.cards for name, rewards in found.items()},
        paws=sum(paws * cards for paws, cards in enumerate(odds.paws, 1)) / odds.cards,
        hide=1 - odds.caught / odds.cards,
        escape=odds.escape / odds.cards,
    )


def percent(share: float, words: Words) -> str:
    return words("life.picture.percent", number=round(share * 100))
