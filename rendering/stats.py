"""A player's card: games, wins, ratings over time, race times and titles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PIL import Image

from language.words import Words
from rendering.canvas import Canvas, Rect
from rendering.covers import LOOKS
from rendering.layout import INNER, MARGIN, SMALLEST, WIDTH, Look, heading, panel, sheet
from rendering.leagues.standings import drawable_title
from rendering.names import Name, seat_labels, spoken_names
from rendering.palette import INK, MUTED, PAPER, SUN, Colour, tint
from rendering.picture import Picture, encode
from rendering.text import BLACK

_MOST_POINTS = 60
_TALLY_HEIGHT = 96


@dataclass(frozen=True)
class GameRecord:
    game: str
    games: int = 0
    wins: int = 0
    #: The rating as players are shown it, after each rated game, oldest first.
    ratings: Sequence[float] = ()
    best_millis: float | None = None
    median_millis: float | None = None
    #: How often each kind was made. `GAME.mistake.KIND` words the commonest.
    mistakes: Mapping[str, int] = field(default_factory=dict)
    look: Look | None = None
    #: An earlier season's rating was cleared, though its games still count.
    later_season: bool = False
    provisional: bool = False
    #: The names of the leagues won, the latest first.
    titles: Sequence[str | None] = ()
    #: Apart from `games`, where they would read as losses.
    time_trials: int = 0

    @property
    def played(self) -> bool:
        """Before format 4, a league could be won by forfeits alone."""
        return bool(self.games or self.time_trials or self.titles)


class Tally(NamedTuple):
    """A strip at the foot of the card, for what a game counts outside its games."""

    title: str
    #: Up to four labels, each with its figure.
    counts: Sequence[tuple[str, str]]


def stats_card(
    name: Name,
    records: Sequence[GameRecord],
    words: Words,
    tallies: Sequence[Tally] = (),
    nights: int = 0,
) -> Picture:
    """`nights` are the game nights won."""
    parts = [words("picture.stats.alt", name=spoken_names([name], words)[0])]
    parts += [words("picture.night.title", count=nights) + "."] * bool(nights)
    for record in records:
        facts = [f"{label} {value}" for label, value in _counts(record, words)]
        facts += _times(record, words) + _commonest_mistake(record, words)
        facts += _title(record, words)
        facts += [words("picture.stats.new_season")] * (record.later_season and not record.ratings)
        told = ", ".join(facts) if record.played else words("picture.stats.unplayed")
        parts.append(f"{words(f'picture.game.{record.game}')}: {told}.")
    for tally in tallies:
        told = ", ".join(f"{label} {value}" for label, value in tally.counts)
        parts.append(f"{tally.title}: {told}.")
    return encode(stats_card_image(name, records, words, tallies, nights), "stats", " ".join(parts))


def stats_card_image(
    name: Name,
    records: Sequence[GameRecord],
    words: Words,
    tallies: Sequence[Tally] = (),
    nights: int = 0,
) -> Image.Image:
    heights = [
        186 + 36 * len(_remarks(record, words)) + 34 * bool(record.titles) if record.played else 88
        for record in records
    ]
    foot = (_TALLY_HEIGHT + 12) * len(tallies)
    canvas = sheet(WIDTH, 92 + sum(heights) + 12 * len(records) + foot)
    note = words("picture.night.title", count=nights) if nights else words("picture.stats.title")
    label = seat_labels([name], words, 38, 400 if nights else 540)[0]
    heading(canvas, label, note, "common/crown" if nights else "common/mascot")
    top = 80
    for record, height in zip(records, heights, strict=True):
        _draw_record(canvas, top, height, record, words)
        top += height + 12
    for tally in tallies:
        _draw_tally(canvas, top, tally)
        top += _TALLY_HEIGHT + 12
    return canvas.image


def _draw_tally(canvas: Canvas, top: int, tally: Tally) -> None:
    middle = top + _TALLY_HEIGHT / 2
    panel(canvas, (MARGIN, top, INNER, _TALLY_HEIGHT))
    canvas.disc((72, middle), 32, tint(SUN, 0.6))
    canvas.sprite("common/trophy", (72, middle), 48)
    canvas.text(tally.title, (116, middle), 34, weight=BLACK, width=170, smallest=SMALLEST)
    for column, (label, value) in enumerate(tally.counts):
        x = 310 + column * 142
        canvas.text(value, (x, top + 32), 40, weight=BLACK, width=120, smallest=SMALLEST)
        canvas.text(label, (x, top + 70), SMALLEST, MUTED, width=136)


def _counts(record: GameRecord, words: Words, *, drawn: bool = False) -> list[tuple[str, str]]:
    """A label that is `drawn` follows its number, so it agrees with it."""
    counts: list[tuple[str, float]] = [("games", record.games), ("wins", record.wins)]
    if record.time_trials and not record.games:
        counts = [("time_trials", record.time_trials)]
    if record.ratings:
        counts.append(("rating", record.ratings[-1]))
    return [
        (
            words(f"picture.stats.counted.{key}", count=value)
            if drawn and key != "rating"
            else words(f"picture.stats.{key}"),
            words.number(value) + "?" * (key == "rating" and record.provisional),
        )
        for key, value in counts
    ]


def _times(record: GameRecord, words: Words) -> list[str]:
    count = record.time_trials if record.games else 0
    trials = words("picture.stats.also_time_trials", count=count, number=words.number(count))
    return [trials] * bool(count) + [
        words(f"picture.stats.{key}", seconds=words.number(millis / 1000, 2))
        for key, millis in (("best", record.best_millis), ("median", record.median_millis))
        if millis is not None
    ]


def _commonest_mistake(record: GameRecord, words: Words) -> list[str]:
    made = record.mistakes
    if not made:
        return []
    kind = max(made, key=made.__getitem__)
    return [words(f"{record.game}.mistake.{kind}", times=made[kind])]


def _title(record: GameRecord, words: Words) -> list[str]:
    if not record.titles:
        return []
    name = drawable_title(record.titles[0])
    key = "named_title" if name else "title"
    return [words(f"picture.league.{key}", name=name, count=len(record.titles))]


def _remarks(record: GameRecord, words: Words) -> list[str]:
    times = _times(record, words)
    return [" · ".join(times)] * bool(times) + _commonest_mistake(record, words)


def _draw_record(canvas: Canvas, top: int, height: int, record: GameRecord, words: Words) -> None:
    look = record.look or LOOKS[record.game]
    panel(canvas, (MARGIN, top, INNER, height))
    canvas.disc((72, top + 44), 32, tint(look.colour, 0.6))
    canvas.sprite(look.emblem, (72, top + 44), 52)
    title = words(f"picture.game.{record.game}")
    canvas.text(title, (116, top + 44), 34, weight=BLACK, width=350, smallest=SMALLEST)
    if not record.played:
        canvas.text(words("picture.stats.unplayed"), (852, top + 44), 28, MUTED, "rm", width=370)
        return
    counts = _counts(record, words, drawn=True)
    for column, (label, value) in enumerate(counts):
        x = 44 + column * 142
        canvas.text(value, (x, top + 112), 44, weight=BLACK, width=120, smallest=SMALLEST)
        canvas.text(label, (x, top + 154), SMALLEST, MUTED, width=408 // len(counts))
    for row, line in enumerate(_remarks(record, words)):
        canvas.text(line, (44, top + 194 + 36 * row), 27, width=INNER - 40, smallest=SMALLEST)
    for line in _title(record, words):
        y = top + height - 27
        canvas.box((36, y - 18, 824, 36), tint(SUN, 0.5), 18)
        canvas.sprite("common/trophy", (62, y), 30)
        canvas.text(line, (86, y), SMALLEST, weight=BLACK, width=760)
    chart = (484, top + 16, 376, 154)
    canvas.box(chart, PAPER, 14)
    if len(record.ratings) > 1:
        _draw_chart(canvas, chart, record.ratings, look.colour, words)
    else:
        hint = words("picture.stats.no_chart" + "_again" * record.later_season)
        canvas.paragraph(hint, (672, top + 93), SMALLEST, 340, MUTED, "mm", max_lines=4)


def _draw_chart(
    canvas: Canvas, rect: Rect, ratings: Sequence[float], colour: Colour, words: Words
) -> None:
    x, y, width, height = rect
    left, right, top, bottom = x + 96, x + width - 20, y + 24, y + height - 24
    low, high = min(ratings), max(ratings)

    def level(rating: float) -> float:
        return bottom - (bottom - top) * ((rating - low) / (high - low) if high > low else 0.5)

    last = len(ratings) - 1
    steps = min(last, _MOST_POINTS)
    picked = {round(step * last / steps) for step in range(steps + 1)}
    picked |= {ratings.index(low), ratings.index(high)}
    points = [(left + (right - left) * at / last, level(ratings[at])) for at in sorted(picked)]
    canvas.polygon([*points, (right, bottom + 12), (left, bottom + 12)], tint(colour, 0.75))
    for rating in {low, high}:
        canvas.text(
            words.number(rating), (left - 10, level(rating)), SMALLEST, MUTED, "rm", width=84
        )
    canvas.line(points, colour, 6)
    canvas.disc(points[-1], 10, colour, INK)
