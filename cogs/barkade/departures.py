"""Deleting a server's data some time after the bot has been removed from it."""

import asyncio
import logging

import discord
from discord.ext import commands

from cogs.common.services import Services
from sessions.errors import NotSaved
from sessions.servers import Servers
from sessions.table import HOUR

log = logging.getLogger(__name__)


class Departures(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._services = services
        self._servers = Servers(services.database, services.store.shards.sql)
        self._sweeper: asyncio.Task[None] | None = None

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def review(self, _: discord.Guild | None = None) -> None:
        """Compares with the list of servers, since no event tells of a removal while offline."""
        if self._services.bot.is_ready():
            if self._sweeper:
                self._sweeper.cancel()
            self._sweeper = self._services.background.run(self._sweep(), "Removed servers")

    async def _sweep(self) -> None:
        clock = self._services.clock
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
        servers, now = self._servers, self._services.clock.now()
        # A server in an outage is still on this list.
        joined = {guild.id for guild in self._services.bot.guilds}
        await servers.mark(await servers.present() - joined, now)
        await servers.mark((await servers.removed()).keys() & joined, None)
        waiting = []
        for guild_id, due in (await servers.removed()).items():
            if due > now + 0.001:
                waiting.append(due)
            else:
                await servers.erase(guild_id)
                log.info("Deleted the data of server %d, which removed the bot", guild_id)
        return min(waiting, default=None)
