"""The open database: one write at a time, and other connections so that reads never wait."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import aiosqlite

from sessions.errors import NotSaved
from sessions.files.schema import prepare

log = logging.getLogger(__name__)

#: SQLite has no types to offer.
Cell: TypeAlias = Any
Row: TypeAlias = Sequence[Cell]

#: How long a write waits for another program's lock, and for its turn behind other writes.
LOCK_WAIT_SECONDS = 2.0
_FOR_WRITING = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
_FOR_READING = "PRAGMA query_only = ON"


class _Connection(sqlite3.Connection):
    def executemany(self, sql: str, rows: Iterable[Cell], /) -> sqlite3.Cursor:
        """Close the cursor at once. An open one holds the cached statement and resets it when
        another thread collects it, perhaps in the middle of the next write."""
        cursor = super().executemany(sql, rows)
        cursor.close()
        return cursor


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections = AsyncExitStack()
        self._loop_connection: sqlite3.Connection | None = None
        self._writing = asyncio.Lock()
        self._failing = False

    async def open(self) -> None:
        await asyncio.to_thread(prepare, self.path)
        self.writer = await self._connect_async(_FOR_WRITING)
        self.reader = await self._connect_async(_FOR_READING)
        self._loop_connection = self._connect(_FOR_READING, timeout=0)
        # aiosqlite takes one statement a trip, so `write_at_once` has its own thread.
        self._batch_connection = self._connect(_FOR_WRITING, timeout=LOCK_WAIT_SECONDS)
        self._batch_thread = self._connections.enter_context(ThreadPoolExecutor(max_workers=1))

    async def _connect_async(self, pragmas: str) -> aiosqlite.Connection:
        connection = await self._connections.enter_async_context(
            aiosqlite.connect(
                self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, factory=_Connection
            )
        )
        await connection.executescript(pragmas)
        return connection

    def _connect(self, pragmas: str, timeout: float) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path,
            timeout=timeout,
            isolation_level=None,
            check_same_thread=False,
            factory=_Connection,
        )
        self._connections.callback(connection.close)
        connection.executescript(pragmas)
        return connection

    async def close(self) -> None:
        async with self._writing:
            self._loop_connection = None
            await self._connections.aclose()

    async def rows(self, query: str, values: Sequence[object] = ()) -> list[Row]:
        """Committed rows only."""
        return [*await self.reader.execute_fetchall(query, values)]

    async def lookup(self, query: str, values: Sequence[object] = ()) -> list[Row]:
        """`rows` for a few rows that an index leads straight to, read on the event loop.

        A move makes some twenty of these, and a trip to a thread costs many times as much as one.
        """
        if self._loop_connection:
            # The event loop must not wait for a lock, so a busy file is read on the thread.
            with suppress(sqlite3.OperationalError):
                return self._loop_connection.execute(query, values).fetchall()
        return await self.rows(query, values)

    async def value(self, query: str, values: Sequence[object] = ()) -> Cell:
        """The first column of the first row, or None."""
        rows = await self.rows(query, values)
        return rows[0][0] if rows else None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """Everything inside is on disk when the block ends, or nothing is and it raises."""
        async with self._turn_to_write(self.writer.rollback):
            await self.writer.execute("BEGIN IMMEDIATE")
            yield self.writer
            await self.writer.commit()

    async def write_at_once(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """A transaction in one trip to the thread, for what every move writes.

        With one trip a statement, a busy event loop would delay the commit and every later write.
        """
        connection = self._batch_connection
        on_thread = partial(asyncio.get_running_loop().run_in_executor, self._batch_thread)

        def whole() -> None:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                work(connection)

        # The rollback queues behind `whole`, so a cancelled write holds the lock until it ends.
        async with self._turn_to_write(lambda: on_thread(connection.rollback)):
            await on_thread(whole)

    async def write(self, query: str, values: Sequence[object] = ()) -> None:
        await self.write_at_once(lambda connection: connection.execute(query, values).fetchall())

    @asynccontextmanager
    async def _turn_to_write(self, roll_back: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
        asked = time.perf_counter()
        async with self._writing:
            if self._failing and time.perf_counter() - asked > LOCK_WAIT_SECONDS / 2:
                raise NotSaved
            try:
                yield
            except BaseException as error:
                with suppress(sqlite3.Error):
                    await roll_back()
                if not isinstance(error, sqlite3.OperationalError):
                    raise
                if not self._failing:
                    log.error("The database takes no writes (%s); moves are refused", error)
                self._failing = True
                raise NotSaved from error
            if self._failing:
                log.info("The database takes writes again")
            self._failing = False

    async def clear_log(self) -> bool:
        """Empty the write-ahead log, where deleted rows linger. False if a reader is using it."""
        async with self._writing:
            try:
                await self._wait_for_locks(0.1)  # Briefly, since every move waits for this.
                rows = await self.writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                return not any(busy for busy, *_ in rows)
            except sqlite3.OperationalError:
                return False
            finally:
                await self._wait_for_locks(LOCK_WAIT_SECONDS)

    async def _wait_for_locks(self, seconds: float) -> None:
        # The pragma returns a row. Left unread, it would block the next VACUUM.
        await self.writer.execute_fetchall(f"PRAGMA busy_timeout = {int(1000 * seconds)}")

    async def rewrite(self) -> None:
        """Build the file anew from its rows. Moves wait until it is done."""
        async with self._writing:
            try:
                await self.writer.execute("VACUUM")
            except sqlite3.OperationalError as error:
                log.warning("The database could not be rewritten (%s); that is tried again", error)
                raise NotSaved from error
