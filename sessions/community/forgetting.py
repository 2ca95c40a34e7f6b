"""Taking one person's ID and names out of everything stored. Others' games stay whole."""

from collections.abc import Callable
from contextlib import suppress

import aiosqlite
import msgspec

from sessions.errors import NoSuchGame
from sessions.session import PUBLISH, Session
from sessions.store import IS_OPEN
from sessions.table import Table
from sessions.tables import Tables

_AT_A_TIME = 200
_THEIRS = "FROM people JOIN games ON id = game_id WHERE user_id = ?"


async def forget(tables: Tables, user_id: int, leave: Callable[[Session, int], None]) -> None:
    """Safe to repeat after a failure. `leave` gets the person up from an open table."""
    database = tables.store.database
    for (game_id,) in await database.rows(f"SELECT id {_THEIRS} AND {IS_OPEN}", [user_id]):
        with suppress(NoSuchGame):
            async with tables.change(game_id) as session:
                _walk_out(session, user_id, leave)
    some = f"SELECT id, details {_THEIRS} AND NOT {IS_OPEN} LIMIT {_AT_A_TIME}"
    while ended := await database.rows(some, [user_id]):
        async with database.transaction() as connection:
            for game_id, details in ended:
                await _erase_from_ended(connection, game_id, details, user_id)
    async with database.transaction() as connection:
        for table in ("records", "streaks", "personal_settings"):
            await connection.execute(f"DELETE FROM {table} WHERE user_id = ?", [user_id])
    await database.clear_log()


def _walk_out(session: Session, user_id: int, leave: Callable[[Session, int], None]) -> None:
    table = session.table
    seat = table.seat_of(user_id)
    invited = table.invited is not None and table.invited.id == user_id
    if table.is_open and (invited or seat in table.present):
        leave(session, user_id)
    _erase(table, user_id)
    session.redraw()
    table.deadlines[PUBLISH] = session.now


async def _erase_from_ended(
    connection: aiosqlite.Connection, game_id: int, details: bytes, user_id: int
) -> None:
    try:
        table = msgspec.json.decode(details, type=Table)
    except (msgspec.DecodeError, TypeError, ValueError):
        # Too damaged to edit, and it may still hold the name.
        erased = b""
    else:
        _erase(table, user_id)
        erased = msgspec.json.encode(table)
    await connection.execute(
        "UPDATE games SET details = ?, revision = revision + 1 WHERE id = ?", [erased, game_id]
    )
    for name in ("people", "results"):
        query = f"DELETE FROM {name} WHERE game_id = ? AND user_id = ?"
        await connection.execute(query, [game_id, user_id])


def _erase(table: Table, user_id: int) -> None:
    seat = table.seat_of(user_id)
    if seat is not None:
        table.players[seat].person, table.players[seat].forgotten = None, True
    if table.host_id == user_id:
        table.host_id = None
    if table.starter_id == user_id:
        table.starter_id = None
    if table.invited and table.invited.id == user_id:
        table.invited = None
