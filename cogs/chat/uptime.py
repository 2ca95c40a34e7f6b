"""Whether the bot can hear each server. The times when it cannot are recorded as downtime."""

import math
from collections.abc import Collection

import discord
from discord.ext import commands

from cogs.chat.clock import BotClock
from sessions.downtime import Downtime, Place

#: How long the events that Discord replays after a reconnect get to arrive.
REPLAY_SECONDS = 1.0


class Uptime(commands.Cog):
    def __init__(self, bot: discord.Client, clock: BotClock, downtime: Downtime) -> None:
        self._bot = bot
        self._clock = clock
        self._downtime = downtime
        #: By shard, and by server in an outage: from when it hears everything again.
        self._shards: dict[int, float] = {}
        self._servers: dict[int, float] = {}
        #: By shard: when it last began a new session, which replays nothing.
        self._new_sessions: dict[int, float] = {}

    async def start(self, stored_servers: Collection[int]) -> None:
        """Call once the servers are known. No event tells of those that were lost before."""
        now, here = self._clock.now(), {g.id for g in self._bot.guilds if not g.unavailable}
        for guild_id in {*stored_servers} - here:
            await self._downtime.begin(Place(guild_id), now)
        await self._downtime.start(now)

    def hears(self, guild_id: int) -> bool:
        # A time far ahead was noted before the system clock was set back.
        wait = self._hears_from(guild_id) - self._clock.now()
        return wait <= 0 or REPLAY_SECONDS + 1 < wait < math.inf

    def is_removed(self, guild_id: int) -> bool:
        return self._bot.is_ready() and self._bot.get_guild(guild_id) is None

    def lost_messages(self, guild_id: int, since: float) -> bool:
        """Whether something said in the server since then may never have reached the bot."""
        gaps = (self._servers.get(guild_id, 0), self._new_sessions.get(self._shard(guild_id), 0))
        return any(since < at <= self._clock.now() for at in gaps)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards[shard_id] = math.inf
        await self._downtime.begin(self._place(shard_id), self._clock.now())

    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        if shard_id in self._shards:
            self._shards[shard_id] = self._clock.now() + REPLAY_SECONDS
        await self._downtime.end(self._place(shard_id), self._clock.now())

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self._new_sessions[shard_id] = self._clock.now()
        await self.on_shard_back(shard_id)

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_remove")
    async def on_guild_lost(self, guild: discord.Guild) -> None:
        self._servers[guild.id] = math.inf
        await self._downtime.begin(Place(guild.id), self._clock.now())

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        if guild.id in self._servers:
            self._servers[guild.id] = self._clock.now()
        await self._downtime.end(Place(guild.id), self._clock.now())

    def _place(self, shard_id: int) -> Place:
        return Place(shard_count=self._bot.shard_count or 1, shard_id=shard_id)

    def _shard(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._bot.shard_count or 1)

    def _hears_from(self, guild_id: int) -> float:
        guild = self._bot.get_guild(guild_id)
        if guild and guild.unavailable:
            return math.inf
        return max(self._shards.get(self._shard(guild_id), 0), self._servers.get(guild_id, 0))
