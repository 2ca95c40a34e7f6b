"""The way from a task to its answer: arrows on the table, and a numbered box for each swap."""

from dataclasses import dataclass

from PIL import Image

from games.meow.cards import OPPOSITE, solve
from games.meow.model import Direction, Layout, Solution, Task, Word
from games.meow.phrases import word_phrase
from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.layout import INNER, MARGIN, SMALLEST, WIDTH, panel, sheet
from rendering.meow.crosses import PAINT, draw_cross, towards
from rendering.palette import HIGHLIGHT, INK, MUTED, SAND
from rendering.shapes import Point
from rendering.text import BLACK, text_width

_ICON = 56
_ARROW = 54


@dataclass(frozen=True)
class Swap:
    #: `colour`, `direction`, `object` or `question`, as in the locale keys.
    kind: str
    old: str
    new: str
    #: The locale key of its caption.
    caption: str


def trace_height(layout: Layout, brief: bool = False) -> int:
    return 724 if layout.blue and not brief else 566 if layout.blue else 556


def draw_trace(
    canvas: Canvas,
    top: int,
    layout: Layout,
    task: Task,
    words: Words,
    *,
    dim: bool,
    brief: bool = False,
    banner: bool = True,
    terse: bool = False,
) -> None:
    """`brief` only names the four swaps of a professional card, to leave room for more.
    `terse` has a word or two for each swap, for a reader who has only seconds."""
    solution = solve(layout, task)
    captions = "picture.meow.terse" if terse else "picture.meow.swap"
    # With no box below it, "Swap" would not say what.
    last = "picture.meow.swap" if brief and layout.blue else captions
    swaps = [
        Swap("colour", task.colour, solution.colour, f"{captions}.colour"),
        Swap("direction", task.direction, solution.direction, f"{captions}.direction"),
        Swap("object", solution.pictured, solution.partner, f"{captions}.object"),
        Swap("question", task.question, solution.say, f"{last}.question"),
    ]
    if layout.blue:
        centres = {"red": (232, top + 178), "blue": (668, top + 178)}
        tile = 112
        for index, swap in enumerate(swaps):
            x, row = MARGIN + index % 2 * 432, index // 2
            if brief:
                _caption(canvas, (x - 10, top + 386 + row * 46), 430, index + 1, swap, words)
            else:
                box = _swap_box(index + 1, swap, 420, 114, words)
                canvas.paste(box, (x, top + 370 + row * 124))
    else:
        centres = {"red": (241, top + 217)}
        tile = 138
        for index, swap in enumerate(swaps[1:]):
            canvas.paste(_swap_box(index + 1, swap, 400, 138, words), (476, top + index * 148))
    for colour, cross in layout.crosses.items():
        found = solution.direction if colour == solution.colour else None
        draw_cross(
            canvas,
            centres[colour],
            tile,
            colour,
            cross,
            words,
            found=found,
            dim=dim,
            named=bool(layout.blue),
        )
    if layout.blue:
        way = 1 if solution.colour == "blue" else -1
        y = top + 300
        canvas.arrow([(450 - 120 * way, y), (450 + 120 * way, y)], HIGHLIGHT, 14, INK)
        _number(canvas, (450 - 120 * way, y), 1)
    look_across(canvas, centres[solution.colour], tile, solution, 2 if layout.blue else 1)
    if banner:
        answer = answer_banner(solution.partner, solution.answer, words)
        canvas.paste(answer, (WIDTH / 2, top + trace_height(layout, brief) - 104), "mt")


def look_across(
    canvas: Canvas, centre: Point, tile: int, solution: Solution, step: int = 0
) -> None:
    start = towards(centre, OPPOSITE[solution.direction], tile * 0.46)
    canvas.arrow([start, towards(centre, solution.direction, tile * 0.46)], HIGHLIGHT, 14, INK)
    if step:
        _number(canvas, start, step)


def _number(canvas: Canvas, at: Point, number: int) -> None:
    canvas.pill(str(number), at, SMALLEST, INK)


def _caption(canvas: Canvas, at: Point, width: int, number: int, swap: Swap, words: Words) -> None:
    _number(canvas, (at[0] + 30, at[1]), number)
    caption = words(swap.caption)
    canvas.text(caption, (at[0] + 56, at[1]), SMALLEST, MUTED, width=width - 62)


@cached_image
def _swap_box(number: int, swap: Swap, width: int, height: int, words: Words) -> Image.Image:
    canvas = sheet(width, height)
    panel(canvas, (0, 0, width, height))
    _caption(canvas, (0, height * 0.14 + 12), width, number, swap, words)
    y = height * 0.68
    ends = [(value, words(f"meow.{swap.kind}.{value}")) for value in (swap.old, swap.new)]
    room = width - 2 * (_ICON + 6) - _ARROW - 20
    size = 36
    while (needed := sum(text_width(text, size) for _, text in ends)) > room and size > SMALLEST:
        size -= 1
    x = 10 + (room - needed) / 2
    for index, (value, text) in enumerate(ends):
        if index:
            canvas.arrow([(x + 12, y), (x + _ARROW - 10, y)], INK, 6)
            x += _ARROW
        _icon(canvas, (x + _ICON / 2, y), swap.kind, value)
        x += _ICON + 6
        x += canvas.text(text, (x, y), size, INK if index else MUTED)
    return canvas.image


def _icon(canvas: Canvas, at: Point, kind: str, value: str) -> None:
    if kind == "colour":
        _small_cross(canvas, at, PAINT["red" if value == "red" else "blue"], None)
    elif kind == "direction":
        _small_cross(canvas, at, SAND, next(side for side in OPPOSITE if side == value))
    else:
        canvas.sprite(f"meow/{value}", at, _ICON if kind == "object" else _ICON - 8)


def _small_cross(canvas: Canvas, at: Point, paint: str, marked: Direction | None) -> None:
    x, y = at
    canvas.box((x - 25, y - 10, 50, 20), paint, 6)
    canvas.box((x - 10, y - 25, 20, 50), paint, 6)
    if marked:
        x, y = towards(at, marked, 16)
        canvas.box((x - 10, y - 10, 20, 20), INK, 6)


@cached_image
def answer_banner(partner: str, answer: Word, words: Words) -> Image.Image:
    canvas = sheet(INNER, 92)
    canvas.box((0, 0, INNER, 92), HIGHLIGHT, 28, INK, 4)
    used = canvas.text(words("picture.meow.answer"), (28, 46), 30, width=200)
    said = words("picture.meow.called", word=word_phrase(answer))
    room = INNER - 2 * max(used + 44, 110)
    canvas.text(said, (INNER / 2, 46), 62, INK, "mm", weight=BLACK, width=room, smallest=30)
    canvas.disc((INNER - 52, 46), 38)
    canvas.sprite(f"meow/{partner}", (INNER - 52, 46), 60)
    return canvas.image
