"""Priority queues for Discord's request limit and for the drawing threads."""

import asyncio
import heapq
import itertools
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum

#: Discord allows 50 a second; the rest is for discord.py's own retries and for network jitter.
REQUESTS_PER_SECOND = 46
#: A request that can wait lets a second pass that is fuller than this, for so many seconds at most.
_BUSY_SHARE, _LONGEST_DEFERRAL = 0.7, 2.0


class Priority(IntEnum):
    RACE = 0
    #: Somebody pressed a button and is waiting.
    REPLY = 1
    BOARD = 2
    REMINDER = 3
    TIDYING = 4


class Places:
    """A semaphore that lets the most urgent waiter in first, and equals in order of arrival."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()

    @property
    def all_taken(self) -> bool:
        return not self._free

    @asynccontextmanager
    async def take(self, priority: Priority) -> AsyncIterator[None]:
        if self._free:
            self._free -= 1
        else:
            place: asyncio.Future[None] = asyncio.get_running_loop().create_future()
            heapq.heappush(self._waiting, (priority, next(self._arrivals), place))
            try:
                await place
            except asyncio.CancelledError:
                if not place.cancelled():
                    self._release()
                raise
        try:
            yield
        finally:
            self._release()

    def _release(self) -> None:
        while self._waiting:
            place = heapq.heappop(self._waiting)[2]
            if not place.done():
                place.set_result(None)
                return
        self._free += 1


class Budget:
    """Keeps rate-limited calls under the limit, so that we choose what waits and Discord not."""

    def __init__(self) -> None:
        #: None until the bot connects to a gateway; the simulated Discord has no limit.
        self.per_second: int | None = None
        self._spent: deque[float] = deque()
        self._queue = Places(1)

    async def spend(self, priority: Priority) -> None:
        if self.per_second is None:
            return
        if priority >= Priority.REMINDER:
            await self._lull(max(1, round(_BUSY_SHARE * self.per_second)))
        async with self._queue.take(priority):
            if len(self._spent) >= self.per_second:
                await asyncio.sleep(self._spent[0] + 1 - time.monotonic())
                self._spent.popleft()
            self._spent.append(time.monotonic())

    async def _lull(self, busy: int) -> None:
        """Priority alone is too late: a place that tidying has taken is gone for a second."""
        give_up = time.monotonic() + _LONGEST_DEFERRAL
        while len(self._spent) >= busy:
            wait = min(self._spent[-busy] + 1, give_up) - time.monotonic()
            if wait <= 0:
                return
            await asyncio.sleep(wait + 0.001)
