"""Which events are news: those that befall a player's dogs, and those that change the race."""

from collections.abc import Container, Sequence

from games.life.breeds import DogId
from games.life.model import Event

#: What a player chooses to do. Every other event follows from one of these, or opens a turn.
_DEEDS = frozenset(
    {"walked", "searched", "begged", "barked", "delivered", "drank", "marked"}
    | {"picked_up", "dropped", "buried", "fought"}
)
_SUFFERED = frozenset({"starved", "stayed", "blocked", "lost", "pushed", "caught", "hid"})


def has_deed(events: Sequence[Event]) -> bool:
    return any(event.kind in _DEEDS for event in events)


def last_deed(events: Sequence[Event]) -> int:
    """Where a turn's last deed stands among its events; 0 if it has none."""
    return max((at for at, event in enumerate(events) if event.kind in _DEEDS), default=0)


def befalls(event: Event, dogs: Container[DogId]) -> bool:
    if event.kind == "fought":
        return event.dog in dogs or event.other in dogs
    return event.kind in _SUFFERED and event.dog in dogs


def changes_race(events: Sequence[Event], at: int) -> bool:
    """Whether a bone is won, lost or buried by this event of a turn."""
    event, after = events[at], events[at + 1 : at + 2]
    if event.kind == "fought":
        return any(each.kind == "lost" and "bone" in each.items for each in after)
    if event.reward == "bone":
        return not any(each.kind in ("no_room", "no_bones") for each in after)
    return event.kind in ("buried", "won") or "bone" in event.items


def race_events(events: Sequence[Event]) -> list[Event]:
    return [event for at, event in enumerate(events) if changes_race(events, at)]
