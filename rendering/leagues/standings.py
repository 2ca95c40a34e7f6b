"""A league's table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from language.words import Words
from rendering.canvas import Canvas
from rendering.covers import LOOKS
from rendering.layout import INNER, MARGIN, SMALLEST, WIDTH, Look, heading, sheet
from rendering.names import Name, seat_labels, spoken_names
from rendering.palette import BLUE, INK, LEAF, MUTED, PANEL, PAPER, RED, SAND, SUN, medal, tint
from rendering.picture import ALT_LIMIT, Picture, encode
from rendering.shapes import Point
from rendering.text import BLACK, can_draw, text_width

Mark: TypeAlias = Literal["won", "lost", "playing", "waiting"]
_MARKS: tuple[Mark, ...] = ("won", "lost", "playing", "waiting")

_ABOVE, _BELOW, _BANNER = 116, 88, 132
_NAMES_AT, _MARKS_END, _WINS_AT, _POINTS_AT = 96, 682, 728, 860


class Ranked(Protocol):
    """A row of a league's standings or of a night's."""

    @property
    def rank(self) -> int: ...

    @property
    def out(self) -> bool: ...

    @property
    def champion(self) -> bool: ...

    @property
    def has_scored(self) -> bool: ...


@dataclass(frozen=True)
class Row:
    #: From 1; tied players share a rank.
    rank: int
    name: Name
    wins: int
    #: Games that are over and were not won.
    lost: int
    playing: int
    points: float
    out: bool = False
    champion: bool = False

    @property
    def has_scored(self) -> bool:
        return self.wins > 0


def standings(
    game: str,
    name: str | None,
    rows: Sequence[Row],
    words: Words,
    look: Look | None = None,
    over: bool = False,
) -> Picture:
    """`name` is the league's own, as its organiser typed it."""
    # Sixteen rows fill a square, and leave the champion a crown but no banner.
    crowned = any(row.champion for row in rows) and len(rows) <= 12
    top = _ABOVE + _BANNER * crowned
    pitch = min(64, (WIDTH - top - _BELOW) // len(rows))
    canvas = sheet(WIDTH, top + pitch * len(rows) + _BELOW)
    played, games = sum(row.wins + row.lost for row in rows) // 2, len(rows) * (len(rows) - 1) // 2
    progress = words("picture.league.progress", played=played, games=games)
    usual = words(f"league.title.{game}")
    heading(canvas, drawable_title(name) or usual, progress, (look or LOOKS[game]).emblem)
    if crowned:
        draw_banner(canvas, [row.name for row in rows if row.champion], words)
    canvas.text(words("picture.stats.wins"), (_WINS_AT, top - 20), SMALLEST, MUTED, "mm")
    canvas.text(words("picture.league.points"), (_POINTS_AT + 12, top - 20), SMALLEST, MUTED, "rm")
    step = min(44, 330 // (len(rows) - 1))
    marks_at = _MARKS_END - step * (len(rows) - 1)
    canvas.text(words("picture.stats.games"), (marks_at + 2, top - 20), SMALLEST, MUTED)
    size = 30 if pitch > 50 else SMALLEST
    labels = seat_labels([row.name for row in rows], words, size, marks_at - _NAMES_AT - 50)
    used: set[Mark] = set()
    for index, (row, label) in enumerate(zip(rows, labels, strict=True)):
        y = top + pitch * index + pitch // 2
        _draw_row(canvas, y, pitch - max(4, pitch // 8), row, label, size, words)
        waiting = len(rows) - 1 - row.wins - row.lost - row.playing
        counts = zip(_MARKS, (row.wins, row.lost, row.playing, waiting), strict=True)
        for place, mark in enumerate(mark for mark, count in counts for _ in range(count)):
            draw_mark(canvas, (marks_at + step * (place + 0.5), y), min(17, step // 2 - 1), mark)
            used.add(mark)
    _draw_key(canvas, top + pitch * len(rows) + 24, sorted(used, key=_MARKS.index), over, words)
    return encode(canvas.image, "standings", _alt(name or usual, progress, rows, words))


def drawable_title(name: str | None) -> str:
    """A league's name without the emoji around it, or nothing if the font lacks its letters."""
    if not name or not all(can_draw(each) for each in name if each.isalnum()):
        return ""
    return " ".join("".join(filter(can_draw, name)).split())


def draw_banner(canvas: Canvas, names: Sequence[Name], words: Words) -> None:
    """Names the champions, from 84 to 200 down."""
    canvas.box((MARGIN, 84, INNER, _BANNER - 16), tint(SUN, 0.45), 26, INK)
    for x in (MARGIN + 68, WIDTH - MARGIN - 68):
        canvas.sprite("common/trophy", (x, 142), 92)
    label = words("picture.league.champion", count=len(names))
    canvas.text(label, (WIDTH / 2, 114), SMALLEST, INK, "mm")
    winners = words.join(seat_labels(names, words, 30, max(150, 480 // len(names))))
    canvas.text(winners, (WIDTH / 2, 161), 50, INK, "mm", weight=BLACK, width=600, smallest=30)


def draw_entrant(
    canvas: Canvas, rect: tuple[int, int, int, int], row: Ranked, label: str, size: int
) -> None:
    """A row's strip, rank and name."""
    x, top, _, height = rect
    y, names_at = top + height // 2, x + _NAMES_AT - MARGIN
    fill, outline = (tint(SUN, 0.7), INK) if row.champion else (PAPER if row.out else PANEL, SAND)
    ink = MUTED if row.out else INK
    canvas.box(rect, fill, 22, outline)
    badge = min(42, height - 8)
    colour = medal(row.rank - 1) if row.has_scored and not row.out else SAND
    canvas.box((x + 12, y - badge / 2, 48, badge), colour, 22)
    canvas.text("–" if row.out else str(row.rank), (x + 36, y), SMALLEST, ink, "mm")
    used = canvas.text(label, (names_at, y), size, ink)
    if row.champion:
        canvas.sprite("common/crown", (names_at + used + 8, y - 2), 36, "lm")
    if row.out:
        canvas.line([(names_at - 2, y + 2), (names_at + used + 2, y + 2)], MUTED, 2)


def _draw_row(
    canvas: Canvas, y: int, height: int, row: Row, label: str, size: int, words: Words
) -> None:
    draw_entrant(canvas, (MARGIN, y - height // 2, INNER, height), row, label, size)
    ink = MUTED if row.out else INK
    canvas.text(str(row.wins), (_WINS_AT, y), size + 4, ink, "mm", weight=BLACK)
    canvas.text(_points(row, words), (_POINTS_AT, y), size, MUTED, "rm")


def draw_mark(canvas: Canvas, at: Point, radius: int, mark: Mark) -> None:
    def near(*offsets: Point) -> list[Point]:
        return [(at[0] + dx * radius, at[1] + dy * radius) for dx, dy in offsets]

    stroke = max(3, radius / 4)
    match mark:
        case "won":
            canvas.disc(at, radius, LEAF)
            canvas.line(near((-0.45, 0.05), (-0.12, 0.38), (0.45, -0.35)), PANEL, stroke)
        case "lost":
            for side in (0.45, -0.45):
                canvas.line(near((-0.45, side), (0.45, -side)), RED, stroke)
        case "playing":
            canvas.polygon(near((-0.35, -0.5), (0.5, 0), (-0.35, 0.5)), BLUE, stroke)
        case "waiting":
            canvas.disc(at, max(5, radius // 2), SAND)


def _draw_key(canvas: Canvas, y: int, marks: Sequence[Mark], over: bool, words: Words) -> None:
    keys = ("unplayed" if over and mark == "waiting" else mark for mark in marks)
    labels = [words(f"picture.league.{key}") for key in keys]
    widths = [text_width(label, SMALLEST) + 64 for label in labels]
    x = (WIDTH - sum(widths) + 30) / 2
    for mark, label, width in zip(marks, labels, widths, strict=True):
        draw_mark(canvas, (x + 13, y), 13, mark)
        canvas.text(label, (x + 34, y), SMALLEST, MUTED)
        x += width
    order = words("picture.league.order")
    canvas.text(order, (WIDTH / 2, y + 38), SMALLEST, MUTED, "mm", width=INNER)


def _alt(title: str, progress: str, rows: Sequence[Row], words: Words) -> str:
    """If all of it is too long, the rows are told briefly and with shorter names."""
    names = spoken_names([row.name for row in rows], words)
    (title,) = spoken_names([Name(title, title)], words)
    opening = [words("picture.league.alt", name=title, progress=progress)]
    opening.append(words("picture.league.order"))
    for form, longest in (("row", 40), ("brief", 40), ("brief", 16), ("brief", 8)):
        lines = [
            spoken_row(row, name[:longest], words, form)
            for row, name in zip(rows, names, strict=True)
        ]
        if len(alt := " ".join(opening + lines)) <= ALT_LIMIT:
            break
    return alt


def spoken_name(row: Ranked, name: str, words: Words) -> str:
    if row.out:
        return words("picture.league.out", name=name)
    return words("picture.league.crowned", name=name) if row.champion else name


def spoken_row(row: Row, name: str, words: Words, form: str = "row") -> str:
    name = spoken_name(row, name, words)
    figures = {"rank": row.rank, "count": row.wins, "played": row.wins + row.lost}
    return words(f"picture.league.{form}", name=name, points=_points(row, words), **figures)


def _points(row: Row, words: Words) -> str:
    return words.number(row.points, 1 if row.points % 1 else 0)
