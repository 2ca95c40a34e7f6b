"""A league's games in Discord: a thread for each, and its board after every change."""

import discord

from cogs.chat.budget import Priority
from cogs.chat.clock import BotClock
from cogs.chat.delivery import Delivery
from cogs.chat.languages import Languages
from cogs.leagues import boards
from cogs.tables.declaration import Games
from cogs.tables.publishing.publisher import Publisher
from cogs.tables.threads import Threads, thread_name
from sessions.leagues.games import bring_in_line, open_game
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
        languages: Languages,
        clock: BotClock,
    ) -> None:
        self._leagues = leagues
        self._tables = tables
        self._games = games
        self._publisher = publisher
        self._delivery = delivery
        self._threads = threads
        self._languages = languages
        self._clock = clock
        self._store = tables.store

    async def open(self, league: League, index: int, parent: discord.TextChannel) -> None:
        """`Stale` if the league has gone on meanwhile."""
        thread = await self._thread_for(league, index, parent)
        begin = self._games[league.kind].begin
        session = await open_game(self._tables, league, index, thread.id, self._clock.now(), begin)
        self._threads.add_members(thread, session.table.people())
        self._publisher.publish_soon(session.id)

    async def bring_in_line(self, league: League) -> None:
        await bring_in_line(self._tables, self._leagues, league, self._publisher.publish_soon)

    async def result_is_coming(self, league: League) -> bool:
        """Whether a game is just about to post its result in the league's channel."""
        ids = [pairing.game_id for pairing in league.pairings if pairing.game_id]
        found = await self._store.due_by(ids, self._clock.now() + 1)
        return any(session.is_due(REPORT) for session in found)

    async def _thread_for(
        self, league: League, index: int, parent: discord.TextChannel
    ) -> discord.Thread:
        pairing, game = league.pairings[index], self._games[league.kind]
        words = await self._languages.server_words(league.guild_id, league.language)
        title, people = boards.title(game, league, words), boards.entrant_names(league, words)
        names = [
            thread_name(title, [people[number] for number in pairing.players], words),
            words("league.thread_name", game=game.title(words), number=index + 1),
        ]
        # One with no game in it was opened just before a crash, or by a request that timed out.
        for thread in parent.threads:
            ours = thread.owner_id == parent.guild.me.id and thread.name in names
            new = ours and not thread.locked and thread.id > (pairing.thread_id or league.id)
            if new and not await self._store.has_had_a_game(league.guild_id, thread.id):
                return thread
        return await self._delivery.threads.open(parent, names, Priority.REMINDER)
