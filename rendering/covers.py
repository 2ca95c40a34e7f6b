"""A cover for each game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PIL import Image

from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import WIDTH, paw
from rendering.palette import (
    BLUE,
    INK,
    LEAF,
    ORANGE,
    PANEL,
    PLUM,
    RED,
    SAND,
    TEAL,
    Colour,
    tint,
)
from rendering.picture import Picture, encode
from rendering.shapes import Point
from rendering.text import BLACK

BANNER_HEIGHT = 300


def _card(canvas: Canvas, sprite: str, at: Point, tilt: float, colour: Colour) -> None:
    # Drawn at twice the size, so that the edges stay smooth when it is turned.
    card = Canvas.clear(300, 390)
    card.box((4, 4, 292, 382), colour, 44, INK, 8)
    card.box((26, 26, 248, 338), PANEL, 26)
    card.sprite(sprite, (150, 195), 232)
    turned = card.image.rotate(tilt, Image.Resampling.BICUBIC, expand=True)
    canvas.paste(turned.reduce(2), at, "mm")


def _meow_scene(canvas: Canvas, words: Words) -> None:
    for item, sound, x, y in (("dog", "meow", 575, 204), ("cat", "woof", 775, 204)):
        canvas.sprite(f"meow/{item}", (x, y), 176)
        tail = [(x - 14, 86), (x + 4, 112), (x + 18, 86)]
        canvas.polygon(tail, INK, 7)
        canvas.box((x - 94, 26, 188, 68), PANEL, 30, INK, 4)
        canvas.polygon(tail, PANEL)
        said = words("picture.meow.called", word=words(f"meow.sound.{sound}").title())
        canvas.text(said, (x, 60), 40, INK, "mm", weight=BLACK, width=162, smallest=25)


def _woof_scene(canvas: Canvas, words: Words) -> None:
    _card(canvas, "woof/poodle", (562, 162), 11, PLUM)
    _card(canvas, "woof/dalmatian", (792, 162), -11, TEAL)
    _card(canvas, "woof/st_bernard", (677, 140), 0, ORANGE)


def _life_scene(canvas: Canvas, words: Words) -> None:
    canvas.sprite("life/tree", (522, 104), 124)
    canvas.sprite("life/van-side", (796, 92), 160)
    canvas.box((480, 200, 396, 64), SAND, 32, INK, 4)
    canvas.sprite("life/can", (818, 210), 100)
    canvas.sprite("common/mascot", (640, 156), 210)
    canvas.sprite("common/bone", (534, 220), 84)


@dataclass(frozen=True)
class Look:
    colour: Colour
    emblem: str
    scene: Callable[[Canvas, Words], None]


LOOKS: Mapping[str, Look] = {
    "meow": Look(RED, "meow/cat", _meow_scene),
    "woof": Look(BLUE, "woof/dalmatian", _woof_scene),
    "life": Look(LEAF, "common/bone", _life_scene),
}


def cover(game: str, words: Words) -> Picture:
    alt = f"{words(f'picture.game.{game}')}. {words(f'picture.scene.{game}')}"
    return encode(cover_image(game, words), f"{game}-cover", alt)


def cover_image(game: str, words: Words) -> Image.Image:
    look = LOOKS[game]
    canvas = Canvas.blank(WIDTH, BANNER_HEIGHT, tint(look.colour, 0.72))
    for index in range(9):
        paw(canvas, (40 + index * 52, 272 - index % 2 * 20), 30, tint(look.colour, 0.52))
    look.scene(canvas, words)
    title = words(f"picture.game.{game}")
    canvas.text(title, (36, 88), 64, weight=BLACK, width=420, smallest=36)
    canvas.paragraph(words(f"picture.tagline.{game}"), (36, 132), 30, 420, max_lines=3)
    return canvas.image
