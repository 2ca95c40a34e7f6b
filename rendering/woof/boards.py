"""The public board: every week, the deck, what the last move changed and whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PIL import Image

from games.rules import Seat
from games.woof.model import Drew, Played, View
from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.layout import sheet
from rendering.names import Name, seat_labels
from rendering.palette import (
    HIGHLIGHT,
    INK,
    MUTED,
    PANEL,
    Colour,
    seat_colour,
    shade,
    text_on,
)
from rendering.picture import Picture, encode
from rendering.shapes import Point
from rendering.text import BLACK, HEAVY
from rendering.woof import description, tiles
from rendering.woof.style import (
    GAP,
    INKS,
    INNER,
    MARGIN,
    SMALL,
    WIDTH,
    draw_change,
    draw_sign,
    draw_snug,
    ground,
)

_BANNER = 81
_BANNER_WIDTH = 690
_NOTE = 38
_DAY_NAMES = 30


@dataclass(frozen=True)
class _Layout:
    """Places within one player's panel."""

    tile: tiles.TileSize
    height: int
    #: Tight enough that the tiles' square corners stay inside the outline.
    corner: int
    week: Point
    badge: Point
    badge_radius: int
    name_size: int
    name_width: int
    total: Point
    total_size: int
    change: Point
    change_anchor: str
    hand: Point
    number_size: int


_ROOMY = _Layout(
    tile=tiles.LARGE,
    height=249,
    corner=20,
    week=(9, 90),
    badge=(36, 34),
    badge_radius=21,
    name_size=36,
    name_width=480,
    total=(822, 35),
    total_size=42,
    change=(768, 35),
    change_anchor="rm",
    hand=(606, 35),
    number_size=32,
)
#: From four players on, names move beside the weeks, which keeps the picture about square.
_COMPACT = _Layout(
    tile=tiles.COMPACT,
    height=114,
    corner=13,
    week=(201, 6),
    badge=(24, 31),
    badge_radius=15,
    name_size=SMALL,
    name_width=152,
    total=(41, 80),
    total_size=32,
    change=(100, 80),
    change_anchor="mm",
    hand=(140, 80),
    number_size=SMALL,
)


def board(view: View, names: Sequence[Name], words: Words) -> Picture:
    alt = description.summary(view, names, words)
    return encode(board_image(view, names, words), "woof-board", alt, INKS)


def board_image(view: View, names: Sequence[Name], words: Words) -> Image.Image:
    # Sentences have room for longer names than a compact panel, but none for an icon.
    in_text = seat_labels([replace(name, computer=False) for name in names], words, SMALL, 260)
    note = description.sitting_out(view, in_text, words)
    # By the seats and not by who still plays, so that no frame of a replay outgrows the first.
    layout = _ROOMY if len(view.boards) <= 3 else _COMPACT
    labels = seat_labels(names, words, layout.name_size, layout.name_width, last=view.last)
    tops = _panel_tops(layout, len(view.playing))
    footer = tops[-1] + layout.height + GAP
    canvas = sheet(WIDTH, footer + (_NOTE if note else 0))

    _draw_banner(canvas, view, in_text, words)
    _draw_deck(canvas, view, words)
    if layout is _COMPACT:
        tiles.draw_days(canvas, (MARGIN + layout.week[0], tops[0]), layout.tile, MUTED, words)
    for seat, top in zip(view.playing, tops, strict=True):
        _draw_player(canvas, view, seat, labels[seat], layout, top, words)
    if note:
        at = (WIDTH / 2, footer + 14)
        canvas.text(note, at, SMALL, MUTED, "mm", width=INNER)
    return canvas.image


def _panel_tops(layout: _Layout, players: int) -> list[int]:
    first, gap = (_DAY_NAMES, 6) if layout is _COMPACT else (0, GAP)
    return [MARGIN + _BANNER + GAP + first + row * (layout.height + gap) for row in range(players)]


def _draw_banner(canvas: Canvas, view: View, names: Sequence[str], words: Words) -> None:
    fill = HIGHLIGHT if view.outcome or view.turn is None else seat_colour(view.turn)
    if fill != HIGHLIGHT:
        # Dark enough for white type.
        fill = shade(fill, 0.25)
    emblem = None
    if view.outcome:
        emblem = "common/crown" if view.outcome.winners else "common/paw"
    canvas.paste(_banner(fill, emblem), (MARGIN, MARGIN))
    left, room, colour = MARGIN + 94, _BANNER_WIDTH - 108, text_on(fill)
    headline = description.headline(view, names, words)
    canvas.text(headline, (left, MARGIN + 27), 36, colour, weight=BLACK, width=room, smallest=SMALL)
    canvas.text(description.stage(view, words), (left, MARGIN + 60), SMALL, colour, width=room)


@cached_image
def _banner(fill: Colour, emblem: str | None) -> Image.Image:
    canvas, icon = sheet(_BANNER_WIDTH, _BANNER), (48, _BANNER / 2)
    canvas.box((0, 0, _BANNER_WIDTH, _BANNER), fill, 22, INK)
    if emblem:
        canvas.disc(icon, 31, PANEL, INK)
        canvas.sprite(emblem, icon, 48)
    else:
        draw_sign(canvas, "turn", icon, 28)
    return canvas.image


def _draw_deck(canvas: Canvas, view: View, words: Words) -> None:
    left = MARGIN + _BANNER_WIDTH + 14
    canvas.paste(_pile(min(view.deck_size, 3)), (left, MARGIN - 3))
    middle = (left + 66 + WIDTH - MARGIN) / 2
    count, label = view.deck_size, words("woof.picture.deck")
    if view.discards and not count:
        # The next draw comes from these.
        count, label = len(view.discards), words("woof.picture.discards")
    canvas.text(str(count), (middle, MARGIN + 24), 42, INK, "mm", weight=BLACK)
    draw_snug(canvas, label, (middle, MARGIN + 60), SMALL, 108, MUTED, HEAVY)


@cached_image
def _pile(cards: int) -> Image.Image:
    canvas = sheet(66, 86)
    if not cards:
        canvas.sprite("woof/back", (5, 5), 54, "lt", opacity=0.2)
    for layer in reversed(range(cards)):
        canvas.sprite("woof/back", (5 * layer, 4 * layer), 54, "lt")
    return canvas.image


@cached_image
def _panel(layout: _Layout, seat: Seat, lit: bool, won: bool, words: Words) -> Image.Image:
    """All of a player's panel that stays the same from turn to turn."""
    canvas = sheet(INNER, layout.height)
    colour = seat_colour(seat)
    edge, stroke = (INK, 5) if lit else (None, 0)
    canvas.box((0, 0, INNER, layout.height), ground(seat), layout.corner, edge, stroke)
    radius = layout.badge_radius
    if won:
        canvas.sprite("common/crown", layout.badge, 2 * radius + 4)
    elif lit:
        draw_sign(canvas, "turn", layout.badge, radius)
    else:
        canvas.disc(layout.badge, radius, colour)
        canvas.sprite("common/paw", layout.badge, radius * 4 // 3, recolour=((INK, PANEL),))
    (x, y), size = layout.total, layout.total_size
    canvas.box((x - size, y - size * 0.58, 2 * size, size * 1.16), INK, 16)
    canvas.sprite("woof/back", layout.hand, layout.number_size - 2)
    if layout is _ROOMY:
        tiles.draw_days(canvas, layout.week, layout.tile, shade(colour, 0.65), words)
    return canvas.image


def _draw_player(
    canvas: Canvas, view: View, seat: Seat, label: str, layout: _Layout, top: int, words: Words
) -> None:
    def place(point: Point, right: float = 0) -> Point:
        return MARGIN + point[0] + right, top + point[1]

    won = view.outcome is not None and seat in view.outcome.winners
    lit = won if view.outcome else seat == view.turn
    canvas.paste(_panel(layout, seat, lit, won, words), (MARGIN, top))
    canvas.text(label, place(layout.badge, layout.badge_radius * 1.35), layout.name_size)
    total = str(view.totals[seat])
    canvas.text(total, place(layout.total), layout.total_size, PANEL, "mm", weight=BLACK)

    last, size = description.last_event(view), layout.number_size
    held, beside = str(view.hand_sizes[seat]), place(layout.hand, size / 2 + 2)
    if isinstance(last, Drew) and last.seat == seat:
        canvas.pill(held, beside, size, HIGHLIGHT, "lm", outline=INK)
    else:
        canvas.text(held, (beside[0] + 3, beside[1]), size)
    marks = {}
    if isinstance(last, Played):
        draw_change(canvas, last.changes[seat], place(layout.change), size, layout.change_anchor)
        marks = {at.day: mark for at, mark in tiles.marks_of(last).items() if at.seat == seat}
    week = place(layout.week)
    tiles.draw_week(canvas, view.boards[seat], week, layout.tile, ground(seat), marks, words)
