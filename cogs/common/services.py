"""Everything that the cogs share, in one place."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

import aiosqlite
import discord

from cogs.common.budget import Budget, Priority
from cogs.common.clock import Background, BotClock
from cogs.common.courier import Courier
from cogs.common.painter import Painter
from cogs.common.posts import Post
from cogs.common.press import DISCORD_FAILURES
from cogs.common.publisher import Publisher
from cogs.common.router import Router
from cogs.common.tidier import Tidier
from games.rules import AnyGame
from language import DEFAULT_LANGUAGE, Words, language_for
from sessions.computers import Computers
from sessions.connections import Database
from sessions.preferences import Preferences
from sessions.records import Records, record_result
from sessions.session import Session
from sessions.store import Shards, Store
from sessions.tables import Tables
from sessions.timers import Timers

if TYPE_CHECKING:
    from cogs.common.game_cog import GameCog

log = logging.getLogger(__name__)


class Services:
    def __init__(self, bot: discord.Client, database: Path, shards: Shards) -> None:
        self.bot = bot
        self.games: dict[str, GameCog] = {}
        self._rules: dict[str, AnyGame] = {}
        self.clock = BotClock(bot)
        self.background = Background()
        self.database = Database(database)
        self.preferences = Preferences(self.database)
        self.store = Store(self.database, self._rules, self.clock.now, shards)
        self.timers = Timers(self.store, self.clock)
        self.tables = Tables(self.store, self.timers.notice)
        self.records = Records(self.database)
        self.store.on_finish.append(self._record)
        self.computers = Computers()
        self.budget = Budget()
        self.painter = Painter()
        self.tidier = Tidier(self)
        self.publisher = Publisher(self)
        self.router = Router(self)

    def add_game(self, cog: "GameCog") -> None:
        self.games[cog.kind] = cog
        self._rules[cog.kind] = cog.game

    def courier(self, channel_id: int, priority: Priority) -> Courier:
        return Courier(self.bot, self.budget, channel_id, priority)

    async def notify(self, channel_id: int, post: Post, priority: Priority) -> None:
        """A public note that no game depends on, so it is tried once."""
        try:
            await self.courier(channel_id, priority).send(await self.painter.paint(post, priority))
        except DISCORD_FAILURES as error:
            log.warning("A note did not reach channel %d: %r", channel_id, error)

    async def _record(self, connection: aiosqlite.Connection, session: Session) -> None:
        cog = self.games[session.table.kind]
        if session.state is not None:
            await record_result(connection, session, cog.times(session), cog.mistakes(session))

    async def server_words(self, guild_id: int) -> Words:
        """The language of everything public."""
        chosen = (await self.preferences.server(guild_id)).language
        guild = self.bot.get_guild(guild_id)
        locale = guild.preferred_locale.value if guild else DEFAULT_LANGUAGE
        return Words(language_for(chosen or locale))

    async def personal_words(self, interaction: discord.Interaction) -> Words:
        """The language of everything private."""
        chosen = (await self.preferences.person(interaction.user.id)).language
        return Words(language_for(chosen or interaction.locale.value))
