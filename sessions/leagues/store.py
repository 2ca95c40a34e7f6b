"""Leagues in SQL.

A league is read and written inside one transaction. So it needs no lock, not even between
processes, and a change can be part of the transaction that begins or ends one of its games.
"""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple, TypeAlias

import aiosqlite
import msgspec

from sessions.database import Database
from sessions.errors import ChannelTaken, Refused
from sessions.leagues import changes
from sessions.leagues.league import NIGHT, League
from sessions.leagues.standings import leaders
from sessions.session import Session
from sessions.store import Shards, note_server
from sessions.table import Person, Shown

log = logging.getLogger(__name__)

#: And as many nights. A channel holds one of each.
OPEN_LEAGUES_PER_SERVER = 5

_IS_OPEN = "status IN ('signup', 'playing')"
#: The open ones in a server that are nights, or that are not.
_OPEN_ALIKE = f"guild_id = ? AND {_IS_OPEN} AND (kind = '{NIGHT}') = ?"
#: Runs inside the transaction. One that raises leaves the league as it was.
Check: TypeAlias = Callable[[aiosqlite.Connection], Awaitable[None]]


class NoSuchLeague(Refused):
    """It is not in the store, or is too damaged to read."""

    def __init__(self) -> None:
        super().__init__("league.gone")


class Stored(NamedTuple):
    league: League
    version: int
    shown: Shown


class Title(NamedTuple):
    name: str | None
    channel_id: int


class Leagues:
    def __init__(self, database: Database, shards: Shards) -> None:
        self.shards = shards
        self._database = database

    async def add(self, league: League, check: Check) -> None:
        """Store a new league. Raises `ChannelTaken`, or refuses a server at its limit."""
        async with self._database.transaction() as connection:
            await check(connection)
            rows = await connection.execute_fetchall(
                f"SELECT channel_id FROM leagues WHERE {_OPEN_ALIKE}",
                [league.guild_id, league.kind == NIGHT],
            )
            channels = [channel_id for (channel_id,) in rows]
            if league.channel_id in channels:
                raise ChannelTaken
            if len(channels) >= OPEN_LEAGUES_PER_SERVER:
                places = ", ".join(f"<#{channel_id}>" for channel_id in channels)
                raise Refused(
                    league.wording("limit"), limit=OPEN_LEAGUES_PER_SERVER, channels=places
                )
            await connection.execute(
                "INSERT INTO leagues (id, kind, guild_id, channel_id, status, version, details)"
                " VALUES (?, ?, ?, ?, ?, 0, '')",
                [league.id, league.kind, league.guild_id, league.channel_id, league.status],
            )
            await _write(connection, league, set())
            await note_server(connection, league.guild_id)

    @asynccontextmanager
    async def change(self, league_id: int, check: Check | None = None) -> AsyncIterator[League]:
        """Committed when the block ends, and untouched if it raises. Await nothing inside."""
        async with self._database.transaction() as connection:
            if check:
                await check(connection)
            async with changing(connection, league_id) as league:
                yield league

    async def load(self, league_id: int) -> Stored:
        """A league of this process. One that cannot be read is set aside."""
        for details, version, *shown in await self._database.rows(
            "SELECT details, version, shown_version, post_id, post_key FROM leagues"
            f" WHERE id = ? AND status != 'damaged' AND {self.shards.sql}",
            [league_id],
        ):
            if league := _decode(details):
                return Stored(league, version, Shown(*shown))
            log.error("League %d cannot be read and is set aside", league_id)
            await self._database.write(
                "UPDATE leagues SET status = 'damaged', shown_version = version WHERE id = ?",
                [league_id],
            )
        raise NoSuchLeague

    async def open_ids(self, guild_id: int | None = None) -> list[int]:
        here = self.shards.sql if guild_id is None else f"guild_id = {guild_id:d}"
        rows = await self._database.rows(f"SELECT id FROM leagues WHERE {here} AND {_IS_OPEN}")
        return [league_id for (league_id,) in rows]

    async def open_in(self, guild_id: int, channel_id: int, kind: str) -> int | None:
        """The one that keeps another of this kind out of the channel."""
        league_id: int | None = await self._database.value(
            f"SELECT id FROM leagues WHERE {_OPEN_ALIKE} AND channel_id = ?",
            [guild_id, kind == NIGHT, channel_id],
        )
        return league_id

    async def open_for_person(self, user_id: int, guild_id: int) -> list[Stored]:
        """Those that the person is still in."""
        rows = await self._database.rows(
            "SELECT details, version, shown_version, post_id, post_key"
            " FROM league_people CROSS JOIN leagues ON id = league_id"
            f" WHERE user_id = ? AND guild_id = ? AND {_IS_OPEN} ORDER BY id",
            [user_id, guild_id],
        )
        return [
            Stored(league, version, Shown(*shown))
            for details, version, *shown in rows
            if (league := _decode(details)) and any(each.id == user_id for each in league.remaining)
        ]

    async def rename(self, guild_id: int, person: Person) -> None:
        """In their open leagues, whose next posts and games then have the new name."""
        for league_id, details in await self._database.rows(
            "SELECT id, details FROM league_people CROSS JOIN leagues ON id = league_id"
            f" WHERE user_id = ? AND guild_id = ? AND {_IS_OPEN}",
            [person.id, guild_id],
        ):
            if (found := _decode(details)) and changes.rename(found, person):
                async with self.change(league_id) as league:
                    changes.rename(league, person)

    async def unshown(self) -> dict[int, int]:
        """The version of each league whose post is behind."""
        query = "SELECT id, version FROM leagues WHERE shown_version < version AND "
        return {row[0]: row[1] for row in await self._database.rows(query + self.shards.sql)}

    async def redraw(self, league_id: int) -> None:
        """Have it posted anew."""
        query = "UPDATE leagues SET version = version + 1, post_key = '' WHERE id = ?"
        await self._database.write(query, [league_id])

    async def mark_shown(self, league_id: int, shown: Shown) -> None:
        await self._database.write(
            "UPDATE leagues SET shown_version = ?, post_id = ?, post_key = ? WHERE id = ?",
            [shown.version, shown.message_id, shown.key, league_id],
        )


@asynccontextmanager
async def changing(connection: aiosqlite.Connection, league_id: int) -> AsyncIterator[League]:
    """`Leagues.change`, inside a transaction that has begun."""
    query = "SELECT details FROM leagues WHERE id = ?"
    details = next((row[0] for row in await connection.execute_fetchall(query, [league_id])), b"")
    league = _decode(details)
    if league is None:
        raise NoSuchLeague
    was_open, people = league.is_open, league.user_ids()
    yield league
    if msgspec.json.encode(league) == details:
        return
    # The last post stays as it is, like a podium.
    await _write(connection, league, people, redraw=was_open)
    if was_open and league.status == "finished":
        champions = filter(None, (league.entrants[number].person for number in leaders(league)))
        await connection.executemany(
            "INSERT INTO titles VALUES (?, ?, ?)",
            [(league.id, person.id, league.guild_id) for person in champions],
        )


async def count_game(connection: aiosqlite.Connection, session: Session) -> None:
    """Call inside the transaction that ends a league's game."""
    with suppress(NoSuchLeague):
        async with changing(connection, session.table.league_id or 0) as league:
            changes.count_game(league, session)


async def forget_entrant(connection: aiosqlite.Connection, user_id: int) -> None:
    query = "SELECT league_id FROM league_people WHERE user_id = ?"
    for (league_id,) in await connection.execute_fetchall(query, [user_id]):
        try:
            async with changing(connection, league_id) as league:
                changes.forget(league, user_id)
        except NoSuchLeague:
            # Too damaged to edit, and it may still hold the name.
            await connection.execute("UPDATE leagues SET details = '' WHERE id = ?", [league_id])
    await connection.execute("DELETE FROM league_people WHERE user_id = ?", [user_id])


async def titles_of(database: Database, guild_id: int, kind: str, user_id: int) -> list[Title]:
    """The leagues or, for `NIGHT`, the nights that this person has won, the latest first."""
    rows = await database.rows(
        "SELECT details, channel_id FROM titles JOIN leagues ON id = league_id"
        " WHERE user_id = ? AND titles.guild_id = ? AND kind = ? ORDER BY id DESC",
        [user_id, guild_id, kind],
    )
    return [
        Title(league.name if (league := _decode(details)) else None, channel_id)
        for details, channel_id in rows
    ]


async def _write(
    connection: aiosqlite.Connection, league: League, people: set[int], *, redraw: bool = True
) -> None:
    await connection.execute(
        "UPDATE leagues SET status = ?, details = ?, version = version + ? WHERE id = ?",
        [league.status, msgspec.json.encode(league), redraw, league.id],
    )
    if league.user_ids() != people:
        await connection.execute("DELETE FROM league_people WHERE league_id = ?", [league.id])
        await connection.executemany(
            "INSERT INTO league_people VALUES (?, ?)",
            [(league.id, user_id) for user_id in league.user_ids()],
        )


def _decode(details: bytes) -> League | None:
    try:
        return msgspec.json.decode(details, type=League)
    except (msgspec.DecodeError, TypeError, ValueError):
        return None
