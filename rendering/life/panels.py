"""All dogs at a glance: the headline, the shelter track, a panel for each dog, and supplies."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from games.life.breeds import DogId
from games.life.model import (
    BLADDER,
    LAST_SHELTER_SPACE,
    MOUTH,
    WELL_FED,
    Dog,
    ItemKind,
    View,
)
from language.words import Words
from rendering.cache import cached_briefly, cached_image
from rendering.canvas import Canvas, Rect
from rendering.life import artwork
from rendering.life.artwork import ITEMS, JOINTS, MARGIN, SMALLEST_TYPE, WIDTH, colour_of, portrait
from rendering.life.bars import FOOT, draw_foot
from rendering.life.description import panels_summary
from rendering.life.facts import dog_name, dog_to_move, winners
from rendering.life.pieces import sunburst
from rendering.names import Name, seat_labels
from rendering.palette import INK, MUTED, PANEL, PAPER, RED, SUN, Colour, tint
from rendering.picture import Picture, encode
from rendering.shapes import Point
from rendering.text import BLACK

HEADER = FOOT
STRIP = 76
_SUPPLIES = 28
_PANEL_HEIGHT = 132
_GAP = 8
_PANEL_WIDTH = (WIDTH - 2 * MARGIN - _GAP) // 2
_NAME_LEFT = 88
_CAGE = "#DDE3E7"


class Gauges(NamedTuple):
    """What everybody may know of a dog's needs and belongings."""

    hunger: int
    bladder: int
    mouth: tuple[ItemKind, ...]
    buried: int
    goal: int
    sheltered: bool


def all_dogs(view: View, names: Sequence[Name], words: Words) -> Picture:
    """Shows public facts only, whoever's view it is."""
    players = player_labels(view, names, words)
    canvas = Canvas.blank(WIDTH, HEADER + STRIP + panels_height(view) + _SUPPLIES)
    draw_header(canvas, view, players, words)
    draw_strip(canvas, HEADER, view)
    draw_panels(canvas, HEADER + STRIP, view, players, words)
    supplies = words("life.picture.supplies", papers=view.papers_left, bones=view.bones_left)
    canvas.text(supplies, (WIDTH / 2, canvas.image.height - 18), SMALLEST_TYPE, MUTED, "mm")
    return encode(canvas.image, "life-dogs", panels_summary(view, names, words))


def player_labels(view: View, names: Sequence[Name], words: Words) -> tuple[str, ...]:
    return seat_labels(names, words, SMALLEST_TYPE, _PANEL_WIDTH - _NAME_LEFT - 12, last=view.last)


def draw_header(canvas: Canvas, view: View, players: Sequence[str], words: Words) -> None:
    draw_foot(canvas, 0, view, players, words)


def draw_strip(canvas: Canvas, top: int, view: View) -> None:
    """The shelter track."""
    canvas.paste(_empty_strip(), (0, top))
    for space in range(1, LAST_SHELTER_SPACE + 1):
        x, _, width, _ = _cage(space)
        inmates = [dog for dog in view.dogs if dog.shelter == space]
        pitch = min(48, (width - 84) / max(len(inmates) - 1, 1))
        for place, dog in enumerate(inmates):
            at = (x + 56 + place * pitch, top + STRIP // 2)
            if dog is dog_to_move(view):
                canvas.paste(sunburst(72), at, "mm")
            canvas.paste(portrait(dog.id, colour_of(view, dog.id), 46), at, "mm")


def _cage(space: int) -> Rect:
    return 76 + (space - 1) * 196, 10, 190, STRIP - 20


@cached_image
def _empty_strip() -> Image.Image:
    canvas = Canvas.blank(WIDTH, STRIP)
    canvas.sprite("life/shelter", (MARGIN, STRIP / 2), 60, "lm")
    for space in range(1, LAST_SHELTER_SPACE + 1):
        x, y, width, height = _cage(space)
        canvas.box((x, y, width, height), tint(_CAGE, 0.5), 12)
        for bar in range(34, round(width) - 10, 18):
            canvas.box((x + bar, y, 4, height), _CAGE, 0)
        canvas.box((x, y, width, height), None, 12, "#98A3AC", 2)
        canvas.text(str(space), (x + 17, STRIP / 2), 24, MUTED, "mm", weight=BLACK)
    return canvas.image


def panels_height(view: View) -> int:
    rows = -(-view.players * view.setup.dogs_each // 2)
    return rows * (_PANEL_HEIGHT + _GAP) + MARGIN - _GAP


def draw_panels(canvas: Canvas, top: int, view: View, players: Sequence[str], words: Words) -> None:
    """In turn order. A pack shares a column, and a pair a row."""
    leading, mover = winners(view), dog_to_move(view)
    in_order = sorted(view.dogs, key=lambda dog: (dog.seat - view.first) % view.players)
    for place, dog in enumerate(in_order):
        row, column = divmod(place, 2)
        if view.setup.variant == "packs":
            column, row = divmod(place, view.setup.dogs_each)
        gauges, lit = _gauges(dog, view.setup.goal), dog is mover or dog in leading
        panel = _panel(dog.id, colour_of(view, dog.id), players[dog.seat], gauges, lit, words)
        x, y = MARGIN + column * (_PANEL_WIDTH + _GAP), top + row * (_PANEL_HEIGHT + _GAP)
        canvas.paste(panel, (x, y))
        if dog in leading:
            canvas.sprite("life/crown", (x + 22, y + 14), 40)


def _gauges(dog: Dog, goal: int) -> Gauges:
    mouth = tuple(item.kind for item in dog.mouth)
    return Gauges(dog.hunger, dog.bladder, mouth, len(dog.buried), goal, dog.shelter > 0)


@cached_briefly
def _panel(
    dog: DogId, colour: Colour, player: str, gauges: Gauges, lit: bool, words: Words
) -> Image.Image:
    canvas = Canvas.blank(_PANEL_WIDTH, _PANEL_HEIGHT)
    whole = (0, 0, _PANEL_WIDTH, _PANEL_HEIGHT)
    if lit:
        canvas.box(whole, tint(SUN, 0.7), 16, INK, 4)
    else:
        canvas.box(whole, PANEL, 16, tint(colour, 0.3), 2)
    canvas.paste(portrait(dog, colour, 70), (44, 44), "mm")
    canvas.text(dog_name(dog, words), (_NAME_LEFT, 28), 28, weight=BLACK)
    canvas.text(player, (_NAME_LEFT, 59), SMALLEST_TYPE, MUTED)
    _draw_gauges(canvas, gauges, words)
    canvas.paste(artwork.tag(dog, colour, 28), (70, 68), "mm")
    return canvas.image


def _draw_gauges(canvas: Canvas, gauges: Gauges, words: Words) -> None:
    if gauges.sheltered:
        canvas.sprite("life/bars", (44, 44), 76)
    for slot in range(MOUTH):
        at = (_PANEL_WIDTH - 30 - (MOUTH - 1 - slot) * 41, 103)
        canvas.disc(at, 19, PAPER, JOINTS, 2)
        if slot < len(gauges.mouth):
            canvas.sprite(ITEMS[gauges.mouth[slot]], at, 38)
    if gauges.hunger == 0 and not gauges.sheltered:
        canvas.box((12, 87, 142, 34), RED, 12)
        canvas.text(words("life.picture.starving"), (83, 104), 22, PANEL, "mm")
    else:
        _tally(canvas, "life/food", (30, 102), 35, 36, gauges.hunger, WELL_FED)
    _tally(canvas, "life/piddle", (180, 103), 34, 26, gauges.bladder, BLADDER)
    first = _PANEL_WIDTH - 26 - (gauges.goal - 1) * 27
    _tally(canvas, "life/buried", (first, 26), 34, 27, gauges.buried, gauges.goal)


def _tally(canvas: Canvas, art: str, at: Point, size: int, pitch: int, have: int, of: int) -> None:
    for place in range(of):
        shown = art if place < have else f"{art}-missing"
        canvas.sprite(shown, (at[0] + place * pitch, at[1]), size)
