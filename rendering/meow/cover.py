"""The cover of The Dog's Meow."""

from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import SMALLEST, Look
from rendering.palette import INK, PANEL, RED
from rendering.text import BLACK


def _scene(canvas: Canvas, words: Words) -> None:
    for item, sound, x, y in (("dog", "meow", 575, 204), ("cat", "woof", 775, 204)):
        canvas.sprite(f"meow/{item}", (x, y), 176)
        tail = [(x - 14, 86), (x + 4, 112), (x + 18, 86)]
        canvas.polygon(tail, INK, 7)
        canvas.box((x - 94, 26, 188, 68), PANEL, 30, INK, 4)
        canvas.polygon(tail, PANEL)
        said = words("picture.meow.called", word=words(f"meow.sound.{sound}").title())
        canvas.text(said, (x, 60), 40, INK, "mm", weight=BLACK, width=162, smallest=SMALLEST)


LOOK = Look(RED, "meow/cat", _scene)
