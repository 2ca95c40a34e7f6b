"""Each person's and each server's share of what the whole bot has only once."""

import asyncio
import heapq
import itertools
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from cachetools import LRUCache

from sessions.errors import Refused
from sessions.table import DAY, MINUTE


class Rate(NamedTuple):
    """So many at once, and then one more every so many seconds."""

    burst: int
    every: float


#: Presses, commands and reactions.
PRESSES = Rate(60, 0.5)
#: Requests beyond these take only what others leave.
REQUESTS_OF_A_PERSON, REQUESTS_OF_A_SERVER = Rate(15, 1 / 3), Rate(30, 1 / 15)
#: A person's further pictures wait behind everybody else's.
PICTURES_AT_ONCE = 3
REPLAYS = Rate(6, MINUTE)
#: Further hints are the quick kind, which needs no search worker.
SEARCHED_HINTS = Rate(10, 5)
#: Going away, or changing for how long. Each redraws all of the person's boards.
ABSENCES = Rate(4, 15 * MINUTE)
#: Challenges and rematches that one person has not accepted: from one asker, and from one server.
CALLS_BY_A_PERSON, CALLS_IN_A_SERVER = Rate(5, DAY / 5), Rate(15, DAY / 15)
#: Presses of Call players that have to ask Discord who can see the channel.
SEARCHES_FOR_PLAYERS = Rate(5, MINUTE)
#: Rewrites of a small database that do not wait for further requests.
PROMPT_REWRITES = Rate(3, 40 * MINUTE)

_REMEMBERED = 16384


class Asker(NamedTuple):
    """Whom work is done for. 0 stands for no server, or no person, in particular."""

    guild_id: int = 0
    user_id: int = 0


_NOBODY = Asker()
_asker = ContextVar("asker", default=_NOBODY)


def asker() -> Asker:
    return _asker.get()


@contextmanager
def working_for(guild_id: int, user_id: int = 0) -> Iterator[None]:
    """Charge the block, and the tasks that it starts, to this server and person.

    Without a person, whoever is already being charged in that server still is.
    """
    before = asker()
    same = before.user_id if before.guild_id == guild_id else 0
    token = _asker.set(Asker(guild_id, user_id or same))
    try:
        yield
    finally:
        _asker.reset(token)


class Allowance:
    """A token bucket for each key."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left: LRUCache[Hashable, tuple[float, float]] = LRUCache(_REMEMBERED)

    def take(self, key: Hashable, now: float) -> bool:
        left = self._left_at(key, now)
        self._left[key] = (left - 1 if left >= 1 else left, now)
        return left >= 1

    def next_at(self, key: Hashable, now: float) -> float:
        """When `take` will next succeed."""
        return now + max(0, 1 - self._left_at(key, now)) * self._rate.every

    def give_back(self, key: Hashable, now: float) -> None:
        self._left[key] = (self._left_at(key, now) + 1, now)

    def refill(self, key: Hashable) -> None:
        self._left.pop(key, None)

    def _left_at(self, key: Hashable, now: float) -> float:
        burst, every = self._rate
        left, then = self._left.get(key, (burst, now))
        return min(burst, left + max(0, now - then) / every)


class Places:
    """A semaphore that lets the most urgent waiter in first. Among equals, servers take turns."""

    def __init__(self, count: int, most_each: int | None = None) -> None:
        """A person who holds or awaits `most_each` places gets more only after everybody else."""
        self._free = count
        self._most_each = most_each
        self._waiting: list[tuple[bool, int, int, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()
        self._wanted: Counter[int] = Counter()
        #: The round that is being served, and the first in which each server has no turn yet.
        self._round = 0
        self._next_round: dict[int, int] = {}

    @property
    def all_taken(self) -> bool:
        return not self._free

    @asynccontextmanager
    async def take(self, priority: int = 0) -> AsyncIterator[None]:
        with _counted(self._wanted, asker().user_id):
            if self._free:
                self._free -= 1
            else:
                await self._wait(priority)
            try:
                yield
            finally:
                self._release()

    async def _wait(self, priority: int) -> None:
        guild_id, user_id = asker()
        last = bool(user_id and self._most_each and self._wanted[user_id] > self._most_each)
        turn = max(self._round, self._next_round.get(guild_id, 0))
        if not last:
            self._next_round[guild_id] = turn + 1
        place: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (last, priority, turn, next(self._arrivals), place))
        try:
            await place
        except asyncio.CancelledError:
            if not place.cancelled():
                self._release()
            raise

    def _release(self) -> None:
        while self._waiting:
            _, _, turn, _, place = heapq.heappop(self._waiting)
            if not place.done():
                self._round = max(self._round, turn)
                place.set_result(None)
                return
        self._next_round.clear()
        self._free += 1


class Admissions:
    """For slow work that is refused when too much of it waits.

    A person has one job at a time. A server gets another only while more places are free than it
    holds, so the last place always goes to a server that has none.
    """

    def __init__(self, under_way: str, busy: str) -> None:
        """The messages that refuse a person's second job, and one too many."""
        self._under_way, self._busy = under_way, busy
        self._people: Counter[int] = Counter()
        self._servers: Counter[int] = Counter()

    @contextmanager
    def admit(self, places: int) -> Iterator[None]:
        guild_id, user_id = asker()
        if self._people[user_id]:
            raise Refused(self._under_way)
        if self._servers[guild_id] >= places - self._servers.total():
            raise Refused(self._busy)
        with _counted(self._people, user_id), _counted(self._servers, guild_id):
            yield


@contextmanager
def _counted(counts: Counter[int], key: int) -> Iterator[None]:
    counts[key] += 1
    try:
        yield
    finally:
        counts[key] -= 1
        if not counts[key]:
            del counts[key]
