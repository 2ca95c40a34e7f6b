"""Chance that a stored game can rely on.

Python keeps only `random.random()` stable between versions, so everything here is built on it.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Chance(Struct, frozen=True):
    """A game's secret seed, and how many streams were taken from it. Never part of a view."""

    seed: int
    used: int = 0

    def take(self) -> "tuple[Random, Chance]":
        """A fresh stream, and the `Chance` to keep in the next state."""
        return Random(f"{self.seed}:{self.used}"), Chance(self.seed, self.used + 1)


def below(limit: int, stream: Random) -> int:
    return int(stream.random() * limit)


def pick(items: Sequence[T], stream: Random) -> T:
    return items[below(len(items), stream)]


def shuffled(items: Iterable[T], stream: Random) -> tuple[T, ...]:
    result = list(items)
    for last in range(len(result) - 1, 0, -1):
        other = below(last + 1, stream)
        result[last], result[other] = result[other], result[last]
    return tuple(result)
