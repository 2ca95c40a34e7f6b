"""Barkade: the only place that wires things together."""

if __name__ == "__main__":
    import runpy
    import sys

    # `python bot.py` is `barkade run`. It hands over before the slow imports below, and as the main
    # module, which each search worker imports again.
    sys.argv.insert(1, "run")
    runpy.run_module("console.main", run_name="__main__", alter_sys=True)

import asyncio
import logging
import math
import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from cogs.barkade.check import Check
from cogs.barkade.cog import Barkade as BarkadeCommands
from cogs.barkade.mentions import Mentions
from cogs.barkade.personal import Personal
from cogs.barkade.privacy import Privacy
from cogs.barkade.records import RecordCards
from cogs.barkade.removed_servers import RemovedServers
from cogs.barkade.settings import Settings
from cogs.chat.access import Sight
from cogs.chat.budget import REQUESTS_PER_SECOND, Budget
from cogs.chat.channels import Channels
from cogs.chat.chatter import Chatter
from cogs.chat.clock import Background, BotClock
from cogs.chat.delivery import Delivery, Job
from cogs.chat.http_timeout import request_timeout
from cogs.chat.languages import Languages
from cogs.chat.painter import Painter
from cogs.chat.press import DISCORD_FAILURES, Press
from cogs.chat.router import Router
from cogs.chat.translation import sync_if_changed
from cogs.chat.uptime import Uptime
from cogs.data_checks import check_all, passed_over
from cogs.leagues import controls as league_controls
from cogs.leagues.actions import LeagueActions
from cogs.leagues.night_command import NightCommand
from cogs.leagues.pairings import Pairings
from cogs.leagues.post import LeaguePost
from cogs.leagues.runner import LeagueRunner
from cogs.leagues.vacancy import night_vacancy
from cogs.life.cog import Life
from cogs.meow.cog import Meow
from cogs.tables.declaration import SomeGame
from cogs.tables.directory import Directory
from cogs.tables.extras import Extras
from cogs.tables.finding import buttons as call_buttons
from cogs.tables.finding.actions import CallActions
from cogs.tables.finding.post import CallPost
from cogs.tables.finding.vacancies import LOBBY, Vacancies, lobby_vacancy
from cogs.tables.game_cog import GameCog
from cogs.tables.inbox import Inbox
from cogs.tables.publishing.nicknames import Nicknames
from cogs.tables.publishing.publisher import Publisher
from cogs.tables.server_events import ServerEvents
from cogs.tables.threads import Threads
from cogs.woof.cog import Woof
from games.own_files import OwnFiles, own_files, use_own_files
from games.own_folder import read_own_files
from games.rules import AnyGame
from sessions.community.call_list import CallList
from sessions.community.forgetting import forget_again
from sessions.community.preferences import Preferences
from sessions.community.records import Records
from sessions.community.servers import Servers
from sessions.computers import Computers
from sessions.database import Database
from sessions.downtime import LOOK_EVERY, Downtime
from sessions.endings import record_ending
from sessions.errors import NoSuchGame, NotSaved, Refused
from sessions.events import Events
from sessions.leagues.league import NIGHT
from sessions.leagues.store import Leagues
from sessions.repair.damaged_games import bring_back
from sessions.session import Session
from sessions.store import Shards, Store
from sessions.tables import Tables
from sessions.timers import Timers

log = logging.getLogger(__name__)

#: Makes a game's cog: usually its class.
MakeGame: TypeAlias = Callable[["Services"], GameCog[Any, Any, Any]]
GAME_COGS: tuple[MakeGame, ...] = (Meow, Woof, Life)
#: How long `close` waits for the moves in hand. Whatever is cut off catches up at the next start.
CLOSING_SECONDS = 3.0


class Services:
    """Builds the parts, and hands each one what it uses."""

    def __init__(self, bot: discord.Client, database: Path, shards: Shards) -> None:
        self.bot = bot
        self.games = games = dict[str, SomeGame]()
        self._rules: dict[str, AnyGame] = {}
        self.clock = clock = BotClock(bot)
        self.background = background = Background()

        self.events = events = Events()

        self.database = Database(database, shared=len(shards.ids) < shards.count)
        self.preferences = preferences = Preferences(self.database)
        self.records = records = Records(self.database)
        record = partial(record_ending, race_figures=records.race_figures)
        self.store = store = Store(self.database, self._rules, clock.now, shards, events, record)
        self.leagues = leagues = Leagues(self.database, shards)
        self.downtime = downtime = Downtime(self.database, shards, events)
        self.timers = Timers(store, clock)
        self.tables = tables = Tables(store, self.timers.notice)
        self.computers = Computers()

        self.uptime = uptime = Uptime(bot, clock, downtime)
        self.budget = Budget()
        self.painter = painter = Painter()
        self.channels = channels = Channels(bot, self.budget, painter)
        self.sight = Sight(channels, clock)
        self.chatter = Chatter(bot, channels)
        self.delivery = delivery = Delivery(bot, channels, painter, uptime, clock, background)
        self.languages = languages = Languages(bot, preferences)

        self.publisher = publisher = Publisher(
            bot, tables, games, delivery, downtime, languages, clock, background
        )
        self.threads = threads = Threads(bot, tables, games, delivery, languages)
        self.inbox = Inbox(self.sight, store, leagues, games)
        directory = Directory(store, games, publisher, Nicknames(tables, records, leagues, games))
        self.router = Router(bot, painter, clock, background, languages, directory)
        self.extras = Extras()
        self.settings = Settings(bot, preferences, self.extras)

        pairings = Pairings(
            leagues, tables, games, publisher, delivery, threads, downtime, languages, clock
        )
        post = LeaguePost(leagues, games, delivery, languages, preferences, events, clock)
        self.league_runner = runner = LeagueRunner(
            bot,
            leagues,
            pairings,
            post,
            delivery,
            events,
            downtime,
            lambda: tables.new_seed(),
            clock,
            background,
        )
        self.league_actions = LeagueActions(
            bot,
            leagues,
            tables,
            games,
            runner,
            post,
            channels,
            self.chatter,
            languages,
            preferences,
            clock,
        )
        self.router.add(league_controls.COG, self.league_actions)
        self.router.require(league_controls.COG, league_controls.LeagueAction)

        call_list = CallList(self.database, shards)
        vacancies: Vacancies = {
            LOBBY: partial(lobby_vacancy, store),
            NIGHT: partial(night_vacancy, leagues),
        }
        self.call_post = CallPost(call_list, vacancies, delivery, languages, events, clock)
        calling = CallActions(call_list, vacancies, self.call_post, self.sight, self.router, clock)
        self.router.add(call_buttons.COG, calling)
        self.router.require(call_buttons.COG, call_buttons.CallAction)

    def add_game(self, cog: SomeGame) -> None:
        self.games[cog.kind] = cog
        self._rules[cog.kind] = cog.game

    def shared_cogs(self) -> list[commands.Cog]:
        bot, store, tables, games = self.bot, self.store, self.tables, self.games
        clock, background, languages = self.clock, self.background, self.languages
        return [
            self.uptime,
            ServerEvents(tables, self.timers, self.publisher, self.delivery, languages, background),
            RemovedServers(bot, store, clock, background),
            Mentions(self.channels, languages, clock),
            BarkadeCommands(
                self.router,
                games,
                self.inbox,
                RecordCards(self.records, games, languages, clock, self.extras, self.sight),
                self.settings,
                Personal(self.preferences, tables, languages, clock),
                Privacy(tables, games, clock, background),
                Check(bot, games, self.delivery, languages, self.preferences, clock, background),
                NightCommand(self.league_actions, games, self.preferences, clock),
            ),
        ]

    async def unfinished(self) -> list[Job]:
        """What the last run did not get to Discord."""
        return [
            *await self.publisher.unfinished(),
            *await self.threads.unfinished(),
            *await self.call_post.unfinished(),
            *await self.league_runner.unfinished(),
        ]

    async def keep_watch(self) -> None:
        """Only on a real connection: the simulated Discord would have to step through each wait."""
        while True:
            await self.downtime.look(self.clock.now(), again_in=LOOK_EVERY)
            await self.downtime.beat(self.clock.now())
            self.timers.notice(-math.inf)
            await self.clock.sleep(LOOK_EVERY)

    def leave_table(self, session: Session, user_id: int) -> None:
        self.games[session.table.kind].leave_table(session, user_id)


class Barkade(commands.AutoShardedBot):
    def __init__(
        self,
        database: Path,
        message_content: bool,
        shard_count: int | None,
        shard_ids: Sequence[int] | None,
        files: OwnFiles,
        games: Sequence[MakeGame] = GAME_COGS,
        proxy: str | None = None,
    ) -> None:
        intents = discord.Intents(
            guilds=True, guild_reactions=True, guild_messages=True, message_content=message_content
        )
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=intents,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            http_trace=request_timeout(),
            proxy=proxy,
            shard_count=shard_count,
            shard_ids=list(shard_ids) if shard_ids else None,  # type: ignore[arg-type]
        )
        mine = Shards(shard_count, shard_ids) if shard_count and shard_ids else Shards()
        self.services = Services(self, database, mine)
        self._timers: asyncio.Task[None] | None = None
        self._releasing: asyncio.Task[None] | None = None
        self._games = games
        self._files = files
        use_own_files(files)
        self.tree.error(self._on_command_error)
        router = self.services.router
        self.add_listener(router.on_interaction)
        self.add_listener(router.reaction, "on_raw_reaction_add")
        self.add_listener(router.reaction, "on_raw_reaction_remove")

    async def setup_hook(self) -> None:
        services = self.services
        use_own_files(self._files)
        check_all()
        for note in passed_over():
            log.warning("%s", note)
        await services.database.open()
        await services.downtime.load()
        games = [make(services) for make in self._games]
        for each in games:
            each.game.check_data()
        self._deadlines = {game.kind: game.deadlines for game in games}
        await bring_back(services.store, services.leave_table)
        await forget_again(services.tables, services.leave_table)
        for cog in (*games, *services.shared_cogs()):
            await self.add_cog(cog)
        try:
            await sync_if_changed(self.tree, services.database)
        except (*DISCORD_FAILURES, NotSaved) as error:
            log.warning("Could not update the commands; the next start tries again: %r", error)
        self._unfinished = await services.unfinished()

    async def connect(self, *, reconnect: bool = True) -> None:
        # Discord counts requests for the whole bot, so each process takes its shards' share.
        shards = self.services.store.shards
        share = REQUESTS_PER_SECOND * len(shards.ids) // shards.count
        self.services.budget.per_second = max(1, share)
        self.services.background.run(self.services.keep_watch(), "Watching the clock")
        await super().connect(reconnect=reconnect)

    async def on_ready(self) -> None:
        # Not before: a race must not go on while the bot cannot hear the answers.
        if self._timers is None:
            self._timers = self.services.background.run(self._play(), "The timers")

    async def _play(self) -> None:
        services = self.services
        servers = Servers(services.database, services.store.shards.sql)
        await services.uptime.start({*await servers.present(), *await servers.removed()})
        services.league_runner.start()
        services.delivery.catch_up(self._unfinished)
        log.info("Ready to play; servers: %d", len(self.guilds))
        try:
            await services.timers.run(self._serve_deadline, services.tables.retime)
        finally:
            await services.downtime.beat(services.clock.now())

    async def _serve_deadline(self, game_id: int, kind: str) -> None:
        if kind not in self._deadlines:
            raise NoSuchGame("refused.other_release")
        await self._deadlines[kind].serve(game_id)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        if self._releasing is None:
            self._releasing = asyncio.create_task(self._release())
        await asyncio.shield(self._releasing)

    async def _release(self) -> None:
        services = self.services
        services.router.closing = True
        in_hand = {*services.router.in_hand, *services.timers.in_hand()}
        if self._timers:
            self._timers.cancel()
            in_hand.add(self._timers)
        try:
            if in_hand:
                await asyncio.wait(in_hand, timeout=CLOSING_SECONDS)
            await services.background.cancel(in_hand)
            # A sharded client that never logged in closes all, then lacks an event queue to signal.
            with nullcontext() if self.user else suppress(AttributeError):
                await super().close()
        finally:
            services.painter.close()
            await services.computers.close()
            await services.database.close()
            if own_files() is self._files:
                use_own_files(OwnFiles())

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
    more_games: Sequence[MakeGame] = (),
    files: OwnFiles | None = None,
    proxy: str | None = None,
) -> Barkade:
    """An unstarted bot with all cogs. The database opens at login, and `close` releases it.

    Without `files`, a host's own come from `BARKADE_DATA`, or else from beside the database.
    """
    if files is None:
        named = os.environ.get("BARKADE_DATA", "").strip()
        files = read_own_files(Path(named).expanduser() if named else None, Path(database))
    return Barkade(
        Path(database),
        message_content,
        shard_count,
        shard_ids,
        files,
        (*GAME_COGS, *more_games),
        proxy,
    )
