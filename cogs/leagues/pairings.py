"""A league's games in Discord: a thread for each, and its board after every change."""

from functools import partial

import discord

from cogs.chat.budget import Priority
from cogs.chat.clock import BotClock
from cogs.chat.delivery import Attempt, Delivery, Job
from cogs.chat.languages import Languages
from cogs.leagues.night_boards import boards_of
from cogs.tables.declaration import Games
from cogs.tables.publishing.publisher import Publisher
from cogs.tables.threads import Threads
from sessions.downtime import Downtime
from sessions.leagues.games import bring_in_line, credit_downtime, open_game
from sessions.leagues.league import League
from sessions.leagues.store import Leagues
from sessions.session import REPORT
from sessions.tables import Tables


class Pairings:
    def __init__(
        self,
        leagues: Leagues,
        tables: Tables,
        games: Games,
        publisher: Publisher,
        delivery: Delivery,
        threads: Threads,
        downtime: Downtime,
        languages: Languages,
        clock: BotClock,
    ) -> None:
        self._leagues = leagues
        self._tables = tables
        self._games = games
        self._publisher = publisher
        self._delivery = delivery
        self._threads = threads
        self._downtime = downtime
        self._languages = languages
        self._clock = clock
        self._store = tables.store

    async def open(self, league: League, index: int, parent: discord.TextChannel) -> None:
        """`Stale` if the league has gone on meanwhile."""
        thread = await self._thread_for(league, index, parent)
        pairing = league.pairings[index]
        game = self._games[league.kind_of(pairing)]
        session = await open_game(self._tables, league, index, thread.id, self._clock.now(), game)
        # At a night the first board calls everybody in, which leaves no notice for each.
        if not league.night:
            self._threads.add_members(thread, session.table.people())
        elif league.forfeiting(pairing):
            await self.bring_in_line(league)
        self._publisher.publish_soon(session.id)

    async def bring_in_line(self, league: League) -> None:
        publish = self._publisher.publish_soon
        await bring_in_line(self._tables, self._leagues, league, self._games, publish)
        if league.night:
            await credit_downtime(self._tables, self._downtime, league, publish)

    def clear_notices(self, league: League) -> None:
        """Discord notes each new thread in the channel, which would bury a night's standings."""
        name = f"League {league.id}: clearing its threads' notices"
        self._delivery.soon(Job(name, partial(self._clear_notices, league.id)))

    async def _clear_notices(self, league_id: int, attempt: Attempt) -> None:
        league = (await self._leagues.load(league_id)).league
        words = await self._languages.server_words(league.guild_id, league.language)
        boards = boards_of(self._games, league, words)
        names = {name for at in range(len(league.pairings)) for name in boards.thread_names(at)}
        latest = (each.thread_id for each in league.pairings if each.round == league.round - 1)
        outbox = attempt.outbox(league.guild_id, league.channel_id, Priority.TIDYING)
        first = min(filter(None, latest), default=league.id)
        await outbox.delete(
            each.id
            for each in await outbox.channel.own_messages_after(league.id, first - 1)
            if each.type is discord.MessageType.thread_created and each.content in names
        )

    async def result_is_coming(self, league: League) -> bool:
        """Whether a game is just about to post its result in the league's channel."""
        ids = [pairing.game_id for pairing in league.pairings if pairing.game_id]
        found = await self._store.due_by(ids, self._clock.now() + 1)
        return any(session.is_due(REPORT) for session in found)

    async def _thread_for(
        self, league: League, index: int, parent: discord.TextChannel
    ) -> discord.Thread:
        pairing = league.pairings[index]
        words = await self._languages.server_words(league.guild_id, league.language)
        names = boards_of(self._games, league, words).thread_names(index)
        # One with no game in it was opened just before a crash, or by a request that timed out.
        for thread in parent.threads:
            ours = thread.owner_id == parent.guild.me.id and thread.name in names
            new = ours and not thread.locked and thread.id > (pairing.thread_id or league.id)
            if new and not await self._store.has_had_a_game(league.guild_id, thread.id):
                return thread
        priority = Priority.BOARD if league.night else Priority.REMINDER
        return await self._delivery.threads.open(parent, names, priority)
