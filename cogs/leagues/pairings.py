"""A league's games: opening each exactly once, and ending those that the league has decided."""

import aiosqlite
import discord

from cogs.chat.budget import Priority
from cogs.chat.clock import BotClock
from cogs.chat.delivery import Delivery
from cogs.chat.languages import Languages
from cogs.leagues import boards
from cogs.tables.declaration import Games
from cogs.tables.publishing.publisher import Publisher
from cogs.tables.threads import Threads, thread_name
from sessions import turns
from sessions.errors import NoSuchGame, Stale
from sessions.leagues import changes
from sessions.leagues.league import League, Pairing
from sessions.leagues.schedule import to_open
from sessions.leagues.store import Leagues, changing
from sessions.session import RENAME, REPORT, Session
from sessions.table import Options, Player, Table
from sessions.tables import Tables
from sessions.turns import Forfeit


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
        """The game and the league's note of it are one transaction. `Stale` if the league has
        gone on meanwhile."""
        pairing, game = league.pairings[index], self._games[league.kind]
        thread = await self._thread_for(league, index, parent)

        async def note(connection: aiosqlite.Connection) -> None:
            async with changing(connection, league.id) as now:
                if not now.is_open or index not in to_open(now.pairings):
                    raise Stale
                now.pairings[index] = Pairing(pairing.players, session.id, thread.id)

        if pairing.game_id is None:
            table = self._table(league, pairing, thread.id)
            session: Session = Session(game.game, table, table.created_at)
            game.begin(session)
            # It has its name, which is the league's.
            del table.deadlines[RENAME]
            session.checks.append(note)
            await self._tables.create(session)
        else:
            # Deleting a thread must spare nobody a loss, so the game goes on where it stood.
            async with self._tables.change(pairing.game_id) as session:
                table = session.table
                table.status, table.closed_because, table.channel_id = "playing", None, thread.id
                _give_a_full_turn(session)
                session.checks.append(note)
        self._threads.add_members(thread, session.table.people())
        self._publisher.publish_soon(session.id)

    async def bring_in_line(self, league: League) -> None:
        """End the games of those who are out, and let go of all games if the league is over."""
        under_way = {each.game_id: each for each in league.pairings if each.under_way}
        readable = await self._store.undamaged([*filter(None, under_way)])
        for game_id, pairing in under_way.items():
            assert game_id is not None
            decided = any(league.entrants[number].out for number in pairing.players)
            try:
                if game_id not in readable:
                    raise NoSuchGame("refused.gone")
                if decided or not league.is_open:
                    async with self._tables.change(game_id) as session:
                        _let_go(session, league, pairing)
                    self._publisher.publish_soon(game_id)
            except NoSuchGame:
                async with self._leagues.change(league.id) as changed:
                    changes.drop_game(changed, game_id)

    async def result_is_coming(self, league: League) -> bool:
        """Whether a game is just about to post its result in the league's channel."""
        ids = [pairing.game_id for pairing in league.pairings if pairing.game_id]
        found = await self._store.due_by(ids, self._clock.now() + 1)
        return any(session.is_due(REPORT) for session in found)

    def _table(self, league: League, pairing: Pairing, thread_id: int) -> Table:
        first, second = (league.entrants[number].person for number in pairing.players)
        assert first is not None
        return Table(
            kind=league.kind,
            guild_id=league.guild_id,
            channel_id=thread_id,
            parent_id=league.channel_id,
            league_id=league.id,
            language=league.language,
            created_at=self._clock.now(),
            host_id=None,
            options=Options(pace="days"),
            pace=league.pace,
            fewest=2,
            most=2,
            players=[Player(first), Player(second)],
            starter_id=first.id,
        )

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


def _let_go(session: Session, league: League, pairing: Pairing) -> None:
    table = session.table
    if not table.is_open or table.league_id is None:
        return
    entrants = [league.entrants[number] for number in pairing.players]
    out = [seat for seat, entrant in enumerate(entrants) if entrant.out]
    if len(out) == 2:
        session.close("empty")
    elif out:
        (seat,) = out
        # Nobody gains rating by removing their own opponent.
        table.rated &= entrants[seat].removed_by != pairing.players[1 - seat]
        turns.forfeit(session, seat, Forfeit.OUT)
    else:
        # It goes on as an ordinary game, so that ending the league spares nobody a loss.
        table.league_id = None
        if table.overdue:
            _give_a_full_turn(session)
        session.redraw()


def _give_a_full_turn(session: Session) -> None:
    session.table.clock = None
    turns.restart_clocks(session)
    session.redraw()
