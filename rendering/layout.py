"""Measures and parts that pictures have in common."""

from collections.abc import Callable
from dataclasses import dataclass

from language.words import Words
from rendering.canvas import Canvas, Rect
from rendering.palette import INK, MUTED, PANEL, PAPER, SAND, Colour
from rendering.text import BLACK

#: No picture is taller than this either.
WIDTH = 900
#: 9 px on a phone, and over 10 px on a desktop even if the picture is square.
SMALLEST = 27
#: Pixels to a unit: 600 across, twice the width that a phone gives a picture.
SCALE = 2 / 3
MARGIN = 24
INNER = WIDTH - 2 * MARGIN


@dataclass(frozen=True)
class Look:
    """How shared pictures show a game: its colour, a small sprite, and the scene on its cover."""

    colour: Colour
    emblem: str
    scene: Callable[[Canvas, Words], None]


def sheet(width: int, height: int, colour: Colour = PAPER) -> Canvas:
    return Canvas.blank(width, height, colour, SCALE)


def heading(canvas: Canvas, title: str, note: str = "", icon: str = "common/mascot") -> None:
    """The top 76 px: an icon, a title and a note on the right."""
    used = canvas.text(note, (WIDTH - MARGIN, 40), 28, MUTED, "rm", width=360, smallest=SMALLEST)
    canvas.sprite(icon, (MARGIN, 39), 58, "lm")
    canvas.text(title, (MARGIN + 68, 40), 38, weight=BLACK, width=INNER - 88 - used, smallest=28)


def panel(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, PANEL, 22, SAND)


def paw(canvas: Canvas, at: tuple[float, float], size: int, colour: Colour) -> None:
    canvas.sprite("common/paw", at, size, recolour=((INK, colour),))
