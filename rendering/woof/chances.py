"""The graph of a review: one player's chance to win, turn by turn."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import INNER, MARGIN, SMALLEST, WIDTH, heading, panel, sheet
from rendering.palette import BLUE, INK, MUTED, PANEL, RED, SAND, shade, tint
from rendering.picture import Picture, encode
from rendering.shapes import Point

_HEIGHT = 540
_LEFT, _RIGHT, _TOP, _BOTTOM = 140, 836, 140, 446
_BADGE = 21
_MOST_TICKS = 7
#: What alt text has room for.
_MOST_SPOKEN = 50


def percent(chance: float, words: Words) -> str:
    """0% and 100% are kept for what is certain."""
    number = round(chance * 100)
    return words("woof.review.percent", number=min(max(number, 1), 99) if chance % 1 else number)


def chance_graph(
    chances: Sequence[tuple[int, float]],
    costly: Sequence[int],
    words: Words,
    stood_in: Sequence[int] = (),
) -> Picture:
    """`chances` has two or more turns, each with the chance as it began.

    The `costly` turns are numbered in the order given, and those of a stand-in are greyed.
    """
    canvas, by_turn = sheet(WIDTH, _HEIGHT), dict(chances)
    first, last = chances[0][0], chances[-1][0]

    def at(turn: int, chance: float) -> Point:
        across = (turn - first) / (last - first)
        return _LEFT + (_RIGHT - _LEFT) * across, _BOTTOM - (_BOTTOM - _TOP) * chance

    stood_in = [turn for turn in stood_in if first <= turn < last]
    note = words("woof.review.graph_stand_in") if stood_in else ""
    heading(canvas, words("woof.review.graph"), note)
    panel(canvas, (MARGIN, 80, INNER, _HEIGHT - 80 - MARGIN))
    line = [at(*point) for point in chances]
    canvas.polygon([*line, at(last, 0), at(first, 0)], tint(BLUE, 0.8))
    for (start, _), (end, _) in pairwise(chances):
        if any(start <= turn < end for turn in stood_in):
            left, right = at(start, 0)[0], at(end, 0)[0]
            canvas.box((left, _TOP, right - left, _BOTTOM - _TOP), shade(PANEL, 0.12), 0)
    for chance in (0, 0.5, 1):
        y = at(first, chance)[1]
        canvas.box((_LEFT, y - 1.5, _RIGHT - _LEFT, 3), shade(SAND, 0.12), 0)
        canvas.text(percent(chance, words), (_LEFT - 16, y), SMALLEST, MUTED, "rm")
    canvas.text(words("woof.review.graph_axis"), (MARGIN + 18, _BOTTOM + 40), SMALLEST, MUTED)
    for turn in _ticks(first, last):
        canvas.text(str(turn), (at(turn, 0)[0], _BOTTOM + 40), SMALLEST, MUTED, "mm")
    stroke = 7 if len(chances) < 80 else 3
    canvas.line(line, BLUE, stroke)
    drops = [(at(turn, by_turn[turn]), at(turn + 1, by_turn[turn + 1])) for turn in costly]
    for drop in drops:
        canvas.line(drop, RED, stroke + 4)
    canvas.disc(line[-1], 10, BLUE, INK)
    _draw_badges(canvas, [start for start, _ in drops])
    return encode(canvas.image, "woof-review", _alt(chances, costly, words))


def _ticks(first: int, last: int) -> range:
    """`last` is the end, and no turn that was played."""
    rounds = (size * 10**power for power in range(6) for size in (1, 2, 5))
    gap = next(gap for gap in rounds if (last - first) / gap < _MOST_TICKS)
    return range(ceil(first / gap) * gap, last, gap)


def _draw_badges(canvas: Canvas, points: Sequence[Point]) -> None:
    """Above the points, which run from left to right. In a long game they move apart."""
    room, free = 2 * _BADGE + 2, 0.0
    for number, (x, y) in enumerate(points, 1):
        across = min(max(x, free), _RIGHT - room * (len(points) - number))
        centre, free = (across, y - _BADGE - 12), across + room
        canvas.line([(x, y), centre], INK, 3)
        canvas.disc(centre, _BADGE, shade(RED, 0.15), INK)
        canvas.text(str(number), centre, 28, PANEL, "mm")


def _alt(chances: Sequence[tuple[int, float]], costly: Sequence[int], words: Words) -> str:
    said = {turn: percent(chance, words) for turn, chance in chances}
    drops = [
        words("woof.review.graph_drop", number=n, turn=t, before=said[t], after=said[t + 1])
        for n, t in enumerate(costly, 1)
    ]
    *earlier, last = said
    turns = [*earlier[:: ceil(len(earlier) / _MOST_SPOKEN)], last]
    points = ", ".join(f"{turn}: {said[turn]}" for turn in turns)
    return " ".join(
        [words("woof.review.graph_alt"), *drops, words("woof.review.graph_points", points=points)]
    )
