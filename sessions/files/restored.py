"""Fitting a backup to a Discord that has gone on without it. Works on every format."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from sessions.files.schema import open_to_read

#: Begins a game's board key until it has a new board. The ID of its lost board follows, if known.
RESTORED = "restored/"
#: New game IDs count on from the hundredths of a second since 2025. Games begin far less often
#: than that, so no lost game had a higher ID, even if no database is left to say so.
_IDS_SINCE, _IDS_PER_SECOND = 1_735_689_600, 100
_MAY_GO_ON = "status IN ('lobby', 'playing', 'damaged')"


def mark_restored(copy: Path, replaced: Path) -> None:
    """Keep the lost games' IDs from being used again, and ask for a new board for each game."""
    now = time.time()
    with closing(sqlite3.connect(copy)) as connection, connection:
        places = connection.execute(f"SELECT id, channel_id FROM games WHERE {_MAY_GO_ON}")
        last_lost, boards = _salvage(replaced, places.fetchall())
        last = max(_last_id(connection), last_lost, int((now - _IDS_SINCE) * _IDS_PER_SECOND))
        connection.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
        connection.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", [last])
        # Nonces are made of these counts, and Discord drops a post that repeats a lost one's.
        leap = 1000 + int(now * 1000) % 10_000
        connection.execute(
            "UPDATE games SET board_key = ?1, version = version + ?2, revision = revision + ?2"
            f" WHERE {_MAY_GO_ON}",
            [RESTORED, leap],
        )
        connection.execute("UPDATE games SET shown_version = version WHERE status = 'damaged'")
        connection.executemany("UPDATE games SET board_key = board_key || ? WHERE id = ?", boards)
        if connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'leagues'").fetchall():
            connection.execute(
                "UPDATE leagues SET post_key = '', version = version + ?"
                " WHERE status IN ('signup', 'playing')",
                [leap],
            )
        # Discord may have been given other commands since.
        connection.execute("DELETE FROM facts WHERE name = 'commands'")


def lost_board(board_key: str) -> int | None:
    message_id = board_key.removeprefix(RESTORED)
    return int(message_id) if message_id.isdecimal() else None


def _salvage(replaced: Path, places: list[tuple[int, int]]) -> tuple[int, list[tuple[int, int]]]:
    """The last game ID and these games' boards, as far as the replaced database can be read."""
    last, boards = 0, []
    query = "SELECT board_id, id FROM games WHERE id = ? AND channel_id = ? AND board_id NOT NULL"
    with suppress(sqlite3.Error), closing(open_to_read(replaced)) as connection:
        last = _last_id(connection)
        for place in places:
            boards += connection.execute(query, place).fetchall()
    return last, boards


def _last_id(connection: sqlite3.Connection) -> int:
    query = (
        "SELECT coalesce(max(CAST(seq AS INTEGER)), 0) FROM sqlite_sequence WHERE name = 'games'"
    )
    return int(connection.execute(query).fetchone()[0])
