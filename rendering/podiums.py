"""The end of any game."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from PIL import Image

from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.layout import INNER, MARGIN, SMALLEST, WIDTH, heading, panel, paw, sheet
from rendering.names import Name, seat_labels, spoken_names
from rendering.palette import (
    INK,
    LEAF,
    MUTED,
    PANEL,
    RED,
    SAND,
    SEATS,
    Colour,
    medal,
    seat_colour,
    shade,
    text_on,
    tint,
)
from rendering.picture import Picture, encode
from rendering.shapes import Point
from rendering.text import BLACK, text_width

#: By seat: its rating before and after the game.
Ratings = Mapping[int, tuple[float, float]]

_FLOOR = 540
_STEP_WIDTH = 276
_STEP_HEIGHTS = (196, 166, 140)
_ROW = 64
#: Under steps, more would make the picture taller than wide.
_MOST_ROWS, _MOST_ROWS_UNDER_STEPS = 6, 5


def podium(
    title: str,
    names: Sequence[Name],
    places: Sequence[int],
    scores: Sequence[str],
    words: Words,
    winners: Sequence[int] | None = None,
    sprites: Sequence[str] | None = None,
    *,
    seats: Sequence[int] | None = None,
    medals: Sequence[int] | None = None,
    ratings: Ratings | None = None,
    provisional: Collection[int] = (),
    colours: Sequence[Colour] | None = None,
) -> Picture:
    """`places` (0 is best), `scores` and `sprites` go by seat. `winners` default to place 0.

    Only `seats` are shown, and only `medals` may get one; both default to everybody. `colours`
    are for a game whose board does not use the seats' own.
    """
    spoken = spoken_names(names, words)
    won = _winners(places, winners)
    told = list(scores)
    for seat, change in (ratings or {}).items():
        told[seat] += f", {rating_change(change, words, seat in provisional)}"
    ranks = [
        words("picture.podium.rank", place=places[seat] + 1, name=spoken[seat], score=told[seat])
        for seat in _in_order(places, seats)
    ]
    result = words("picture.podium.nobody")
    if won:
        together = words.join([spoken[seat] for seat in won])
        result = words("picture.podium.won", count=len(won), names=together)
    image = podium_image(
        title,
        names,
        places,
        scores,
        words,
        winners,
        sprites,
        seats=seats,
        medals=medals,
        ratings=ratings,
        provisional=provisional,
        colours=colours,
    )
    return encode(image, "podium", " ".join([f"{title}.", result, *ranks]))


def podium_image(
    title: str,
    names: Sequence[Name],
    places: Sequence[int],
    scores: Sequence[str],
    words: Words,
    winners: Sequence[int] | None = None,
    sprites: Sequence[str] | None = None,
    *,
    seats: Sequence[int] | None = None,
    medals: Sequence[int] | None = None,
    ratings: Ratings | None = None,
    provisional: Collection[int] = (),
    colours: Sequence[Colour] | None = None,
) -> Image.Image:
    ratings = ratings or {}
    colours = colours or [*map(seat_colour, range(len(names)))]
    won, order = _winners(places, winners), _in_order(places, seats)
    honoured = [seat for seat in order if won and (medals is None or seat in medals)]
    # A tie is never split between the steps and the list below them.
    on_steps = [s for s in honoured[:3] if len(honoured) < 4 or places[s] < places[honoured[3]]]
    listed = [seat for seat in order if seat not in on_steps]
    floor = _FLOOR if on_steps else 400
    rows = min(len(listed), _MOST_ROWS_UNDER_STEPS if on_steps else _MOST_ROWS)
    canvas = sheet(WIDTH, floor + 36 + rows * _ROW)
    if won:
        canvas.paste(_confetti(), (0, 76))
    heading(canvas, title, icon="common/paw")
    if len(won) == 1:
        headline = words(
            "picture.podium.wins", name=seat_labels(names, words, 50, 520, only=won)[won[0]]
        )
    else:
        headline = words("picture.podium.tie" if won else "picture.podium.nobody")
    canvas.text(headline, (WIDTH / 2, 112), 50, INK, "mm", width=INNER, smallest=30)
    if not on_steps:
        canvas.sprite("common/trophy" if won else "common/mascot", (WIDTH / 2, floor), 240, "mb")
    labels = seat_labels(names, words, 32, _STEP_WIDTH - 24, only=on_steps)
    # Left to right: second, first, third.
    for column, seat in enumerate(on_steps[1::-1] + on_steps[2:]):
        x = WIDTH / 2 + (column - (len(on_steps) - 1) / 2) * (_STEP_WIDTH + 8)
        top = _step(canvas, x, places[seat], labels[seat], scores[seat], seat in ratings)
        if seat in ratings:
            _rating(canvas, (x, (top + _FLOOR) / 2 + 42), ratings[seat], words, seat in provisional)
        sprite = sprites[seat] if sprites else None
        _figure(canvas, x, top, colours[seat], names[seat], sprite, seat in won)
    shown = listed if len(listed) == rows else listed[: rows - 1]
    right = 668 if ratings else 856
    widest = min(300, max((text_width(scores[seat], 28) for seat in shown), default=0))
    labels = seat_labels(names, words, 30, right - widest - 160, only=shown)
    for row, seat in enumerate(shown):
        y = floor + 20 + row * _ROW
        panel(canvas, (MARGIN, y, INNER, _ROW - 8))
        metal = medal(places[seat]) if seat in honoured else PANEL
        canvas.pill(str(places[seat] + 1), (58, y + 28), SMALLEST, metal)
        if sprites:
            _portrait(canvas, (106, y + 28), 24, colours[seat], sprites[seat])
        else:
            paw(canvas, (108, y + 28), 32, colours[seat])
        canvas.text(labels[seat], (136, y + 28), 30)
        canvas.text(scores[seat], (right, y + 28), 28, MUTED, "rm", width=300, smallest=SMALLEST)
        if seat in ratings:
            _rating(canvas, (774, y + 28), ratings[seat], words, seat in provisional)
    if len(shown) < len(listed):
        more = words("picture.more", count=len(listed) - len(shown))
        canvas.text(more, (WIDTH / 2, floor + 48 + len(shown) * _ROW), 28, MUTED, "mm")
    return canvas.image


def rating_change(change: tuple[float, float], words: Words, provisional: bool) -> str:
    before, after = map(round, change)
    rating = words.number(after) + "?" * provisional
    return words("table.rating_change", rating=rating, change=words.signed(after - before))


def _rating(
    canvas: Canvas, at: Point, change: tuple[float, float], words: Words, provisional: bool
) -> None:
    """The new rating and its change, on a chip whose middle is `at`."""
    before, after = map(round, change)
    x, y = at
    canvas.box((x - 92, y - 19, 184, 38), PANEL, 19, SAND, 2)
    canvas.text(words.number(after) + "?" * provisional, (x + 2, y), SMALLEST, INK, "rm")
    colour = MUTED if after == before else shade(LEAF if after > before else RED, 0.3)
    canvas.text(words.signed(after - before), (x + 12, y), SMALLEST, colour, weight=BLACK)


def _winners(places: Sequence[int], winners: Sequence[int] | None) -> Sequence[int]:
    if winners is None:
        return [seat for seat, place in enumerate(places) if place == 0]
    return winners


def _in_order(places: Sequence[int], seats: Sequence[int] | None) -> list[int]:
    return sorted(range(len(places)) if seats is None else seats, key=places.__getitem__)


def _step(canvas: Canvas, x: float, place: int, label: str, score: str, rated: bool) -> int:
    """Draws a step of the podium and returns its top."""
    height = _STEP_HEIGHTS[min(place, 2)]
    top, left = _FLOOR - height, x - _STEP_WIDTH / 2
    canvas.box((left, top, _STEP_WIDTH, height), medal(place), 20, INK, 4, shadow=SAND)
    middle = top + height / 2 - (18 if rated else 0)
    canvas.text(label, (x, middle - 16), 32, INK, "mm")
    canvas.text(score, (x, middle + 20), 28, INK, "mm", width=_STEP_WIDTH - 6, smallest=SMALLEST)
    canvas.disc((left + 40, top - 10), 26, PANEL, INK, 4)
    canvas.text(str(place + 1), (left + 40, top - 10), 34, INK, "mm", weight=BLACK)
    return top


def _figure(
    canvas: Canvas, x: float, top: int, colour: Colour, name: Name, sprite: str | None, won: bool
) -> None:
    centre = (x, top - 72)
    if sprite:
        _portrait(canvas, centre, 72, colour, sprite)
    elif name.computer:
        canvas.disc(centre, 72, colour, INK, 4)
        canvas.sprite("common/robot", (x, top - 76), 96)
    else:
        canvas.disc(centre, 72, colour, INK, 4)
        paw(canvas, centre, 88, text_on(colour))
    if won:
        canvas.sprite("common/crown", (x, top - 122), 88, "mb")


def _portrait(canvas: Canvas, centre: Point, radius: int, colour: Colour, sprite: str) -> None:
    canvas.disc(centre, radius, colour, INK, max(2, radius // 18))
    canvas.disc(centre, round(radius * 0.76), tint(colour, 0.55))
    canvas.sprite(sprite, centre, round(radius * 1.67))


@cached_image
def _confetti() -> Image.Image:
    canvas = sheet(WIDTH, 320)
    scatter = Random(4)
    for index in range(54):
        x = 24 + index % 18 * 48 + scatter.random() * 36
        y = 84 + index // 18 * 74 + scatter.random() * 54
        colour = tint(SEATS[int(scatter.random() * len(SEATS))], 0.3)
        if index % 2:
            canvas.disc((x, y), 6, colour)
        else:
            canvas.line([(x, y), (x + scatter.random() * 24 - 12, y + 12)], colour, 8)
    return canvas.image
