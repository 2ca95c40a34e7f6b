"""The bars around the map: the score above, and the last action and the points below."""

from collections.abc import Sequence

from PIL import Image

from games.life.breeds import DogId
from games.life.interface.narration import story
from games.life.model import TRASH_COUNTERS, Dog, View
from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.life.artwork import JOINTS, MARGIN, SMALLEST_TYPE, WIDTH, colour_of, portrait
from rendering.life.facts import dog_to_move, headline, winners
from rendering.palette import INK, MUTED, PANEL, SUN, Colour, tint
from rendering.shapes import Point
from rendering.text import BLACK, BOLD, text_width, without_icons, wrap

COUNTERS = 41
FOOT = 54
_TWO_LINES = 80
_CAPTION_LEFT = MARGIN + 54
_SCORE_MIDDLE, _SCORE_PITCH = 348, 70
#: A die's pips, as places in a grid of three by three.
_PIPS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def draw_counters(canvas: Canvas, view: View, words: Words) -> None:
    """The round, each dog's buried bones, and the searched cans."""
    middle = COUNTERS // 2
    canvas.box((0, 0, WIDTH, COUNTERS), PANEL, 0)
    if not view.drafting:
        round_ = words("life.picture.round", round=view.round)
        canvas.text(round_, (MARGIN, middle), SMALLEST_TYPE, MUTED, weight=BOLD)
    left = _SCORE_MIDDLE - (len(view.dogs) * _SCORE_PITCH - 36) // 2
    if view.dogs:
        canvas.sprite("life/buried", (left - 20, middle), 34)
    most = max((len(dog.buried) for dog in view.dogs if dog.seat not in view.last), default=0)
    for place, dog in enumerate(view.dogs):
        leads = len(dog.buried) == most > 0 and dog.seat not in view.last
        score = _score(dog.id, colour_of(view, dog.id), len(dog.buried), leads)
        canvas.paste(score, (left + place * _SCORE_PITCH, middle), "lm")
    canvas.sprite("life/can", (WIDTH - 72, middle), 24)
    searched = f"{len(view.searched)}/{TRASH_COUNTERS}"
    canvas.text(searched, (WIDTH - 59, middle), SMALLEST_TYPE, MUTED, weight=BOLD)


@cached_image
def _score(dog: DogId, colour: Colour, bones: int, leads: bool) -> Image.Image:
    canvas = Canvas.blank(64, 34, PANEL)
    canvas.box((0, 0, 64, 34), SUN if leads else JOINTS, 17)
    canvas.paste(portrait(dog, colour, 34), (0, 0))
    canvas.text(str(bones), (47, 17), 26, INK if bones else MUTED, "mm", weight=BLACK)
    return canvas.image


def draw_foot(
    canvas: Canvas, top: int, view: View, players: Sequence[str], words: Words, news: str = ""
) -> None:
    """Who is to move and with how many points, around the `news` or else the headline."""
    middle, left, right = top + FOOT // 2, MARGIN, WIDTH - MARGIN
    canvas.box((0, top, WIDTH, FOOT), SUN if view.outcome else PANEL, 0)
    mover = dog_to_move(view)
    if shown := mover or next(iter(winners(view)), None):
        canvas.paste(portrait(shown.id, colour_of(view, shown.id), 46), (left, middle), "lm")
        left += 54
    if view.outcome and view.outcome.winners:
        canvas.disc((right - 23, middle), 23, PANEL)
        canvas.sprite("life/crown", (right - 23, middle), 36)
        right -= 54
    elif mover and view.phase == "car":
        _die(canvas, (right - 22, middle), view.roll)
        right -= 52
    elif mover and mover.square is not None:
        points = _points(view.points, view.breed(mover.id).points, words)
        canvas.paste(points, (right, middle), "rm")
        right -= points.width + 6
    if news:
        _write(canvas, news, (left, middle), right - left)
        return
    title = headline(view, players, words)
    title = title[:1] + without_icons(title[1:])
    canvas.text(title, (left, middle), 28, weight=BLACK, width=right - left, smallest=SMALLEST_TYPE)


def draw_caption(canvas: Canvas, top: int, view: View, dog: Dog, text: str, *, lit: bool) -> None:
    """In place of the foot: a dog, and what it did."""
    middle = top + FOOT // 2
    canvas.box((0, top, WIDTH, FOOT), tint(SUN, 0.55) if lit else PANEL, 0)
    canvas.paste(portrait(dog.id, colour_of(view, dog.id), 46), (MARGIN, middle), "lm")
    _write(canvas, text, (_CAPTION_LEFT, middle), WIDTH - _CAPTION_LEFT - MARGIN)


def fits_caption(text: str) -> bool:
    return len(wrap(text, SMALLEST_TYPE, WIDTH - _CAPTION_LEFT - MARGIN, BOLD)) <= 2


def last_action(view: View, words: Words) -> str:
    """The latest sentences of this turn that are sure to fit the foot."""
    if not dog_to_move(view):
        return ""
    sentences = [words.say(line) for line in story(view.town, view.events)[-2:]]
    both = " ".join(sentences)
    return both if len(both) <= _TWO_LINES else sentences[-1]


def _write(canvas: Canvas, text: str, at: Point, room: int) -> None:
    # Word by word, since words are cached and few sentences come twice.
    lines = wrap(text, SMALLEST_TYPE, room, BOLD, 2)
    for row, line in enumerate(lines):
        x, y = at[0], at[1] + (row - (len(lines) - 1) / 2) * 23
        for word in line.split():
            x += canvas.text(f"{word} ", (x, y), SMALLEST_TYPE, weight=BOLD) - 0.5


@cached_image
def _points(left: int, of: int, words: Words) -> Image.Image:
    text = words("life.picture.points_left", left=left, of=of)
    width = text_width(text, 24, BLACK) + 48
    canvas = Canvas.blank(width, 40, PANEL)
    canvas.box((0, 0, width, 40), INK, 20)
    canvas.sprite("life/points", (20, 20), 30)
    canvas.text(text, (width - 13, 20), 24, PANEL, "rm", weight=BLACK)
    return canvas.image


def _die(canvas: Canvas, at: Point, roll: int) -> None:
    canvas.box((at[0] - 22, at[1] - 22, 44, 44), PANEL, 10, INK)
    for pip in _PIPS[roll - 1]:
        canvas.disc((at[0] + (pip % 3 - 1) * 11, at[1] + (pip // 3 - 1) * 11), 4, INK)
