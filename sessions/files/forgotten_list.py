"""Who has been forgotten, in a file of its own, so that it outlives a lost or restored database.

It holds one salted hash for each person, and the number of their latest request. Numbers only rise.
"""

import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path

from sessions.files.schema import DatabaseRefused

_SCHEMA = """
    PRAGMA secure_delete = ON;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS salt (salt BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS requests (number INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE);
"""


class ForgottenList:
    def __init__(self, database: Path) -> None:
        database = database.resolve()
        self.path = database.with_name(f"{database.name}.forgotten")

    def add(self, user_id: int, at_least: int) -> int:
        """Returns the request's number, which is on disk by then."""
        with self._open() as (connection, salt):
            number = max(at_least, _last(connection) + 1)
            query = "INSERT OR REPLACE INTO requests VALUES (?, ?)"
            connection.execute(query, [number, _hash(user_id, salt)])
        return number

    def last(self) -> int:
        """The number of the latest request, or 0."""
        if not self.path.exists():
            return 0
        with self._open() as (connection, _):
            return _last(connection)

    def among(self, user_ids: Iterable[int], after: int) -> list[tuple[int, int]]:
        """The number and the user of each later request by one of these, the earliest first."""
        with self._open() as (connection, salt):
            query = "SELECT hash, number FROM requests WHERE number > ?"
            numbers = dict(connection.execute(query, [after]))
        found = ((numbers.get(_hash(user_id, salt)), user_id) for user_id in user_ids)
        return sorted((number, user_id) for number, user_id in found if number)

    @contextmanager
    def _open(self) -> Iterator[tuple[sqlite3.Connection, bytes]]:
        try:
            if not self.path.exists():
                os.close(os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600))
            with closing(sqlite3.connect(self.path)) as connection, connection:
                connection.executescript(_SCHEMA)
                connection.execute(
                    "INSERT INTO salt SELECT ? WHERE NOT EXISTS (SELECT 1 FROM salt)",
                    [secrets.token_bytes(16)],
                )
                yield connection, connection.execute("SELECT salt FROM salt").fetchone()[0]
        except (OSError, sqlite3.Error) as error:
            raise DatabaseRefused(
                f"{self.path}, the list of who has been forgotten, cannot be used ({error}); "
                "check the free space and this user's rights. If it is damaged, put a copy in its "
                "place, or delete it and accept that a restore brings those people back."
            ) from None


def _last(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT coalesce(max(number), 0) FROM requests").fetchone()[0])


def _hash(user_id: int, salt: bytes) -> bytes:
    return blake2b(user_id.to_bytes(8), key=salt, digest_size=16).digest()
