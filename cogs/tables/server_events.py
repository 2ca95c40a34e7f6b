"""Discord's events that concern every game: lost channels, permissions, reconnects."""

import math
from contextlib import suppress

import discord
from discord.ext import commands

from cogs.chat.budget import Priority
from cogs.chat.clock import Background
from cogs.chat.delivery import Delivery
from cogs.chat.languages import Languages
from cogs.chat.posts import Post
from cogs.tables.publishing.publisher import Publisher
from sessions.clocks import recheck_now
from sessions.errors import NoSuchGame, NotSaved
from sessions.events import Connected, GameDamaged, OutageEnded, ServerChanged
from sessions.tables import Tables
from sessions.timers import Timers


class ServerEvents(commands.Cog):
    def __init__(
        self,
        tables: Tables,
        timers: Timers,
        publisher: Publisher,
        delivery: Delivery,
        languages: Languages,
        background: Background,
    ) -> None:
        self._tables = tables
        self._store = store = tables.store
        self._timers = timers
        self._publisher = publisher
        self._delivery = delivery
        self._languages = languages
        self._background = background
        self._events = store.events
        store.events.on(GameDamaged, self._report_damage)
        store.events.on(OutageEnded, self._on_outage_ended)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        # A channel's threads go with it, and get no event of their own.
        for place in (channel, *getattr(channel, "threads", ())):
            await self._close(await self._store.open_ids_in_channel(place.id))
        self._events.emit(ServerChanged(channel.guild.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(await self._store.open_ids_in_channel(event.thread_id))

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        self._events.emit(ServerChanged(guild.id))
        self._delivery.retry_refused(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_changed(
        self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        self._events.emit(ServerChanged(after.guild.id))
        self._delivery.retry_refused(after.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self._delivery.retry_refused(event.guild_id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._delivery.retry_refused(thread.guild.id)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_connect")
    async def on_reconnect(self, _: int) -> None:
        # The machine may have slept, and its timers with it.
        self._timers.notice(-math.inf)
        self._delivery.retry_failed()

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def on_connected(self, _: int = 0) -> None:
        self._events.emit(Connected())

    async def _close(self, game_ids: list[int]) -> None:
        for game_id in game_ids:
            with suppress(NoSuchGame):
                await self._publisher.close_unreachable(game_id)

    def _on_outage_ended(self, event: OutageEnded) -> None:
        async def release_held_games() -> None:
            one = [event.game_id] if event.game_id else None
            for game_id in one or await self._store.open_ids_in_guild(event.guild_id):
                # If this fails, the game looks again by itself, only later.
                with suppress(NoSuchGame, NotSaved):
                    async with self._tables.change(game_id) as session:
                        recheck_now(session)

        self._background.run(release_held_games(), f"Server {event.guild_id}: going on")

    def _report_damage(self, event: GameDamaged) -> None:
        game_id, guild_id, channel_id = event

        async def report() -> None:
            words = await self._languages.server_words(guild_id)
            post = Post(words("refused.damaged", game=game_id))
            await self._delivery.channels.notify(channel_id, post, Priority.REMINDER)

        self._background.run(report(), f"Game {game_id}: reporting damage")
