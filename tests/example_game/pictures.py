"""Its look, and its board."""

from PIL.Image import Image

from language import Words
from rendering.canvas import Canvas
from rendering.layout import Look
from rendering.palette import INK, MUTED, PANEL, SAND, TEAL, seat_colour
from rendering.picture import Picture, encode
from tests.example_game.rules import View

SIGNS = "XO"


def _scene(canvas: Canvas, words: Words) -> None:
    canvas.text(SIGNS * 2, (680, 150), 120, INK, "mm")


LOOK = Look(TEAL, "common/paw", _scene)


def in_words(view: View) -> str:
    signs = ("-" if owner is None else SIGNS[owner] for owner in view.squares)
    return ", ".join(f"{number} {sign}" for number, sign in enumerate(signs, start=1))


def board_image(view: View) -> Image:
    canvas = Canvas.blank(360, 360)
    for square, owner in enumerate(view.squares):
        x, y = 60 + square % 3 * 120, 60 + square // 3 * 120
        canvas.box((x - 54, y - 54, 108, 108), PANEL, 16, SAND)
        if owner is None:
            canvas.text(str(square + 1), (x, y), 32, MUTED, "mm")
        else:
            canvas.text(SIGNS[owner], (x, y), 80, seat_colour(owner), "mm")
    return canvas.image


def board(view: View) -> Picture:
    return encode(board_image(view), "noughts", in_words(view))
