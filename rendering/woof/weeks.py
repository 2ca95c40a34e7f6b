"""Every player's week in little room, to go with cards."""

from collections.abc import Collection, Sequence

from games.woof.model import Spot, View
from language.words import Words
from rendering.canvas import Canvas
from rendering.names import Name, seat_labels
from rendering.palette import INK, MUTED, PANEL
from rendering.text import BLACK
from rendering.woof import tiles
from rendering.woof.style import INNER, MARGIN, SMALL, ground

_DAY_NAMES = 33
_WEEK_LEFT = MARGIN + 201


def _rows(view: View) -> tuple[tiles.TileSize, int]:
    """The tiles, and the distance from one week to the next."""
    return (tiles.COMPACT, 117) if len(view.playing) <= 3 else (tiles.FLAT, 60)


def weeks_height(view: View) -> int:
    return _DAY_NAMES + len(view.playing) * _rows(view)[1]


def named_for_viewer(view: View, names: Sequence[Name], words: Words) -> list[Name]:
    """The viewer is "You". Without `names`, the others go by their seats' numbers."""
    everyone = names or [Name("", "")] * len(view.boards)
    you = Name(words("woof.picture.you"), "")
    return [you if seat == view.seat else name for seat, name in enumerate(everyone)]


def draw_weeks(
    canvas: Canvas,
    top: int,
    view: View,
    names: Sequence[Name],
    words: Words,
    ticked: Collection[Spot] = (),
    with_hands: bool = True,
) -> None:
    """In the order of the seats, as on the board."""
    size, pitch = _rows(view)
    flat = size == tiles.FLAT
    labels = seat_labels(
        named_for_viewer(view, names, words), words, SMALL, 132 if flat else 180, last=view.last
    )
    tiles.draw_days(canvas, (_WEEK_LEFT, top + _DAY_NAMES), size, MUTED, words)
    for row, seat in enumerate(view.playing):
        y, height = top + _DAY_NAMES + row * pitch, pitch - 3
        canvas.box((MARGIN, y, INNER, height), ground(seat), 12)
        canvas.text(labels[seat], (MARGIN + 10, y + (height / 2 if flat else 30)), SMALL)
        x, middle = (MARGIN + 147, y + height / 2) if flat else (MARGIN + 10, y + 78)
        canvas.box((x, middle - 18, 48, 36), INK, 12)
        canvas.text(str(view.totals[seat]), (x + 24, middle), SMALL, PANEL, "mm", weight=BLACK)
        if with_hands and not flat:
            canvas.sprite("woof/back", (x + 90, middle), 25)
            canvas.text(str(view.hand_sizes[seat]), (x + 108, middle), SMALL)
        marks = {at.day: tiles.Mark("allowed") for at in ticked if at.seat == seat}
        at = (_WEEK_LEFT, y + (height - size.height) / 2)
        tiles.draw_week(canvas, view.boards[seat], at, size, ground(seat), marks, words)
