"""A game's messages other than its board, so that a restart leaves none of them behind."""

from collections.abc import Collection
from typing import NamedTuple

import aiosqlite

from sessions.database import Database

NOTE_POST = "INSERT OR REPLACE INTO posts (game_id, message_id, name, digest) VALUES (?, ?, ?, ?)"


class PostRow(NamedTuple):
    message_id: int
    #: The name of a side post, and a checksum of its text. An earlier board has neither.
    name: str | None = None
    digest: int | None = None


async def note_posts(
    connection: aiosqlite.Connection, game_id: int, posts: Collection[PostRow]
) -> None:
    if posts:
        await connection.executemany(NOTE_POST, [(game_id, *post) for post in posts])


async def posts_of(database: Database, game_id: int) -> list[PostRow]:
    """The oldest first."""
    query = "SELECT message_id, name, digest FROM posts WHERE game_id = ? ORDER BY message_id"
    return [PostRow(*row) for row in await database.lookup(query, [game_id])]


async def drop_posts(database: Database, posts: Collection[PostRow]) -> None:
    if posts:
        query = f"DELETE FROM posts WHERE message_id IN ({', '.join('?' * len(posts))})"
        await database.write(query, [post.message_id for post in posts])
