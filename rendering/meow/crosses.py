"""A cross with its four objects."""

from collections.abc import Mapping

from PIL import Image

from games.meow.model import DIRECTIONS, Colour, Cross, Direction, Object
from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.layout import SMALLEST, paw, sheet
from rendering.palette import BLUE, HIGHLIGHT, INK, MUTED, PANEL, PAPER, RED, SAND, SEATS, tint
from rendering.picture import Inks
from rendering.shapes import Point
from rendering.text import BLACK

PAINT: Mapping[Colour, str] = {"red": RED, "blue": BLUE}
STEP: Mapping[Direction, Point] = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
_RIM = 10
_DIM = 0.35
INKS = Inks(
    "meow",
    [INK, MUTED, PANEL, PAPER, SAND, *SEATS, *(tint(paint, 0.45) for paint in PAINT.values())],
    fading=_DIM,
)


def towards(centre: Point, direction: Direction, distance: float) -> Point:
    dx, dy = STEP[direction]
    return centre[0] + dx * distance, centre[1] + dy * distance


def draw_cross(
    canvas: Canvas,
    centre: Point,
    tile: int,
    colour: Colour,
    cross: Cross,
    words: Words,
    *,
    found: Direction | None = None,
    dim: bool = False,
    named: bool = True,
) -> None:
    """The cross is three tiles and two rims wide. `dim` fades all but the `found` object.

    A cross that is alone on the table need not be `named` by its colour.
    """
    label = words(f"meow.colour.{colour}").upper() if named else ""
    canvas.paste(_base(colour, tile, label, name_in_corner=found is not None), centre, "mm")
    for direction in DIRECTIONS:
        lit = direction == found
        image = _tile(cross.at(direction), colour, tile, lit, dim and not lit)
        canvas.paste(image, towards(centre, direction, tile), "mm")


@cached_image
def _base(colour: Colour, tile: int, label: str, name_in_corner: bool) -> Image.Image:
    side, arm = 3 * tile + 2 * _RIM, tile + 2 * _RIM
    canvas = sheet(side, side)
    for paint, inset in ((INK, 0), (PAINT[colour], 4)):
        long, short = side - 2 * inset, arm - 2 * inset
        canvas.box((inset, tile + inset, long, short), paint, 22 - inset)
        canvas.box((tile + inset, inset, short, long), paint, 22 - inset)
    if name_in_corner:
        if label:
            canvas.pill(label, (tile / 2 - 2, tile - 30), SMALLEST, PAINT[colour], outline=INK)
        return canvas.image
    centre = (side / 2, side / 2)
    if label:
        canvas.text(
            label, centre, tile // 4, PANEL, "mm", weight=BLACK, width=tile * 0.7, smallest=SMALLEST
        )
    else:
        paw(canvas, centre, tile // 3, tint(PAINT[colour], 0.45))
    for direction, (dx, dy) in STEP.items():
        x, y = towards(centre, direction, tile * 0.4)
        head = [(x + 7 * dx, y + 7 * dy), (x + 8 * dy, y + 8 * dx), (x - 8 * dy, y - 8 * dx)]
        canvas.polygon(head, tint(PAINT[colour], 0.6), 3)
    return canvas.image


@cached_image
def _tile(item: Object, colour: Colour, size: int, lit: bool, dim: bool) -> Image.Image:
    canvas = sheet(size, size, PAINT[colour])
    if lit:
        canvas.box((0, 0, size, size), HIGHLIGHT, 14, INK, 4)
        canvas.box((11, 11, size - 22, size - 22), PANEL, 6)
    else:
        canvas.box((0, 0, size, size), PANEL, 14)
    middle, width = (size / 2, size / 2), size - (24 if lit else 14)
    canvas.sprite(f"meow/{item}", middle, width, opacity=_DIM if dim else 1)
    return canvas.image
