"""When the bot could hear each server, so that nobody is blamed for the time when it could not."""

import math

import discord
from discord.ext import commands

from cogs.chat.clock import BotClock

#: How long the events that Discord replays after a reconnect get to arrive.
REPLAY_SECONDS = 1.0
#: A deadline that is served later than this was slept through.
_PUNCTUAL_SECONDS = 60


class Uptime(commands.Cog):
    def __init__(self, bot: discord.Client, clock: BotClock) -> None:
        self._bot = bot
        self._clock = clock
        self._started = 0.0
        #: By shard, and by server in an outage: from when it hears everything again.
        self._shards: dict[int, float] = {}
        self._servers: dict[int, float] = {}
        #: By shard: when it last began a new session, which replays nothing.
        self._new_sessions: dict[int, float] = {}

    def start(self) -> None:
        self._started = self._clock.now()

    def hears(self, guild_id: int) -> bool:
        # A time far ahead was noted before the system clock was set back.
        wait = self._hears_from(guild_id) - self._clock.now()
        return wait <= 0 or REPLAY_SECONDS + 1 < wait < math.inf

    def missed(self, guild_id: int, deadline: float) -> bool:
        """Whether this deadline passed while the bot was down, asleep or deaf."""
        now = self._clock.now()
        back = [at for at in (self._started, self._hears_from(guild_id)) if at <= now]
        return not self.hears(guild_id) or deadline < max(now - _PUNCTUAL_SECONDS, *back, 0)

    def lost_messages(self, guild_id: int, since: float) -> bool:
        """Whether something said in the server since then may never have reached the bot."""
        gaps = (self._servers.get(guild_id, 0), self._new_sessions.get(self._shard(guild_id), 0))
        return any(since < at <= self._clock.now() for at in gaps)

    def lose_gateway(self, shard_id: int) -> None:
        self._shards[shard_id] = math.inf

    def regain_gateway(self, shard_id: int) -> None:
        if shard_id in self._shards:
            self._shards[shard_id] = self._clock.now() + REPLAY_SECONDS

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.lose_gateway(shard_id)

    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        self.regain_gateway(shard_id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self._new_sessions[shard_id] = self._clock.now()
        self.regain_gateway(shard_id)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._servers[guild.id] = math.inf

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        if guild.id in self._servers:
            self._servers[guild.id] = self._clock.now()

    def _shard(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._bot.shard_count or 1)

    def _hears_from(self, guild_id: int) -> float:
        guild = self._bot.get_guild(guild_id)
        if guild and guild.unavailable:
            return math.inf
        return max(self._shards.get(self._shard(guild_id), 0), self._servers.get(guild_id, 0))
