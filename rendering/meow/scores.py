"""The scores under a card."""

from collections.abc import Collection, Sequence

from PIL import Image

from games.meow.model import View
from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.layout import MARGIN, SMALLEST, WIDTH, sheet
from rendering.names import Name, seat_labels
from rendering.palette import INK, MUTED, PANEL, SAND, SUN, Colour, seat_colour

_COLUMNS = 3
_MOST_SHOWN = 6
_ROW = 60
_CHIP = 276


def ranking(view: View, hidden: Collection[int] = ()) -> list[int]:
    seats = (seat for seat in range(len(view.scores)) if seat not in hidden)
    return sorted(seats, key=lambda seat: (seat in view.last, -view.scores[seat]))


def scores_height(view: View, hidden: Collection[int] = ()) -> int:
    return _ROW * (1 if len(view.scores) - len(hidden) <= _COLUMNS else 2) + 12


def draw_scores(
    canvas: Canvas,
    top: int,
    view: View,
    names: Sequence[Name],
    words: Words,
    hidden: Collection[int] = (),
    most: int = _MOST_SHOWN,
) -> None:
    """A chip for each seat but the `hidden` ones, the best first."""
    seats = ranking(view, hidden)
    if not seats:
        hint = words("picture.meow.anyone")
        canvas.text(hint, (WIDTH / 2, top + 26), 30, MUTED, "mm", width=840, smallest=SMALLEST)
        return
    shown = seats if len(seats) <= most else seats[: most - 1]
    labels = seat_labels(names, words, 28, _CHIP - 88, only=shown, last=view.last)
    for index, seat in enumerate(shown):
        x, y = _chip_corner(index, top, len(seats))
        best = view.scores[seat] == view.scores[seats[0]] > 0
        leads = best and len(seats) > 1 and seat not in view.last
        gone = seat in view.left
        canvas.paste(_chip(seat_colour(seat), view.scores[seat], leads, gone), (x, y))
        canvas.text(labels[seat], (x + 32, y + 26), 28, MUTED if gone else INK)
    if len(shown) < len(seats):
        x, y = _chip_corner(len(shown), top, len(seats))
        more = words("picture.more", count=len(seats) - len(shown))
        canvas.text(more, (x + _CHIP / 2, y + 26), 28, MUTED, "mm", width=_CHIP)


@cached_image
def _chip(colour: Colour, score: int, leads: bool, gone: bool) -> Image.Image:
    canvas = sheet(_CHIP, 52)
    canvas.box((0, 0, _CHIP, 52), SAND if gone else PANEL, 26, INK if leads else SAND)
    canvas.disc((17, 26), 7, colour)
    canvas.disc((_CHIP - 26, 26), 21, SUN if leads else SAND)
    canvas.text(str(score), (_CHIP - 26, 26), 28, INK, "mm")
    return canvas.image


def _chip_corner(index: int, top: int, seats: int) -> tuple[float, float]:
    row, column = divmod(index, _COLUMNS)
    centring = max(0, _COLUMNS - seats) / 2
    return MARGIN + (column + centring) * (_CHIP + 12), top + row * _ROW
