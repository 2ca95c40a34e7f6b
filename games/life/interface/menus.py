"""The words of the errands and of the menus. No two entries of a menu have the same title."""

from collections.abc import Sequence

from games.life.breeds import DogId
from games.life.interface.control_codes import DELIVER_NEAREST
from games.life.interface.controls import CarEnd, SquareChoice
from games.life.interface.destinations import Destination, is_exposed
from games.life.interface.errands import Errand
from games.life.interface.phrases import (
    comma_phrase,
    danger_phrase,
    destination_phrase,
    dog_phrase,
    heading_phrase,
    leg_phrase,
    near_phrase,
    place_phrase,
)
from games.life.interface.prospects import Prospect, prospects
from games.life.model import View
from games.life.moves import Action, Attack, PickUp
from games.life.town import Square, Town
from games.rules import Phrase, phrase


def destination_titles(view: View, places: Sequence[Destination]) -> list[Phrase]:
    titles = [destination_phrase(view, place) for place in places]
    ways = [_offset(view.town, view.dog.square, at.square, "life.menu.from_here") for at in places]
    return _told_apart(titles, ways)


def journey_phrase(view: View, place: Destination) -> Phrase:
    """A menu entry's second line: the cost, and what the dog does there or where it stops."""
    steps = phrase("life.journey.steps", count=place.cost)
    if not place.arrives or place.mark is not None:
        stop = place_phrase(view.town, place.path[-1])
        if place.mark is not None:
            return phrase("life.journey.mark", steps=steps, count=len(place.path), stop=stop)
        return phrase("life.journey.part", steps=steps, count=len(place.path), stop=stop)
    if not place.acts and place.kind != "hide":
        return phrase("life.journey.only", steps=steps)
    journey = phrase("life.journey.then", steps=steps, then=phrase(f"life.then.{place.kind}"))
    odds = odds_phrase(view, place.action)
    return _with(journey, odds) if odds else journey


def odds_phrase(view: View, action: Action | None) -> Phrase | None:
    """`bone 33%, food 50%`, if the action turns a card."""
    odds = [_chance_phrase(each) for each in prospects(view, action)]
    return comma_phrase(odds) if odds else None


def errand_titles(view: View, errand: Errand) -> list[Phrase]:
    """A button's text, such as `Beg: bone 33%`, and shorter ones for a crowded row."""
    action, place, name = errand.action, errand.place, _errand_name(view, errand)
    what = short = phrase(f"life.errand.{name}")
    if isinstance(action, Attack):
        what = phrase("life.action.attack", dog=dog_phrase(action.dog))
    elif name in ("bark", "bone", "paper"):
        what = phrase(f"life.errand.{name}_in_full")
    if errand.code == DELIVER_NEAREST:
        return [phrase("life.errand.if_in_reach"), phrase("life.errand.if_near")]
    if place and action and not place.acts:
        titles = [_with(each, _shortfall(view, place)) for each in (what, short)]
        # However crowded the row, the label names the action and never promises it.
        is_hopeless = place.arrives and not view.dog.hunger
        return titles if is_hopeless else [*titles, _with(short, phrase("life.errand.later"))]
    if odds := prospects(view, action):
        brief = phrase(f"life.odds.{odds[0].result}_sign", percent=round(100 * odds[0].chance))
        # However crowded the row, the odds stay.
        return [_with(what, _chance_phrase(odds[0])), _with(short, brief)]
    return [what, short]


def _with(what: Phrase, detail: Phrase) -> Phrase:
    return phrase("life.errand.with", what=what, detail=detail)


def _shortfall(view: View, place: Destination) -> Phrase:
    if missing := place.cost - len(place.path):
        return phrase("life.errand.stops_short", count=missing)
    return phrase("life.errand.next_turn" if view.dog.hunger else "life.errand.too_late")


def stop_phrase(view: View, place: Destination) -> Phrase:
    """Where an errand that does not arrive leaves the dog."""
    key = "stops_exposed" if is_exposed(view, place) else "stops"
    near = near_phrase(view.town, place.path[-1])
    return phrase(f"life.errand.{key}", label=place.label, near=near)


def _errand_name(view: View, errand: Errand) -> str:
    action, place = errand.action, errand.place
    if action is None:
        return "hide"
    if isinstance(action, PickUp):
        square = place.square if place else view.dog.square
        assert square is not None
        return view.ground[square][action.slot].kind
    return str(action.__struct_config__.tag)


def _chance_phrase(prospect: Prospect) -> Phrase:
    return phrase(f"life.odds.{prospect.result}", percent=round(100 * prospect.chance))


def car_end_titles(view: View, ends: Sequence[CarEnd], own: Sequence[DogId] = ()) -> list[Phrase]:
    squares, details = [end.square for end in ends], []
    for end in ends:
        heading = [heading_phrase(end.heading)] if squares.count(end.square) > 1 else []
        way = _offset(view.town, view.car, end.square, "life.menu.from_car")
        details.append(comma_phrase([way, *heading]))
    return _told_apart([danger_phrase(end, own) for end in ends], details)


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
