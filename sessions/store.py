"""Games in SQL: saving a session in one transaction, and finding it again."""

import logging
import math
import sqlite3
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import aiosqlite
import msgspec

from games.rules import AnyGame, MoveT, Seat, StateT, ViewT
from sessions.database import Database, Row
from sessions.errors import ChannelTaken, NoSuchGame, NotSaved, Refused
from sessions.events import Events, GameDamaged
from sessions.files.restored import RESTORED
from sessions.posts import NOTE_POST, PostRow
from sessions.session import Session
from sessions.table import Shown, Table

log = logging.getLogger(__name__)

OPEN_GAMES_PER_PERSON = 50
OPEN_GAMES_PER_SERVER = 1000
#: Deadlines that may wait while play goes first.
CHORES = frozenset(
    {"expire", "remind", "overdue", "call", "forfeit", "recheck", "return", "report", "archive"}
)

IS_OPEN = "status IN ('lobby', 'playing')"
_IS_RESTORED = f"board_key GLOB '{RESTORED}*'"
_AMONG = "id IN (SELECT value FROM json_each(?))"
_THERE = "guild_id = ? AND channel_id = ?"
_UNREADABLE = (ValueError, TypeError, msgspec.DecodeError)
_COLUMNS = (
    "id, kind, status, revision, version, updated_at, shown_version, board_id, board_key, "
    "details, state"
)
#: Changes no row if another process has saved the game since it was loaded.
_SAVE_POSITION = (
    "UPDATE games SET status = ?, version = ?, updated_at = ?, due_at = ?, due_is_chore = ?,"
    " details = ?, state = ?, revision = revision + 1 WHERE id = ? AND revision = ?"
)
_ADD_MOVE = "INSERT INTO moves VALUES (?, ?, ?, ?)"


@dataclass(frozen=True)
class Shards:
    """The servers that this process serves; all of them by default."""

    count: int = 1
    ids: Sequence[int] = (0,)

    @property
    def sql(self) -> str:
        ids = ", ".join(str(int(shard)) for shard in self.ids)
        return f"(guild_id >> 22) % {int(self.count)} IN ({ids})"


class Store:
    def __init__(
        self,
        database: Database,
        games: Mapping[str, AnyGame],
        now: Callable[[], float],
        shards: Shards,
        events: Events,
        record: Callable[[aiosqlite.Connection, Session], Awaitable[None]],
    ) -> None:
        self.database = database
        self.games = games
        self.shards = shards
        self._now = now
        self.events = events
        #: Runs inside the transaction that ends a game, with or without a result.
        self._record = record

    async def load(self, game_id: int) -> Session:
        rows = await self.database.lookup(f"SELECT {_COLUMNS} FROM games WHERE id = ?", [game_id])
        if not rows:
            raise NoSuchGame("refused.gone")
        return await self._read(rows[0])

    async def find(self, where: str, values: Sequence[object] = ()) -> list[Session]:
        """The readable games of this process that meet an SQL condition."""
        return await self._readable(f"{self.shards.sql} AND {where}", values)

    async def _readable(self, where: str, values: Sequence[object]) -> list[Session]:
        query = f"SELECT {_COLUMNS} FROM games WHERE {where}"
        found = []
        for row in await self.database.rows(query, values):
            try:
                found.append(await self._read(row))
            except NoSuchGame:
                continue
        return found

    async def ids(self, where: str, values: Sequence[object] = ()) -> list[int]:
        query = f"SELECT id FROM games WHERE {self.shards.sql} AND {where}"
        return [game_id for (game_id,) in await self.database.rows(query, values)]

    async def open_in_channel(self, channel_id: int, kind: str) -> Session | None:
        found = await self.find(f"channel_id = ? AND kind = ? AND {IS_OPEN}", [channel_id, kind])
        return found[0] if found else None

    async def with_board(self, message_id: int) -> Session | None:
        found = await self.find("board_id = ?", [message_id])
        return found[0] if found else None

    async def open_for_person(self, user_id: int, guild_id: int, besides: int = 0) -> list[Session]:
        theirs = "SELECT game_id FROM people WHERE user_id = ? AND active = 1 AND game_id != ?"
        return await self.find(f"id IN ({theirs}) AND +guild_id = ?", [user_id, besides, guild_id])

    async def playing_elsewhere(self, user_id: int, guild_id: int) -> list[Session]:
        """The person's games in other servers, whichever process has those."""
        theirs = "id IN (SELECT game_id FROM people WHERE user_id = ? AND active = 1)"
        where = f"{theirs} AND +guild_id != ? AND +status = 'playing'"
        return await self._readable(where, [user_id, guild_id])

    async def lobbies_in(self, guild_id: int) -> list[Session]:
        return await self.find("guild_id = ? AND status = 'lobby'", [guild_id])

    async def due_by(self, game_ids: Collection[int], moment: float) -> list[Session]:
        """Those of these games that have finished, and have a deadline by then."""
        due = f"{_AMONG} AND +status = 'finished' AND +due_at <= ?"
        return await self.find(due, [str([*game_ids]), moment])

    async def undamaged(self, game_ids: Collection[int]) -> list[int]:
        return await self.ids(f"{_AMONG} AND status != 'damaged'", [str([*game_ids])])

    async def ids_with_posts(self, name: str | None = None) -> list[int]:
        noted = "id IN (SELECT game_id FROM posts WHERE ?1 IS NULL OR name = ?1)"
        return await self.ids(noted, [name])

    async def has_had_a_game(self, guild_id: int, channel_id: int) -> bool:
        return bool(await self.ids(f"{_THERE} AND status != 'damaged'", [guild_id, channel_id]))

    async def shares_its_channel(self, session: Session) -> bool:
        """Whether another game in its channel has ever begun."""
        place = [session.table.guild_id, session.table.channel_id, session.id]
        return bool(await self.ids(f"{_THERE} AND id != ? AND state IS NOT NULL", place))

    async def is_followed_by_a_game(self, session: Session) -> bool:
        place = [session.table.guild_id, session.table.channel_id, session.id]
        return bool(await self.ids(f"{_THERE} AND (id > ? OR {IS_OPEN})", place))

    async def open_ids_naming(self, user_id: int) -> list[int]:
        """The open games that the person is in or is invited to, in every process."""
        query = "SELECT id FROM people CROSS JOIN games ON id = game_id WHERE user_id = ? AND "
        return [game_id for (game_id,) in await self.database.rows(query + IS_OPEN, [user_id])]

    async def open_ids_in_guild(self, guild_id: int) -> list[int]:
        return await self.ids(f"guild_id = ? AND {IS_OPEN}", [guild_id])

    async def open_ids_in_channel(self, channel_id: int) -> list[int]:
        return await self.ids(f"channel_id = ? AND {IS_OPEN}", [channel_id])

    async def playing_ids(self, kind: str) -> list[int]:
        return await self.ids("kind = ? AND status = 'playing'", [kind])

    async def unshown_ids(self, since: float) -> list[int]:
        wanted = f"shown_version < version AND (updated_at > ? OR {_IS_RESTORED})"
        return await self.ids(wanted, [since])

    async def is_in(self, game_id: int, guild_id: int) -> bool:
        return await self.controls_from(game_id, guild_id) is not None

    async def controls_from(self, game_id: int, guild_id: int) -> float | None:
        """The lowest ID of a message whose controls count; None if the server has no such game."""
        query = f"SELECT controls_from, {_IS_RESTORED} FROM games WHERE id = ? AND guild_id = ?"
        for first, awaits_board in await self.database.lookup(query, [game_id, guild_id]):
            return math.inf if awaits_board else int(first)
        return None

    async def is_newcomer(self, user_id: int, kind: str, game_id: int) -> bool:
        """Whether this game is the person's first of its kind."""
        query = "SELECT 1 FROM people WHERE user_id = ? AND kind = ? AND game_id != ? LIMIT 1"
        return await self.database.value(query, [user_id, kind, game_id]) is None

    async def latest_of(self, user_id: int, kind: str, count: int) -> list[Session]:
        """The last games of this kind that name the person, open or not."""
        theirs = "SELECT game_id FROM people WHERE user_id = ? AND kind = ? ORDER BY 1 DESC LIMIT ?"
        return await self.find(f"id IN ({theirs})", [user_id, kind, count])

    async def history(
        self, session: Session[StateT, MoveT, ViewT]
    ) -> tuple[StateT, list[tuple[Seat, MoveT]]]:
        """The opening state and every move since."""
        query = "SELECT seat, move FROM moves WHERE game_id = ? ORDER BY step"
        rows = await self.database.rows(query, [session.id])
        decoder = msgspec.json.Decoder(session.game.move_type)
        try:
            (_, opening), *moves = rows
            return (
                msgspec.json.decode(opening, type=session.game.state_type),
                [(seat, decoder.decode(move)) for seat, move in moves],
            )
        except _UNREADABLE as error:
            log.error("Game %d: its moves cannot be read: %r", session.id, error)
            raise NoSuchGame("refused.damaged_moves") from error

    async def opening(self, session: Session[StateT, MoveT, ViewT]) -> StateT:
        query = "SELECT move FROM moves WHERE game_id = ? AND step = 0"
        stored = await self.database.value(query, [session.id])
        return msgspec.json.decode(stored, type=session.game.state_type)

    async def require_room(
        self, user_id: int, guild_id: int | None = None, *, besides: int = 0
    ) -> None:
        """Refuse one more game to a person, or a server, at the limit."""
        query = "SELECT count(*) FROM people WHERE user_id = ? AND active = 1 AND game_id != ?"
        if await self.database.value(query, [user_id, besides]) >= OPEN_GAMES_PER_PERSON:
            raise Refused("refused.person_limit", limit=OPEN_GAMES_PER_PERSON)
        if guild_id is not None:
            query = f"SELECT count(*) FROM games WHERE guild_id = ? AND {IS_OPEN}"
            if await self.database.value(query, [guild_id]) >= OPEN_GAMES_PER_SERVER:
                raise Refused("refused.server_limit", limit=OPEN_GAMES_PER_SERVER)

    async def insert(self, session: Session) -> None:
        table = session.table
        async with self.database.transaction() as connection:
            try:
                cursor = await connection.execute(
                    "INSERT INTO games (status, version, updated_at, due_at, due_is_chore, details,"
                    " state, kind, guild_id, channel_id, revision)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                    [*changing_columns(session), table.kind, table.guild_id, table.channel_id],
                )
            except sqlite3.IntegrityError as error:
                raise ChannelTaken from error
            session.id = cursor.lastrowid or 0
            await note_server(connection, table.guild_id)
            await connection.executemany(_ADD_MOVE, _new_moves(session))
            for check in session.checks:
                await check(connection)
            await _save_people(connection, session)
        session.unsaved.clear()

    async def save(self, session: Session, before: Table, *, was_aside: bool = False) -> None:
        """The snapshot, the new moves and any result, all or nothing."""
        ends = before.is_open and not session.table.is_open
        new_people = was_aside or session.table.people() != before.people()
        if ends or new_people or session.checks:
            async with self.database.transaction() as connection:
                # First, because the records add the rating changes to the result.
                if ends:
                    await self._record(connection, session)
                cursor = await connection.execute(_SAVE_POSITION, _position(session))
                if cursor.rowcount != 1:
                    raise NotSaved
                await connection.executemany(_ADD_MOVE, _new_moves(session))
                if session.table.channel_id != before.channel_id:
                    moved = "UPDATE games SET channel_id = ? WHERE id = ?"
                    await connection.execute(moved, [session.table.channel_id, session.id])
                for check in session.checks:
                    await check(connection)
                if new_people:
                    await _save_people(connection, session)
                if was_aside:
                    # Nobody has touched it, and its board belongs below the note about the damage.
                    await connection.execute(
                        "UPDATE games SET updated_at = ?,"
                        f" board_key = iif({_IS_RESTORED}, board_key, '') WHERE id = ?",
                        [session.updated_at, session.id],
                    )
        else:
            await self.database.write_at_once(partial(_save_position, session))
        session.revision += 1
        session.unsaved.clear()

    async def mark_shown(self, game_id: int, shown: Shown, earlier: Collection[int] = ()) -> None:
        """`earlier` are the former boards that stay in the channel for now."""

        def mark(connection: sqlite3.Connection) -> None:
            connection.execute(
                "UPDATE games SET shown_version = ?1, board_id = ?2, board_key = ?3,"
                f" controls_from = iif({_IS_RESTORED}, coalesce(?2, 0), controls_from)"
                " WHERE id = ?4",
                [shown.version, shown.message_id, shown.key, game_id],
            )
            connection.executemany(NOTE_POST, [(game_id, *PostRow(each)) for each in earlier])

        await self.database.write_at_once(mark)

    async def readable_again(self) -> list[Session]:
        """The games of this process that were set aside, and that this release can read."""
        query = (
            f"SELECT {_COLUMNS} FROM games INDEXED BY games_damaged"
            f" WHERE status = 'damaged' AND {self.shards.sql}"
        )
        found = []
        for row in await self.database.rows(query):
            with suppress(NoSuchGame, *_UNREADABLE):
                found.append(self._decode(row))
        return found

    async def _read(self, row: Row) -> Session:
        game_id, _, status, *_ = row
        if status != "damaged":
            try:
                return self._decode(row)
            except _UNREADABLE as error:
                await self._set_aside(game_id, status, error)
        raise NoSuchGame("refused.damaged", game=game_id)

    def _decode(self, row: Row) -> Session:
        game_id, kind, _, revision, version, updated_at, *shown, details, state = row
        # Before its details, which another release's game may fill in ways unknown here.
        if kind not in self.games:
            raise NoSuchGame("refused.other_release")
        table = msgspec.json.decode(details, type=Table)
        game = self._rules_for(kind, table, state is not None)
        if state is not None or table.status in ("playing", "finished"):
            state = msgspec.json.decode(state, type=game.state_type)
        now = self._now()
        return Session(
            game, table, now, game_id, revision, version, updated_at, Shown(*shown), state
        )

    def _rules_for(self, kind: str, table: Table, begun: bool) -> AnyGame:
        game = self.games[kind].at_version(table.rules) if begun else self.games[kind]
        if game is None:
            raise NoSuchGame("refused.other_release")
        return game

    async def _set_aside(self, game_id: int, status: str, error: Exception) -> None:
        log.error("Game %d cannot be read and is set aside: %r", game_id, error)
        async with self.database.transaction() as connection:
            not_yet = "WHERE id = ? AND status != 'damaged'"
            places = await connection.execute_fetchall(
                f"SELECT guild_id, channel_id FROM games {not_yet}", [game_id]
            )
            await connection.execute(
                "UPDATE games SET status = 'damaged', due_at = NULL, shown_version = version "
                + not_yet,
                [game_id],
            )
            await connection.execute("UPDATE people SET active = 0 WHERE game_id = ?", [game_id])
        for guild_id, channel_id in places if status in ("lobby", "playing") else ():
            self.events.emit(GameDamaged(game_id, guild_id, channel_id))


async def note_server(connection: aiosqlite.Connection, guild_id: int) -> None:
    await connection.execute("INSERT OR REPLACE INTO servers VALUES (?, NULL)", [guild_id])


def changing_columns(session: Session) -> list[object]:
    table = session.table
    name, due_at = min(table.deadlines.items(), key=lambda item: item[1], default=("", None))
    state = None if session.state is None else msgspec.json.encode(session.state)
    details = msgspec.json.encode(table)
    return [table.status, session.version, session.now, due_at, name in CHORES, details, state]


def _position(session: Session) -> list[object]:
    return [*changing_columns(session), session.id, session.revision]


def _new_moves(session: Session) -> list[Row]:
    return [(session.id, *row) for row in session.unsaved]


def _save_position(session: Session, connection: sqlite3.Connection) -> None:
    if connection.execute(_SAVE_POSITION, _position(session)).rowcount != 1:
        raise NotSaved
    connection.executemany(_ADD_MOVE, _new_moves(session))


async def _save_people(connection: aiosqlite.Connection, session: Session) -> None:
    await connection.execute("DELETE FROM people WHERE game_id = ?", [session.id])
    await connection.executemany(
        "INSERT INTO people VALUES (?, ?, ?, ?)",
        [
            (session.id, user_id, session.table.kind, active)
            for user_id, active in session.table.people().items()
        ],
    )
