"""The illustrated guide: how to play, the dogs, and the action cards."""

from collections.abc import Sequence

from PIL import Image

from games.woof.board import total
from games.woof.cards import ACTIONS, DOGS, POINTS, Card
from games.woof.model import Board
from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import sheet
from rendering.palette import INK, MUTED, PANEL, SAND, SUN, tint
from rendering.picture import Picture, encode
from rendering.text import BLACK, BOLD, text_width
from rendering.woof import description, tiles
from rendering.woof.style import (
    INNER,
    MARGIN,
    SMALL,
    WIDTH,
    art,
    card_colour,
    draw_points,
    draw_snug,
)

_PAGES = ("play", "dogs", "actions")
GUIDE_PAGES = len(_PAGES)
_STEPS = ("turn", "place", "end")
_TITLE = 66
_SPACE = 8

_MIDGAME: Board = (
    ("poodle",),
    ("dachshund",),
    (),
    ("great_dane", "german_shepherd"),
    (),
    ("collie",),
    (),
)
_FULL: Board = tuple(
    (dog,)
    for dog in ("poodle", "dachshund", "westie", "st_bernard", "dalmatian", "collie", "staffie")
)


def guide(words: Words, page: int = 0, *, numbered: bool = True) -> Picture:
    """A page is `numbered` only where buttons lead to the others."""
    page = _nearest_page(page)
    name = _PAGES[page]
    if name == "play":
        parts = [words(f"woof.picture.guide.{step}") for step in _STEPS]
    elif name == "dogs":
        named, rule = description.card_name, description.card_rule
        parts = [f"{named(dog, words)} {POINTS[dog]}: {rule(dog, words)}" for dog in DOGS]
    else:
        parts = [description.card_in_words(card, words) for card in ACTIONS]
    alt = " ".join(map(description.sentence, [words(f"woof.picture.guide.{name}"), *parts]))
    return encode(guide_image(words, page, numbered=numbered), f"woof-guide-{page + 1}", alt)


def guide_image(words: Words, page: int = 0, *, numbered: bool = True) -> Image.Image:
    page = _nearest_page(page)
    name = _PAGES[page]
    if name == "play":
        canvas = _how_to_play(words)
    else:
        canvas = _catalogue(DOGS if name == "dogs" else ACTIONS, words)
    middle = _TITLE / 2 + 2
    canvas.text(words(f"woof.picture.guide.{name}"), (MARGIN + 8, middle), 40, weight=BLACK)
    if numbered:
        label = words("woof.picture.page", page=page + 1, pages=GUIDE_PAGES)
        canvas.text(label, (WIDTH - MARGIN - 8, middle), SMALL, MUTED, "rm")
    return canvas.image


def _nearest_page(page: int) -> int:
    return min(max(page, 0), GUIDE_PAGES - 1)


def _how_to_play(words: Words) -> Canvas:
    heights = (216, 288, 288)
    tops = [_TITLE + sum(heights[:step]) + step * _SPACE for step in range(len(heights))]
    canvas = sheet(WIDTH, tops[-1] + heights[-1] + MARGIN)
    for number, (step, top, height) in enumerate(zip(_STEPS, tops, heights, strict=True), 1):
        canvas.box((MARGIN, top, INNER, height), PANEL, 22, SAND)
        middle = top + (40 if number == 1 else 50)
        canvas.pill(str(number), (MARGIN + 40, middle), 32, SUN, outline=INK)
        text, room = words(f"woof.picture.guide.{step}"), INNER - (230 if step == "end" else 96)
        canvas.paragraph(text, (MARGIN + 78, middle), 28, room, INK, "lm", max_lines=2)
    _draw_choice(canvas, tops[0] + 140, words)
    for week, top, day in ((_MIDGAME, tops[1], 3), (_FULL, tops[2], 2)):
        at, marks = (MARGIN + 9, top + 130), {day: tiles.Mark("arrived")}
        tiles.draw_days(canvas, at, tiles.LARGE, MUTED, words)
        tiles.draw_week(canvas, week, at, tiles.LARGE, PANEL, marks, words)
    canvas.sprite("common/crown", (WIDTH - 128, tops[2] + 48), 52)
    canvas.pill(str(total(_FULL)), (WIDTH - 26, tops[2] + 50), 36, INK, "rm")
    return canvas


def _draw_choice(canvas: Canvas, middle: int, words: Words) -> None:
    for layer in (2, 1, 0):
        canvas.sprite("woof/back", (104 + 7 * layer, middle - 5 + 5 * layer), 84)
    canvas.paragraph(words("woof.picture.guide.draw"), (180, middle), 32, 170, INK, "lm")
    canvas.pill(words("woof.picture.guide.or"), (396, middle), 30, SAND)
    for left, card in ((474, "labrador"), (578, "walkies")):
        canvas.box((left, middle - 62, 96, 124), tint(card_colour(card), 0.72), 14, INK)
        canvas.sprite(art(card), (left + 48, middle), 84)
    canvas.paragraph(words("woof.picture.guide.put"), (696, middle), 32, 180, INK, "lm")


def _catalogue(cards: Sequence[Card], words: Words) -> Canvas:
    """A line for each card: two columns would break every rule into three."""
    pitch = min(96, (WIDTH - _TITLE - 6) // len(cards))
    canvas = sheet(WIDTH, _TITLE + len(cards) * pitch + 6)
    for row, card in enumerate(cards):
        top, side = _TITLE + row * pitch, pitch - 3
        middle, wide = top + side / 2, max(side, 96)
        canvas.box((MARGIN, top, INNER, side), PANEL, 12)
        canvas.box((MARGIN, top, wide, side), tint(card_colour(card), 0.72), 12)
        canvas.sprite(art(card), (MARGIN + wide - 2, middle), side - 3, "rm")
        name, rule = description.card_name(card, words), description.card_rule(card, words)
        left, right = MARGIN + wide + 12, WIDTH - MARGIN - 10
        if card in POINTS:
            draw_points(canvas, card, (MARGIN + 21, middle), 18)
            width = min(text_width(name, SMALL, BLACK), 320)
            draw_snug(canvas, name, (left + width / 2, middle), SMALL, 320, INK, BLACK)
            room = right - left - width - 16
            at = (right - min(text_width(rule, SMALL, BOLD), room) / 2, middle)
            draw_snug(canvas, rule, at, SMALL, room, INK, BOLD)
        else:
            canvas.text(name, (left, middle - 19), 30, weight=BLACK)
            canvas.text(rule, (left, middle + 19), SMALL, weight=BOLD, width=right - left)
    return canvas
