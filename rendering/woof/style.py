"""The measures, colours and badges that all Woof Days pictures share."""

from typing import Literal, TypeAlias

from PIL import Image

from games.rules import Seat
from games.woof.cards import POINTS, Card
from rendering import layout
from rendering.canvas import Canvas
from rendering.palette import (
    INK,
    LEAF,
    MUTED,
    PANEL,
    PAPER,
    PLUM,
    RED,
    SAND,
    SEATS,
    SUN,
    TEAL,
    Colour,
    seat_colour,
    shade,
    tint,
)
from rendering.picture import Inks
from rendering.shapes import Point
from rendering.text import BLACK, CAP_HEIGHT, fit_size, mask_origin, text_mask, text_width

WIDTH = layout.WIDTH
MARGIN = 12
INNER = WIDTH - 2 * MARGIN
GAP = 12
SMALL = layout.SMALLEST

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


def ground(seat: Seat) -> Colour:
    """What a player's week lies on."""
    return tint(seat_colour(seat), 0.84)


def hollow(around: Colour) -> Colour:
    """An empty day."""
    return shade(around, 0.07)


CHANGED = tint(SUN, 0.4)
ALLOWED = tint(LEAF, 0.65)
INKS = Inks(
    "woof",
    [
        *(INK, MUTED, PANEL, PAPER, SAND, CHANGED, ALLOWED, *SEATS),
        *(tint(colour, 0.72) for colour in (TEAL, PLUM)),
        *(fill for seat in range(len(SEATS)) for fill in (ground(seat), hollow(ground(seat)))),
        *(shade(colour, 0.25) for colour in SEATS),
        *(shade(ground(seat), 0.3) for seat in range(len(SEATS))),
        *(shade(colour, 0.35) for colour in (LEAF, RED)),
    ],
)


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
    room, (x, y) = canvas.pixels(width), map(canvas.pixels, centre)
    size = fit_size(text, canvas.pixels(size), room, canvas.pixels(SMALL), weight)
    mask = text_mask(text, size, weight)
    if (needed := text_width(text, size, weight)) > room:
        mask = mask.resize((mask.width * room // needed, mask.height), Image.Resampling.LANCZOS)
    top = y + size * CAP_HEIGHT / 2 - mask_origin(size)[1]
    canvas.stamp(mask, (x - mask.width / 2, top), colour)


def draw_points(canvas: Canvas, dog: Card, centre: Point, radius: int) -> None:
    canvas.disc(centre, radius, INK, PANEL, 2)
    canvas.text(str(POINTS[dog]), centre, round(radius * 1.5), PANEL, "mm", weight=BLACK)


def draw_change(canvas: Canvas, change: int, at: Point, size: int, anchor: str) -> None:
    """`+4` or `−7`; nothing for no change."""
    if change:
        text = f"{change:+}".replace("-", "−")
        canvas.text(text, at, size, shade(LEAF if change > 0 else RED, 0.35), anchor, weight=BLACK)
