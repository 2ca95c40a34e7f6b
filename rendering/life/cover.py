"""The cover of A Dog's Life."""

from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import Look
from rendering.palette import INK, LEAF, SAND


def _scene(canvas: Canvas, words: Words) -> None:
    canvas.sprite("life/tree", (522, 104), 124)
    canvas.sprite("life/van-side", (796, 92), 160)
    canvas.box((480, 200, 396, 64), SAND, 32, INK, 4)
    canvas.sprite("life/can", (818, 210), 100)
    canvas.sprite("common/mascot", (640, 156), 210)
    canvas.sprite("common/bone", (534, 220), 84)


LOOK = Look(LEAF, "common/bone", _scene)
