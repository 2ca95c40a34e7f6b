"""A game's messages other than its board, so that a restart leaves none of them behind."""

import sqlite3
from collections.abc import Collection
from typing import NamedTuple

from sessions.database import Database

NOTE_POST = "INSERT OR REPLACE INTO posts (game_id, message_id, name, digest) VALUES (?, ?, ?, ?)"
#: The name of the line that a game in a thread still owes to the parent channel.
RESULT = "result"


class PostRow(NamedTuple):
    message_id: int
    #: The name of a side post, and a checksum of its text. An earlier board has neither.
    name: str | None = None
    digest: int | None = None

    @classmethod
    def on_its_way(cls, game_id: int, after: int, name: str, digest: int = 0) -> "PostRow":
        """Noted before it is sent, under minus an ID that is lower than its own will be."""
        # The game's ID keeps the rows of two games apart.
        return cls(-after - game_id % 2**22, name, digest)

    @property
    def is_on_its_way(self) -> bool:
        return self.message_id < 0


async def replace_posts(
    database: Database, game_id: int, old: Collection[PostRow], new: Collection[PostRow] = ()
) -> None:
    def swap(connection: sqlite3.Connection) -> None:
        gone = [(post.message_id,) for post in old]
        connection.executemany("DELETE FROM posts WHERE message_id = ?", gone)
        connection.executemany(NOTE_POST, [(game_id, *post) for post in new])

    if old or new:
        await database.write_at_once(swap)


async def posts_of(database: Database, game_id: int) -> list[PostRow]:
    """Those in the game's own channel, the oldest first."""
    return [row for row in await _rows(database, game_id) if row.name != RESULT]


async def result_post_of(database: Database, game_id: int) -> PostRow | None:
    return next((row for row in await _rows(database, game_id) if row.name == RESULT), None)


async def _rows(database: Database, game_id: int) -> list[PostRow]:
    query = "SELECT message_id, name, digest FROM posts WHERE game_id = ? ORDER BY message_id"
    return [PostRow(*row) for row in await database.lookup(query, [game_id])]
