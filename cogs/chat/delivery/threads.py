"""Opening threads, which Discord may refuse for a word in the name or delay by minutes."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord

from cogs.chat.budget import Priority
from cogs.chat.channels import Channels
from cogs.chat.clock import Background, BotClock
from cogs.chat.delivery.failures import code_of
from cogs.chat.press import DISCORD_FAILURES
from sessions.session import ROUNDING

NAME_REFUSED = (50035, 20031, 200001)
TOO_MANY_THREADS = 160006
#: Seconds that a caller waits for its thread, and until a new try if that was not enough.
PATIENCE, AFTER_A_STALL = 8, 60


class ThreadOpener:
    def __init__(self, channels: Channels, clock: BotClock, background: Background) -> None:
        self._channels = channels
        self._clock = clock
        self._background = background
        #: By channel: until when Discord has told us not to open a thread.
        self._blocked: dict[int, float] = {}
        #: The channels with a request that discord.py is still holding back.
        self._stalled: set[int] = set()

    async def open(
        self, parent: discord.TextChannel, names: Sequence[str], priority: Priority
    ) -> discord.Thread:
        """Under the first name that Discord takes. Raises `RateLimited` instead of waiting long."""
        now = self._clock.now()
        self._blocked = {
            id_: until for id_, until in self._blocked.items() if until > now + ROUNDING
        }
        if parent.id in self._blocked or parent.id in self._stalled:
            raise discord.RateLimited(self._blocked.get(parent.id, now + AFTER_A_STALL) - now)
        # Not cancelled: in a global rate limit, that would block every later request.
        opening = asyncio.create_task(self._create(parent, names, priority))
        try:
            await asyncio.wait([opening], timeout=PATIENCE)
        except asyncio.CancelledError:
            opening.cancel()
            raise
        if opening.done():
            return opening.result()
        self._stalled.add(parent.id)
        self._background.run(self._put_away(parent.id, opening), "A thread that comes late")
        raise discord.RateLimited(AFTER_A_STALL)

    async def _create(
        self, parent: discord.TextChannel, names: Sequence[str], priority: Priority
    ) -> discord.Thread:
        channel = self._channels.client(parent.id, priority)
        try:
            for name in names[:-1]:
                try:
                    return await channel.open_thread(parent, name)
                except discord.HTTPException as error:
                    if code_of(error) not in NAME_REFUSED:
                        raise
            return await channel.open_thread(parent, names[-1])
        except discord.RateLimited as wait:
            self._blocked[parent.id] = self._clock.now() + wait.retry_after
            raise

    async def _put_away(self, parent_id: int, opening: asyncio.Task[discord.Thread]) -> None:
        """Its caller has gone on without it."""
        try:
            with suppress(*DISCORD_FAILURES):
                thread = await opening
                await self._channels.client(thread.id, Priority.TIDYING).archive_thread()
        finally:
            self._stalled.discard(parent_id)
