"""The picture of an open card. It is drawn without ever working out the answer."""

from collections.abc import Collection, Sequence

from PIL import Image

from games.meow.model import Direction, Layout, Task, View
from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.layout import INNER, MARGIN, WIDTH, heading, paw, sheet
from rendering.meow.crosses import INKS, PAINT, draw_cross, towards
from rendering.meow.scores import draw_scores, scores_height
from rendering.meow.spoken import card_alt, goal, layout_in_words
from rendering.names import Name
from rendering.palette import INK, PANEL, SAND, tint
from rendering.picture import Picture, encode
from rendering.shapes import Point
from rendering.text import BLACK, text_width


def card(view: View, names: Sequence[Name], words: Words, hidden: Collection[int] = ()) -> Picture:
    alt = card_alt(view.layout, _open_task(view), words)
    return encode(card_image(view, names, words, hidden), "meow-card", alt, INKS)


def card_image(
    view: View, names: Sequence[Name], words: Words, hidden: Collection[int] = ()
) -> Image.Image:
    task, layout = _open_task(view), view.layout
    scores_top = 646 if layout.blue else 566
    canvas = sheet(WIDTH, scores_top + scores_height(view, hidden))
    title = words("picture.meow.card", number=view.number, total=view.total)
    heading(canvas, title, goal(view, words) or words("picture.game.meow"), "common/paw")
    if layout.blue:
        canvas.paste(_wide_task(task, words, view.party), (MARGIN, 78))
        draw_cross(canvas, (232, 422), 132, "red", layout.red, words)
        draw_cross(canvas, (668, 422), 132, "blue", layout.blue, words)
    else:
        draw_cross(canvas, (259, 313), 150, "red", layout.red, words, named=False)
        canvas.paste(_upright_task(task, words, view.party), (526, 88))
    draw_scores(canvas, scores_top, view, names, words, hidden)
    return canvas.image


def bare_table(layout: Layout, words: Words) -> Picture:
    """With no card on it."""
    canvas = sheet(WIDTH, 520)
    heading(canvas, words("picture.game.meow"), "", "common/paw")
    centres = (232, 668) if layout.blue else (WIDTH // 2,)
    for x, (colour, cross) in zip(centres, layout.crosses.items(), strict=True):
        draw_cross(canvas, (x, 294), 132, colour, cross, words, named=layout.blue is not None)
    return encode(canvas.image, "meow-table", layout_in_words(layout, words), INKS)


def _open_task(view: View) -> Task:
    if view.task is None:
        raise ValueError("No card is open, so there is none to draw.")
    return view.task


def _printed(task: Task, words: Words) -> tuple[str, str, str]:
    return (
        words(f"meow.colour.{task.colour}").upper(),
        words(f"meow.direction.{task.direction}").capitalize(),
        words(f"meow.question.{task.question}").capitalize(),
    )


def _arrow(canvas: Canvas, centre: Point, direction: Direction, length: int) -> None:
    ends = [towards(centre, direction, reach * length) for reach in (-0.4, 0.5)]
    canvas.arrow(ends, INK, length / 4.5)


@cached_image
def _upright_task(task: Task, words: Words, arrow: bool) -> Image.Image:
    _, direction, question = _printed(task, words)
    paint = PAINT[task.colour]
    canvas = sheet(350, 455)
    canvas.box((0, 0, 350, 450), paint, 32, INK, 4, shadow=SAND)
    for x in (110, 175, 240):
        paw(canvas, (x, 42), 32, tint(paint, 0.45))
    canvas.box((16, 78, 318, 356), PANEL, 20)
    if arrow:
        _arrow(canvas, (175, 142), task.direction, 96)
    # The heights of the direction, the rule, the icon and the question.
    ys, sizes = ((226, 266, 320, 394), (58, 58)) if arrow else ((158, 234, 296, 378), (88, 76))
    canvas.text(direction, (175, ys[0]), sizes[0], INK, "mm", weight=BLACK, width=290, smallest=40)
    canvas.box((44, ys[1], 262, 5), SAND, 2)
    canvas.sprite(f"meow/{task.question}", (175, ys[2]), 84)
    canvas.text(question, (175, ys[3]), sizes[1], INK, "mm", weight=BLACK, width=290, smallest=40)
    return canvas.image


@cached_image
def _wide_task(task: Task, words: Words, arrow: bool) -> Image.Image:
    colour, direction, question = _printed(task, words)
    canvas = sheet(INNER, 125)
    canvas.box((0, 0, INNER, 120), PAINT[task.colour], 30, INK, 4, shadow=SAND)
    canvas.text(colour, (100, 60), 54, PANEL, "mm", weight=BLACK, width=164, smallest=30)
    canvas.box((196, 14, 256, 92), PANEL, 18)
    if arrow:
        _arrow(canvas, (242, 60), task.direction, 62)
    x, room = (364, 160) if arrow else (324, 232)
    canvas.text(direction, (x, 60), 64, INK, "mm", weight=BLACK, width=room, smallest=30)
    canvas.box((462, 14, 376, 92), PANEL, 18)
    left = 650 - (min(280, text_width(question, 64, BLACK)) + 72) / 2
    canvas.sprite(f"meow/{task.question}", (left, 60), 62, "lm")
    canvas.text(question, (left + 72, 60), 64, weight=BLACK, width=280, smallest=30)
    return canvas.image
