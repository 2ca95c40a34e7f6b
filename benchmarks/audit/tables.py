"""Reading the bot's database from outside."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from sessions.table import Table


def rows(database: Path, query: str, *values: object) -> list[Any]:
    # Read-only, so that recovering from a kill is left to the bot.
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(query, values).fetchall()


def decode(details: bytes) -> Table:
    return msgspec.json.decode(details, type=Table)
