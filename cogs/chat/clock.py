"""Time, and work that goes on in the background."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress

import discord

log = logging.getLogger(__name__)


class BotClock:
    """Waits in `wait_for`, which the simulated Discord can fast-forward and `sleep` it cannot."""

    def __init__(self, bot: discord.Client) -> None:
        self._bot = bot

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    async def sleep(self, seconds: float) -> None:
        await self._wait(seconds, wakes=False)

    async def doze(self, seconds: float) -> None:
        await self._wait(seconds, wakes=True)

    async def next_message(
        self, wanted: Callable[[discord.Message], bool], seconds: float
    ) -> discord.Message | None:
        with suppress(TimeoutError):
            return await self._bot.wait_for("message", check=wanted, timeout=seconds)
        return None

    def wake(self) -> None:
        # This also clears away the listeners of waits that have run out.
        self._bot.dispatch("timers_changed")

    async def _wait(self, seconds: float, *, wakes: bool) -> None:
        with suppress(TimeoutError):
            await self._bot.wait_for(
                "timers_changed", check=lambda: wakes, timeout=max(seconds, 0.0001)
            )
        # In Python 3.11, `wait_for` swallows a cancellation that comes together with its event.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError


class Background:
    """Tasks that nobody awaits: kept alive, logged if they fail, cancelled at the end."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, work: Coroutine[object, None, None], name: str) -> asyncio.Task[None]:
        task = asyncio.create_task(work, name=name)
        self._tasks.add(task)
        task.add_done_callback(self._done)
        return task

    async def cancel(self, others: Iterable[asyncio.Task[object]] = ()) -> None:
        tasks = {*self._tasks, *others}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("%s failed", task.get_name(), exc_info=error)
