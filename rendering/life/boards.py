"""The public board, and the close-up around one dog."""

from collections.abc import Mapping, Sequence

from PIL import Image

from games.life.breeds import DogId
from games.life.model import Dog, View
from games.life.town import Square
from language.words import Words
from rendering.canvas import Canvas
from rendering.life import panels
from rendering.life.artwork import WIDTH
from rendering.life.cards import draw_roster
from rendering.life.description import close_up_summary, summary
from rendering.life.facts import offered, winners
from rendering.life.panels import HEADER, STRIP
from rendering.life.pieces import draw_pieces
from rendering.life.scenery import scenery, whole_town
from rendering.life.viewport import Frame
from rendering.names import Name
from rendering.picture import Picture, encode

Labels = Mapping[Square, str]

#: In a draft the six dogs take the place of the map, however flat the town is.
_ROOM_FOR_ROSTER = 900


def board(view: View, names: Sequence[Name], words: Words, labels: Labels | None = None) -> Picture:
    """Shows public facts only, whoever's view it is. Without `labels`, marks what is on offer."""
    image = board_image(view, names, words, labels)
    return encode(image, "life-board", summary(view, names, words))


def board_image(
    view: View, names: Sequence[Name], words: Words, labels: Labels | None = None
) -> Image.Image:
    """Its size stays the same from the draft to the end of a game."""
    frame = Frame.whole(view.town)
    below = HEADER + max(frame.height, _ROOM_FOR_ROSTER)
    canvas = Canvas.blank(WIDTH, below + STRIP + panels.panels_height(view))
    players = panels.player_labels(view, names, words)
    panels.draw_header(canvas, view, players, words)
    if view.phase == "dogs":
        draw_roster(canvas, HEADER, below + STRIP - HEADER, view.breeds, words, view, players)
    else:
        town = Canvas.over(whole_town(frame))
        draw_pieces(town, frame, view, offered(view) if labels is None else labels, _star(view))
        canvas.paste(town.image, (0, HEADER))
        panels.draw_strip(canvas, below, view)
    panels.draw_panels(canvas, below + STRIP, view, players, words)
    return canvas.image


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
    return encode(image, "life-close-up", close_up_summary(view, star, route, words))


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
    canvas = Canvas.blank(WIDTH, HEADER + frame.height)
    panels.draw_header(canvas, view, panels.player_labels(view, names, words), words)
    canvas.paste(town.image, (0, HEADER))
    return canvas.image


def _star(view: View) -> Dog | None:
    if view.phase == "over":
        return winners(view)[0]
    return None if view.drafting else view.dog
