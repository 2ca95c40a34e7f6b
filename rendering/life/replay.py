"""A frame of the replay: the town and the score after a turn, and what happened in it."""

from collections.abc import Mapping, Sequence

from PIL import Image

from games.life.breeds import DogId
from games.life.interface.missed_turns import just_played
from games.life.interface.narration import excerpt, is_big, summary
from games.life.interface.news import last_deed, race_events
from games.life.model import Event, View
from language.words import Words
from rendering.canvas import Canvas
from rendering.life.artwork import SMALLEST_TYPE, WIDTH
from rendering.life.bars import FOOT, draw_caption, fits_caption
from rendering.life.boards import board_image
from rendering.names import Name, seat_labels
from rendering.text import without_icons


def is_highlight(view: View) -> bool:
    """Whether the turn before this view changed the race or sent a dog to the shelter."""
    return bool(_highlights(view))


def replay_frame(view: View, names: Sequence[Name], words: Words) -> Image.Image:
    turns = just_played(view)
    if view.outcome or not turns:
        return board_image(view, names, words, {})
    turn, highlights = turns[0], _highlights(view)
    labels = seat_labels(names, words, SMALLEST_TYPE, 150)
    owners = {each.id: without_icons(labels[each.seat]).strip() for each in view.dogs}
    # A quiet frame passes quickly, so it tells only the mover's last deed.
    ending = turn.events[last_deed(turn.events) :]
    told = [*highlights] or [each for each in ending if each.kind not in ("drove", "hid")]

    def caption(players: Mapping[DogId, str]) -> str:
        line = excerpt(view.town, told, players) or summary(view.town, turn, players, car=False)
        return words.say(line).replace("**", "")

    while len(told) > 1 and not fits_caption(caption({})):
        told.remove(min(told, key=lambda event: event.kind == "buried"))
    text = caption(owners) if fits_caption(caption(owners)) else caption({})
    dog = view.dog_named(told[0].dog if told else turn.dog)
    canvas = Canvas(board_image(view, names, words, {}, star=dog))
    draw_caption(canvas, WIDTH - FOOT, view, dog, text, lit=bool(highlights))
    return canvas.image


def _highlights(view: View) -> list[Event]:
    return [
        event
        for turn in just_played(view)
        for race in [race_events(turn.events)]
        for event in turn.events
        if event in race or (is_big(event) and event.reward is None)
    ]
