"""The words of the menus of places. No two entries of a menu have the same title."""

from collections.abc import Sequence

from games.life.interface.controls import CarEnd, SquareChoice
from games.life.interface.destinations import Destination
from games.life.interface.phrases import (
    comma_phrase,
    danger_phrase,
    destination_phrase,
    heading_phrase,
    leg_phrase,
    place_phrase,
)
from games.life.model import View
from games.life.town import Square, Town
from games.rules import Phrase, phrase


def destination_titles(view: View, places: Sequence[Destination]) -> list[Phrase]:
    titles = [destination_phrase(view, place) for place in places]
    ways = [_offset(view.town, view.dog.square, at.square, "life.menu.from_here") for at in places]
    return _told_apart(titles, ways)


def car_end_titles(view: View, ends: Sequence[CarEnd]) -> list[Phrase]:
    squares, details = [end.square for end in ends], []
    for end in ends:
        heading = [heading_phrase(end.heading)] if squares.count(end.square) > 1 else []
        way = _offset(view.town, view.car, end.square, "life.menu.from_car")
        details.append(comma_phrase([way, *heading]))
    return _told_apart([danger_phrase(end) for end in ends], details)


def square_titles(view: View, choices: Sequence[SquareChoice]) -> list[Phrase]:
    titles = [place_phrase(view.town, at.square) for at in choices]
    if view.push is None:
        return titles
    start = view.dog_named(view.push.dog).square
    ways = [_offset(view.town, start, at.square, "life.menu.from_dog") for at in choices]
    return _told_apart(titles, ways)


def _told_apart(titles: Sequence[Phrase], details: Sequence[Phrase]) -> list[Phrase]:
    return [
        phrase("life.menu.which", title=title, detail=detail) if titles.count(title) > 1 else title
        for title, detail in zip(titles, details, strict=True)
    ]


def _offset(town: Town, start: Square | None, to: Square, key: str) -> Phrase:
    """`2 up, 1 to the left from here`, as the crow flies. `key` words what is at `start`."""
    assert start is not None
    (x, y), (to_x, to_y) = town.xy(start), town.xy(to)
    legs = [leg_phrase("up" if to_y < y else "down", abs(to_y - y))] if to_y != y else []
    legs += [leg_phrase("left" if to_x < x else "right", abs(to_x - x))] if to_x != x else []
    if not legs:
        return phrase("life.menu.same_square")
    return phrase(key, way=comma_phrase(legs))
