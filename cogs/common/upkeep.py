"""Discord's events that concern every game: presses, reactions, lost channels, permissions."""

import math
from contextlib import suppress

import discord
from discord.ext import commands

from cogs.common.budget import Priority
from cogs.common.posts import Post
from cogs.common.services import Services
from sessions.errors import NoSuchGame


class Upkeep(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._services = services
        services.store.on_damage.append(self._report_damage)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self._services.router.component(interaction)

    @commands.Cog.listener("on_raw_reaction_add")
    @commands.Cog.listener("on_raw_reaction_remove")
    async def on_reaction(self, event: discord.RawReactionActionEvent) -> None:
        await self._services.router.reaction(event)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        # A channel's threads go with it, and get no event of their own.
        for place in (channel, *getattr(channel, "threads", ())):
            await self._close(await self._services.store.open_ids_in_channel(place.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(await self._services.store.open_ids_in_channel(event.thread_id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close(await self._services.store.open_ids_in_guild(guild.id))

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_changed(
        self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        await self._resume_refused(after.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self._resume_refused(event.guild_id)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_connect")
    async def on_reconnect(self, _: int) -> None:
        # The machine may have slept, and its timers with it.
        self._services.timers.notice(-math.inf)
        self._services.publisher.retry_failed()

    async def _resume_refused(self, guild_id: int) -> None:
        services, ready = self._services, []
        for game_id in [id_ for id_, at in services.publisher.refused.items() if at == guild_id]:
            for session in await services.store.find("id = ?", [game_id]):
                if _may_post(services.bot.get_channel(session.table.channel_id)):
                    ready.append(game_id)
        services.publisher.catch_up(ready)

    async def _close(self, game_ids: list[int]) -> None:
        for game_id in game_ids:
            with suppress(NoSuchGame):
                await self._services.publisher.close_unreachable(game_id)

    def _report_damage(self, game_id: int, guild_id: int, channel_id: int) -> None:
        async def report() -> None:
            words = await self._services.server_words(guild_id)
            post = Post(words("refused.damaged", game=game_id))
            await self._services.notify(channel_id, post, Priority.REMINDER)

        self._services.background.run(report(), f"Game {game_id}: reporting damage")


def _may_post(channel: object) -> bool:
    """As far as the cache can tell, which spares Discord a refusal."""
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return True
    granted = channel.permissions_for(channel.guild.me)
    if isinstance(channel, discord.Thread):
        return granted.send_messages_in_threads and granted.attach_files and not channel.locked
    return granted.send_messages and granted.attach_files
