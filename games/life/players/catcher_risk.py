"""The dog catcher's reach: how likely the car is to get a dog on each square."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from games.life.car import DIE, drives_from
from games.life.model import Position
from games.life.moves import Drive
from games.life.town import Square, Town

#: After this many drives the car could be anywhere, so later ones count like the last.
_FORESIGHT = 3
#: The chance that a rival who could aim the car at a dog does so.
_MALICE = 0.8
#: How much a player's own drive is steered for safety, rather than at rivals.
_PRUDENCE = 0.7


class Reach(NamedTuple):
    """By square: how often the car is expected to stop on it, and only beside it."""

    on: tuple[float, ...]
    beside: tuple[float, ...]

    def risk(self, square: Square, caught: float) -> float:
        """The chance of being caught there, for a dog that fails to hide that often."""
        expected = self.on[square] + caught * self.beside[square]
        return expected / (1 + 0.6 * expected)


def risk_of_drive(town: Town, drive: Drive, square: Square, caught: float) -> float:
    """The chance that this very drive catches a dog on `square`."""
    if square not in town.streets:
        return 0.0
    return 1.0 if square == drive.to else caught if square in town.neighbours[drive.to] else 0.0


def risk_of_resting(table: Position, square: Square, caught: float) -> float:
    """The chance that the active dog, ending its turn there, is caught before its next one."""
    town = table.town
    if square not in town.streets:
        return 0.0
    by_roll = []
    for roll in range(1, DIE + 1):
        risks = []
        for drive in drives_from(town, table.car, table.heading, roll):
            now = risk_of_drive(town, drive, square, caught)
            later = reach(town, drive, len(table.dogs) - 1).risk(square, caught)
            risks.append(now + (1 - now) * later)
        by_roll.append(_PRUDENCE * min(risks) + (1 - _PRUDENCE) * fsum(risks) / len(risks))
    return fsum(by_roll) / DIE


@lru_cache(maxsize=512)
def reach(town: Town, car: Drive, turns: int) -> Reach:
    """Where rivals can bring the car in their next `turns` drives."""
    on, beside = [0.0] * len(town.kinds), [0.0] * len(town.kinds)
    places: Mapping[Drive, float] = {car: 1.0}
    for turn in range(1, min(turns, _FORESIGHT) + 1):
        weight = _MALICE * (1 + turns - turn if turn == _FORESIGHT else 1)
        onward: defaultdict[Drive, float] = defaultdict(float)
        for place, chance in places.items():
            ends, targets = _one_drive(town, place)
            for square, rolls_on, rolls_beside in targets:
                on[square] += weight * chance * rolls_on
                beside[square] += weight * chance * rolls_beside
            for end, share in ends:
                onward[end] += chance * share
        places = onward
    return Reach(tuple(on), tuple(beside))


@lru_cache(maxsize=1024)
def _one_drive(
    town: Town, car: Drive
) -> tuple[tuple[tuple[Drive, float], ...], tuple[tuple[Square, float, float], ...]]:
    """Where an aimless drive ends, and the share of rolls that can end on or beside a square."""
    ends: defaultdict[Drive, float] = defaultdict(float)
    on: list[Square] = []
    beside: list[Square] = []
    for roll in range(1, DIE + 1):
        options = drives_from(town, car.to, car.heading, roll)
        for drive in options:
            ends[drive] += 1 / DIE / len(options)
        stops = {drive.to for drive in options}
        on += stops
        beside += {at for stop in stops for at in town.neighbours[stop]} & town.streets - stops
    targets = ((at, on.count(at) / DIE, beside.count(at) / DIE) for at in sorted({*on, *beside}))
    return tuple(ends.items()), tuple(targets)
