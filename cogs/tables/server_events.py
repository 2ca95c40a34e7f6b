"""Discord's events that concern every game: lost channels, permissions, reconnects."""

import math
from contextlib import suppress

import discord
from discord.ext import commands

from cogs.chat import access
from cogs.chat.budget import Priority
from cogs.chat.channels import Channels
from cogs.chat.clock import Background
from cogs.chat.languages import Languages
from cogs.chat.posts import Post
from cogs.tables.publishing.publisher import Publisher
from sessions.errors import NoSuchGame
from sessions.store import Store
from sessions.timers import Timers


class ServerEvents(commands.Cog):
    def __init__(
        self,
        bot: discord.Client,
        store: Store,
        timers: Timers,
        publisher: Publisher,
        channels: Channels,
        languages: Languages,
        background: Background,
    ) -> None:
        self._bot = bot
        self._store = store
        self._timers = timers
        self._publisher = publisher
        self._channels = channels
        self._languages = languages
        self._background = background
        self._store.on_damage.append(self._report_damage)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        # A channel's threads go with it, and get no event of their own.
        for place in (channel, *getattr(channel, "threads", ())):
            await self._close(await self._store.open_ids_in_channel(place.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(await self._store.open_ids_in_channel(event.thread_id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close(await self._store.open_ids_in_guild(guild.id))

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_changed(
        self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        self._bot.dispatch("permissions_changed", after.guild)
        await self._resume_refused(after.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self._resume_refused(event.guild_id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._resume_refused(thread.guild.id)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_connect")
    async def on_reconnect(self, _: int) -> None:
        # The machine may have slept, and its timers with it.
        self._timers.notice(-math.inf)
        self._publisher.retry_failed()

    async def _resume_refused(self, guild_id: int) -> None:
        ready = []
        for game_id in [id_ for id_, at in self._publisher.refused.items() if at == guild_id]:
            for session in await self._store.find("id = ?", [game_id]):
                if _may_post(self._bot.get_channel(session.table.channel_id)):
                    ready.append(game_id)
        self._publisher.catch_up(ready)

    async def _close(self, game_ids: list[int]) -> None:
        for game_id in game_ids:
            with suppress(NoSuchGame):
                await self._publisher.close_unreachable(game_id)

    def _report_damage(self, game_id: int, guild_id: int, channel_id: int) -> None:
        async def report() -> None:
            words = await self._languages.server_words(guild_id)
            post = Post(words("refused.damaged", game=game_id))
            await self._channels.notify(channel_id, post, Priority.REMINDER)

        self._background.run(report(), f"Game {game_id}: reporting damage")


def _may_post(channel: object) -> bool:
    """As far as the cache can tell, which spares Discord a refusal."""
    missing = access.lacking([*access.needed_to_post(channel), "attach_files"], channel)
    return not missing and not getattr(channel, "locked", False)
