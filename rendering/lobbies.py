"""A table that is waiting for players."""

from collections.abc import Collection, Sequence

from PIL import Image

from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.covers import BANNER_HEIGHT, cover_image
from rendering.layout import MARGIN, SMALLEST, WIDTH, Look, paw, sheet
from rendering.names import Name, seat_labels, spoken_names
from rendering.palette import INK, MUTED, PANEL, PAPER, SAND, seat_colour, text_on
from rendering.picture import Picture, encode
from rendering.text import BLACK

_COLUMNS = 3
_SEAT_WIDTH = 276
_ROW = 88
#: More would make the picture taller than wide.
_MOST_SEATS = 18
_banner = cached_image(cover_image)


def lobby(
    game: str,
    names: Sequence[Name],
    seats: int,
    words: Words,
    look: Look | None = None,
    invited: Name | None = None,
    folded: bool = False,
    kept: Collection[int] = (),
) -> Picture:
    """`names` sit at a table for `seats`. A challenge has a seat for the `invited` and no more.

    The `kept` seats wait for their owners among `names`.
    If `folded`, most of the free seats are drawn as one number.
    """
    spoken = spoken_names([*names, invited] if invited else names, words)
    parts = [words("picture.lobby.alt", game=words(f"picture.game.{game}"))]
    if seated := [spoken[seat] for seat in range(len(names)) if seat not in kept]:
        parts.append(words("picture.lobby.seated", names=words.join(seated)))
    if invited:
        parts.append(words("picture.lobby.waiting_for", name=spoken[-1]))
    elif kept:
        owners = words.join([spoken[seat] for seat in kept])
        parts.append(words("picture.lobby.kept", names=owners, count=len(kept)))
    else:
        parts.append(words("picture.lobby.free_seats", count=max(0, seats - len(names))))
    image = lobby_image(game, names, seats, words, look, invited, folded, kept)
    return encode(image, f"{game}-lobby", " ".join(parts))


def lobby_image(
    game: str,
    names: Sequence[Name],
    seats: int,
    words: Words,
    look: Look | None = None,
    invited: Name | None = None,
    folded: bool = False,
    kept: Collection[int] = (),
) -> Image.Image:
    everyone = [*names, invited] if invited else names
    seats = len(everyone) if invited else max(seats, len(names))
    duel = invited is not None and seats == 2
    # Folded, the last row has room for a free seat and the number.
    drawn = min(
        seats, _MOST_SEATS, -(-(len(names) + 2) // _COLUMNS) * _COLUMNS if folded else seats
    )
    rows = 2 if duel else -(-drawn // _COLUMNS)
    canvas = sheet(WIDTH, BANNER_HEIGHT + 36 + rows * _ROW)
    canvas.paste(_banner(game, words, look), (0, 0))
    if duel:
        _draw_duel(canvas, everyone, words)
        return canvas.image
    labels = seat_labels(everyone, words, 28, _SEAT_WIDTH - 84)
    for seat in range(drawn):
        row, column = divmod(seat, _COLUMNS)
        x, y = MARGIN + column * (_SEAT_WIDTH + 12), BANNER_HEIGHT + 24 + row * _ROW
        badge, text_at = (x + 38, y + 38), (x + 74, y + 38)
        if seat == drawn - 1 < seats - 1:
            canvas.text(words("picture.more", count=seats - seat), badge, 28, MUTED)
        elif seat < len(names) and seat not in kept:
            colour = seat_colour(seat)
            canvas.box((x, y, _SEAT_WIDTH, 76), PANEL, 38, INK, shadow=SAND)
            canvas.disc(badge, 28, colour)
            paw(canvas, badge, 34, text_on(colour))
            canvas.text(labels[seat], text_at, 28)
        else:
            canvas.box((x, y, _SEAT_WIDTH, 76), PAPER, 38, SAND, 4)
            canvas.disc(badge, 28, SAND)
            awaited = seat < len(everyone)
            canvas.text("?" if awaited else "+", (x + 38, y + 36), 44, MUTED, "mm")
            free = labels[seat] if awaited else words("picture.lobby.free")
            canvas.text(free, text_at, 28, MUTED, width=_SEAT_WIDTH - 84, smallest=SMALLEST)
    return canvas.image


def _draw_duel(canvas: Canvas, players: Sequence[Name], words: Words) -> None:
    top, width = BANNER_HEIGHT + 24, 366
    for seat, label in enumerate(seat_labels(players, words, 34, width - 30)):
        x, colour = (MARGIN, WIDTH - MARGIN - width)[seat], seat_colour(seat)
        fill, outline = (PAPER, SAND) if seat else (PANEL, INK)
        canvas.box((x, top, width, 164), fill, 30, outline, 4)
        canvas.disc((x + width / 2, top + 46), 32, colour)
        paw(canvas, (x + width / 2, top + 46), 40, text_on(colour))
        canvas.text(label, (x + width / 2, top + 102), 34, anchor="mm")
        state = words("picture.lobby.challenged" if seat else "picture.lobby.ready")
        canvas.text(state, (x + width / 2, top + 138), SMALLEST, MUTED, "mm")
    versus = words("picture.lobby.versus")
    canvas.text(versus, (WIDTH / 2, top + 82), 44, anchor="mm", weight=BLACK, width=96, smallest=30)
