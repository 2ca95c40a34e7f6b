"""The pictures that teach: a card's verdict, and the worked example before the first card."""

from collections.abc import Collection, Sequence

from PIL import Image

from games.meow.cards import EXAMPLE, solve
from games.meow.model import PAIRS, SOUND_OF, Layout, Object, Task, Verdict, View
from games.meow.phrases import task_phrase, word_phrase
from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import INNER, MARGIN, SMALLEST, WIDTH, heading, panel, sheet
from rendering.meow.crosses import INKS, PAINT
from rendering.meow.scores import draw_scores
from rendering.meow.spoken import intro_alt, seconds, solution_in_words, verdict_alt
from rendering.meow.trace import draw_trace, trace_height
from rendering.names import Name, seat_labels
from rendering.palette import HIGHLIGHT, INK, MUTED, PANEL, seat_colour
from rendering.picture import Picture, encode
from rendering.text import BLACK, fit_size, text_width

_PAIR_ROW = 122


def verdict(view: View, names: Sequence[Name], words: Words) -> Picture:
    """The trace of the swaps. The winner and the score are left to the post's text."""
    alt = verdict_alt(_settled(view), names, words)
    return encode(verdict_image(view, words), "meow-verdict", alt, INKS)


def verdict_image(view: View, words: Words) -> Image.Image:
    return _traced(view.layout, _settled(view).task, words, terse=True)


def _traced(layout: Layout, task: Task, words: Words, *, terse: bool) -> Image.Image:
    canvas = sheet(WIDTH, 88 + trace_height(layout))
    task_pill(canvas, (MARGIN, 44), task, layout, words)
    draw_trace(canvas, 88, layout, task, words, dim=True, terse=terse)
    return canvas.image


def verdict_strip(
    view: View, names: Sequence[Name], words: Words, hidden: Collection[int] = ()
) -> Picture:
    """For a card that nobody needs explained: the answer, its winner and the score."""
    settled = _settled(view)
    canvas = sheet(WIDTH, 160)
    said = words("picture.meow.called", word=word_phrase(settled.answer))
    size = fit_size(said, 40, 330, 28, BLACK)
    width = text_width(said, size, BLACK) + 104
    canvas.box((MARGIN, 10, width, 68), HIGHLIGHT, 34, INK, 4)
    canvas.disc((MARGIN + 36, 44), 27)
    canvas.sprite(f"meow/{settled.solution.partner}", (MARGIN + 36, 44), 44)
    canvas.text(said, (MARGIN + 76, 44), size, weight=BLACK)
    _result(canvas, width, settled, names, words)
    draw_scores(canvas, 94, view, names, words, hidden, most=3)
    return encode(canvas.image, "meow-verdict", verdict_alt(settled, names, words), INKS)


def _result(
    canvas: Canvas, used: int, settled: Verdict, names: Sequence[Name], words: Words
) -> None:
    """The right of the top line: who won the card, or why nobody did."""
    left, right = MARGIN + used + 20, WIDTH - MARGIN
    if settled.winner is None:
        why = words(f"picture.meow.{settled.why}")
        canvas.text(
            why, (right, 44), 36, INK, "rm", weight=BLACK, width=right - left, smallest=SMALLEST
        )
        return
    right -= canvas.text(seconds(settled.millis or 0, words), (right, 44), 30, MUTED, "rm") + 14
    label = seat_labels(names, words, 34, right - left - 56, only=[settled.winner])[settled.winner]
    right -= canvas.text(label, (right, 44), 34, INK, "rm")
    canvas.sprite(
        "common/paw", (right - 10, 44), 36, "rm", recolour=((INK, seat_colour(settled.winner)),)
    )


def worked_example(layout: Layout, task: Task, words: Words) -> Picture:
    """The way to a task's answer, with nobody's name on it."""
    image = _traced(layout, task, words, terse=False)
    return encode(image, "meow-example", solution_in_words(task, solve(layout, task), words))


def opening(layout: Layout, words: Words) -> Picture:
    """The table before a card. Its example is labelled, and has no answer in a verdict's style."""
    height = trace_height(layout, brief=True)
    canvas = sheet(WIDTH, 166 + height)
    canvas.box((MARGIN, 12, INNER, 68), INK, 22)
    canvas.text(words("picture.meow.only_example"), (WIDTH / 2, 46), 42, PANEL, "mm", weight=BLACK)
    used = canvas.text(words("picture.meow.if_card"), (MARGIN, 122), 36)
    task_pill(canvas, (MARGIN + used + 14, 122), EXAMPLE, layout, words)
    draw_trace(canvas, 166, layout, EXAMPLE, words, dim=False, brief=True, banner=False, terse=True)
    then = words("picture.meow.then_answer", word=word_phrase(solve(layout, EXAMPLE).answer))
    canvas.text(then, (WIDTH / 2, 108 + height), 36, INK, "mm", width=INNER, smallest=SMALLEST)
    return encode(canvas.image, "meow-opening", intro_alt(layout, EXAMPLE, words))


def intro(view: View, names: Sequence[Name], words: Words) -> Picture:
    alt = intro_alt(view.layout, EXAMPLE, words)
    return encode(intro_image(view, names, words), "meow-intro", alt)


def intro_image(view: View, names: Sequence[Name], words: Words) -> Image.Image:
    pairs = [pair for pair in PAIRS if pair[0] in view.layout.objects]
    # The professional game's four pairs leave no room for a heading.
    top = 12 if view.layout.blue else 80
    example_top = top + len(pairs) // 2 * _PAIR_ROW
    canvas = sheet(WIDTH, example_top + 76 + trace_height(view.layout, brief=True))
    if not view.layout.blue:
        heading(canvas, words("picture.meow.all_swapped"), words("picture.game.meow"))
    for index, pair in enumerate(pairs):
        _pair(canvas, MARGIN + index % 2 * 432, top + index // 2 * _PAIR_ROW, pair, words)
    y = example_top + 34
    used = canvas.text(words("picture.meow.example"), (MARGIN, y), 32, width=440, smallest=SMALLEST)
    task_pill(canvas, (MARGIN + used + 14, y), EXAMPLE, view.layout, words)
    draw_trace(canvas, example_top + 76, view.layout, EXAMPLE, words, dim=False, brief=True)
    return canvas.image


def _settled(view: View) -> Verdict:
    if view.verdict is None:
        raise ValueError("No card has been settled yet, so there is no verdict to draw.")
    return view.verdict


def task_pill(
    canvas: Canvas, at: tuple[float, float], task: Task, layout: Layout, words: Words
) -> int:
    printed = words.say(task_phrase(task, coloured=layout.blue is not None))
    return canvas.pill(printed, at, 34, PAINT[task.colour], "lm", outline=INK)


def _pair(canvas: Canvas, x: int, y: int, pair: tuple[Object, Object], words: Words) -> None:
    """Two objects that trade places, each with its own name and sound."""
    panel(canvas, (x, y, 420, _PAIR_ROW - 10))
    for item, edge, inwards, anchor in ((pair[0], x + 12, 1, "lm"), (pair[1], x + 408, -1, "rm")):
        canvas.sprite(f"meow/{item}", (edge, y + 40), 56, anchor)
        name = words(f"meow.object.{item}")
        canvas.paragraph(
            name, (edge + 59 * inwards, y + 40), SMALLEST, 120, INK, anchor, max_lines=2
        )
        sound = words("picture.meow.quoted", word=words(f"meow.sound.{SOUND_OF[item]}"))
        canvas.text(sound, (edge + 4 * inwards, y + 88), SMALLEST, MUTED, anchor, width=270)
    canvas.arrow([(x + 198, y + 31), (x + 228, y + 31)], INK, 5)
    canvas.arrow([(x + 226, y + 49), (x + 196, y + 49)], INK, 5)
