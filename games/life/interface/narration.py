"""Events as phrases: a sentence for each, or one line for a whole turn."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from games.life.interface.phrases import (
    building_phrase,
    comma_phrase,
    dog_phrase,
    items_phrase,
    near_phrase,
    reward_phrase,
)
from games.life.model import Event, Turn
from games.life.town import Town
from games.rules import Phrase, phrase

#: Left out of a turn's one line.
_MINOR = {"walked", "rolled", "drove", "pushed", "fought", "time_up"}


def event_phrase(town: Town, event: Event) -> Phrase:
    return _worded("life.event", town, event)


def story(town: Town, events: Sequence[Event]) -> list[Phrase]:
    """A sentence for each event, with steps in a row told as one walk."""
    merged: list[Event] = []
    for event in events:
        if merged and event.kind == merged[-1].kind == "walked":
            merged[-1] = replace(event, path=merged[-1].path + event.path[1:])
        else:
            merged.append(event)
    return [event_phrase(town, event) for event in merged]


def summary(town: Town, turn: Turn) -> Phrase:
    """`Bella: 4 steps, begs and gets a bone, the car catches Max`."""
    told = [event for event in turn.events if event.kind not in _MINOR or _is_tie(event)]
    parts = []
    for _, group in groupby(told, key=lambda event: replace(event, square=None)):
        first, *repeats = group
        part = _worded("life.brief", town, first)
        count = 1 + len(repeats)
        parts.append(phrase("life.brief.times", what=part, count=count) if repeats else part)
    if steps := sum(len(event.path) - 1 for event in turn.events if event.kind == "walked"):
        left_shelter = turn.events[0].kind in ("escaped", "released")
        parts.insert(int(left_shelter), phrase("life.journey.steps", count=steps))
    line = comma_phrase(parts or [phrase("life.brief.rested")])
    return phrase("life.brief.line", dog=dog_phrase(turn.dog), story=line)


def _is_tie(event: Event) -> bool:
    return event.kind == "fought" and event.number == event.other_paws


def _variation(event: Event) -> str:
    if _is_tie(event):
        return "_tie"
    if event.kind in ("lost", "caught", "starved") and event.items:
        return "_dropping"
    return "_over" if event.kind == "marked" and event.other else ""


def _worded(table: str, town: Town, event: Event) -> Phrase:
    values: dict[str, str | int | Phrase] = {"dog": dog_phrase(event.dog), "number": event.number}
    if event.square is not None:
        values["near"] = near_phrase(town, event.square)
        if building := town.buildings.get(event.square):
            values["place"] = building_phrase(building)
            if building.kind == "restaurant":
                values["at"] = phrase(f"life.at.{building.name}")
    if event.path:
        values["count"] = len(event.path) - 1
    if event.reward is not None:
        values["reward"] = reward_phrase(event.reward)
    if event.items:
        values["items"] = items_phrase(event.items)
    if event.other:
        values["other"] = dog_phrase(event.other)
        values["other_paws"] = event.other_paws
    return Phrase(f"{table}.{event.kind}{_variation(event)}", values)
