"""Running the jobs that bring a channel up to date, one try at a time for each, until they work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import discord

from cogs.chat import access
from cogs.chat.budget import Priority
from cogs.chat.channels import Channels
from cogs.chat.clock import Background, BotClock
from cogs.chat.delivery.failures import NotInServer, is_gone, is_refusal, retry_delay
from cogs.chat.delivery.outbox import Doubt, Outbox
from cogs.chat.delivery.threads import ThreadOpener
from cogs.chat.delivery.tokens import Tokens
from cogs.chat.painter import Painter
from cogs.chat.press import DISCORD_FAILURES, Press
from cogs.chat.uptime import Uptime
from sessions.errors import NotSaved, Refused
from sessions.tables import Locks

log = logging.getLogger(__name__)

#: Jobs that catch up at once, so that a backlog leaves room for play.
CATCH_UP_WORKERS = 8


class Job(NamedTuple):
    #: Identifies the job, and names it in the log.
    name: str
    #: Reads the store afresh and must be safe to repeat. It may raise whatever Discord raises.
    work: Callable[["Attempt"], Awaitable[None]]


@dataclass
class Attempt:
    """One try of a job."""

    delivery: "Delivery"
    job: Job
    #: The press that caused it, whose token may save a request. A retry has none.
    press: Press | None
    doubt: Doubt
    #: The server and the channel that it last addressed.
    place: tuple[int, int] | None = None
    #: Set by a job that must run again at this time, even if nothing changes.
    again_at: float | None = None

    def outbox(self, guild_id: int, channel_id: int, priority: Priority) -> Outbox:
        self.place, delivery = (guild_id, channel_id), self.delivery
        if delivery.uptime.is_removed(guild_id):
            raise NotInServer
        channel = delivery.channels.client(channel_id, priority)
        return Outbox(self.job.name, channel, delivery.painter, delivery.tokens, self.doubt)


class _Failed(NamedTuple):
    job: Job
    retries: int
    #: The server and the channel, if Discord refused.
    refused_in: tuple[int, int] | None


class Delivery:
    def __init__(
        self,
        bot: discord.Client,
        channels: Channels,
        painter: Painter,
        uptime: Uptime,
        clock: BotClock,
        background: Background,
    ) -> None:
        self.channels = channels
        self.painter = painter
        self.uptime = uptime
        self.tokens = Tokens()
        self.threads = ThreadOpener(channels, clock, background)
        self._bot = bot
        self._clock = clock
        self._background = background
        self._lock = Locks()
        self._queued: dict[str, Job] = {}
        self._in_doubt: set[str] = set()
        self._failed: dict[str, _Failed] = {}
        self._alarms: dict[str, asyncio.Task[None]] = {}

    async def now(self, job: Job, press: Press | None = None) -> None:
        """Returns after one try. A failure is logged and retried, never raised."""
        async with self._lock(job.name):
            self._queued.pop(job.name, None)
            await self._try(Attempt(self, job, press, Doubt(job.name in self._in_doubt)))
        if queued := self._queued.get(job.name):
            self._background.run(self.now(queued), job.name)

    def soon(self, job: Job) -> None:
        """In the background, after any try that is running. Calls until then are merged."""
        if job.name not in self._queued and not self._lock(job.name).locked():
            self._background.run(self.now(job), job.name)
        self._queued[job.name] = job

    def catch_up(self, jobs: Iterable[Job]) -> None:
        """In the background, a few at a time."""

        async def work(queue: Iterator[Job]) -> None:
            for job in queue:
                await self.now(job)

        waiting = list(jobs)
        queue = iter(waiting)
        for _ in waiting[:CATCH_UP_WORKERS]:
            self._background.run(work(queue), "Catching up")

    def doubt(self, jobs: Iterable[Job]) -> None:
        """These may have sent a message that the store does not know, as before a crash."""
        self._in_doubt.update(job.name for job in jobs)

    def retry_failed(self) -> None:
        """Discord is back."""
        self.catch_up(each.job for each in self._failed.values() if not each.refused_in)

    def retry_refused(self, guild_id: int) -> None:
        """A permission may be back. Asking the cache first spares Discord a refusal."""
        self.catch_up(
            job
            for job, _, place in self._failed.values()
            if place and place[0] == guild_id and access.may_post(self._bot.get_channel(place[1]))
        )

    async def _try(self, attempt: Attempt) -> None:
        try:
            await attempt.job.work(attempt)
        except NotInServer:
            self._failed[attempt.job.name] = _Failed(attempt.job, 0, attempt.place)
            return
        except Exception as error:
            # A refusal of our own: the game or the league is no longer in the store.
            obsolete = isinstance(error, Refused) and not isinstance(error, NotSaved)
            if not obsolete and not is_gone(error):
                self._note_failure(attempt, error)
                return
        self._note_success(attempt)

    def _note_success(self, attempt: Attempt) -> None:
        name = attempt.job.name
        self._in_doubt.discard(name)
        self._failed.pop(name, None)
        if alarm := self._alarms.pop(name, None):
            alarm.cancel()
        if attempt.again_at is not None:
            self._set_alarm(attempt.job, attempt.again_at - self._clock.now())

    def _note_failure(self, attempt: Attempt, error: Exception) -> None:
        job, earlier = attempt.job, self._failed.get(attempt.job.name)
        if isinstance(error, (*DISCORD_FAILURES, NotSaved)):
            log.warning("%s failed: %r", job.name, error)
        else:
            log.error("%s failed", job.name, exc_info=error)
        if attempt.doubt.exists:
            self._in_doubt.add(job.name)
        retries = earlier.retries if earlier else 0
        # A try that a press or an event caused leaves a waiting retry as it is.
        if earlier is None or job.name not in self._alarms:
            if (delay := retry_delay(error, retries)) is not None:
                self._set_alarm(job, delay)
            retries += 1
        self._failed[job.name] = _Failed(job, retries, attempt.place if is_refusal(error) else None)

    def _set_alarm(self, job: Job, delay: float) -> None:
        async def ring() -> None:
            await self._clock.sleep(delay)
            del self._alarms[job.name]
            await self.now(job)

        if earlier := self._alarms.get(job.name):
            earlier.cancel()
        self._alarms[job.name] = self._background.run(ring(), job.name)
