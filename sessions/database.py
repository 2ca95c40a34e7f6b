"""The open database: one write at a time, and other connections so that reads never wait.

Before 3.51.3, SQLite can lose commits if one connection writes while another checkpoints (its
"WAL-reset bug"), and a commit's automatic checkpoint runs outside SQLite's own write lock. So every
write and checkpoint here runs to its end under our locks: one for this process, and a file lock if
other processes share the database. Backups and `doctor` open it read-only, and never checkpoint.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import aiosqlite

from sessions.errors import NotSaved
from sessions.files.instance_lock import write_lock
from sessions.files.schema import prepare

log = logging.getLogger(__name__)

T = TypeVar("T")

#: SQLite has no types to offer.
Cell: TypeAlias = Any
Row: TypeAlias = Sequence[Cell]

#: How long a write waits for another program's lock, and for its turn behind other writes.
LOCK_WAIT_SECONDS = 2.0
_LOCK_POLL_SECONDS = 0.001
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
    def __init__(self, path: Path, *, shared: bool = False) -> None:
        """`shared` if other shards' processes may write to the file too."""
        self.path = path
        self._file_lock = write_lock(path) if shared else None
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
        async with self._turn_to_write(), self._holding_file_lock():
            try:
                await self.writer.execute("BEGIN IMMEDIATE")
                yield self.writer
                await self.writer.commit()
            except BaseException:
                # The rollback queues behind a cancelled commit, so the locks outlast that.
                with suppress(sqlite3.Error):
                    await self.writer.rollback()
                raise

    async def write_at_once(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """A transaction in one trip to the thread, for what every move writes.

        With one trip a statement, a busy event loop would delay the commit and every later write.
        """

        def whole(connection: sqlite3.Connection) -> None:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                work(connection)

        async with self._turn_to_write():
            await self._run_to_end(whole)

    async def write(self, query: str, values: Sequence[object] = ()) -> None:
        await self.write_at_once(lambda connection: connection.execute(query, values).fetchall())

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        asked = time.perf_counter()
        async with self._writing:
            if self._failing and time.perf_counter() - asked > LOCK_WAIT_SECONDS / 2:
                raise NotSaved
            try:
                yield
            except sqlite3.OperationalError as error:
                if not self._failing:
                    log.error("The database takes no writes (%s); moves are refused", error)
                self._failing = True
                raise NotSaved from error
            if self._failing:
                log.info("The database takes writes again")
            self._failing = False

    async def _run_to_end(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """`work` on the batch thread, under the file lock. A cancellation waits for it."""

        def locked() -> T:
            self._lock_file()
            try:
                return work(self._batch_connection)
            finally:
                self._unlock_file()

        try:
            return await asyncio.wrap_future(self._batch_thread.submit(locked))
        except asyncio.CancelledError:
            await asyncio.wrap_future(self._batch_thread.submit(lambda: None))
            raise

    @asynccontextmanager
    async def _holding_file_lock(self) -> AsyncIterator[None]:
        if self._file_lock is None:
            yield
            return
        try:
            await asyncio.wrap_future(self._batch_thread.submit(self._lock_file))
            yield
        finally:
            # Not awaited, so that no cancellation can skip it. The next write queues behind it.
            self._batch_thread.submit(self._unlock_file)

    def _lock_file(self) -> None:
        try:
            if self._file_lock:
                self._file_lock.acquire(LOCK_WAIT_SECONDS, _LOCK_POLL_SECONDS)
        except OSError as error:
            raise sqlite3.OperationalError(str(error)) from error

    def _unlock_file(self) -> None:
        if self._file_lock:
            self._file_lock.release()

    async def clear_log(self) -> bool:
        """Empty the write-ahead log, where deleted rows linger. False if a reader is using it."""
        async with self._writing:
            try:
                return await self._run_to_end(_truncate_log)
            except sqlite3.OperationalError:
                return False

    async def rewrite(self) -> None:
        """Build the file anew from its rows. Moves wait until it is done."""
        async with self._writing:
            try:
                await self._run_to_end(lambda connection: connection.execute("VACUUM").fetchall())
            except sqlite3.OperationalError as error:
                log.warning("The database could not be rewritten (%s); that is tried again", error)
                raise NotSaved from error


def _truncate_log(connection: sqlite3.Connection) -> bool:
    try:
        _wait_for_locks(connection, 0.1)  # Briefly, since every move waits for this.
        rows = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        return not any(busy for busy, *_ in rows)
    finally:
        _wait_for_locks(connection, LOCK_WAIT_SECONDS)


def _wait_for_locks(connection: sqlite3.Connection, seconds: float) -> None:
    # The pragma returns a row. Left unread, it would block the next VACUUM.
    connection.execute(f"PRAGMA busy_timeout = {int(1000 * seconds)}").fetchall()
