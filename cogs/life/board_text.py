"""The words above the town: the news for the dog to move, and what to do now.

They share a phone's screen with the town and the controls. All the rest is in the Log.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby
from math import ceil
from typing import NamedTuple

from games.life import View
from games.life.breeds import DogId
from games.life.interface.controls import will_starve
from games.life.interface.missed_turns import is_idle, last_own_turn
from games.life.interface.narration import excerpt, is_big, story, summary
from games.life.interface.news import befalls, changes_race, has_deed, last_deed
from games.life.interface.phrases import dog_phrase, place_phrase
from games.life.model import WELL_FED, Event, Pick, Turn
from games.life.players.bones import bones_held
from games.rules import Seat
from language import Words
from rendering.names import marked

#: In pixels: what a phone leaves for the news, beside the prompt, the town and the controls.
_ROOM = 165
#: On a phone: the characters of a line, and its height.
_NORMAL, _SMALL = (40, 22), (50, 18)
#: The panels have the names in full.
_NAME_IN_LOG = 16
_CARRIED = {"bone": "🦴", "paper": "📰"}


class _Rank(IntEnum):
    """When there is too much news, the lowest is left to the Log, and of equals the oldest."""

    COMPUTERS_ENDING = 0
    RACE = 1
    SCUFFLE = 2
    BURIED = 3
    OWN = 4
    PERSONS_ENDING = 5


class _News(NamedTuple):
    turn: int
    event: Event
    rank: _Rank


@dataclass(frozen=True)
class Owners:
    """Whose each dog is. `players` go by seat, and are escaped already."""

    view: View
    players: Sequence[str]
    stand_in_turns: Container[int]
    words: Words

    def in_turn(self, number: int, mover: DogId) -> dict[DogId, str]:
        owners = {dog.id: _short(self.players[dog.seat]) for dog in self.view.dogs}
        if number in self.stand_in_turns:
            owners[mover] = self.words("table.stand_in", name=owners[mover])
        return owners


def news(
    view: View,
    words: Words,
    players: Sequence[str],
    stand_in_turns: Container[int] = (),
    computers: Container[Seat] = (),
) -> list[str]:
    """Until the mover acts, what has happened since their last turn. Then, what they have done."""
    if view.drafting:
        return [_pick_line(view, pick, players[pick.seat], words) for pick in view.picks]
    owners = Owners(view, players, stand_in_turns, words)
    now = _this_turn(view, owners.in_turn(view.turn, view.dog.id), words)
    if has_deed(view.events):
        return now
    turns = dict(enumerate(view.history, view.turn - len(view.history)))
    earlier = _while_waiting if view.dog.seat in computers else _since_own_turn
    return [*earlier(view, turns, owners, computers), *now]


def ranking_last(view: View, words: Words, players: Sequence[str]) -> list[str]:
    """The dogs whose buried bones cannot win, which the score in the picture does not show."""
    dogs = [
        words("life.owned", dog=dog_phrase(dog.id), player=marked(players[dog.seat], True, words))
        for dog in view.dogs
        if dog.seat in view.last
    ]
    return ["-# " + " · ".join(dogs)] if dogs else []


def turn_line(view: View, turn: Turn, owners: Mapping[DogId, str], words: Words) -> str:
    """All of a turn. Small and grey, unless something big happened."""
    line = words.say(summary(view.town, turn, owners))
    return line if any(map(is_big, turn.events)) else f"-# {line}"


def _while_waiting(
    view: View, turns: Mapping[int, Turn], owners: Owners, computers: Container[Seat]
) -> list[str]:
    """A computer's board has no controls, and so has room for whole turns.

    It is soon gone, so the last turn of a person stays on each until a person moves again.
    """
    numbers = {_last_by_person(view, turns, computers), view.turn - 1}
    return [
        turn_line(view, turn, owners.in_turn(number, turn.dog), owners.words)
        for number, turn in turns.items()
        if number in numbers or any(changes_race(turn.events, at) for at in range(len(turn.events)))
    ]


def _since_own_turn(
    view: View, turns: Mapping[int, Turn], owners: Owners, computers: Container[Seat]
) -> list[str]:
    """A line for each turn that has news for the mover."""
    ranked, words, more = _ranked(view, turns, computers), owners.words, list[str]()
    while True:
        lines = []
        for number, run in groupby(ranked, lambda each: each.turn):
            names = owners.in_turn(number, turns[number].dog)
            # The prompt and the call say whose the mover's dog is.
            if turns[number].dog != view.dog.id or number not in owners.stand_in_turns:
                del names[view.dog.id]
            events = [each.event for each in run]
            # An excerpt leaves steps out, and would not say whose turn this was.
            if events[0].kind in ("walked", "rolled"):
                lines.append(words.say(summary(view.town, turns[number], names)) + ".")
            elif told := excerpt(view.town, events, names):
                lines.append(words.say(told) + ".")
        # How a computer's turn ended is not worth small type for all the rest.
        has_filler = any(each.rank == _Rank.COMPUTERS_ENDING for each in ranked)
        if _height(lines, _NORMAL if has_filler else _SMALL) <= _ROOM:
            return [*_sized(lines), *more]
        least = min(ranked, key=lambda each: each.rank)
        ranked.remove(least)
        if least.rank > _Rank.COMPUTERS_ENDING:
            more = ["-# " + words("life.log.has_more")]


def _ranked(view: View, turns: Mapping[int, Turn], computers: Container[Seat]) -> list[_News]:
    own = {dog.id for dog in view.dogs if dog.seat == view.dog.seat}
    since = last_own_turn(view, view.history, view.dog.seat)
    # A turn may end by itself, and its player has then yet to learn how.
    unseen = _last_by_person(view, turns, computers)
    if unseen is not None and not all(is_idle(turns[n]) for n in range(unseen + 2, view.turn)):
        unseen = None
    found = []
    for number, turn in turns.items():
        ending, is_new = last_deed(turn.events), since is None or number > since
        for at, event in enumerate(turn.events):
            if number == unseen and at >= ending:
                rank = _Rank.PERSONS_ENDING
            elif (is_new or (number == since and at >= ending)) and befalls(event, own):
                rank = _Rank.OWN if is_big(event) else _Rank.SCUFFLE
            elif is_new and changes_race(turn.events, at):
                rank = _Rank.BURIED if event.kind == "buried" else _Rank.RACE
            elif number == view.turn - 1 and at >= ending:
                rank = _Rank.COMPUTERS_ENDING
            else:
                continue
            found.append(_News(number, event, rank))
    return found


def _last_by_person(
    view: View, turns: Mapping[int, Turn], computers: Container[Seat]
) -> int | None:
    by_people = (
        number
        for number, turn in turns.items()
        if view.dog_named(turn.dog).seat not in computers and not is_idle(turn)
    )
    return max(by_people, default=None)


def _this_turn(view: View, owners: Mapping[DogId, str], words: Words) -> list[str]:
    """The last deed and what came of it, and as much before that as is quickly read."""
    others = {dog: name for dog, name in owners.items() if dog != view.dog.id or view.outcome}
    start = last_deed(view.events)

    def told(since: int) -> str:
        # The prompt gives the roll.
        events = [event for event in view.events[since:] if event.kind != "rolled"]
        return " ".join(map(words.say, story(view.town, events, others)))

    fitting = (line for line in map(told, range(start)) if _height([line], _NORMAL) <= _ROOM / 2)
    line = next(fitting, told(start))
    has_eaten = any(event.reward not in (None, 0, "bone") for event in view.events[start:])
    if has_eaten and view.dog.hunger == WELL_FED:
        line += " " + words("life.full", dog=dog_phrase(view.dog.id), most=WELL_FED)
    return _sized([line]) if line else []


def _height(lines: Sequence[str], type_size: tuple[int, int]) -> int:
    width, height = type_size
    return height * sum(ceil(len(line.replace("**", "")) / width) for line in lines)


def _sized(lines: Sequence[str]) -> list[str]:
    """Small, if there is no room for them otherwise."""
    return [line if _height(lines, _NORMAL) <= _ROOM else f"-# {line}" for line in lines]


def _short(name: str) -> str:
    """The name is escaped already, and must not end in half an escape."""
    return name if len(name) <= _NAME_IN_LOG else name[: _NAME_IN_LOG - 1].rstrip("\\") + "…"


def _pick_line(view: View, pick: Pick, player: str, words: Words) -> str:
    line = words("life.dog_line.picked", player=player, dog=dog_phrase(pick.dog))
    return line if pick.den is None else f"{line} · {words.say(place_phrase(view.town, pick.den))}"


def introductions(
    view: View, words: Words, players: Sequence[str], computers: Container[Seat]
) -> list[str]:
    """Which dog is whose, for the people whose first turn is still to come."""
    if view.drafting or view.round > 1:
        return []
    picks = [
        words("life.dog_line.picked", player=_short(players[dog.seat]), dog=dog_phrase(dog.id))
        for dog in view.dogs[view.active :]
        if dog.seat not in computers
    ]
    return ["-# " + " · ".join(picks)] if picks else []


def hunger_warning(view: View, words: Words) -> str:
    key = "starving_with_bone" if bones_held(view.dog) else "starving"
    return words(f"life.prompt.{key}", dog=dog_phrase(view.dog.id))


def prompt(view: View, words: Words) -> list[str]:
    if view.drafting:
        return [words(f"life.prompt.{view.phase}")]
    dog = dog_phrase(view.dog.id)
    if view.phase == "push":
        return [words("life.prompt.push")]
    if view.phase == "car":
        return [words("life.prompt.car", count=view.roll)]
    warning = [hunger_warning(view, words)] if will_starve(view) else []
    if not view.points:
        return [words("life.prompt.spent", dog=dog), *warning]
    state = words(
        "life.prompt.state", food=view.dog.hunger, most=WELL_FED, piddles=view.dog.bladder
    )
    carried = "".join(_CARRIED[item.kind] for item in view.dog.mouth)
    points = words("life.prompt.actions", dog=dog, count=view.points)
    return [" · ".join(filter(None, [points, state, carried])), *warning]
