"""A game night's cover and standings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import INNER, MARGIN, SMALLEST, WIDTH, Look, heading, sheet
from rendering.leagues.standings import draw_banner, draw_entrant, draw_mark, spoken_name
from rendering.names import Name, seat_labels, spoken_names
from rendering.palette import INK, LEAF, MUTED, PLUM, shade
from rendering.picture import ALT_LIMIT, Picture, encode
from rendering.text import BLACK

#: A person's round: its points, or why it has none.
Cell: TypeAlias = int | Literal["playing", "to_come", "none"]

_ABOVE, _BELOW, _BANNER, _GAP = 84, 52, 128, 12
#: More rows go into two columns, which have no room for the single rounds.
_MOST_IN_A_COLUMN = 15
_ROOM_FOR_TOTAL, _ROOM_FOR_RANK = 104, 72


def _scene(canvas: Canvas, words: Words) -> None:
    canvas.sprite("common/moon", (828, 66), 100)
    canvas.sprite("common/trophy", (536, 196), 130)
    canvas.sprite("common/mascot", (690, 166), 210)
    canvas.sprite("common/die", (832, 228), 76)


LOOK = Look(PLUM, "common/moon", _scene)


@dataclass(frozen=True)
class NightRow:
    #: From 1; tied players share a rank.
    rank: int
    name: Name
    points: int
    rounds: Sequence[Cell]
    #: The tie-breaks.
    wins: int = 0
    opponents: float = 0
    out: bool = False
    resting: bool = False
    champion: bool = False

    @property
    def has_scored(self) -> bool:
        return self.points > 0


def night_standings(stage: str, rows: Sequence[NightRow], words: Words) -> Picture:
    """`stage` says how far the night has got."""
    champions = [row.name for row in rows if row.champion]
    columns = 1 if len(rows) <= _MOST_IN_A_COLUMN else 2
    per_column, width = -(-len(rows) // columns), (INNER - _GAP * (columns - 1)) // columns
    top = _ABOVE + _BANNER * bool(champions) + 32 * (columns == 1)
    pitch = min(72, (WIDTH - top - _BELOW) // per_column)
    canvas = sheet(WIDTH, top + pitch * per_column + _BELOW)
    heading(canvas, words("night.title"), stage, LOOK.emblem)
    if champions:
        draw_banner(canvas, champions, words)
    rounds = len(rows[0].rounds) if columns == 1 else 0
    step = 92 if rounds <= 4 else 70
    cells_at = width - _ROOM_FOR_TOTAL - 16 - step * rounds if rounds else width - _ROOM_FOR_TOTAL
    for number in range(rounds):
        at = (MARGIN + cells_at + step * (number + 0.5), top - 20)
        canvas.text(words("picture.night.round", number=number + 1), at, SMALLEST, MUTED, "mm")
    if rounds:
        at = (WIDTH - MARGIN - 12, top - 20)
        canvas.text(words("picture.league.points"), at, SMALLEST, MUTED, "rm")
    size = 34 if pitch > 60 and columns == 1 else 30 if pitch > 50 else SMALLEST
    room = cells_at - _ROOM_FOR_RANK - (44 if champions and rounds else 6)
    labels = seat_labels([row.name for row in rows], words, size, room)
    for index, (row, label) in enumerate(zip(rows, labels, strict=True)):
        column, place = divmod(index, per_column)
        x, height = MARGIN + column * (width + _GAP), pitch - max(4, pitch // 8)
        y, ink = top + pitch * place + height // 2, MUTED if row.out else INK
        draw_entrant(canvas, (x, top + pitch * place, width, height), row, label, size)
        for number, cell in enumerate(row.rounds[:rounds]):
            _draw_cell(canvas, (x + cells_at + step * (number + 0.5), y), cell, min(size, 30))
        if not rounds and "playing" in row.rounds:
            draw_mark(canvas, (x + cells_at + 12, y), 13, "playing")
        total_at = (x + width - (22 if rounds else 14), y)
        canvas.text(str(row.points), total_at, size + 3, ink, "rm", weight=BLACK)
    order_at = (WIDTH / 2, top + pitch * per_column + 22)
    canvas.text(words("picture.night.order"), order_at, SMALLEST, MUTED, "mm", width=INNER)
    return encode(canvas.image, "standings", _alt(stage, rows, words))


def spoken_row(row: NightRow, name: str, words: Words, form: str = "row") -> str:
    if row.resting and not row.out:
        name = words("picture.night.resting", name=name)
    figures = {"count": row.points, "wins": row.wins, "opponents": words.number(row.opponents)}
    name = spoken_name(row, name, words)
    return words(f"picture.night.{form}", rank=row.rank, name=name, **figures)


def _draw_cell(canvas: Canvas, at: tuple[float, int], cell: Cell, size: int) -> None:
    if cell == "none":
        canvas.text("–", at, size, MUTED, "mm")
    elif isinstance(cell, int):
        canvas.text(str(cell), at, size, shade(LEAF, 0.4) if cell > 50 else MUTED, "mm")
    else:
        draw_mark(canvas, at, 15, "playing" if cell == "playing" else "waiting")


def _alt(stage: str, rows: Sequence[NightRow], words: Words) -> str:
    """If all of it is too long, the rows are told more briefly. Describe has the rest."""
    names = spoken_names([row.name for row in rows], words)
    for form, longest in (("brief", 40), ("bare", 40), ("bare", 16), ("bare", 8)):
        lines = [
            spoken_row(row, name[:longest], words, form)
            for row, name in zip(rows, names, strict=True)
        ]
        alt = " ".join([words("picture.night.alt", progress=stage), *lines])
        if len(alt) <= ALT_LIMIT:
            break
    return alt
