"""Taking one person's ID and names out of everything stored. Others' games stay whole."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from typing import TypeAlias
from zlib import crc32

import aiosqlite
import msgspec
from msgspec.structs import replace

from sessions.community.scrubbing import ask_for_scrub, needs_scrub, scrubbing_changes
from sessions.community.seasons import make_former_player
from sessions.database import Database
from sessions.errors import NoSuchGame, NotSaved, Refused
from sessions.files.forgotten_list import ForgottenList
from sessions.files.schema import DatabaseRefused
from sessions.leagues.store import forget_entrant
from sessions.session import PUBLISH, Session
from sessions.store import IS_OPEN
from sessions.table import Table
from sessions.tables import Tables

log = logging.getLogger(__name__)

Leave: TypeAlias = Callable[[Session, int], None]

_AT_A_TIME = 200
_THEIRS = "FROM people JOIN games ON id = game_id WHERE user_id = ?"
#: Every table with a row for a person, besides `people` and `seasons`.
PERSONAL_TABLES = (
    "results",
    "records",
    "titles",
    "streaks",
    "practice",
    "puzzle_shares",
    "personal_settings",
    "call_list",
    "last_called",
)


async def forget(tables: Tables, user_id: int, leave: Leave, asked: int | None = None) -> None:
    """When this returns, no row holds the person. Safe to repeat after a failure.

    `leave` gets them up from an open table. `asked` is the ID of the press: what they did before
    it, and is still in some process's memory, will not be stored.
    """
    database = tables.store.database

    async def put_on_the_list(connection: aiosqlite.Connection) -> int:
        # Even if nothing is stored now, since a backup may hold them.
        at_least = max(asked or 0, await _forgotten_through(connection) + 1)
        try:
            return await asyncio.to_thread(ForgottenList(database.path).add, user_id, at_least)
        except DatabaseRefused as refusal:
            log.error("%s", refusal)
            raise NotSaved from refusal

    # Before their games end, or a league would open their next ones.
    async with database.transaction() as connection:
        if asked is not None:
            note = [_digest(user_id), asked]
            await connection.execute("DELETE FROM forgotten WHERE digest = ? AND asked < ?", note)
            await connection.execute("INSERT INTO forgotten VALUES (?, ?)", note)
        await _leave_leagues(connection, user_id)
    await _remove(tables, user_id, leave, put_on_the_list)


async def forget_again(tables: Tables, leave: Leave) -> None:
    """Serve the requests that are newer than the database, as after a restore.

    It knows the last request that it has served, so whoever has come back since theirs stays.
    """
    database = tables.store.database
    listed, through = ForgottenList(database.path), await _forgotten_through(database.reader)
    last = await asyncio.to_thread(listed.last)
    if last <= through:
        return
    everybody = " UNION ".join(
        f"SELECT user_id FROM {table}" for table in ("people", "league_people", *PERSONAL_TABLES)
    )
    user_ids = [user_id for (user_id,) in await database.rows(everybody)]
    requests = await asyncio.to_thread(listed.among, user_ids, through)
    for number, user_id in requests:

        async def its_number(_: aiosqlite.Connection, number: int = number) -> int:
            return number

        # Another shard's process may be ahead of this one, and already playing.
        if await _forgotten_through(database.reader) < number:
            async with database.transaction() as connection:
                await _leave_leagues(connection, user_id)
            await _remove(tables, user_id, leave, its_number)
    async with database.transaction() as connection:
        await _note_served(connection, last)
    log.info("People forgotten again, whom a backup had brought back: %d", len(requests))


async def _remove(
    tables: Tables,
    user_id: int,
    leave: Leave,
    request_number: Callable[[aiosqlite.Connection], Awaitable[int]],
) -> None:
    """The request is numbered in the last transaction, so numbers rise in the order of commits."""
    database = tables.store.database
    unreadable: list[int] = []
    while True:
        for (game_id,) in await database.rows(f"SELECT id {_THEIRS} AND {IS_OPEN}", [user_id]):
            try:
                async with tables.change(game_id) as session:
                    # One that has just ended is left to the transaction, as in other forgettings.
                    if session.table.is_open:
                        _walk_out(session, user_id, leave)
                        session.checks.append(ask_for_scrub)
            except NoSuchGame:
                unreadable.append(game_id)
        # Read and written in one transaction, or a second forgetting could write them back.
        async with database.transaction() as connection:
            async with scrubbing_changes(connection):
                done = await _erase_some(connection, user_id, unreadable)
            if done:
                await _note_served(connection, await request_number(connection))
                break
    if await needs_scrub(database):
        await database.clear_log()


async def _leave_leagues(connection: aiosqlite.Connection, user_id: int) -> None:
    async with scrubbing_changes(connection):
        await forget_entrant(connection, user_id)


async def _erase_some(
    connection: aiosqlite.Connection, user_id: int, unreadable: list[int]
) -> bool:
    """True once nothing is left."""
    for game_id, details in await connection.execute_fetchall(
        f"SELECT id, details {_THEIRS} AND (NOT {IS_OPEN}"
        f" OR id IN (SELECT value FROM json_each(?))) LIMIT {_AT_A_TIME}",
        [user_id, str(unreadable)],
    ):
        await _erase_from_row(connection, game_id, details, user_id)
    if await connection.execute_fetchall(f"SELECT 1 {_THEIRS} LIMIT 1", [user_id]):
        return False
    await make_former_player(connection, user_id)
    for table in PERSONAL_TABLES:
        await connection.execute(f"DELETE FROM {table} WHERE user_id = ?", [user_id])
    return True


async def _forgotten_through(connection: aiosqlite.Connection) -> int:
    """The number of the last request on the `ForgottenList` that this database has served."""
    query = "SELECT value FROM facts WHERE name = 'forgotten_through'"
    return next((int(value) for (value,) in await connection.execute_fetchall(query)), 0)


async def _note_served(connection: aiosqlite.Connection, number: int) -> None:
    number = max(number, await _forgotten_through(connection))
    await connection.execute("REPLACE INTO facts VALUES ('forgotten_through', ?)", [number])


async def forgotten_since(connection: aiosqlite.Connection, acts: Mapping[int, int]) -> list[int]:
    """Those who asked to be forgotten after their act. `acts` holds its ID for each user."""
    rows = await connection.execute_fetchall(
        "SELECT digest, max(asked) FROM forgotten WHERE asked > ? GROUP BY digest",
        [min(acts.values(), default=0)],
    )
    asked = {row[0]: row[1] for row in rows}
    return [user for user, act in acts.items() if asked and asked.get(_digest(user), 0) > act]


async def already_forgotten(database: Database, acts: Mapping[int, int]) -> list[int]:
    """`forgotten_since`, outside any transaction."""
    return await forgotten_since(database.reader, acts)


async def require_not_forgotten(connection: aiosqlite.Connection, acts: Mapping[int, int]) -> None:
    """For `Session.checks`. Trying again finds out who it was."""
    if await forgotten_since(connection, acts):
        raise NotSaved


async def still_in_game(
    connection: aiosqlite.Connection, game_id: int, user_ids: Collection[int]
) -> bool:
    """For people copied from that game: false once one of them has been forgotten."""
    query = "SELECT user_id FROM people WHERE game_id = ?"
    return set(user_ids) <= {row[0] for row in await connection.execute_fetchall(query, [game_id])}


def _digest(user_id: int) -> int:
    """Too short to say who: one in 65,536 of Discord's users shares it."""
    return crc32(user_id.to_bytes(8)) & 0xFFFF


def _walk_out(session: Session, user_id: int, leave: Leave) -> None:
    table = session.table
    seat = table.seat_of(user_id)
    invited = table.invited is not None and table.invited.id == user_id
    if invited or seat in table.present or table.host_id == user_id:
        with suppress(Refused):
            leave(session, user_id)
    _erase(table, user_id)
    session.redraw()
    table.deadlines[PUBLISH] = session.now


async def _erase_from_row(
    connection: aiosqlite.Connection, game_id: int, details: bytes, user_id: int
) -> None:
    try:
        table = msgspec.json.decode(details, type=Table)
    except (msgspec.DecodeError, TypeError, ValueError):
        # Too damaged to edit, and it may still hold the name.
        erased = b""
    else:
        if table.is_open:
            _vacate(table, user_id)
        _erase(table, user_id)
        erased = msgspec.json.encode(table)
    await connection.execute(
        "UPDATE games SET details = ?, revision = revision + 1 WHERE id = ?", [erased, game_id]
    )
    await connection.execute(
        "DELETE FROM people WHERE game_id = ? AND user_id = ?", [game_id, user_id]
    )


def _vacate(table: Table, user_id: int) -> None:
    """Its rules cannot be asked, but a later release may yet open this game."""
    seat = table.seat_of(user_id)
    if seat is not None and table.status == "lobby":
        del table.players[seat]
    elif seat is not None:
        table.players[seat].left, table.players[seat].level = True, "normal"


def _erase(table: Table, user_id: int) -> None:
    seat = table.seat_of(user_id)
    if seat is not None:
        player = table.players[seat]
        player.person, player.forgotten, player.away, player.plan = None, True, None, None
        if table.result:
            others = {at: change for at, change in table.result.ratings.items() if at != seat}
            table.result = replace(table.result, ratings=others)
    if table.host_id == user_id:
        table.host_id = None
    if table.starter_id == user_id:
        table.starter_id = None
    if table.invited and table.invited.id == user_id:
        table.invited = table.guest_away = None
