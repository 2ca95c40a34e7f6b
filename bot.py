"""Barkade: the only place that wires things together."""

import asyncio
import logging
from collections.abc import Sequence
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from cogs.barkade.cog import Barkade as BarkadeCommands
from cogs.barkade.departures import Departures
from cogs.common.budget import REQUESTS_PER_SECOND
from cogs.common.patience import limited_patience
from cogs.common.press import DISCORD_FAILURES, Press
from cogs.common.services import Services
from cogs.common.translation import sync_if_changed
from cogs.common.upkeep import Upkeep
from cogs.life.cog import Life
from cogs.meow.cog import Meow
from cogs.woof.cog import Woof
from sessions.errors import NotSaved, Refused
from sessions.store import Shards

log = logging.getLogger(__name__)

COGS = (Upkeep, Departures, Meow, Woof, Life, BarkadeCommands)
INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)
#: How long `close` waits for the moves in hand. Whatever is cut off catches up at the next start.
CLOSING_SECONDS = 3.0


class Barkade(commands.AutoShardedBot):
    def __init__(
        self,
        database: Path,
        message_content: bool,
        shard_count: int | None,
        shard_ids: Sequence[int] | None,
    ) -> None:
        intents = discord.Intents(guilds=True, guild_reactions=True)
        intents.guild_messages = intents.message_content = message_content
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=intents,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            http_trace=limited_patience(),
            shard_count=shard_count,
            shard_ids=list(shard_ids) if shard_ids else None,  # type: ignore[arg-type]
        )
        mine = Shards(shard_count, shard_ids) if shard_count and shard_ids else Shards()
        self.services = Services(self, database, mine)
        #: False where threads cannot be opened, as in the browser demo.
        self.threads_available = True
        self._timers: asyncio.Task[None] | None = None
        self._releasing: asyncio.Task[None] | None = None
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        services = self.services
        await services.database.open()
        for cog in COGS:
            await self.add_cog(cog(services))
        try:
            await sync_if_changed(self.tree, services.database)
        except (*DISCORD_FAILURES, NotSaved) as error:
            log.warning("Could not update the commands; the next start tries again: %r", error)
        for game in services.games.values():
            await game.recover()
        self._behind = await services.publisher.find_unshown()

    async def connect(self, *, reconnect: bool = True) -> None:
        # Discord counts requests for the whole bot, so each process takes its shards' share.
        shards = self.services.store.shards
        share = REQUESTS_PER_SECOND * len(shards.ids) // shards.count
        self.services.budget.per_second = max(1, share)
        await super().connect(reconnect=reconnect)

    async def on_ready(self) -> None:
        # Not before: a race must not go on while the bot cannot hear the answers.
        if self._timers is None:
            services = self.services
            services.publisher.catch_up(self._behind)
            timers = services.timers.run(lambda game, kind: services.games[kind].on_due(game))
            self._timers = services.background.run(timers, "The timers")
            log.info("Ready to play; servers: %d", len(self.guilds))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        if self._releasing is None:
            self._releasing = asyncio.create_task(self._release())
        await asyncio.shield(self._releasing)

    async def _release(self) -> None:
        services = self.services
        services.router.closing = True
        if self._timers:
            self._timers.cancel()
        try:
            if in_hand := {*services.router.in_hand, *services.timers.in_hand()}:
                await asyncio.wait(in_hand, timeout=CLOSING_SECONDS)
            await services.background.cancel(in_hand)
            await super().close()
        except AttributeError:
            # A sharded client that never logged in has no event queue to signal.
            await self.http.close()
        finally:
            services.painter.close()
            await services.computers.close()
            await services.database.close()

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """For what fails before a command's own code runs."""
        log.warning("A command could not be run: %s", type(error).__name__)

        async def refuse(press: Press) -> None:
            raise Refused("refused.outdated_command")

        await self.services.router.command(interaction, refuse)


def create_bot(
    database: Path,
    message_content: bool = True,
    *,
    shard_count: int | None = None,
    shard_ids: Sequence[int] | None = None,
) -> Barkade:
    """An unstarted bot with all cogs. The database opens at login, and `close` releases it."""
    return Barkade(Path(database), message_content, shard_count, shard_ids)
