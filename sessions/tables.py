"""The one door for every change to a game: lock, check the step, apply, commit."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import msgspec

from sessions import clocks
from sessions.errors import NoSuchGame, Stale
from sessions.events import GameEnded
from sessions.session import Session
from sessions.store import Store
from sessions.table import Table

log = logging.getLogger(__name__)


class Locks:
    """One lock per key, kept only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Tables:
    def __init__(self, store: Store, on_deadline: Callable[[float], None]) -> None:
        self.store = store
        self.new_seed: Callable[[], int] = lambda: secrets.randbits(63)
        self._on_deadline = on_deadline
        self._lock = Locks()

    async def create(self, session: Session) -> None:
        """Store a new game, or raise `ChannelTaken`."""
        await self.store.insert(session)
        _log_status(session, "lobby")
        self._announce_deadlines(session)

    @asynccontextmanager
    async def change(
        self, game_id: int, step: int | None = None, *, kind: str | None = None
    ) -> AsyncIterator[Session]:
        """Work on a game; it is committed when the block ends, and untouched if it raises.

        With `step`, refuse if any move has been made since. Do not talk to Discord inside.
        """
        async with self._lock(game_id):
            session = await self.store.load(game_id)
            if kind not in (None, session.table.kind):
                raise NoSuchGame("refused.gone")
            if step is not None and step != session.table.step:
                session.require_playing()
                raise Stale
            details, version = msgspec.json.encode(session.table), session.version
            clocks.follow_system_clock(session)
            yield session
            if session.version != version or msgspec.json.encode(session.table) != details:
                before = msgspec.json.decode(details, type=Table)
                await self.store.save(session, before)
                _log_status(session, before.status)
                self._announce_deadlines(session)
                if before.is_open and not session.table.is_open:
                    self.store.events.emit(GameEnded(session))

    async def retime(self, game_id: int) -> None:
        """Store the deadlines of a game that was saved before the system clock was set back."""
        async with self.change(game_id):
            pass

    def _announce_deadlines(self, session: Session) -> None:
        if session.table.deadlines:
            self._on_deadline(min(session.table.deadlines.values()))


def _log_status(session: Session, before: str) -> None:
    table = session.table
    if table.status == before:
        return
    where = f"{table.kind}, server {table.guild_id}, channel {table.channel_id}"
    if table.status == "playing":
        log.info("Game %d started (%s)", session.id, where)
    else:
        why = table.result.reason if table.result else table.closed_because
        log.info("Game %d ended (%s); %s: %s", session.id, where, table.status, why)
