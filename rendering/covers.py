"""A cover for each game."""

from collections.abc import Mapping
from importlib import import_module

from PIL import Image

from games.catalog import GAMES
from language.words import Words
from rendering.layout import WIDTH, Look, paw, sheet
from rendering.palette import tint
from rendering.picture import Picture, encode
from rendering.text import BLACK

BANNER_HEIGHT = 300


#: The looks of the games in the catalog, for callers that give only a game's name.
LOOKS: Mapping[str, Look] = {name: import_module(f"rendering.{name}.cover").LOOK for name in GAMES}


def cover(game: str, words: Words, look: Look | None = None) -> Picture:
    alt = f"{words(f'picture.game.{game}')}. {words(f'picture.scene.{game}')}"
    return encode(cover_image(game, words, look), f"{game}-cover", alt)


def cover_image(game: str, words: Words, look: Look | None = None) -> Image.Image:
    look = look or LOOKS[game]
    canvas = sheet(WIDTH, BANNER_HEIGHT, tint(look.colour, 0.72))
    for index in range(9):
        paw(canvas, (40 + index * 52, 272 - index % 2 * 20), 30, tint(look.colour, 0.52))
    look.scene(canvas, words)
    title = words(f"picture.game.{game}")
    canvas.text(title, (36, 88), 64, weight=BLACK, width=420, smallest=36)
    canvas.paragraph(words(f"picture.tagline.{game}"), (36, 132), 30, 420, max_lines=3)
    return canvas.image
