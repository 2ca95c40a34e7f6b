"""One card, large, with where the rules let it go: in an example, or in the game."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from games import woof
from games.own_files import follows_data
from games.woof import choices
from games.woof.cards import CARDS, DAYS, POINTS, SWAP_DAYS, Card
from games.woof.model import Spot, View
from games.woof.targets import TAKES_A_DOG
from language.words import Words
from rendering.canvas import Canvas
from rendering.layout import sheet
from rendering.names import Name, spoken_names
from rendering.palette import INK, MUTED, PANEL, tint
from rendering.picture import Picture, encode
from rendering.text import BLACK, BOLD
from rendering.woof import description, tiles
from rendering.woof.style import (
    INKS,
    INNER,
    MARGIN,
    SMALL,
    WIDTH,
    art,
    card_colour,
    draw_points,
    draw_sign,
    ground,
)
from rendering.woof.weeks import draw_weeks, named_for_viewer, weeks_height

_HEAD = 270
_ROW = 122
_WEEK_LEFT = MARGIN + 201

_OWN = ("labrador", "", "", "", "great_dane", "", "")
_THEIRS = ("westie", "", "collie", "", "poodle", "", "staffie")
#: Cards for which the usual example week has no place.
_OWN_FOR = {
    "westie": ("labrador", "poodle", "dachshund", "", "great_dane", "collie", "staffie"),
    **dict.fromkeys(SWAP_DAYS, ("labrador", "", "french_bulldog", "", "labrador", "", "poodle")),
}


@follows_data
@lru_cache(maxsize=2 * len(CARDS))
def card(card_id: Card, words: Words) -> Picture:
    view = _example(card_id)
    parts = [description.card_in_words(card_id, words)]
    for seat, owner in enumerate(("own", "theirs")):
        week = view.boards[seat]
        names = [words(f"woof.day.{day}") for day in DAYS]
        dogs = [
            f"{name} {description.card_name(stack[-1], words)}"
            for name, stack in zip(names, week, strict=True)
            if stack
        ]
        parts.append(words(f"woof.picture.example.{owner}_dogs", dogs=", ".join(dogs)))
        if days := [names[at.day] for at in _targets(view, card_id) if at.seat == seat]:
            parts.append(words("woof.picture.example.choices", days=words.either(days)))
    return encode(card_image(card_id, words), "woof-card", " ".join(parts))


def card_image(card_id: Card, words: Words) -> Image.Image:
    view = _example(card_id)
    first_row = MARGIN + _HEAD + 96
    canvas = sheet(WIDTH, first_row + 2 * _ROW + MARGIN - 6)
    _draw_head(canvas, card_id, words)
    draw_sign(canvas, "allowed", (MARGIN + 24, first_row - 62))
    kind = "dog" if card_id in POINTS else "swap" if card_id in SWAP_DAYS else "action"
    canvas.text(words(f"woof.picture.example.{kind}"), (MARGIN + 52, first_row - 62), SMALL)
    tiles.draw_days(canvas, (_WEEK_LEFT, first_row), tiles.COMPACT, MUTED, words)
    targets = _targets(view, card_id)
    for seat, owner in enumerate(("own", "theirs")):
        top = first_row + seat * _ROW
        canvas.box((MARGIN, top, INNER, _ROW - 6), ground(seat), 12)
        label = words(f"woof.picture.example.{owner}")
        canvas.paragraph(label, (MARGIN + 18, top + _ROW / 2 - 3), 28, 170, INK, "lm")
        marks = {at.day: tiles.Mark("allowed") for at in targets if at.seat == seat}
        at = (_WEEK_LEFT, top + 7)
        tiles.draw_week(canvas, view.boards[seat], at, tiles.COMPACT, ground(seat), marks, words)
    return canvas.image


def drawn_card(view: View, card_id: Card, names: Sequence[Name], words: Words) -> Picture:
    """A card in the viewer's hand, over the weeks as they are."""
    targets, reason = _targets(view, card_id), description.obstacle(view, card_id, words)
    top = MARGIN + _HEAD + 60
    canvas = sheet(WIDTH, top + weeks_height(view) + MARGIN)
    _draw_head(canvas, card_id, words)
    draw_sign(canvas, "barred" if reason else "allowed", (MARGIN + 24, top - 28))
    fits = "takes" if card_id in TAKES_A_DOG else "fits"
    caption = reason or words(f"woof.picture.{fits}")
    canvas.text(caption, (MARGIN + 52, top - 28), 30, width=INNER - 52, smallest=SMALL)
    draw_weeks(canvas, top, view, names, words, targets)
    alt = description.card_in_words(card_id, words)
    if reason:
        alt = words("woof.picture.say.unplayable", card=alt, reason=description.sentence(reason))
    else:
        spots = [
            words("woof.picture.say.fits_week", name=name, days=", ".join(days))
            for seat, name in enumerate(spoken_names(named_for_viewer(view, names, words), words))
            if (days := [words(f"woof.day.{DAYS[at.day]}") for at in targets if at.seat == seat])
        ]
        alt += " " + words(f"woof.picture.say.{fits}", spots="; ".join(spots))
    return encode(canvas.image, "woof-card", alt, INKS)


def _draw_head(canvas: Canvas, card_id: Card, words: Words) -> None:
    canvas.box((MARGIN, MARGIN, INNER, _HEAD), PANEL, 26, INK)
    side = _HEAD - 24
    canvas.box((MARGIN + 12, MARGIN + 12, side + 24, side), tint(card_colour(card_id), 0.72), 18)
    canvas.sprite(art(card_id), (MARGIN + 28 + side / 2, MARGIN + _HEAD / 2), side - 30)
    kind = words("woof.picture.action")
    if card_id in POINTS:
        draw_points(canvas, card_id, (MARGIN + 42, MARGIN + 42), 34)
        kind = words("woof.picture.points", count=POINTS[card_id])
    left = MARGIN + side + 58
    room = WIDTH - MARGIN - 18 - left
    name = description.card_name(card_id, words)
    canvas.text(name, (left, MARGIN + 52), 52, weight=BLACK, width=room, smallest=32)
    canvas.text(kind, (left, MARGIN + 104), 30, MUTED)
    rule = description.card_rule(card_id, words)
    canvas.paragraph(rule, (left, MARGIN + 136), 32, room, weight=BOLD, max_lines=3)


def _example(card_id: Card) -> View:
    weeks = (_OWN_FOR.get(card_id, _OWN), _THEIRS)
    boards = [[[dog] if dog else [] for dog in week] for week in weeks]
    return woof.view(woof.position(boards, [[card_id], []], deck=()), 0)


def _targets(view: View, card_id: Card) -> Sequence[Spot]:
    return sorted({play.at for play in choices.plays(view, card_id)})
