"""Where the dog catcher's car can go, and whom it endangers there."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from games.life.model import Dog, Position
from games.life.moves import Drive
from games.life.town import OPPOSITE, Direction, Square, Town

DIE = 6


@lru_cache(maxsize=8192)
def drives_from(
    town: Town, square: Square, heading: Direction | None, roll: int
) -> Mapping[Drive, tuple[Square, ...]]:
    """Every way to end a drive of exactly `roll` squares, with a route that starts at `square`."""
    behind = town.beside(square, OPPOSITE[heading]) if heading else None
    found: dict[Drive, tuple[Square, ...]] = {}
    for to in town.neighbours[square]:
        if to == behind or to not in town.streets:
            continue
        facing = town.direction(square, to)
        onward = drives_from(town, to, facing, roll - 1) if roll > 1 else {Drive(to, facing): (to,)}
        for drive, path in onward.items():
            found.setdefault(drive, (square, *path))
    return found


def drives(table: Position) -> Mapping[Drive, tuple[Square, ...]]:
    """The drives that the present roll allows."""
    return drives_from(table.town, table.car, table.heading, table.roll) if table.roll else {}


def had_one_way(town: Town, path: Sequence[Square]) -> bool:
    """Whether this drive met no fork, so that nobody was asked to steer."""
    # From its starting place the car may have set off in any direction.
    return path[0] not in town.shelter.entrances and all(
        len(town.streets.intersection(town.neighbours[square])) == 2 for square in path[:-1]
    )


def dog_under(table: Position, square: Square) -> Dog | None:
    return next((dog for dog in table.dogs if dog.square == square), None)


def dogs_beside(table: Position, square: Square) -> list[Dog]:
    """The dogs that must hide from a car on `square`, in turn order from the active one."""
    town = table.town
    near = town.neighbours[square]
    in_order = table.dogs[table.active :] + table.dogs[: table.active]
    return [dog for dog in in_order if dog.square in near and dog.square in town.streets]
