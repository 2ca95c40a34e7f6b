"""The measures, colours and badges that all Woof Days pictures share."""

from typing import Literal, TypeAlias

from PIL import Image

from games.woof.cards import POINTS, Card
from rendering.canvas import Canvas
from rendering.palette import INK, LEAF, PANEL, PLUM, RED, SUN, TEAL, Colour, shade, tint
from rendering.shapes import Point
from rendering.text import BLACK, CAP_HEIGHT, fit_size, mask_origin, text_mask, text_width

WIDTH = 900
MARGIN = 12
INNER = WIDTH - 2 * MARGIN
GAP = 12
#: Ten pixels tall when the picture is 360 wide.
SMALL = 25

Sign: TypeAlias = Literal["arrived", "left", "swapped", "discarded", "allowed", "barred", "turn"]

#: Each sign's colour, and its strokes on a disc of radius 10.
_SIGNS: dict[Sign, tuple[Colour, tuple[tuple[Point, ...], ...]]] = {
    "arrived": (SUN, (((0, -5), (0, 5)), ((-4, 1), (0, 5), (4, 1)))),
    "left": (PANEL, (((0, 5), (0, -5)), ((-4, -1), (0, -5), (4, -1)))),
    "swapped": (
        SUN,
        (((0, -6), (0, 6)), ((-3, -3), (0, -6), (3, -3)), ((-3, 3), (0, 6), (3, 3))),
    ),
    "discarded": (PANEL, (((-3.5, -3.5), (3.5, 3.5)), ((-3.5, 3.5), (3.5, -3.5)))),
    "allowed": (tint(LEAF, 0.3), (((-4.5, 0.5), (-1.5, 3.5), (4.5, -3.5)),)),
    "barred": (tint(RED, 0.4), (((-4.5, 0), (4.5, 0)),)),
    "turn": (SUN, (((-2, -4), (4, 0), (-2, 4), (-2, -4)), ((-1, -1), (1, 0), (-1, 1)))),
}


def art(card: Card) -> str:
    return f"woof/{card}"


def card_colour(card: Card) -> Colour:
    return TEAL if card in POINTS else PLUM


def draw_sign(canvas: Canvas, sign: Sign, centre: Point, radius: int = 18) -> None:
    colour, strokes = _SIGNS[sign]
    scale = radius / 10.5
    canvas.disc(centre, radius, colour, INK)
    for stroke in strokes:
        points = [(centre[0] + x * scale, centre[1] + y * scale) for x, y in stroke]
        canvas.line(points, INK, 2.2 * scale)


def draw_snug(
    canvas: Canvas, text: str, centre: Point, size: int, width: int, colour: Colour, weight: int
) -> None:
    """A name that is never cut, nor smaller than `SMALL`: a long one gets narrower letters."""
    size = fit_size(text, size, width, SMALL, weight)
    mask = text_mask(text, size, weight)
    if (needed := text_width(text, size, weight)) > width:
        mask = mask.resize((mask.width * width // needed, mask.height), Image.Resampling.LANCZOS)
    top = centre[1] + size * CAP_HEIGHT / 2 - mask_origin(size)[1]
    canvas.stamp(mask, (centre[0] - mask.width / 2, top), colour)


def draw_points(canvas: Canvas, dog: Card, centre: Point, radius: int) -> None:
    canvas.disc(centre, radius, INK, PANEL, 2)
    canvas.text(str(POINTS[dog]), centre, round(radius * 1.55), PANEL, "mm", weight=BLACK)


def draw_change(canvas: Canvas, change: int, at: Point, size: int, anchor: str) -> None:
    """`+4` or `−7`; nothing for no change."""
    if change:
        text = f"{change:+}".replace("-", "−")
        canvas.text(text, at, size, shade(LEAF if change > 0 else RED, 0.35), anchor, weight=BLACK)
