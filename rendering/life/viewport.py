"""Which squares of the town a picture shows, and where."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from math import floor

from games.life.town import Square, Town
from rendering.canvas import Rect
from rendering.life.artwork import WIDTH
from rendering.shapes import Point

#: The lawn around the outermost squares, which figures and labels may overhang.
VERGE = 6
#: What a square picture leaves between the counters and the foot.
_HEIGHT = 571
#: Squares are up to this much wider than tall, so that a square town fills the width.
_STRETCH = 1.17
CLOSE_UP = 7


@dataclass(frozen=True)
class Frame:
    """A window on the town. Points count from the corner of a picture of just that window."""

    town: Town
    left: int
    top: int
    columns: int
    rows: int

    @classmethod
    def whole(cls, town: Town) -> "Frame":
        return cls(town, 0, 0, town.width, town.height)

    @classmethod
    def around(cls, town: Town, squares: Collection[Square]) -> "Frame":
        """The close-up that has these squares in its middle, widened if they need it."""
        xs, ys = zip(*map(town.xy, squares), strict=True)
        side = max(CLOSE_UP, max(xs) - min(xs) + 3, max(ys) - min(ys) + 3)
        columns, rows = min(side, town.width), min(side, town.height)
        left = min(max((min(xs) + max(xs) + 1 - columns) // 2, 0), town.width - columns)
        top = min(max((min(ys) + max(ys) + 1 - rows) // 2, 0), town.height - rows)
        return cls(town, left, top, columns, rows)

    @cached_property
    def tile(self) -> int:
        return min((WIDTH - 2 * VERGE) // self.columns, (_HEIGHT - 2 * VERGE) // self.rows)

    @cached_property
    def tile_width(self) -> int:
        return min((WIDTH - 2 * VERGE) // self.columns, int(self.tile * _STRETCH))

    @property
    def height(self) -> int:
        return _HEIGHT

    def scaled(self, share: float) -> int:
        """This share of a square's side, in pixels."""
        return round(self.tile * share)

    def shows(self, square: Square, beyond: int = 0) -> bool:
        x, y = self.town.xy(square)
        across = -beyond <= x - self.left < self.columns + beyond
        return across and -beyond <= y - self.top < self.rows + beyond

    def at(self, square: Square, right: float = 0, down: float = 0) -> Point:
        """The middle of a square, or a point that is so many squares away from there."""
        x, y = self.town.xy(square)
        return (
            (WIDTH - self.columns * self.tile_width) // 2
            + floor((x - self.left + 0.5 + right) * self.tile_width),
            (_HEIGHT - self.rows * self.tile) // 2 + floor((y - self.top + 0.5 + down) * self.tile),
        )

    def rect(self, square: Square, inset: int = 0) -> Rect:
        x, y = self.at(square, -0.5, -0.5)
        return x + inset, y + inset, self.tile_width - 2 * inset, self.tile - 2 * inset
