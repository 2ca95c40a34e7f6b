"""The town: its plan, which a game keeps, and the tables worked out from it.

A square is the number `row * width + column`, counted from the top left.
"""

import re
from collections import deque
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct

Square: TypeAlias = int
Direction: TypeAlias = Literal["up", "down", "left", "right"]
BuildingKind: TypeAlias = Literal["den", "restaurant", "address", "newsstand", "shelter"]
Kind: TypeAlias = Literal["scenery", "street", "can", "lamp", "fountain"] | BuildingKind

OFFSETS: dict[Direction, tuple[int, int]] = {
    "up": (0, -1),
    "down": (0, 1),
    "left": (-1, 0),
    "right": (1, 0),
}
OPPOSITE: dict[Direction, Direction] = {
    "up": "down",
    "down": "up",
    "left": "right",
    "right": "left",
}
#: The distance between squares that no way joins.
FAR = 999

OPEN_GROUND: dict[str, Kind] = {
    "#": "scenery",
    ".": "street",
    "t": "can",
    "L": "lamp",
    "f": "fountain",
}
BUILDING_WORD = re.compile(r"N|S[\^v<>]|[DRA][1-9][0-9]?[\^v<>]")
_BUILDINGS: dict[str, BuildingKind] = {
    "D": "den",
    "R": "restaurant",
    "A": "address",
    "N": "newsstand",
    "S": "shelter",
}
_DOORS: dict[str, Direction] = {"^": "up", "v": "down", "<": "left", ">": "right"}


class Sign(Struct, frozen=True):
    """The name of the building that the map calls `key`."""

    key: str
    name: str


class Plan(Struct, frozen=True, cache_hash=True):
    """A town as a game stores it, so that a later edit of the data files leaves the game alone."""

    rows: tuple[str, ...]
    signs: tuple[Sign, ...]


class Building(Struct, frozen=True):
    kind: BuildingKind
    #: As the map writes it, without the entrance: `R1`.
    key: str
    #: `mexican`, `northwest`, `boutique`, `house`, `newsstand`, `shelter`...
    name: str
    #: The number on the map; an address takes the newspaper with this number.
    number: int
    square: Square
    #: The sides with a paw.
    doors: tuple[Direction, ...]
    #: The street squares at those sides.
    entrances: tuple[Square, ...]


class Town:
    """Read-only tables for one plan. Get it from `town_of`, which builds it once."""

    def __init__(self, plan: Plan) -> None:
        words = [word for row in plan.rows for word in row.split()]
        names = {sign.key: sign.name for sign in plan.signs}
        self.plan = plan
        self.height = len(plan.rows)
        self.width = len(words) // self.height
        self.kinds: tuple[Kind, ...] = tuple(
            OPEN_GROUND.get(word) or _BUILDINGS[word[0]] for word in words
        )
        self.cans = self._all("can")
        self.lamps = self._all("lamp")
        self.fountains = self._all("fountain")
        #: Every street square, those with a can, lamp or fountain too.
        self.streets = frozenset(self._all("street") + self.cans + self.lamps + self.fountains)
        self.buildings = {
            square: self._building(square, word, names)
            for square, word in enumerate(words)
            if word not in OPEN_GROUND
        }
        self.dens = self._numbered("den")
        self.restaurants = self._numbered("restaurant")
        #: By the newspaper's number.
        self.addresses = {address.number: address for address in self._numbered("address")}
        #: For each square, the squares one step away, whoever may or may not enter them.
        self.neighbours = tuple(self._joined(square) for square in range(len(words)))

    @cached_property
    def newsstand(self) -> Building:
        return self.named("newsstand")

    @cached_property
    def shelter(self) -> Building:
        return self.named("shelter")

    @cached_property
    def distances(self) -> tuple[tuple[int, ...], ...]:
        """`distances[a][b]`: a dog's steps through an empty town."""
        return tuple(self._distances_from(square) for square in range(len(self.kinds)))

    def named(self, name: str) -> Building:
        return {building.name: building for building in self.buildings.values()}[name]

    def xy(self, square: Square) -> tuple[int, int]:
        """Column and row, from 0."""
        return square % self.width, square // self.width

    def beside(self, square: Square, direction: Direction) -> Square | None:
        """The next square on the map, whatever stands there; None beyond the edge."""
        (x, y), (right, down) = self.xy(square), OFFSETS[direction]
        if 0 <= x + right < self.width and 0 <= y + down < self.height:
            return square + right + down * self.width
        return None

    def direction(self, start: Square, to: Square) -> Direction:
        """The way from a square to one beside it."""
        if abs(to - start) == 1:
            return "right" if to > start else "left"
        return "down" if to > start else "up"

    def _all(self, kind: Kind) -> tuple[Square, ...]:
        return tuple(square for square, found in enumerate(self.kinds) if found == kind)

    def _numbered(self, kind: BuildingKind) -> tuple[Building, ...]:
        found = (building for building in self.buildings.values() if building.kind == kind)
        return tuple(sorted(found, key=lambda building: building.number))

    def _building(self, square: Square, word: str, names: dict[str, str]) -> Building:
        kind = _BUILDINGS[word[0]]
        key = word.rstrip("^v<>")
        doors = tuple(OFFSETS) if kind == "newsstand" else (_DOORS[word[-1]],)
        outside = (self.beside(square, door) for door in doors)
        entrances = tuple(at for at in outside if at is not None and at in self.streets)
        name = names.get(key, "house" if kind == "address" else kind)
        return Building(kind, key, name, int(key[1:] or 0), square, doors, entrances)

    def _joined(self, square: Square) -> tuple[Square, ...]:
        if square in self.buildings:
            return self.buildings[square].entrances
        if square not in self.streets:
            return ()
        around = (self.beside(square, direction) for direction in OFFSETS)
        return tuple(
            at
            for at in around
            if at is not None
            and (
                at in self.streets
                or (at in self.buildings and square in self.buildings[at].entrances)
            )
        )

    def _distances_from(self, start: Square) -> tuple[int, ...]:
        steps = [FAR] * len(self.kinds)
        steps[start] = 0
        queue = deque([start])
        while queue:
            square = queue.popleft()
            for neighbour in self.neighbours[square]:
                if steps[neighbour] == FAR:
                    steps[neighbour] = steps[square] + 1
                    queue.append(neighbour)
        return tuple(steps)


@lru_cache(maxsize=16)
def town_of(plan: Plan) -> Town:
    return Town(plan)
