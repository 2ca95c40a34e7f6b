"""One task that sleeps until the next stored deadline, and hands each due game to its cog."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from sessions.database import Row
from sessions.errors import NoSuchGame, NotSaved
from sessions.store import Store

log = logging.getLogger(__name__)

#: Games served at once. Chores have their own few places, so that a backlog cannot delay play.
AT_ONCE = {False: 256, True: 8}
LONGEST_SLEEP = 86400.0
#: Another shard's process sets a deadline here when somebody asks it to be forgotten.
LONGEST_SLEEP_WITH_SHARDS = 60.0
LONGEST_REST = 3600.0
_ROUNDING = 0.0005


class Clock(Protocol):
    def now(self) -> float: ...

    async def sleep(self, seconds: float) -> None: ...

    async def doze(self, seconds: float) -> None:
        """Sleep, but no longer than until `wake`."""

    def wake(self) -> None: ...


class Timers:
    """A deadline stays in the database until the change that serves it is committed."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._asleep_until = math.inf
        self._look_again = False
        #: The system clock's lead over a clock that nobody can set, at the last look.
        self._lead: float | None = None
        self._serving: dict[bool, dict[int, asyncio.Task[None]]] = {False: {}, True: {}}
        #: Games whose timer failed: how often, and when to try again.
        self._resting: dict[int, tuple[int, float]] = {}

    def notice(self, deadline: float) -> None:
        if deadline < self._asleep_until:
            # A wake-up with nobody asleep is lost, hence the flag.
            self._look_again = True
            self._clock.wake()

    async def run(
        self,
        serve: Callable[[int, str], Awaitable[None]],
        retime: Callable[[int], Awaitable[None]] | None = None,
    ) -> None:
        """Call `serve(game_id, kind)` for each due game, until cancelled.

        If the system clock is set back, call `retime(game_id)` for each game that is left waiting.
        """
        longest = LONGEST_SLEEP if self._store.shards.count == 1 else LONGEST_SLEEP_WITH_SHARDS
        while True:
            self._look_again, self._asleep_until = False, math.inf
            try:
                if retime:
                    await self._follow_clock(retime)
                until = min([await self._start_due(chores, serve) for chores in (False, True)])
            except Exception:
                log.exception("Could not read the timers")
                until = self._clock.now() + 5
            if not self._look_again:
                self._asleep_until = until
                await self._clock.doze(min(until - self._clock.now(), longest))

    def in_hand(self) -> list[asyncio.Task[None]]:
        return [task for lane in self._serving.values() for task in lane.values()]

    async def _follow_clock(self, retime: Callable[[int], Awaitable[None]]) -> None:
        now = self._clock.now()
        lead = now - asyncio.get_running_loop().time()
        if self._lead is None or lead < self._lead - 1:
            # At start-up only play is looked at, since reading every open game would slow it.
            lanes = "0" if self._lead is None else "0, 1"
            early = f"due_is_chore IN ({lanes}) AND due_at IS NOT NULL AND updated_at > ?"
            for game_id in await self._store.ids(early, [now + 1]):
                with suppress(NoSuchGame):
                    await retime(game_id)
        self._lead = lead

    async def _start_due(self, chores: bool, serve: Callable[[int, str], Awaitable[None]]) -> float:
        """Returns when this lane next needs a look."""
        serving = self._serving[chores]
        busy = {*self._serving[False], *self._serving[True]}
        most = len(busy) + len(self._resting) + 16
        database = self._store.database
        # With shards, any number of other processes' games may come first in the index.
        read = database.lookup if self._store.shards.count == 1 else database.rows
        # Only what the index holds, since each row would be another page to read.
        rows = await read(
            "SELECT id, due_at FROM games"
            f" WHERE due_is_chore = ? AND due_at IS NOT NULL AND {self._store.shards.sql}"
            " ORDER BY due_at LIMIT ?",
            [chores, most],
        )
        now, until = self._clock.now(), math.inf
        started, saw_all = False, len(rows) < most
        for game_id, due_at in rows:
            if game_id in busy or not isinstance(due_at, float):
                continue
            saw_all |= due_at > now + _ROUNDING
            due_at = max(due_at, self._resting.get(game_id, (0, 0.0))[1])
            if due_at > now + _ROUNDING:
                until = min(until, due_at)
            elif len(serving) < AT_ONCE[chores]:
                serving[game_id] = asyncio.create_task(self._serve(serve, game_id, chores))
                started = True
        self._look_again |= started and not saw_all
        return until

    async def _if_due(self, game_id: int) -> list[Row]:
        """The game's kind and revision, or nothing."""
        return await self._store.database.lookup(
            "SELECT kind, revision FROM games WHERE id = ? AND due_at <= ?",
            [game_id, self._clock.now() + _ROUNDING],
        )

    async def _serve(
        self, serve: Callable[[int, str], Awaitable[None]], game_id: int, chores: bool
    ) -> None:
        try:
            for kind, revision in await self._if_due(game_id):
                await serve(game_id, kind)
                if (kind, revision) in await self._if_due(game_id):
                    raise RuntimeError("nothing served the deadline")
            self._resting.pop(game_id, None)
        except NoSuchGame:
            # A game whose rules this release lacks keeps its deadline, for one that has them.
            if not await self._if_due(game_id):
                self._resting.pop(game_id, None)
            else:
                self._resting[game_id] = (0, math.inf)
        except Exception as error:
            failures = self._resting.get(game_id, (0, 0.0))[0] + 1
            if isinstance(error, NotSaved):
                rest = min(2.0 ** min(failures - 1, 4), 10.0)
            else:
                log.exception("Game %d: its timer failed", game_id)
                rest = min(2.0 ** min(failures, 12), LONGEST_REST)
            self._resting[game_id] = (failures, self._clock.now() + rest)
        finally:
            del self._serving[chores][game_id]
            self.notice(-math.inf)
