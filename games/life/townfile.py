"""Reading and checking `town.txt` and `town.toml`."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from msgspec import Struct

from games.datafiles import DataError, read_text, read_toml
from games.life.model import PAPERS, TRASH_COUNTERS
from games.life.town import BUILDING_WORD, OPEN_GROUND, Plan, Sign, Square, Town, town_of
from games.own_files import data_file, follows_data, is_own

LARGEST = 17
#: The names that have wording and a picture.
DEN_NAMES = ("northwest", "northeast", "west", "east", "southwest", "southeast")
RESTAURANT_NAMES = ("mexican", "sushi", "burger", "cafe", "pizzeria", "grill")
ADDRESS_NAMES = ("boutique",)


class _Names(Struct, forbid_unknown_fields=True):
    dens: dict[str, str]
    restaurants: dict[str, str]
    addresses: dict[str, str] = {}


@follows_data
@cache
def load_town(folder: Path | None = None) -> Town:
    map_path, names_path = (
        folder / name if folder else data_file(f"life/{name}") for name in ("town.txt", "town.toml")
    )
    rows, places = _read_map(map_path)
    unnamed = Town(Plan(rows, ()))
    for square, problem in _faults(unnamed):
        raise DataError(map_path, problem if square is None else f"{places[square]}: {problem}")
    try:
        return town_of(Plan(rows, _read_signs(names_path, unnamed)))
    except DataError as error:
        if is_own(map_path) and not is_own(names_path):
            problem = f"needs names of its own, from barkade files life/town.toml ({error.problem})"
            raise DataError(map_path, problem) from None
        raise


def _read_map(path: Path) -> tuple[tuple[str, ...], list[str]]:
    """The rows, and where in the file each square is written."""
    rows: list[list[str]] = []
    places: list[str] = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        words = list(re.finditer(r"\S+", line.partition(";")[0]))
        if not words:
            continue
        for word in words:
            places.append(f"line {number}, column {word.start() + 1}")
            if word[0] not in OPEN_GROUND and not BUILDING_WORD.fullmatch(word[0]):
                raise DataError(
                    path,
                    f"{places[-1]}: {word[0]!r} is not a square; use . t L f # N, "
                    "or a building with its entrance, such as Sv D1^ R1< A1>",
                )
        if rows and len(words) != len(rows[0]):
            problem = f"has {len(words)} squares, but the first row has {len(rows[0])}"
            raise DataError(path, f"line {number} {problem}")
        rows.append([word[0] for word in words])
        if max(len(rows), len(words)) > LARGEST:
            raise DataError(path, f"line {number}: a town is at most {LARGEST} squares each way")
    if not rows:
        raise DataError(path, "there is no map in this file")
    return tuple(" ".join(row) for row in rows), places


def _faults(town: Town) -> Iterator[tuple[Square | None, str]]:
    seen: set[str] = set()
    for square, building in town.buildings.items():
        if building.key in seen:
            yield square, f"{building.key} is on the map twice"
        seen.add(building.key)
        if len(building.entrances) < len(building.doors):
            yield square, f"every entrance of {building.key} must open onto a street"
        if building.kind == "address" and building.number > PAPERS:
            yield square, f"there is no newspaper {building.number}; they run from 1 to {PAPERS}"
    for key in ("S", "N", *(f"A{number}" for number in range(1, PAPERS + 1))):
        if key not in seen:
            yield None, f"{key} is missing from the map"
    if len(town.dens) != len(DEN_NAMES):
        yield None, f"the town needs {len(DEN_NAMES)} dens, and has {len(town.dens)}"
    if len(town.cans) <= TRASH_COUNTERS:
        yield None, f"the town needs more than {TRASH_COUNTERS} trash cans: it has {len(town.cans)}"
    for found, what in (
        (town.restaurants, "restaurant"),
        (town.lamps, "lamp post"),
        (town.fountains, "fountain"),
    ):
        if not found:
            yield None, f"the town needs at least one {what}"
    yield from _street_faults(town)


def _street_faults(town: Town) -> Iterator[tuple[Square, str]]:
    for square in sorted(town.streets):
        if len(town.streets.intersection(town.neighbours[square])) < 2:
            yield square, "this street is a dead end, and the car cannot turn round"
    reached, edge = set[Square](), set(town.shelter.entrances)
    while edge:
        reached |= edge
        edge = {at for square in edge for at in town.neighbours[square]} & town.streets - reached
    for square in sorted(town.streets - reached):
        yield square, "this street is cut off from the shelter"


def _read_signs(path: Path, town: Town) -> tuple[Sign, ...]:
    names = read_toml(path, _Names)
    tables: list[tuple[str, str, Mapping[str, str], tuple[str, ...]]] = [
        ("dens", "den", names.dens, DEN_NAMES),
        ("restaurants", "restaurant", names.restaurants, RESTAURANT_NAMES),
        ("addresses", "address", names.addresses, ADDRESS_NAMES),
    ]
    signs: list[Sign] = []
    for table, kind, given, known in tables:
        keys = [building.key for building in town.buildings.values() if building.kind == kind]
        for key, name in given.items():
            if key not in keys:
                raise DataError(path, f"[{table}] {key}: the map has no such {kind}")
            if name not in known:
                raise DataError(path, f"[{table}] {key}: {name!r} is not one of {', '.join(known)}")
            if any(sign.name == name for sign in signs):
                raise DataError(path, f"[{table}] {key}: {name!r} is used twice")
            signs.append(Sign(key, name))
        if kind != "address" and (nameless := [key for key in keys if key not in given]):
            raise DataError(path, f"[{table}] has no name for {', '.join(nameless)}")
    return tuple(signs)
