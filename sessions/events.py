"""The one way in which a part tells others, which it does not know, that something happened."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from sessions.session import Session

EventT = TypeVar("EventT")


class GameEnded(NamedTuple):
    """With or without a result. It is committed."""

    session: Session


class GameDamaged(NamedTuple):
    """An open game cannot be read, and was just set aside."""

    game_id: int
    guild_id: int
    channel_id: int


class SeatsChanged(NamedTuple):
    """A lobby or a sign-up may have filled, begun or closed. The fields are a `Venue`'s."""

    source: str
    id: int


class ResultReported(NamedTuple):
    """Posting a game's result in its thread's parent channel has been tried."""

    session: Session


class PersonForgotten(NamedTuple):
    """Wholly or, after a failure, in part."""


class DataDeleted(NamedTuple):
    """Rows are gone that must also leave the file's bytes."""


class Connected(NamedTuple):
    """The bot knows its servers, for the first time or after a gap."""


class OutageEnded(NamedTuple):
    """For one game or, with 0 for that, for the whole server."""

    guild_id: int
    game_id: int


class ServerChanged(NamedTuple):
    """Its channels, the bot's permissions in it, or whether the bot can reach it at all."""

    guild_id: int


class Events:
    def __init__(self) -> None:
        self._listeners: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def on(self, kind: type[EventT], listener: Callable[[EventT], object]) -> None:
        """A listener runs inside `emit`, so it leaves slow work to a task."""
        self._listeners[kind].append(listener)

    def emit(self, event: object) -> None:
        for listener in self._listeners[type(event)]:
            listener(event)
