"""Getting deleted data out of the file's bytes.

`secure_delete` overwrites a deleted row, but not the copies of it that SQLite left behind when it
rearranged pages, nor those in the write-ahead log. Only rewriting the whole file removes them.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiosqlite

from sessions.database import Database

_REQUESTS = "SELECT value FROM facts WHERE name = 'scrub'"


async def ask_for_scrub(connection: aiosqlite.Connection) -> None:
    """Call in the transaction that deletes the data, so that no crash loses the request."""
    await connection.execute(
        "INSERT INTO facts VALUES ('scrub', 1) ON CONFLICT (name) DO UPDATE SET value = value + 1"
    )


@asynccontextmanager
async def scrubbing_changes(connection: aiosqlite.Connection) -> AsyncIterator[None]:
    """`ask_for_scrub`, if the block changes any row."""
    before = connection.total_changes
    yield
    if connection.total_changes != before:
        await ask_for_scrub(connection)


async def needs_scrub(database: Database) -> bool:
    return await database.value(_REQUESTS) is not None


async def scrub(database: Database, stale_before: int) -> bool:
    """False if a reader, such as a backup, still holds the old pages; then try again.

    Notes of forgetting with an ID under `stale_before` go too.
    """
    requests = await database.value(_REQUESTS)
    # Nothing is gained by rewriting the file while its log cannot be emptied.
    if not await database.clear_log():
        return False
    await database.write("DELETE FROM forgotten WHERE asked < ?", [stale_before])
    await database.rewrite()
    if not await database.clear_log():
        return False
    await database.write("DELETE FROM facts WHERE name = 'scrub' AND value = ?", [requests])
    return True
