"""Running simcord in real time: its clock stands still, and it takes one action at a time."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta

import simcord

log = logging.getLogger("barkade")

TICK_SECONDS = 0.05
# After a longer stall the game picks up where it was, rather than running cards unseen.
LONGEST_STEP = 2.0
_HOUR = 3600


class LiveClock:
    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        # The lock is first come, first served, so simulated time never has to go back.
        self._turn = asyncio.Lock()
        self._ticking = False
        #: The real moment that simulated time has reached, and that of the bot's latest post.
        self._reached = self._posted_at = time.monotonic()

    async def run(self) -> None:
        self._reached, self._ticking = time.monotonic(), True
        try:
            while True:
                await asyncio.sleep(TICK_SECONDS)
                now = time.monotonic()
                async with self._turn:
                    await self._tick(now)
        finally:
            self._ticking = False

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until the bot is free. Simulated time is then the moment when the wait began."""
        asked_at = time.monotonic()
        async with self._turn:
            self._leave_out_stalls(asked_at)
            while self._ticking and self._reached < asked_at - 0.001:
                await self._step_towards(asked_at)
            with self._bot_at_work():
                yield

    async def skip(self, span: timedelta) -> None:
        seconds = int(span.total_seconds())
        async with self.turn():
            # simcord limits how long one advance may take.
            for passed in range(0, seconds, _HOUR):
                await self._advance(min(_HOUR, seconds - passed))

    async def _tick(self, now: float) -> None:
        last_post = self._posted_at
        self._leave_out_stalls(now)
        while self._reached < now - 0.001 and self._posted_at == last_post:
            await self._step_towards(now)

    def _leave_out_stalls(self, moment: float) -> None:
        self._reached = max(self._reached, moment - LONGEST_STEP)
        # A card is stamped before it is drawn, and drawing it must not count against the player.
        if moment > self._posted_at:
            self._reached = max(self._reached, self._posted_at)

    async def _step_towards(self, moment: float) -> None:
        with self._bot_at_work():
            await self._advance(min(TICK_SECONDS, moment - self._reached))

    async def _advance(self, seconds: float) -> None:
        try:
            await self._env.advance_time(seconds)
        except TimeoutError as error:
            log.warning("The bot is slow to answer: %s", error)

    @contextmanager
    def _bot_at_work(self) -> Iterator[None]:
        began, requests = self._env.now(), len(self._env.http_requests)
        try:
            yield
        finally:
            # Measured, since simcord moves its clock by itself for the bot's short sleeps.
            passed = (self._env.now() - began).total_seconds()
            self._reached = min(self._reached + passed, time.monotonic())
            made = self._env.http_requests[requests:]
            if any(call.method == "POST" and call.path.endswith("/messages") for call in made):
                self._posted_at = time.monotonic()
