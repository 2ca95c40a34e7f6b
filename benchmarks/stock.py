"""Databases with many games: a few real ones, played by the rules and stored many times over."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, cast

import aiosqlite
import msgspec
from msgspec.structs import replace

from games import meow
from games.catalog import GAMES
from games.meow.model import Answer, Deal
from sessions import turns
from sessions.community.recording import record_result
from sessions.files.schema import prepare
from sessions.session import Session
from sessions.store import changing_columns
from sessions.table import PACES, Options, Person, Player, Table

GUILDS = 200
_TEMPLATES = 8
_OPEN_AFTER_TURNS = 4


class Stored(NamedTuple):
    kind: str
    guild_id: int
    channel_id: int
    people: tuple[int, int]
    finished: bool


def guild_id(number: int) -> int:
    return (1 + number % GUILDS) << 22


def idle(numbers: Iterable[int], *, finished: bool = False) -> Iterator[Stored]:
    """Games of Woof Days and A Dog's Life, each with a channel and people of its own."""
    for number in numbers:
        channel_id = 1_000_000 + number
        kind = "woof" if number % 2 else "life"
        yield Stored(
            kind, guild_id(number), channel_id, (2 * channel_id, 2 * channel_id + 1), finished
        )


async def stock(path: Path, games: Iterable[Stored], *, results: bool = False) -> None:
    prepare(path)
    with closing(sqlite3.connect(path)) as connection:
        # Or everything would be written twice.
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("CREATE TEMP TABLE logs (template, step, seat, move)")
        connection.execute("CREATE INDEX temp.logs_by_template ON logs (template, step)")
        logs: dict[tuple[str, int, bool], int] = {}
        for number, game in enumerate(games):
            key = game.kind, number % _TEMPLATES, game.finished
            template = _template(*key)
            if key not in logs:
                logs[key] = len(logs)
                log = [(logs[key], *entry) for entry in template.unsaved]
                connection.executemany("INSERT INTO logs VALUES (?,?,?,?)", log)
            players = [Player(Person(id_, f"player{id_}", f"player{id_}")) for id_ in game.people]
            place = {"guild_id": game.guild_id, "channel_id": game.channel_id}
            table = replace(template.table, players=players, host_id=game.people[0], **place)
            session = Session(template.game, table, template.now, state=template.state)
            session.id = _insert(connection, session, logs[key])
            if results:
                times = session.of(meow.GAME).view().times if game.kind == "meow" else ()
                await record_result(cast(aiosqlite.Connection, _Direct(connection)), session, times)
        connection.commit()
        connection.execute("PRAGMA journal_mode = WAL")


def _insert(connection: sqlite3.Connection, session: Session, log: int) -> int:
    table = session.table
    game_id = connection.execute(
        "INSERT INTO games (status, version, updated_at, due_at, due_is_chore, details, state,"
        " kind, guild_id, channel_id, revision, shown_version) VALUES (?,?,?,?,?,?,?,?,?,?,0,1)",
        [*changing_columns(session), table.kind, table.guild_id, table.channel_id],
    ).lastrowid
    copy = "INSERT INTO moves SELECT ?, step, seat, move FROM logs WHERE template = ?"
    connection.execute(copy, [game_id, log])
    people = [(game_id, id_, table.kind, active) for id_, active in table.people().items()]
    connection.executemany("INSERT INTO people VALUES (?,?,?,?)", people)
    connection.execute("INSERT OR IGNORE INTO servers VALUES (?, NULL)", [table.guild_id])
    return game_id or 0


@cache
def _template(kind: str, seed: int, finished: bool) -> Session:
    game, now = GAMES[kind], time.time()
    table = Table(
        kind=kind,
        guild_id=0,
        channel_id=0,
        created_at=now,
        host_id=None,
        options=Options(),
        pace=PACES["days"],
        fewest=2,
        most=6,
        players=[Player(Person(seat, "", "")) for seat in range(2)],
    )
    session = Session(game, table, now)
    session.begin(msgspec.convert({"cards": 5} if kind == "meow" else {}, game.setup_type), seed)
    for decision in count(1000 * seed):
        if not session.to_move or (not finished and session.turn > _OPEN_AFTER_TURNS):
            break
        if kind == "meow":
            session.play(meow.DEALER, Deal())
            race = session.of(meow.GAME).view()
            assert race.task is not None
            right = meow.solve(race.layout, race.task).answer
            session.play(decision % 2, Answer((right,), 1500 + decision * 371 % 4000))
        else:
            seat = session.to_move[0]
            turns.play(session, seat, game.players["normal"](session.view(seat), decision), 0)
    return session


class _Direct:
    """The part of aiosqlite that results need, without a thread to wait for."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def executemany(self, query: str, values: list[Any]) -> None:
        self._connection.executemany(query, values)

    async def execute_fetchall(self, query: str, values: list[Any]) -> list[Any]:
        return self._connection.execute(query, values).fetchall()
