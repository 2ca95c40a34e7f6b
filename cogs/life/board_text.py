"""The words above the town: the last round, the dogs, this turn so far, and what to do now."""

from collections.abc import Container, Mapping, Sequence

from games.life import View
from games.life.breeds import DogId
from games.life.interface.controls import will_starve
from games.life.interface.narration import excerpt, is_big, story, summary
from games.life.interface.phrases import dog_phrase, place_phrase
from games.life.model import WELL_FED, Dog, Event, Pick, Turn
from language import Words
from rendering.names import marked

_MOST_SENTENCES = 8
#: Leaves room in a message for the title, the prompt and the call.
_MOST_CHARACTERS = 1250
#: The dogs' own lines have the names in full.
_NAME_IN_LOG = 16
_CARRIED = {"bone": "🦴", "paper": "📰"}


def news(
    view: View,
    words: Words,
    players: Sequence[str] = (),
    room: int = _MOST_CHARACTERS,
    stand_in_turns: Container[int] = (),
) -> list[str]:
    """The newest comes last. With the `players`' names, it says whose each dog is, and its state.

    Short of `room`, what happened to the mover's dogs is the last to go.
    """
    if view.drafting:
        return [_pick_line(view, pick, players[pick.seat], words) for pick in view.picks if players]
    owners = {dog.id: _short(players[dog.seat]) for dog in view.dogs if players}

    def movers(dog: DogId, number: int) -> dict[DogId, str]:
        if number not in stand_in_turns or not owners:
            return owners
        return owners | {dog: words("table.stand_in", name=owners[dog])}

    # A history is longer than a round only if the mover has had no choice in that time.
    missed, last_round = view.history[: -len(view.dogs)], view.history[-len(view.dogs) :]
    log = [_own_part(view, missed, owners, words, words("life.brief.earlier") + " ")]
    numbered = enumerate(last_round, view.turn - len(last_round))
    played = [(turn, movers(turn.dog, number)) for number, turn in numbered]
    log += [_sized(words.say(summary(view.town, turn, by)), turn.events) for turn, by in played]
    dogs = [_dog_line(view, dog, players[dog.seat], words) for dog in view.dogs if players]
    told = [
        *map(
            words.say,
            story(view.town, view.events, movers(view.dog.id, view.turn))[-_MOST_SENTENCES:],
        )
    ]
    has_eaten = any(event.reward not in (None, 0, "bone") for event in view.events)
    if has_eaten and view.dog.hunger == WELL_FED:
        before_the_die = len(told) - (view.phase == "car")
        told.insert(before_the_die, words("life.full", dog=dog_phrase(view.dog.id), most=WELL_FED))
    now = " ".join(told)

    def too_long() -> bool:
        return sum(len(line) + 1 for line in (*log, *dogs, now)) > room

    for index, (turn, by) in enumerate(played, 1):
        if too_long():
            log[index] = _own_part(view, [turn], by, words)
    if too_long():
        dogs = []
    return [line for line in (*log, *dogs, now) if line]


def _sized(line: str, events: Sequence[Event]) -> str:
    """Small and grey, unless something big happened."""
    return line if any(map(is_big, events)) else f"-# {line}"


def _short(name: str) -> str:
    """The name is escaped already, and must not end in half an escape."""
    return name if len(name) <= _NAME_IN_LOG else name[: _NAME_IN_LOG - 1].rstrip("\\") + "…"


def _own_part(
    view: View, turns: Sequence[Turn], owners: Mapping[DogId, str], words: Words, lead: str = ""
) -> str:
    """What the mover's dogs did in these turns, or had done to them."""
    own = {dog.id for dog in view.dogs if dog.seat == view.dog.seat}
    events = [event for turn in turns for event in turn.events if own & {event.dog, event.other}]
    line = excerpt(view.town, events, owners)
    return _sized(lead + words.say(line), events) if line else ""


def _pick_line(view: View, pick: Pick, player: str, words: Words) -> str:
    line = words("life.dog_line.picked", player=player, dog=dog_phrase(pick.dog))
    return line if pick.den is None else f"{line} · {words.say(place_phrase(view.town, pick.den))}"


def _dog_line(view: View, dog: Dog, player: str, words: Words) -> str:
    parts = [
        words(
            "life.dog_line.state",
            dog=dog_phrase(dog.id),
            player=marked(player, dog.seat in view.last, words),
            buried=len(dog.buried),
            goal=view.setup.goal,
            food=dog.hunger,
            most=WELL_FED,
            piddles=dog.bladder,
        )
    ]
    if dog.mouth:
        items = "".join(_CARRIED[item.kind] for item in dog.mouth)
        parts.append(words("life.dog_line.carries", items=items))
    if dog.shelter:
        parts.append(words("life.dog_line.sheltered", space=dog.shelter))
    return "-# " + " · ".join(parts)


def prompt(view: View, words: Words) -> list[str]:
    if view.drafting:
        return [words(f"life.prompt.{view.phase}")]
    dog = dog_phrase(view.dog.id)
    if view.phase == "push":
        return [words("life.prompt.push")]
    if view.phase == "car":
        return [words("life.prompt.car", count=view.roll)]
    key = "life.prompt.actions" if view.points else "life.prompt.spent"
    warning = [words("life.prompt.starving", dog=dog)] if will_starve(view) else []
    return [words(key, dog=dog, count=view.points), *warning]
