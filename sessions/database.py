"""The open database: one owner for writes, and other connections so that reads never wait."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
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


class _Connection(sqlite3.Connection):
    def executemany(self, sql: str, rows: Iterable[Cell], /) -> sqlite3.Cursor:
        """Its cursor keeps the cached statement, and would reset it when some other thread collects
        it: perhaps in the middle of the next write."""
        cursor = super().executemany(sql, rows)
        cursor.close()
        return cursor


class ThreadedConnection(aiosqlite.Connection):
    async def run(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Several statements in one trip to the connection's thread."""
        await self._execute(work, self._conn)  # type: ignore[no-untyped-call]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open: list[ThreadedConnection] = []
        self._at_hand: sqlite3.Connection | None = None
        self._writing = asyncio.Lock()
        self._failing = False

    async def open(self) -> None:
        await asyncio.to_thread(prepare, self.path)
        connect = partial(
            sqlite3.connect,
            self.path,
            timeout=LOCK_WAIT_SECONDS,
            isolation_level=None,
            factory=_Connection,
        )
        for pragmas in (
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON",
            "PRAGMA query_only = ON",
        ):
            connection = ThreadedConnection(connect, iter_chunk_size=64)
            await connection
            self._open.append(connection)
            await connection.executescript(pragmas)
        self.writer, self.reader = self._open
        self._at_hand = connect(timeout=0)
        self._at_hand.execute("PRAGMA query_only = ON")

    async def close(self) -> None:
        async with self._writing:
            if self._at_hand:
                self._at_hand.close()
                self._at_hand = None
            while self._open:
                await self._open.pop().close()

    async def rows(self, query: str, values: Sequence[object] = ()) -> list[Row]:
        """Committed rows only."""
        return [*await self.reader.execute_fetchall(query, values)]

    async def lookup(self, query: str, values: Sequence[object] = ()) -> list[Row]:
        """`rows` for a few rows that an index leads straight to, read on the event loop.

        A move makes some twenty of these, and a trip to a thread costs many times as much as one.
        """
        if self._at_hand:
            # It waits for no lock: that is left to the thread.
            with suppress(sqlite3.OperationalError):
                return self._at_hand.execute(query, values).fetchall()
        return await self.rows(query, values)

    async def value(self, query: str, values: Sequence[object] = ()) -> Cell:
        """The first column of the first row, or None."""
        rows = await self.rows(query, values)
        return rows[0][0] if rows else None

    async def trace(self, listener: Callable[[str], object]) -> None:
        """Tell the listener of every statement from now on."""
        for connection in self._open:
            await connection.set_trace_callback(listener)
        if self._at_hand:
            self._at_hand.set_trace_callback(listener)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[ThreadedConnection]:
        """Everything inside is on disk when the block ends, or nothing is and it raises."""
        async with self._turn_to_write():
            await self.writer.execute("BEGIN IMMEDIATE")
            yield self.writer
            await self.writer.commit()

    async def write_at_once(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """A transaction in one trip to the thread, for what every move writes.

        Between two trips a busy event loop keeps the transaction waiting, and all writes behind it.
        """

        def whole(connection: sqlite3.Connection) -> None:
            connection.execute("BEGIN IMMEDIATE")
            work(connection)
            connection.commit()

        async with self._turn_to_write():
            await self.writer.run(whole)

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
            except BaseException as error:
                with suppress(sqlite3.Error):
                    await self.writer.rollback()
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
        # This answers with a row. Left unread, it would stop the next VACUUM.
        await self.writer.execute_fetchall(f"PRAGMA busy_timeout = {int(1000 * seconds)}")

    async def rewrite(self) -> None:
        """Build the file anew from its rows. Moves wait until it is done."""
        async with self._writing:
            try:
                await self.writer.execute("VACUUM")
            except sqlite3.OperationalError as error:
                log.warning("The database could not be rewritten (%s); that is tried again", error)
                raise NotSaved from error
