"""Discord's request limit, spent by priority and in fair shares."""

import asyncio
import time
from collections import deque
from enum import IntEnum

from cogs.chat.shares import REQUESTS_OF_A_PERSON, REQUESTS_OF_A_SERVER, Allowance, Places, asker

#: Discord allows 50 a second; the rest is for discord.py's own retries and for network jitter.
REQUESTS_PER_SECOND = 46
#: A request that can wait lets a second pass that is fuller than this, for so many seconds at most.
_BUSY_SHARE, _LONGEST_DEFERRAL = 0.7, 2.0
#: Requests beyond a share wait likewise, but one at a time and each for this long at most.
_LONGEST_BEYOND_SHARE = 0.5


class Priority(IntEnum):
    RACE = 0
    #: Somebody pressed a button and is waiting.
    REPLY = 1
    BOARD = 2
    REMINDER = 3
    TIDYING = 4


class Budget:
    """Keeps rate-limited calls under the limit, so that we choose what waits and Discord not."""

    def __init__(self) -> None:
        #: None until the bot connects to a gateway; the simulated Discord has no limit.
        self.per_second: int | None = None
        self._spent: deque[float] = deque()
        self._queue = Places(1)
        self._beyond_share = Places(1)
        self._people = Allowance(REQUESTS_OF_A_PERSON)
        self._servers = Allowance(REQUESTS_OF_A_SERVER)

    async def spend(self, priority: Priority) -> None:
        if self.per_second is None:
            return
        busy = max(1, round(_BUSY_SHARE * self.per_second))
        if not self._take_share():
            async with self._beyond_share.take(priority):
                await self._lull(busy, _LONGEST_BEYOND_SHARE)
                await self._spend(Priority.TIDYING, self.per_second)
            return
        if priority >= Priority.REMINDER:
            await self._lull(busy, _LONGEST_DEFERRAL)
        await self._spend(priority, self.per_second)

    def _take_share(self) -> bool:
        """The person's comes first, so that one member cannot use up their server's."""
        (guild_id, user_id), now = asker(), time.monotonic()
        if user_id and not self._people.take(user_id, now):
            return False
        return not guild_id or self._servers.take(guild_id, now)

    async def _spend(self, priority: Priority, per_second: int) -> None:
        async with self._queue.take(priority):
            if len(self._spent) >= per_second:
                await asyncio.sleep(self._spent[0] + 1 - time.monotonic())
                self._spent.popleft()
            self._spent.append(time.monotonic())

    async def _lull(self, busy: int, longest: float) -> None:
        """Priority alone is too late: a place that tidying has taken is gone for a second."""
        give_up = time.monotonic() + longest
        while len(self._spent) >= busy:
            wait = min(self._spent[-busy] + 1, give_up) - time.monotonic()
            if wait <= 0:
                return
            await asyncio.sleep(wait + 0.001)
