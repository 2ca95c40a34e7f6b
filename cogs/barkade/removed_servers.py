"""Deleting a server's data some time after the bot has been removed from it."""

import asyncio
import logging

import discord
from discord.ext import commands

from cogs.chat.clock import Background, BotClock
from sessions.community.servers import Servers
from sessions.errors import NotSaved
from sessions.events import DataDeleted
from sessions.session import ROUNDING
from sessions.store import Store
from sessions.table import HOUR

log = logging.getLogger(__name__)


class RemovedServers(commands.Cog):
    def __init__(
        self, bot: discord.Client, store: Store, clock: BotClock, background: Background
    ) -> None:
        self._bot = bot
        self._events = store.events
        self._clock = clock
        self._background = background
        self._servers = Servers(store.database, store.shards.sql)
        self._sweeper: asyncio.Task[None] | None = None

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def review(self, _: discord.Guild | None = None) -> None:
        """Compares with the list of servers, since no event tells of a removal while offline."""
        if self._bot.is_ready():
            if self._sweeper:
                self._sweeper.cancel()
            self._sweeper = self._background.run(self._sweep(), "Removed servers")

    async def _sweep(self) -> None:
        clock = self._clock
        while True:
            try:
                due = await self._erase_due()
            except NotSaved:
                due = clock.now() + HOUR
            if due is None:
                return
            await clock.sleep(due - clock.now())

    async def _erase_due(self) -> float | None:
        """Returns when the next server is due."""
        servers, now = self._servers, self._clock.now()
        # A server in an outage is still on this list.
        joined = {guild.id for guild in self._bot.guilds}
        await servers.mark(await servers.present() - joined, now)
        await servers.mark((await servers.removed()).keys() & joined, None)
        waiting = []
        for guild_id, due in (await servers.removed()).items():
            if due > now + ROUNDING:
                waiting.append(due)
            else:
                await servers.erase(guild_id)
                self._events.emit(DataDeleted())
                log.info("Deleted the data of server %d, which removed the bot", guild_id)
        return min(waiting, default=None)
