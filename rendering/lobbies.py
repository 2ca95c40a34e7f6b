"""A table that is waiting for players."""

from collections.abc import Sequence

from PIL import Image

from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.covers import BANNER_HEIGHT, cover_image
from rendering.layout import MARGIN, SMALLEST, WIDTH, Look, paw
from rendering.names import Name, seat_labels, spoken_names
from rendering.palette import INK, MUTED, PANEL, PAPER, SAND, seat_colour, text_on
from rendering.picture import Picture, encode

_COLUMNS = 3
_SEAT_WIDTH = 276
_ROW = 88
_banner = cached_image(cover_image)


def lobby(
    game: str, names: Sequence[Name], seats: int, words: Words, look: Look | None = None
) -> Picture:
    """`names` sit at a table for `seats`."""
    parts = [words("picture.lobby.alt", game=words(f"picture.game.{game}"))]
    if names:
        parts.append(words("picture.lobby.seated", names=words.join(spoken_names(names, words))))
    parts.append(words("picture.lobby.free_seats", count=max(0, seats - len(names))))
    return encode(lobby_image(game, names, seats, words, look), f"{game}-lobby", " ".join(parts))


def lobby_image(
    game: str, names: Sequence[Name], seats: int, words: Words, look: Look | None = None
) -> Image.Image:
    seats = max(seats, len(names))
    canvas = Canvas.blank(WIDTH, BANNER_HEIGHT + 36 + -(-seats // _COLUMNS) * _ROW)
    canvas.paste(_banner(game, words, look), (0, 0))
    labels = seat_labels(names, words, 28, _SEAT_WIDTH - 84)
    for seat in range(seats):
        row, column = divmod(seat, _COLUMNS)
        x, y = MARGIN + column * (_SEAT_WIDTH + 12), BANNER_HEIGHT + 24 + row * _ROW
        badge, text_at = (x + 38, y + 38), (x + 74, y + 38)
        if seat < len(names):
            colour = seat_colour(seat)
            canvas.box((x, y, _SEAT_WIDTH, 76), PANEL, 38, INK, shadow=SAND)
            canvas.disc(badge, 28, colour)
            paw(canvas, badge, 34, text_on(colour))
            canvas.text(labels[seat], text_at, 28)
        else:
            canvas.box((x, y, _SEAT_WIDTH, 76), PAPER, 38, SAND, 4)
            canvas.disc(badge, 28, SAND)
            canvas.text("+", (x + 38, y + 34), 44, MUTED, "mm")
            free = words("picture.lobby.free")
            canvas.text(free, text_at, 28, MUTED, width=_SEAT_WIDTH - 84, smallest=SMALLEST)
    return canvas.image
