"""The private picture of a hand: each kind of card once, with its rule."""

from collections import Counter
from math import ceil

from PIL import Image

from games.woof import choices
from games.woof.cards import POINTS, Card
from games.woof.model import View
from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.palette import INK, LEAF, MUTED, PANEL, RED, SAND, SUN, shade, tint
from rendering.picture import ALT_LIMIT, Picture, encode
from rendering.sprites import faded, sprite
from rendering.text import BLACK, BOLD, wrap
from rendering.woof import description
from rendering.woof.style import (
    GAP,
    INNER,
    MARGIN,
    SMALL,
    WIDTH,
    art,
    card_colour,
    draw_points,
    draw_sign,
    draw_snug,
)

_COLUMNS = 3
KINDS_PER_PAGE = 2 * _COLUMNS
_CARD_WIDTH = (INNER - (_COLUMNS - 1) * GAP) // _COLUMNS
_TEXT_WIDTH = _CARD_WIDTH - 24
_TITLE = 72
_ART = 156
_RULE_TOP = _ART + 56
_LINE = round(SMALL * 1.22)


def hand_pages(view: View) -> int:
    return max(1, ceil(len(set(view.hand)) / KINDS_PER_PAGE))


def hand(view: View, words: Words, page: int = 0) -> Picture:
    page = _nearest_page(view, page)
    shown = _kinds_on(view, page)
    title = [description.hand_title(view, words), _page_label(view, page, words)]
    full = [description.held_card(view, card, view.hand.count(card), words) for card in shown]
    brief = [description.card_in_words(card, words) for card in shown]
    alts = [
        " ".join(description.sentence(p) for p in title + cards if p) for cards in (full, brief)
    ]
    alt = alts[0] if len(alts[0]) <= ALT_LIMIT else alts[1]
    return encode(hand_image(view, words, page), "woof-hand", alt)


def hand_image(view: View, words: Words, page: int = 0) -> Image.Image:
    choices.seat_of(view)
    page = _nearest_page(view, page)
    shown = _kinds_on(view, page)
    if not shown:
        return _empty_hand(view, words)
    reasons = {card: description.obstacle(view, card, words) for card in shown}
    across = len(shown) if len(shown) <= _COLUMNS else ceil(len(shown) / 2)
    rows = [shown[first : first + across] for first in range(0, len(shown), across)]
    heights = [max(_height(card, reasons[card], words) for card in row) for row in rows]
    canvas = Canvas.blank(WIDTH, _TITLE + sum(heights) + len(rows) * GAP)
    _draw_title(canvas, view, page, words)
    top, copies = _TITLE, Counter(view.hand)
    for row, height in zip(rows, heights, strict=True):
        left = (WIDTH + GAP - len(row) * (_CARD_WIDTH + GAP)) // 2
        for card in row:
            canvas.paste(_face(card, reasons[card], height, words), (left, top))
            if copies[card] > 1:
                corner = (left + _CARD_WIDTH - 14, top + 16)
                canvas.pill(f"×{copies[card]}", corner, 30, SUN, "rt", outline=INK)
            left += _CARD_WIDTH + GAP
        top += height + GAP
    return canvas.image


def _nearest_page(view: View, page: int) -> int:
    return min(max(page, 0), hand_pages(view) - 1)


def _kinds_on(view: View, page: int) -> list[Card]:
    """Playable cards come first, so that the first page is usually all that is needed."""
    kinds = sorted(
        dict.fromkeys(view.hand), key=lambda card: choices.why_unplayable(view, card) is not None
    )
    return kinds[page * KINDS_PER_PAGE : (page + 1) * KINDS_PER_PAGE]


def _page_label(view: View, page: int, words: Words) -> str:
    pages = hand_pages(view)
    return words("woof.picture.page", page=page + 1, pages=pages) if pages > 1 else ""


def _draw_title(canvas: Canvas, view: View, page: int, words: Words) -> None:
    middle = _TITLE / 2 + 1
    canvas.sprite("woof/back", (MARGIN + 24, middle), 34)
    canvas.text(description.hand_title(view, words), (MARGIN + 54, middle), 36, weight=BLACK)
    if label := _page_label(view, page, words):
        canvas.pill(label, (WIDTH - MARGIN, middle), 28, INK, "rm")


def _empty_hand(view: View, words: Words) -> Image.Image:
    canvas = Canvas.blank(WIDTH, 280)
    _draw_title(canvas, view, 0, words)
    canvas.box((MARGIN, _TITLE, INNER, 280 - _TITLE - MARGIN), PANEL, 22, SAND)
    canvas.sprite(art("cosy_rugs"), (130, 168), 160)
    reason = choices.why_no_part(view)
    note = words.say(reason) if reason else words("woof.picture.empty_hand")
    canvas.paragraph(note, (240, 170), 32, 620, INK, "lm")
    return canvas.image


def _text_height(text: str) -> int:
    return len(wrap(text, SMALL, _TEXT_WIDTH, BOLD)) * _LINE


def _verdict(reason: str, words: Words) -> str:
    return reason or words("woof.picture.playable")


def _height(card: Card, reason: str, words: Words) -> int:
    rule = _text_height(description.card_rule(card, words))
    return _RULE_TOP + rule + _text_height(_verdict(reason, words)) + 32


@cached_image
def _face(card: Card, reason: str, height: int, words: Words) -> Image.Image:
    canvas = Canvas.blank(_CARD_WIDTH, height)
    middle, ink = _CARD_WIDTH / 2, MUTED if reason else INK
    canvas.box((0, 0, _CARD_WIDTH, height), PANEL, 22, shade(SAND, 0.2) if reason else INK)
    ground = tint(MUTED, 0.85) if reason else tint(card_colour(card), 0.72)
    canvas.box((9, 9, _CARD_WIDTH - 18, _ART), ground, 15)
    picture = sprite(art(card), _ART - 12)
    canvas.paste(faded(picture, 0.5) if reason else picture, (middle, 9 + _ART / 2), "mm")
    if card in POINTS:
        draw_points(canvas, card, (44, 44), 28)
    name, at = description.card_name(card, words), (middle, _ART + 35)
    draw_snug(canvas, name, at, 31, _TEXT_WIDTH, ink, BLACK)
    rule = description.card_rule(card, words)
    canvas.paragraph(rule, (middle, _RULE_TOP), SMALL, _TEXT_WIDTH, ink, "mt", weight=BOLD)
    if reason:
        draw_sign(canvas, "barred", (_CARD_WIDTH - 40, _ART - 22), 23)
    verdict, colour = _verdict(reason, words), RED if reason else LEAF
    strip = _text_height(verdict) + 12
    canvas.box((7, height - strip - 7, _CARD_WIDTH - 14, strip), tint(colour, 0.82), 16)
    at = (middle, height - 13)
    canvas.paragraph(verdict, at, SMALL, _TEXT_WIDTH, shade(colour, 0.55), "mb", weight=BOLD)
    return canvas.image
