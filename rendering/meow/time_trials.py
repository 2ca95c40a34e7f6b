"""The end of a race run alone: its times, and no crown."""

from collections.abc import Sequence
from statistics import median

from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import INNER, MARGIN, WIDTH, heading, panel, sheet
from rendering.meow.spoken import seconds
from rendering.names import Name, seat_labels, spoken_names
from rendering.palette import HIGHLIGHT, INK, MUTED, SAND, TEAL, tint
from rendering.picture import Picture, encode
from rendering.text import BLACK

_BASELINE = 456
_TALLEST = 180
#: With more cards there is no room for a label on each.
_MOST_LABELLED = 8


def time_trial(name: Name, cards: Sequence[int | None], words: Words) -> Picture:
    """`cards` holds the milliseconds for each card, or None if it was not won. One was."""
    times = [millis for millis in cards if millis is not None]
    canvas = sheet(WIDTH, 532)
    title = seat_labels([name], words, 38, 500)[0]
    heading(canvas, title, words("picture.meow.time_trial"), "meow/alarm_clock")
    figures = {
        "cards_won": f"{len(times)} / {len(cards)}",
        "best": seconds(min(times), words),
        "median": seconds(median(times), words),
    }
    for column, (label, value) in enumerate(figures.items()):
        x = MARGIN + column * 288
        panel(canvas, (x, 84, 276, 116))
        canvas.text(value, (x + 138, 128), 52, INK, "mm", weight=BLACK, width=250, smallest=30)
        canvas.text(words(f"picture.meow.{label}"), (x + 138, 174), 28, MUTED, "mm")
    panel(canvas, (MARGIN, 212, INNER, 300))
    _draw_bars(canvas, cards, times, words)
    alt = [words("picture.meow.alt.time_trial", name=spoken_names([name], words)[0])]
    for number, millis in enumerate(cards, start=1):
        if millis is None:
            alt.append(words("picture.meow.alt.card_missed", number=number))
        else:
            time = seconds(millis, words)
            alt.append(words("picture.meow.alt.card_time", number=number, time=time))
    return encode(canvas.image, "meow-time-trial", " ".join(alt))


def _draw_bars(canvas: Canvas, cards: Sequence[int | None], times: list[int], words: Words) -> None:
    pitch = min(150, (INNER - 40) / max(1, len(cards)))
    labelled = len(cards) <= _MOST_LABELLED
    for index, millis in enumerate(cards):
        x = WIDTH / 2 + (index - (len(cards) - 1) / 2) * pitch
        height = 10 if millis is None else 14 + (_TALLEST - 14) * millis / max(1, *times)
        bar = (x - 0.36 * pitch, _BASELINE - height, 0.72 * pitch, height)
        if millis is None:
            canvas.box(bar, SAND, 5)
        else:
            canvas.box(bar, HIGHLIGHT if millis == min(times) else tint(TEAL, 0.45), 10, INK)
        if labelled:
            label = "–" if millis is None else words.number(millis / 1000, 2)
            canvas.text(label, (x, _BASELINE - height - 22), 28, INK, "mm")
        if len(cards) <= 2 * _MOST_LABELLED or index % 4 == 3:
            canvas.text(str(index + 1), (x, _BASELINE + 28), 28, MUTED, "mm")
