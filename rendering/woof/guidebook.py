"""The illustrated guide: how to play, the dogs, and the action cards."""

from collections.abc import Sequence

from PIL import Image

from games.woof.board import total
from games.woof.cards import ACTIONS, DOGS, POINTS, Card
from games.woof.model import Board
from language.words import Words
from rendering.canvas import Canvas
from rendering.palette import INK, MUTED, PANEL, SAND, SUN, tint
from rendering.picture import Picture, encode
from rendering.text import BLACK, BOLD, wrap
from rendering.woof import description, tiles
from rendering.woof.style import INNER, MARGIN, SMALL, WIDTH, art, card_colour, draw_points

_PAGES = ("play", "dogs", "actions")
GUIDE_PAGES = len(_PAGES)
_STEPS = ("turn", "place", "end")
_TITLE = 76
_SPACE = 8
_ENTRY_WIDTH = (INNER - _SPACE) // 2
_ENTRY_TEXT = _ENTRY_WIDTH - 128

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


def guide(words: Words, page: int = 0) -> Picture:
    page = _nearest_page(page)
    name = _PAGES[page]
    if name == "play":
        parts = [words(f"woof.picture.guide.{step}") for step in _STEPS]
    elif name == "dogs":
        # Fourteen rules would not fit in an alt text; each card's own look-up has its rule.
        parts = [", ".join(f"{description.card_name(d, words)} {POINTS[d]}" for d in DOGS)]
    else:
        parts = [description.card_in_words(card, words) for card in ACTIONS]
    alt = " ".join(map(description.sentence, [words(f"woof.picture.guide.{name}"), *parts]))
    return encode(guide_image(words, page), f"woof-guide-{page + 1}", alt)


def guide_image(words: Words, page: int = 0) -> Image.Image:
    page = _nearest_page(page)
    name = _PAGES[page]
    if name == "play":
        canvas = _how_to_play(words)
    else:
        canvas = _catalogue(DOGS if name == "dogs" else ACTIONS, words)
    middle = _TITLE / 2 + 2
    canvas.text(words(f"woof.picture.guide.{name}"), (MARGIN + 8, middle), 40, weight=BLACK)
    label = words("woof.picture.page", page=page + 1, pages=GUIDE_PAGES)
    canvas.text(label, (WIDTH - MARGIN - 8, middle), SMALL, MUTED, "rm")
    return canvas.image


def _nearest_page(page: int) -> int:
    return min(max(page, 0), GUIDE_PAGES - 1)


def _how_to_play(words: Words) -> Canvas:
    heights = (226, 296, 296)
    tops = [_TITLE + sum(heights[:step]) + step * _SPACE for step in range(len(heights))]
    canvas = Canvas.blank(WIDTH, tops[-1] + heights[-1] + MARGIN)
    for number, (step, top, height) in enumerate(zip(_STEPS, tops, heights, strict=True), 1):
        canvas.box((MARGIN, top, INNER, height), PANEL, 22, SAND)
        middle = top + (40 if number == 1 else 50)
        canvas.pill(str(number), (MARGIN + 40, middle), 32, SUN, outline=INK)
        text, room = words(f"woof.picture.guide.{step}"), INNER - (230 if step == "end" else 96)
        canvas.paragraph(text, (MARGIN + 78, middle), 28, room, INK, "lm", max_lines=2)
    _draw_choice(canvas, tops[0] + 144, words)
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
    rows = [cards[first : first + 2] for first in range(0, len(cards), 2)]
    heights = [max(_entry_height(card, words) for card in row) for row in rows]
    canvas = Canvas.blank(WIDTH, _TITLE + sum(heights) + (len(rows) - 1) * _SPACE + MARGIN)
    top = _TITLE
    for row, height in zip(rows, heights, strict=True):
        for column, card in enumerate(row):
            _draw_entry(canvas, card, MARGIN + column * (_ENTRY_WIDTH + _SPACE), top, height, words)
        top += height + _SPACE
    return canvas


def _entry_height(card: Card, words: Words) -> int:
    lines = wrap(description.card_rule(card, words), SMALL, _ENTRY_TEXT, BOLD)
    return max(120, 54 + len(lines) * round(SMALL * 1.22))


def _draw_entry(canvas: Canvas, card: Card, left: int, top: int, height: int, words: Words) -> None:
    canvas.box((left, top, _ENTRY_WIDTH, height), PANEL, 18, SAND, 2)
    canvas.box((left + 6, top + 6, 104, height - 12), tint(card_colour(card), 0.72), 13)
    canvas.sprite(art(card), (left + 58, top + height / 2 + 4), 96)
    if card in POINTS:
        draw_points(canvas, card, (left + 20, top + 20), 19)
    name, x = description.card_name(card, words), left + 120
    canvas.text(name, (x, top + 26), 28, weight=BLACK, width=_ENTRY_TEXT, smallest=SMALL)
    rule = description.card_rule(card, words)
    canvas.paragraph(rule, (x, top + 45), SMALL, _ENTRY_TEXT, weight=BOLD)
