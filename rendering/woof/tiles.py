"""One day of a week: its top dog, points and depth, and what the last move did there."""

from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image

from games.woof.cards import DAYS, POINTS, Card
from games.woof.model import Board, Played, Spot
from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.layout import sheet
from rendering.palette import INK, PANEL, SAND, Colour, shade
from rendering.shapes import Point
from rendering.text import BLACK, BOLD
from rendering.woof.style import (
    ALLOWED,
    CHANGED,
    SMALL,
    Sign,
    art,
    draw_points,
    draw_sign,
    draw_snug,
    hollow,
)

#: How far the cards underneath show below the top one.
_PEEK = 5


class TileSize(NamedTuple):
    width: int
    height: int
    dog: int
    #: Whether there is room for the breed's name.
    named: bool

    @property
    def pitch(self) -> int:
        return self.width + 3


LARGE = TileSize(120, 150, 96, named=True)
COMPACT = TileSize(93, 102, 78, named=False)
#: The points lie beside the dog, not on it.
FLAT = TileSize(93, 51, 45, named=False)


class Mark(NamedTuple):
    sign: Sign
    #: The dog that has gone, shown faintly if it left the day empty.
    gone: Card | None = None


def marks_of(played: Played) -> dict[Spot, Mark]:
    """What to show on each day that a play changed."""
    play = played.play
    if played.given:
        return dict.fromkeys(played.spots, Mark("swapped"))
    marks = {}
    if play.to:
        marks = {play.source: Mark("left", played.dog), play.to: Mark("arrived")}
    if play.card in POINTS:
        marks[play.at] = Mark("arrived")
    return marks or {play.at: Mark("discarded", played.dog)}


def draw_days(canvas: Canvas, at: Point, size: TileSize, colour: Colour, words: Words) -> None:
    """The weekdays' names, over a week that begins at `at`."""
    for day, name in enumerate(DAYS):
        middle = (at[0] + day * size.pitch + size.width / 2, at[1] - 17)
        canvas.text(words(f"woof.day_short.{name}"), middle, SMALL, colour, "mm")


def draw_week(
    canvas: Canvas,
    board: Board,
    at: Point,
    size: TileSize,
    ground: Colour,
    marks: Mapping[int, Mark],
    words: Words,
) -> None:
    canvas.paste(_empty_week(size, ground), at)
    for day, stack in enumerate(board):
        if stack:
            name = words(f"woof.card.{stack[-1]}.short") if size.named else ""
            tile = _dog_tile(stack[-1], name, len(stack), size, ground, marks.get(day))
        elif day in marks:
            tile = _empty_tile(size, ground, marks[day])
        else:
            continue
        canvas.paste(tile, (at[0] + day * size.pitch, at[1]))


def _lit(mark: Mark) -> Colour:
    return ALLOWED if mark.sign == "allowed" else CHANGED


@cached_image
def _empty_week(size: TileSize, ground: Colour) -> Image.Image:
    canvas = sheet((len(DAYS) - 1) * size.pitch + size.width, size.height, ground)
    for day in range(len(DAYS)):
        canvas.box((day * size.pitch, 0, size.width, size.height), hollow(ground), 14)
    return canvas.image


@cached_image
def _empty_tile(size: TileSize, ground: Colour, mark: Mark) -> Image.Image:
    canvas = sheet(size.width, size.height, ground)
    rect, middle = (0, 0, size.width, size.height), (size.width / 2, size.height / 2)
    canvas.box(rect, _lit(mark), 14, INK)
    if mark.gone:
        canvas.sprite(art(mark.gone), middle, size.dog, opacity=0.2)
    draw_sign(canvas, mark.sign, middle, min(22, size.height // 3))
    return canvas.image


@cached_image
def _dog_tile(
    dog: Card, name: str, depth: int, size: TileSize, ground: Colour, mark: Mark | None
) -> Image.Image:
    canvas = sheet(size.width, size.height, ground)
    flat = size == FLAT
    width, below = size.width, min(depth - 1, 1 if flat else 2)
    height = size.height - below * _PEEK
    for layer in range(below, 0, -1):
        canvas.box((3 * layer, layer * _PEEK, width - 6 * layer, height), SAND, 14, INK, 2)
    edge, stroke = (INK, 3) if mark else (shade(ground, 0.3), 2)
    canvas.box((0, 0, width, height), _lit(mark) if mark else PANEL, 14, edge, stroke)
    if flat:
        canvas.sprite(art(dog), (width - 5, height / 2), size.dog, "rm")
        draw_points(canvas, dog, (23, height / 2), 18)
    else:
        foot = height - (33 if name else 4)
        canvas.sprite(art(dog), (width / 2 + (0 if name else 3), foot), size.dog, "mb")
        if name:
            draw_snug(canvas, name, (width / 2, height - 20), SMALL, width - 10, INK, BOLD)
        draw_points(canvas, dog, (18, 18), 18)
        if depth > 1:
            _draw_depth(canvas, depth, (width, foot + (0 if name else 4)))
    if mark:
        radius = 13 if flat else 17
        draw_sign(canvas, mark.sign, (width - radius, radius), radius)
    return canvas.image


def _draw_depth(canvas: Canvas, depth: int, corner: Point) -> None:
    """A pile and the number of dogs in it, ending at this bottom right corner."""
    width = 36 + 17 * len(str(depth))
    left, top = corner[0] - width, corner[1] - 30
    canvas.box((left, top, width, 30), SAND, 10, INK, 2)
    for bar in (8, 14, 20):
        canvas.box((left + 8, top + bar - 1, 17, 4), INK, 2)
    canvas.text(str(depth), (left + 29, top + 15), SMALL, weight=BLACK)
