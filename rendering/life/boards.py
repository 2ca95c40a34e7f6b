"""The public board, and the close-up around one dog."""

from collections.abc import Mapping, Sequence

from PIL import Image

from games.life.breeds import DogId
from games.life.model import Dog, View
from games.life.town import Square
from language.words import Words
from rendering.canvas import Canvas
from rendering.life.artwork import INKS, MARGIN, SMALLEST_TYPE, WIDTH
from rendering.life.bars import COUNTERS, FOOT, draw_counters, draw_foot, last_action
from rendering.life.cards import draw_roster
from rendering.life.description import close_up_summary, summary
from rendering.life.facts import dog_to_move, offered, winners
from rendering.life.pieces import draw_pieces
from rendering.life.scenery import scenery, whole_town
from rendering.life.viewport import Frame
from rendering.names import Name, seat_labels
from rendering.picture import Picture, encode

Labels = Mapping[Square, str]


def board(view: View, names: Sequence[Name], words: Words, labels: Labels | None = None) -> Picture:
    """Shows public facts only, whoever's view it is. Without `labels`, marks what is on offer."""
    image = board_image(view, names, words, labels)
    inks = None if view.phase == "dogs" else INKS
    return encode(image, "life-board", summary(view, names, words), inks, compression=5)


def board_image(
    view: View,
    names: Sequence[Name],
    words: Words,
    labels: Labels | None = None,
    *,
    star: Dog | None = None,
) -> Image.Image:
    """The same square from the draft to the end of a game. `star` defaults to the mover."""
    if view.phase == "dogs":
        canvas = Canvas.blank(WIDTH, WIDTH)
        players = _players(view, names, words)
        draw_roster(canvas, MARGIN, WIDTH - FOOT - MARGIN, view.breeds, words, view, players)
        draw_foot(canvas, WIDTH - FOOT, view, players, words)
        return canvas.image
    frame = Frame.whole(view.town)
    town = Canvas.over(whole_town(frame))
    star = star or dog_to_move(view) or next(iter(winners(view)), None)
    draw_pieces(town, frame, view, offered(view) if labels is None else labels, star)
    return _between_bars(town, view, names, words)


def close_up(
    view: View,
    names: Sequence[Name],
    words: Words,
    labels: Labels | None = None,
    *,
    dog: DogId | None = None,
    route: Sequence[Square] = (),
) -> Picture:
    """The streets around the active dog, or around `dog`, wide enough to hold all of `route`."""
    if view.drafting:
        return board(view, names, words, labels)
    image = close_up_image(view, names, words, labels, dog=dog, route=route)
    star = view.dog_named(dog) if dog else view.dog
    return encode(image, "life-close-up", close_up_summary(view, star, route, words), INKS)


def close_up_image(
    view: View,
    names: Sequence[Name],
    words: Words,
    labels: Labels | None = None,
    *,
    dog: DogId | None = None,
    route: Sequence[Square] = (),
) -> Image.Image:
    if view.drafting:
        return board_image(view, names, words, labels)
    star = view.dog_named(dog) if dog else view.dog
    middle = view.town.shelter.square if star.square is None else star.square
    frame = Frame.around(view.town, [middle, *route])
    town = Canvas(scenery(frame))
    draw_pieces(town, frame, view, offered(view) if labels is None else labels, star, route)
    return _between_bars(town, view, names, words)


def _between_bars(town: Canvas, view: View, names: Sequence[Name], words: Words) -> Image.Image:
    canvas = Canvas(town.image.crop((0, -COUNTERS, WIDTH, WIDTH - COUNTERS)))
    draw_counters(canvas, view, words)
    players = _players(view, names, words)
    draw_foot(canvas, WIDTH - FOOT, view, players, words, last_action(view, words))
    return canvas.image


def _players(view: View, names: Sequence[Name], words: Words) -> Sequence[str]:
    """Only a draft names the players."""
    return seat_labels(names, words, SMALLEST_TYPE, 220) if view.drafting else ()
