import time

import pytest

from games import woof
from games.catalog import GAMES
from sessions import turns
from sessions.database import Database
from sessions.events import Events
from sessions.session import Session
from sessions.store import Shards, Store
from sessions.table import PACES, Options, Person, Player, Table
from sessions.tables import Tables


async def keep_no_record(connection, session):
    pass


@pytest.fixture
async def tables(tmp_path):
    database = Database(tmp_path / "games.sqlite3")
    await database.open()
    yield Tables(
        Store(database, GAMES, time.time, Shards(), Events(), keep_no_record), lambda _: None
    )
    await database.close()


@pytest.fixture
def duel():
    """Makes an unstored game of Woof Days in which person 1 is to move."""

    def make(channel_id=1, level=None):
        table = Table(
            kind="woof",
            guild_id=1,
            channel_id=channel_id,
            created_at=0,
            host_id=1,
            options=Options(),
            pace=PACES["days"],
            fewest=2,
            most=6,
            starter_id=1,
            players=[Player(Person(1, "A", "a"), level), Player(Person(2, "B", "b"))],
        )
        session = Session(woof.GAME, table, time.time())
        session.begin(woof.Setup(), seed=3)
        table.rated &= level is None
        turns.restart_clocks(session)
        return session

    return make
