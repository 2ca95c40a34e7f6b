"""Who sits with whom in a round of a game night."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, count
from random import Random
from typing import TypeAlias

from sessions.leagues.league import Number

#: Stands for the computer, so that meeting it again counts like meeting a person again.
COMPUTER: Number = -1
#: How often each two have met, the lower number first.
Met: TypeAlias = Mapping[tuple[Number, Number], int]
Seating: TypeAlias = list[tuple[Number, ...]]

_SEARCH_STEPS, _SWAPS = 60_000, 6_000


class _OutOfSteps(Exception):
    pass


def table_sizes(people: int, fewest: int, most: int) -> list[int]:
    """As few tables as hold everybody, the larger first. Seats beyond `people` are computers'."""
    tables = -(-people // most)
    return [max(fewest, (people + index) // tables) for index in reversed(range(tables))]


def repeats(tables: Sequence[Sequence[Number]], met: Met) -> int:
    return sum(met.get(pair, 0) for table in tables for pair in combinations(sorted(table), 2))


def seat(order: Sequence[Number], fewest: int, most: int, met: Met, seed: int) -> Seating:
    """Tables with as few repeated opponents as can be, and then as close as can be to `order`,
    which has the best first. Where the search is too large to finish, swaps find a good one."""
    sizes = table_sizes(len(order), fewest, most)
    everybody = (*order, *[COMPUTER] * (sum(sizes) - len(order)))
    with suppress(_OutOfSteps):
        return _search(everybody, sizes, met)
    return _swap(everybody, sizes, met, Random(seed))


def _search(everybody: tuple[Number, ...], sizes: list[int], met: Met) -> Seating:
    """Allows no repeat, then one, and so on. The best player who is left takes the next table."""
    steps = count()
    between = {(a, b): met.get((min(a, b), max(a, b)), 0) for a in everybody for b in everybody}

    def tables(left: tuple[Number, ...], sizes: list[int], allowed: int) -> Iterator[Seating]:
        if not left:
            yield []
        for size in sorted(set(sizes), reverse=True):
            others = sizes.copy()
            others.remove(size)
            for table, spare in fill(left[:1], left[1:], size, allowed):
                rest = tuple(each for each in left if each not in table)
                yield from ([table, *later] for later in tables(rest, others, spare))

    def fill(
        table: tuple[Number, ...], left: tuple[Number, ...], size: int, allowed: int
    ) -> Iterator[tuple[tuple[Number, ...], int]]:
        if len(table) == size:
            yield table, allowed
            return
        for index, joining in enumerate(left):
            if next(steps) > _SEARCH_STEPS:
                raise _OutOfSteps
            if (spare := allowed - sum(between[joining, each] for each in table)) >= 0:
                yield from fill((*table, joining), left[index + 1 :], size, spare)

    return next(found for allowed in count() for found in tables(everybody, sizes, allowed))


def _swap(everybody: tuple[Number, ...], sizes: list[int], met: Met, stream: Random) -> Seating:
    """From the plain order, swaps that add no repeat: between neighbours first, then wider."""
    seats = iter(everybody)
    tables = [[next(seats) for _ in range(size)] for size in sizes]
    places = [(table, index) for table in tables for index in range(len(table))]
    best, cost = [tuple(table) for table in tables], repeats(tables, met)
    for attempt in range(_SWAPS):
        if not cost:
            break
        reach = min(len(places), sizes[0] + attempt // 100)
        at = int(stream.random() * len(places))
        to = min(len(places) - 1, at + 1 + int(stream.random() * reach))
        (one, i), (other, j) = places[at], places[to]
        before = repeats([one, other], met)
        one[i], other[j] = other[j], one[i]
        if (gain := before - repeats([one, other], met)) < 0:
            one[i], other[j] = other[j], one[i]
        elif gain:
            best, cost = [tuple(table) for table in tables], cost - gain
    return sorted(
        (tuple(sorted(table, key=everybody.index)) for table in best),
        key=lambda table: everybody.index(table[0]),
    )
