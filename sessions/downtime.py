"""Time in which the bot could not serve a game, recorded when it happens. It is nobody's fault."""

import asyncio
import logging
import math
import sqlite3
from contextlib import suppress
from typing import NamedTuple

from sessions.database import Database
from sessions.errors import NotSaved
from sessions.events import Connected, Events, OutageEnded
from sessions.store import Shards
from sessions.table import DAY, MINUTE, Span

log = logging.getLogger(__name__)

#: How often a connected bot looks at the system clock, and notes that it is alive.
LOOK_EVERY = MINUTE
#: More time than this that the bot did not live through is a sleep, or a clock that was set.
_GAP = MINUTE
#: Longer than any clock can run.
_KEPT_FOR = 120 * DAY
_ADD = "INSERT INTO outages VALUES (?, ?, ?, ?, ?, ?)"
_IS = "guild_id = ? AND game_id = ? AND shard_count = ? AND shard_id = ?"


class Place(NamedTuple):
    """One game's board, a whole server, or with neither every server of a shard."""

    guild_id: int = 0
    game_id: int = 0
    shard_count: int = 1
    shard_id: int = 0

    def holds(self, guild_id: int, game_id: int) -> bool:
        if not self.guild_id:
            return (guild_id >> 22) % self.shard_count == self.shard_id
        return self.guild_id == guild_id and self.game_id in (0, game_id)


class Downtime:
    def __init__(self, database: Database, shards: Shards, events: Events) -> None:
        self._database = database
        self._shards = shards
        self._events = events
        self._mine = [Place(shard_count=shards.count, shard_id=each) for each in shards.ids]
        #: The outages that last, and since when.
        self._open: dict[Place, float] = {}
        self._lock = asyncio.Lock()
        self._started = False
        #: The system clock's lead over the event loop's, and when the next look is expected.
        self._lead = self._next_look = math.inf

    async def load(self) -> None:
        """Call at start-up. The time since each shard's last heartbeat is an outage."""
        lasting = f"SELECT * FROM outages WHERE until IS NULL AND guild_id AND {self._shards.sql}"
        for *row, since, _ in await self._database.rows(lasting):
            self._open[Place(*row)] = since
        for place in self._mine:
            # With another number of shards, any of them may have had this one's servers.
            last = "SELECT max(at) FROM heartbeats WHERE shard_count != ? OR shard_id = ?"
            if since := await self._database.value(last, [place.shard_count, place.shard_id]):
                self._open[place] = since

    async def start(self, now: float) -> None:
        """The bot can hear its servers."""
        self._started = True
        await self.look(now)
        for place in self._mine:
            await self.end(place, now)
        await self.beat(now)
        with suppress(NotSaved):
            await self._database.write("DELETE FROM outages WHERE until < ?", [now - _KEPT_FOR])

    async def look(self, now: float, *, again_in: float | None = None) -> None:
        """Record a gap: the machine slept, the process was frozen, or the clock was set forward."""
        lead = now - asyncio.get_running_loop().time()
        gap, self._lead = max(lead - self._lead, now - self._next_look), lead
        if again_in is not None:
            self._next_look = now + again_in
        elif gap > _GAP:
            self._next_look = math.inf
        if gap > _GAP:
            log.info("The system clock has gone on by %d s without the bot", gap)
            async with self._lock:
                for place in self._mine:
                    await self._store(place, now - gap - LOOK_EVERY, now)
            self._events.emit(Connected())

    async def beat(self, now: float) -> None:
        """After a crash, the outage counts from here, or from where a shard went deaf."""
        if not self._started:
            return
        at = min([now, *(since for place, since in self._open.items() if not place.guild_id)])
        rows = [(place.shard_count, place.shard_id, at) for place in self._mine]
        with suppress(NotSaved):
            await self._database.write_at_once(
                lambda db: db.executemany(
                    "INSERT OR REPLACE INTO heartbeats VALUES (?, ?, ?)", rows
                )
            )

    async def begin(self, place: Place, now: float) -> None:
        async with self._lock:
            if place not in self._open:
                self._open[place] = now
                # A shard's outage outlives a crash as its last heartbeat.
                if place.guild_id:
                    await self._store(place, now, None)

    async def end(self, place: Place, now: float) -> None:
        if place not in self._open and not self._lock.locked():
            return
        async with self._lock:
            if (since := self._open.pop(place, None)) is None:
                return
            await self._store(place, since, now)
        if place.guild_id:
            self._events.emit(OutageEnded(place.guild_id, place.game_id))

    async def during(self, guild_id: int, game_id: int, since: float, now: float) -> list[Span]:
        """This game's outages that reach past `since`, merged and in order.

        One that lasts ends at infinity.
        """
        await self.look(now)
        async with self._lock:
            query = "SELECT * FROM outages WHERE guild_id IN (0, ?) AND until > ?"
            rows = await self._database.lookup(query, [guild_id, since])
            found = [(Place(*place), start, until) for *place, start, until in rows]
            found += [(place, start, math.inf) for place, start in self._open.items()]
        spans: list[Span] = []
        for start, until in sorted(each[1:] for each in found if each[0].holds(guild_id, game_id)):
            if spans and start <= spans[-1][1]:
                spans[-1] = (spans[-1][0], max(until, spans[-1][1]))
            elif start <= now:
                spans.append((start, until))
        return spans

    async def covers(self, guild_id: int, game_id: int, moment: float, now: float) -> bool:
        outages = await self.during(guild_id, game_id, moment, now)
        return any(since <= moment < until for since, until in outages)

    def lasts_since(self, guild_id: int, game_id: int) -> float | None:
        starts = (at for place, at in self._open.items() if place.holds(guild_id, game_id))
        return min(starts, default=None)

    async def _store(self, place: Place, since: float, until: float | None) -> None:
        def replace(connection: sqlite3.Connection) -> None:
            connection.execute(f"DELETE FROM outages WHERE {_IS} AND until IS NULL", place)
            connection.execute(_ADD, [*place, since, until])

        with suppress(NotSaved):
            await self._database.write_at_once(replace)
