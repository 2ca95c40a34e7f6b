"""Events as phrases: a sentence for each, or one line for a whole turn."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from games.life.breeds import DogId
from games.life.car import had_one_way
from games.life.interface.phrases import (
    and_phrase,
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

#: These are about the town, whichever dog's turn it is.
IMPERSONAL = frozenset({"rolled", "drove", "time_up"})
_BIG = frozenset({"buried", "won", "starved", "caught", "cleaning"})
_CAR = phrase("life.brief.car")


class _Names:
    """Names a dog's player too, the first time that the dog comes up."""

    def __init__(self, players: Mapping[DogId, str] | None = None) -> None:
        self._unnamed = dict(players or {})

    def __call__(self, dog: DogId) -> Phrase:
        if player := self._unnamed.pop(dog, None):
            return phrase("life.owned", dog=dog_phrase(dog), player=player)
        return dog_phrase(dog)


def is_big(event: Event) -> bool:
    """A bone changes hands or is buried, a dog lands in the shelter, or the town is cleaned."""
    return event.kind in _BIG or event.reward == "bone" or "bone" in event.items


def story(
    town: Town, events: Sequence[Event], players: Mapping[DogId, str] | None = None
) -> list[Phrase]:
    """A sentence for each event, with steps in a row told as one walk."""
    merged: list[Event] = []
    for event in events:
        if merged and event.kind == merged[-1].kind == "walked":
            merged[-1] = replace(event, path=merged[-1].path + event.path[1:])
        else:
            merged.append(event)
    name, attacker, sentences = _Names(players), None, []
    for event in merged:
        sentences.append(_sentence(town, event, name))
        if event.kind == "fought":
            attacker = event.dog
        elif event.kind == "lost" and event.dog == attacker:
            sentences.append(phrase("life.event.turn_lost", dog=name(event.dog)))
    return sentences


def summary(
    town: Town, turn: Turn, players: Mapping[DogId, str] | None = None, *, car: bool = True
) -> Phrase:
    """`Bella: 4 steps, begs and gets a bone; Max is caught`. A change of dog always names it."""
    name = _Names(players)
    mover = name(turn.dog)
    runs = _runs([event for event in turn.events if car or event.kind != "drove"])
    own = _clauses(town, runs.pop(0)[1], name) if runs and runs[0][0] == turn.dog else []
    if steps := sum(len(event.path) - 1 for event in turn.events if event.kind == "walked"):
        left_shelter = turn.events[0].kind in ("escaped", "released")
        own.insert(int(left_shelter), phrase("life.journey.steps", count=steps))
    line = comma_phrase(own or [phrase("life.brief.rested")])
    for dog, events in runs:
        if dog is None:
            way = "one_way" if had_one_way(town, events[0].path) else "stops"
            told = Phrase(f"life.brief.{way}", _values(town, events[0], name))
            line = phrase("life.brief.then", first=line, dog=_CAR, story=told)
        else:
            subject = name(dog)
            told = and_phrase(_clauses(town, events, name))
            line = phrase("life.brief.then", first=line, dog=subject, story=told)
    return phrase("life.brief.line", dog=mover, story=line)


def excerpt(
    town: Town, events: Sequence[Event], players: Mapping[DogId, str] | None = None
) -> Phrase | None:
    """Some events of any turns in one line, or None if none is worth telling."""
    name, line = _Names(players), None
    for dog, run in _runs(events):
        if dog is None:
            subject = _CAR if line else phrase("life.brief.car_first")
            told = Phrase("life.brief.stops", _values(town, run[-1], name))
        else:
            subject, told = name(dog), comma_phrase(_clauses(town, run, name))
        if line is None:
            line = phrase("life.brief.first", dog=subject, story=told)
        else:
            line = phrase("life.brief.then", first=line, dog=subject, story=told)
    return line


def _runs(events: Sequence[Event]) -> list[tuple[DogId | None, list[Event]]]:
    """What is worth a clause, by the dog that it is about. None stands for the car.

    The fight's own clause says who lost, so a loser counts only if it drops something.
    """
    notable = [
        event
        for event in events
        if event.kind not in ("rolled", "time_up", "walked")
        and (event.kind != "lost" or event.items)
    ]
    runs = groupby(notable, lambda event: None if event.kind == "drove" else event.dog)
    return [(dog, list(run)) for dog, run in runs]


def _clauses(town: Town, events: Sequence[Event], name: _Names) -> list[Phrase]:
    """What one dog did in a row, without its name."""
    # A lost attack ends the turn, which is told after the loot and the push.
    clauses, beaten, forfeit = [], False, phrase("life.brief.turn_lost")
    for _, group in groupby(events, key=lambda event: replace(event, square=None)):
        event, *repeats = group
        if beaten and event.kind not in ("lost", "pushed"):
            clauses.append(forfeit)
            beaten = False
        key = f"life.brief.{event.kind}{_variation(event)}"
        if event.kind == "fought" and event.number != event.other_paws:
            beaten = event.number < event.other_paws
            key += "_lost" if beaten else "_won"
        clause, count = Phrase(key, _values(town, event, name)), 1 + len(repeats)
        if is_big(event):
            clause = phrase("life.brief.big", what=clause)
        clauses.append(phrase("life.brief.times", what=clause, count=count) if repeats else clause)
    return [*clauses, forfeit] if beaten else clauses


def _sentence(town: Town, event: Event, name: _Names) -> Phrase:
    dog = dog_phrase(event.dog) if event.kind in IMPERSONAL else name(event.dog)
    values = {"dog": dog, **_values(town, event, name)}
    return Phrase(f"life.event.{event.kind}{_variation(event)}", values)


def _variation(event: Event) -> str:
    if event.kind == "fought" and event.number == event.other_paws:
        return "_tie"
    if event.kind in ("lost", "caught", "starved") and event.items:
        return "_dropping"
    return "_over" if event.kind == "marked" and event.other else ""


def _values(town: Town, event: Event, name: _Names) -> dict[str, str | int | Phrase]:
    values: dict[str, str | int | Phrase] = {"number": event.number}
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
        values["other"] = name(event.other)
        values["other_paws"] = event.other_paws
    return values
