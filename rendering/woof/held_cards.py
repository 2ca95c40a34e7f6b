"""The private picture of a hand: the weeks, and each kind of card once, with its rule."""

from collections.abc import Sequence
from math import ceil

from PIL import Image

from games.woof import choices
from games.woof.cards import POINTS, Card
from games.woof.model import View
from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.layout import sheet
from rendering.names import Name
from rendering.palette import INK, LEAF, MUTED, PANEL, RED, SAND, SUN, Colour, shade, tint
from rendering.picture import ALT_LIMIT, Picture, encode
from rendering.shapes import Point
from rendering.text import BLACK, BOLD, text_width
from rendering.woof import description
from rendering.woof.style import (
    INKS,
    INNER,
    MARGIN,
    SMALL,
    WIDTH,
    art,
    card_colour,
    draw_points,
    draw_snug,
)
from rendering.woof.weeks import draw_weeks, weeks_height

KINDS_PER_PAGE = 6
_TITLE = 48
_ROW = 75
_TEXT_LEFT = 108


def hand_pages(view: View) -> int:
    return max(1, ceil(len(set(view.hand)) / KINDS_PER_PAGE))


def hand(
    view: View, words: Words, page: int = 0, names: Sequence[Name] = (), *, planned: bool = False
) -> Picture:
    """A `planned` view is one that a plan would lead to, and the picture says so."""
    page = _nearest_page(view, page)
    shown = _kinds_on(view, page)
    title = [_title(view, planned, words), _page_label(view, page, words)]
    full = [description.held_card(view, card, view.hand.count(card), words) for card in shown]
    brief = [description.card_in_words(card, words) for card in shown]
    alts = [
        " ".join(description.sentence(p) for p in title + cards if p) for cards in (full, brief)
    ]
    alt = alts[0] if len(alts[0]) <= ALT_LIMIT else alts[1]
    return encode(hand_image(view, words, page, names, planned=planned), "woof-hand", alt, INKS)


def hand_image(
    view: View, words: Words, page: int = 0, names: Sequence[Name] = (), *, planned: bool = False
) -> Image.Image:
    choices.seat_of(view)
    page = _nearest_page(view, page)
    shown, top = _kinds_on(view, page), weeks_height(view) + _TITLE + 3
    canvas = sheet(WIDTH, top + max(len(shown), 1) * _ROW + 6)
    draw_weeks(canvas, 3, view, names, words)
    middle = top - _TITLE / 2
    if planned:
        canvas.box((MARGIN, 3, 189, 30), SUN, 12)
        canvas.text(words("woof.picture.plan"), (MARGIN + 94, 18), SMALL, INK, "mm", weight=BLACK)
        canvas.box((MARGIN, top - _TITLE + 2, INNER, _TITLE - 6), SUN, 12)
    canvas.text(_title(view, planned, words), (MARGIN + 6, middle), 30, weight=BLACK)
    canvas.text(_page_label(view, page, words), (WIDTH - MARGIN - 6, middle), SMALL, MUTED, "rm")
    for row, card in enumerate(shown):
        reason = description.obstacle(view, card, words)
        face = _face(card, view.hand.count(card), reason, card == view.drawn, words)
        canvas.paste(face, (MARGIN, top + row * _ROW))
    if not shown:
        _draw_empty(canvas, top, view, words)
    return canvas.image


def _title(view: View, planned: bool, words: Words) -> str:
    if planned:
        return words("woof.picture.planned_hand", count=len(view.hand))
    return description.hand_title(view, words)


def _nearest_page(view: View, page: int) -> int:
    return min(max(page, 0), hand_pages(view) - 1)


def _kinds_on(view: View, page: int) -> list[Card]:
    """A new card comes first and then the playable ones, so one page is usually enough."""
    kinds = sorted(
        dict.fromkeys(view.hand),
        key=lambda card: (card != view.drawn, choices.why_unplayable(view, card) is not None),
    )
    return kinds[page * KINDS_PER_PAGE : (page + 1) * KINDS_PER_PAGE]


def _page_label(view: View, page: int, words: Words) -> str:
    pages = hand_pages(view)
    return words("woof.picture.page", page=page + 1, pages=pages) if pages > 1 else ""


def _draw_empty(canvas: Canvas, top: int, view: View, words: Words) -> None:
    canvas.box((MARGIN, top, INNER, _ROW - 3), PANEL, 15)
    canvas.sprite(art("cosy_rugs"), (MARGIN + 54, top + 36), 63)
    reason = choices.why_no_part(view)
    note = words.say(reason) if reason else words("woof.picture.empty_hand")
    canvas.paragraph(note, (MARGIN + _TEXT_LEFT, top + 36), SMALL, INNER - 120, INK, "lm")


@cached_image
def _face(card: Card, copies: int, reason: str, new: bool, words: Words) -> Image.Image:
    canvas = sheet(INNER, _ROW - 3)
    canvas.box((0, 0, INNER, _ROW - 3), SAND if reason else PANEL, 15)
    canvas.box((3, 3, 96, _ROW - 9), PANEL if reason else tint(card_colour(card), 0.72), 12)
    canvas.sprite(art(card), (63 if card in POINTS else 51, 36), 63)
    if card in POINTS:
        draw_points(canvas, card, (21, 21), 18)
    name = description.card_name(card, words) + (f" ×{copies}" if copies > 1 else "")
    left = _TEXT_LEFT + canvas.text(name, (_TEXT_LEFT, 21), SMALL, weight=BLACK) + 10
    if new:
        canvas.box((0, 0, INNER, _ROW - 3), None, 15, INK)
        label = words("woof.picture.new")
        width = text_width(label, SMALL) + 20
        canvas.box((left, 6, width, 30), SUN, 15)
        canvas.text(label, (left + 10, 21), SMALL)
        left += width + 10
    verdict, colour = reason or words("woof.picture.playable"), RED if reason else LEAF
    room = min(text_width(verdict, SMALL, BOLD), INNER - 12 - left)
    _line(canvas, verdict, (INNER - 12 - room, 21), room, shade(colour, 0.35))
    rule = description.card_rule(card, words)
    _line(canvas, rule, (_TEXT_LEFT, 52), INNER - 12 - _TEXT_LEFT, MUTED if reason else INK)
    return canvas.image


def _line(canvas: Canvas, text: str, start: Point, room: int, colour: Colour) -> None:
    width = min(text_width(text, SMALL, BOLD), room)
    draw_snug(canvas, text, (start[0] + width / 2, start[1]), SMALL, room, colour, BOLD)
