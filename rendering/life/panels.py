"""Around the map: the headline, the shelter track with the supplies, and a panel for each dog."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from games.life.breeds import DogId
from games.life.model import (
    BLADDER,
    LAST_SHELTER_SPACE,
    MOUTH,
    TRASH_COUNTERS,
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
from rendering.life.facts import dog_name, headline, winners
from rendering.life.pieces import sunburst
from rendering.names import Name, seat_labels
from rendering.palette import INK, MUTED, PANEL, PAPER, RED, SAND, SUN, Colour, tint
from rendering.shapes import Point
from rendering.text import BLACK, ROBOT, text_width

HEADER = 96
STRIP = 96
_PANEL_HEIGHT = 148
_GAP = 8
_NAME_LEFT = 102
_CAGE = "#DDE3E7"
#: A die's pips, as places in a grid of three by three.
_PIPS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


class Gauges(NamedTuple):
    """What everybody may know of a dog's needs and belongings."""

    hunger: int
    bladder: int
    mouth: tuple[ItemKind, ...]
    buried: int
    goal: int
    sheltered: bool


def player_labels(view: View, names: Sequence[Name], words: Words) -> tuple[str, ...]:
    room = _panel_width(view) - _NAME_LEFT - 12
    return seat_labels(names, words, SMALLEST_TYPE, room)


def draw_header(canvas: Canvas, view: View, players: Sequence[str], words: Words) -> None:
    middle, left, right = HEADER // 2, 2 * MARGIN, WIDTH - 2 * MARGIN
    if not view.drafting:
        round_ = words("life.picture.round", round=view.round)
        right -= canvas.text(round_, (right, middle), SMALLEST_TYPE, MUTED, "rm") + 24
        shown = (winners(view) or [view.dog])[0]
        canvas.paste(portrait(shown.id, colour_of(view, shown.id), 80), (left, middle), "lm")
        left += 94
    if view.phase == "over":
        canvas.sprite("life/crown", (right, middle), 68, "rm")
        right -= 84
    elif view.phase == "car":
        _die(canvas, (right - 36, middle), view.roll)
        right -= 88
    elif not view.drafting and view.dog.square is not None:
        right -= _points(canvas, (right, middle), view, words) + 16
    title = headline(view, players, words)
    if not title.startswith(ROBOT):
        title = title.replace(ROBOT, "")
    room = right - left
    drawn = canvas.text(title, (left, middle), 46, weight=BLACK, width=room, smallest=SMALLEST_TYPE)
    if not view.drafting and len(seats := {dog.seat for dog in winners(view) or [view.dog]}) == 1:
        player = players[seats.pop()]
        if drawn + 20 + text_width(player, 34) <= room:
            canvas.text(player, (left + drawn + 20, middle + 4), 34, MUTED)


def _points(canvas: Canvas, at: Point, view: View, words: Words) -> int:
    text = words("life.picture.points_left", left=view.points, of=view.breed(view.dog.id).points)
    width = text_width(text, 38, BLACK) + 88
    canvas.box((at[0] - width, at[1] - 32, width, 64), INK, 32)
    canvas.sprite("life/points", (at[0] - width + 38, at[1]), 52)
    canvas.text(text, (at[0] - 22, at[1]), 38, PANEL, "rm", weight=BLACK)
    return width


def _die(canvas: Canvas, at: Point, roll: int) -> None:
    canvas.box((at[0] - 36, at[1] - 36, 72, 72), PANEL, 16, INK, 4)
    for pip in _PIPS[roll - 1]:
        canvas.disc((at[0] + (pip % 3 - 1) * 18, at[1] + (pip // 3 - 1) * 18), 7, INK)


def draw_strip(canvas: Canvas, top: int, view: View) -> None:
    """The shelter track, and what is left of trash counters, papers and bones."""
    canvas.paste(_empty_strip(), (0, top))
    middle = top + STRIP // 2
    for space in range(1, LAST_SHELTER_SPACE + 1):
        x, _, width, _ = _cage(space)
        inmates = [dog for dog in view.dogs if dog.shelter == space]
        pitch = min(62, (width - 96) / max(len(inmates) - 1, 1))
        for place, dog in enumerate(inmates):
            at = (x + 64 + place * pitch, middle)
            if dog is view.dog and view.phase != "over":
                canvas.paste(sunburst(94), at, "mm")
            canvas.paste(portrait(dog.id, colour_of(view, dog.id), 60), at, "mm")
    supplies = (TRASH_COUNTERS - len(view.searched), view.papers_left, view.bones_left)
    for place, count in enumerate(supplies):
        canvas.text(str(count), (_supply(place) + 30, middle), 36, weight=BLACK)


def _cage(space: int) -> Rect:
    return 98 + (space - 1) * 194, 12, 186, STRIP - 24


def _supply(place: int) -> int:
    return 740 + place * 118


@cached_image
def _empty_strip() -> Image.Image:
    canvas = Canvas.blank(WIDTH, STRIP)
    canvas.sprite("life/shelter", (MARGIN + 2, STRIP / 2), 76, "lm")
    for space in range(1, LAST_SHELTER_SPACE + 1):
        x, y, width, height = _cage(space)
        canvas.box((x, y, width, height), tint(_CAGE, 0.5), 16)
        for bar in range(42, round(width) - 10, 22):
            canvas.box((x + bar, y, 6, height), _CAGE, 0)
        canvas.box((x, y, width, height), None, 16, "#98A3AC")
        canvas.text(str(space), (x + 21, STRIP / 2), SMALLEST_TYPE, MUTED, "mm", weight=BLACK)
    canvas.box((696, 12, WIDTH - MARGIN - 696, STRIP - 24), SAND, 16)
    for place, art in enumerate(("life/can", "life/newspaper", "life/bone")):
        canvas.sprite(art, (_supply(place), STRIP / 2), 52)
    return canvas.image


def _grid(view: View) -> tuple[int, int]:
    dogs = view.players * view.setup.dogs_each
    columns = 2 if dogs in (2, 4) else 3
    return columns, -(-dogs // columns)


def _panel_width(view: View) -> int:
    return (WIDTH - 2 * MARGIN + _GAP) // _grid(view)[0] - _GAP


def panels_height(view: View) -> int:
    return _grid(view)[1] * (_PANEL_HEIGHT + _GAP) + MARGIN - _GAP


def draw_panels(canvas: Canvas, top: int, view: View, players: Sequence[str], words: Words) -> None:
    """In turn order. A pack shares a row, and a pair a column."""
    width, (columns, _) = _panel_width(view), _grid(view)
    chosen = [(dog.seat, dog.id) for dog in view.dogs] or [(p.seat, p.dog) for p in view.picks]
    leading = {dog.id for dog in winners(view)}
    for turn in range(view.players):
        seat = (view.first + turn) % view.players
        team = [dog for owner, dog in chosen if owner == seat]
        for member in range(view.setup.dogs_each):
            packs = view.setup.variant == "packs"
            row, column = (turn, member) if packs else divmod(turn + member * view.players, columns)
            dog = team[member] if member < len(team) else None
            if dog is None or view.drafting:
                lit, gauges = seat == view.seat_to_move, None
            else:
                lit = dog in leading if leading else dog == view.dog.id
                gauges = _gauges(view.dog_named(dog), view.setup.goal)
            colour = colour_of(view, dog) if dog else JOINTS
            panel = _panel(dog, colour, players[seat], gauges, lit, width, words)
            x, y = MARGIN + column * (width + _GAP), top + row * (_PANEL_HEIGHT + _GAP)
            canvas.paste(panel, (x, y))
            if dog in leading:
                canvas.sprite("life/crown", (x + 26, y + 16), 48)


def _gauges(dog: Dog, goal: int) -> Gauges:
    mouth = tuple(item.kind for item in dog.mouth)
    return Gauges(dog.hunger, dog.bladder, mouth, len(dog.buried), goal, dog.shelter > 0)


@cached_briefly
def _panel(
    dog: DogId | None,
    colour: Colour,
    player: str,
    gauges: Gauges | None,
    lit: bool,
    width: int,
    words: Words,
) -> Image.Image:
    canvas = Canvas.blank(width, _PANEL_HEIGHT, PAPER)
    whole = (0, 0, width, _PANEL_HEIGHT)
    if lit:
        canvas.box(whole, tint(SUN, 0.7), 20, INK, 5)
    else:
        canvas.box(whole, PANEL, 20, tint(colour, 0.3), 3)
    top = 0 if gauges else 24
    canvas.text(player, (_NAME_LEFT, top + 68), SMALLEST_TYPE, MUTED)
    if dog is None:
        canvas.disc((52, top + 50), 40, SAND)
        canvas.text("?", (52, top + 50), 48, MUTED, "mm", weight=BLACK)
        return canvas.image
    canvas.paste(portrait(dog, colour, 80), (52, top + 50), "mm")
    canvas.text(dog_name(dog, words), (_NAME_LEFT, top + 31), 33, weight=BLACK)
    if gauges:
        _draw_gauges(canvas, gauges, width, words)
    canvas.paste(artwork.tag(dog, colour, 34), (82, top + 78), "mm")
    return canvas.image


def _draw_gauges(canvas: Canvas, gauges: Gauges, width: int, words: Words) -> None:
    if gauges.sheltered:
        canvas.sprite("life/bars", (52, 50), 88)
    for slot in range(MOUTH):
        at = (width - 34 - (MOUTH - 1 - slot) * 44, 116)
        canvas.disc(at, 21, PAPER, JOINTS, 2)
        if slot < len(gauges.mouth):
            canvas.sprite(ITEMS[gauges.mouth[slot]], at, 44)
    if gauges.hunger == 0 and not gauges.sheltered:
        canvas.box((12, 97, 152, 40), RED, 14)
        canvas.text(words("life.picture.starving"), (88, 117), SMALLEST_TYPE, PANEL, "mm")
    else:
        _tally(canvas, "life/food", (32, 115), 38, 38, gauges.hunger, WELL_FED)
    _tally(canvas, "life/piddle", (width / 2 + 19, 116), 38, 28, gauges.bladder, BLADDER)
    first = width - 28 - (gauges.goal - 1) * 25
    _tally(canvas, "life/buried", (first, 31), 44, 25, gauges.buried, gauges.goal)


def _tally(canvas: Canvas, art: str, at: Point, size: int, pitch: int, have: int, of: int) -> None:
    for place in range(of):
        shown = art if place < have else f"{art}-missing"
        canvas.sprite(shown, (at[0] + place * pitch, at[1]), size)
