"""The cover of Woof Days."""

from PIL import Image

from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import Look
from rendering.palette import BLUE, INK, ORANGE, PANEL, PLUM, TEAL, Colour
from rendering.shapes import Point


def _card(canvas: Canvas, sprite: str, at: Point, tilt: float, colour: Colour) -> None:
    # Drawn at twice the size, so that the edges stay smooth when it is turned.
    card = Canvas.clear(300, 390, canvas.scale)
    card.box((4, 4, 292, 382), colour, 44, INK, 8)
    card.box((26, 26, 248, 338), PANEL, 26)
    card.sprite(sprite, (150, 195), 232)
    turned = card.image.rotate(tilt, Image.Resampling.BICUBIC, expand=True)
    canvas.paste(turned.reduce(2), at, "mm")


def _scene(canvas: Canvas, words: Words) -> None:
    _card(canvas, "woof/poodle", (562, 162), 11, PLUM)
    _card(canvas, "woof/dalmatian", (792, 162), -11, TEAL)
    _card(canvas, "woof/st_bernard", (677, 140), 0, ORANGE)


LOOK = Look(BLUE, "woof/dalmatian", _scene)
