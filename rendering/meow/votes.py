"""The verdict of a party's card: where the answer lay, and how the room voted."""

from collections.abc import Sequence

from games.meow.model import SOUND_OF, Verdict, View, Word
from games.meow.phrases import word_phrase
from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import MARGIN, SMALLEST, WIDTH, sheet
from rendering.meow.crosses import INKS, draw_cross
from rendering.meow.spoken import party_verdict_alt
from rendering.meow.trace import answer_banner, look_across
from rendering.meow.verdicts import task_pill
from rendering.names import Name
from rendering.palette import HIGHLIGHT, INK, MUTED, PANEL, SAND
from rendering.picture import Picture, encode
from rendering.text import BLACK

_TILE, _MIDDLE = 120, 282
_LEFT, _BAR_WIDTH, _BAR_HEIGHT, _PITCH = 424, 452, 68, 78
_MOST_BARS = 5
_MAKER_OF: dict[Word, Word] = {sound: item for item, sound in SOUND_OF.items()}


def party_verdict(view: View, names: Sequence[Name], words: Words) -> Picture:
    settled = view.verdict
    assert settled is not None
    found, centre = settled.solution, (MARGIN + 190, _MIDDLE)
    canvas = sheet(WIDTH, 596)
    task_pill(canvas, (MARGIN, 44), settled.task, view.layout, words)
    cross, named = view.layout.crosses[found.colour], bool(view.layout.blue)
    draw_cross(
        canvas,
        centre,
        _TILE,
        found.colour,
        cross,
        words,
        found=found.direction,
        dim=True,
        named=named,
    )
    look_across(canvas, centre, _TILE, found)
    _draw_bars(canvas, settled, words)
    canvas.paste(answer_banner(found.partner, found.answer, words), (WIDTH / 2, 488), "mt")
    return encode(canvas.image, "meow-verdict", party_verdict_alt(settled, names, words), INKS)


def _draw_bars(canvas: Canvas, settled: Verdict, words: Words) -> None:
    tally = settled.tally
    bars: list[tuple[Word | None, int]] = [*tally]
    if len(bars) > _MOST_BARS:
        bars[_MOST_BARS - 1 :] = [(None, sum(count for _, count in tally[_MOST_BARS - 1 :]))]
    votes = max(1, sum(count for _, count in bars))
    top = _MIDDLE - (len(bars) * _PITCH - _PITCH + _BAR_HEIGHT) // 2
    for row, (word, count) in enumerate(bars):
        y, right = top + row * _PITCH, word == settled.answer
        middle, rect = y + _BAR_HEIGHT / 2, (_LEFT, y, _BAR_WIDTH, _BAR_HEIGHT)
        canvas.box(rect, PANEL, 18)
        if count:
            filled = (_LEFT, y, max(36, _BAR_WIDTH * count / votes), _BAR_HEIGHT)
            canvas.box(filled, HIGHLIGHT if right else SAND, 18)
        canvas.box(rect, None, 18, INK if right else SAND, 4)
        if word:
            canvas.sprite(f"meow/{_MAKER_OF.get(word, word)}", (_LEFT + 38, middle), 52)
        label = words.say(word_phrase(word)) if word else words("picture.meow.other_answers")
        ink, x = INK if right else MUTED, _LEFT + _BAR_WIDTH - 16
        x -= canvas.text(str(count), (x, middle), 36, ink, "rm", weight=BLACK) + 12
        if right:
            canvas.line([(x - 28, middle), (x - 19, middle + 10), (x - 2, middle - 12)], INK, 7)
            x -= 36
        canvas.text(label, (_LEFT + 72, middle), 34, ink, width=x - _LEFT - 72, smallest=SMALLEST)
