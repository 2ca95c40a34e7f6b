"""Who has asked to be called when players are wanted, and the calls that have been made."""

from collections.abc import Collection
from typing import NamedTuple

from sessions.community.forgetting import require_not_forgotten
from sessions.community.preferences import PersonalSettings
from sessions.community.stored_rows import decode_row
from sessions.database import Database, Row
from sessions.store import Shards, note_server
from sessions.table import HOUR

#: Nobody is called again this soon, for any game in any server.
REST = 3 * HOUR

_SIGNED_UP = (
    "SELECT user_id, called_at, settings FROM call_list LEFT JOIN last_called USING (user_id)"
    " LEFT JOIN personal_settings USING (user_id) WHERE guild_id = ? AND topic = ?"
)


class Venue(NamedTuple):
    """What wants players: a game's lobby or a night's sign-up."""

    source: str
    id: int


class SignedUp(NamedTuple):
    user_id: int
    called_at: float | None
    settings: PersonalSettings

    def is_resting(self, now: float) -> bool:
        return self.called_at is not None and now < self.called_at + REST


class Call(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    made_at: float
    #: None until Discord is known to have it.
    message_id: int | None


class CallList:
    """A topic is what people sign up for: the kind of a game, or nights."""

    def __init__(self, database: Database, shards: Shards) -> None:
        self._database = database
        self._shards = shards

    async def sign_up(self, guild_id: int, topic: str, user_id: int, asked: int) -> bool:
        """False if they were on the list already. `asked` is the ID of their press."""
        async with self._database.transaction() as connection:
            await require_not_forgotten(connection, {user_id: asked})
            await note_server(connection, guild_id)
            cursor = await connection.execute(
                "INSERT OR IGNORE INTO call_list (guild_id, topic, user_id) VALUES (?, ?, ?)",
                [guild_id, topic, user_id],
            )
            return cursor.rowcount == 1

    async def take_off(self, guild_id: int, user_id: int, topic: str | None = None) -> None:
        """Without a topic, for all of this server's."""
        await self._database.write(
            "DELETE FROM call_list WHERE guild_id = ? AND user_id = ? AND topic = ifnull(?, topic)",
            [guild_id, user_id, topic],
        )

    async def topics_of(self, guild_id: int, user_id: int) -> list[str]:
        query = "SELECT topic FROM call_list WHERE user_id = ? AND guild_id = ?"
        return [topic for (topic,) in await self._database.lookup(query, [user_id, guild_id])]

    async def in_line(self, guild_id: int, topic: str) -> list[SignedUp]:
        """Whoever has waited longest for a turn comes first."""
        query = f"{_SIGNED_UP} ORDER BY had_turn_at, random()"
        return [*map(_signed_up, await self._database.rows(query, [guild_id, topic]))]

    async def send_to_back(
        self, guild_id: int, topic: str, user_ids: Collection[int], now: float
    ) -> None:
        await self._database.write(
            "UPDATE call_list SET had_turn_at = ? WHERE guild_id = ? AND topic = ?"
            " AND user_id IN (SELECT value FROM json_each(?))",
            [now, guild_id, topic, str([*user_ids])],
        )

    async def make_call(
        self,
        venue: Venue,
        guild_id: int,
        channel_id: int,
        topic: str,
        user_ids: Collection[int],
        now: float,
    ) -> tuple[int, int]:
        """The call's ID, and how many it is for. With 0 for that, no call was made.

        It leaves out whoever has left the list, or was called elsewhere, since they were chosen.
        """
        async with self._database.transaction() as connection:
            await connection.execute("DELETE FROM last_called WHERE called_at <= ?", [now - REST])
            rows = await connection.execute_fetchall(
                f"{_SIGNED_UP} AND called_at IS NULL"
                " AND user_id IN (SELECT value FROM json_each(?))",
                [guild_id, topic, str([*user_ids])],
            )
            if not (called := [row[0] for row in rows]):
                return 0, 0
            cursor = await connection.execute(
                "INSERT INTO calls (source, source_id, guild_id, channel_id, made_at)"
                " VALUES (?, ?, ?, ?, ?)",
                [*venue, guild_id, channel_id, now],
            )
            call_id = cursor.lastrowid or 0
            await connection.executemany(
                "INSERT INTO last_called VALUES (?, ?, ?)",
                [(user_id, now, call_id) for user_id in called],
            )
        return call_id, len(called)

    async def calls_for(self, venue: Venue) -> list[Call]:
        """The oldest first."""
        query = (
            "SELECT id, guild_id, channel_id, made_at, message_id FROM calls"
            " WHERE source = ? AND source_id = ? ORDER BY id"
        )
        return [Call(*row) for row in await self._database.lookup(query, venue)]

    async def venues_with_calls(self) -> list[Venue]:
        query = f"SELECT DISTINCT source, source_id FROM calls WHERE {self._shards.sql}"
        return [Venue(*row) for row in await self._database.rows(query)]

    async def people_of(self, call: Call, topic: str) -> list[SignedUp]:
        """Those whom it is for, and who are still on the list."""
        query = f"{_SIGNED_UP} AND call_id = ?"
        return [*map(_signed_up, await self._database.rows(query, [call.guild_id, topic, call.id]))]

    async def mark_posted(self, call: Call, message_id: int, now: float) -> None:
        """The rest counts from here, since the post may have been held up."""
        async with self._database.transaction() as connection:
            posted = "UPDATE calls SET message_id = ? WHERE id = ?"
            await connection.execute(posted, [message_id, call.id])
            heard = "UPDATE last_called SET called_at = ? WHERE call_id = ?"
            await connection.execute(heard, [now, call.id])

    async def drop(self, call: Call, *, unheard: bool = False) -> None:
        """If it never went out, its people can be called again at once."""
        async with self._database.transaction() as connection:
            if unheard:
                await connection.execute("DELETE FROM last_called WHERE call_id = ?", [call.id])
            await connection.execute("DELETE FROM calls WHERE id = ?", [call.id])


def _signed_up(row: Row) -> SignedUp:
    user_id, called_at, stored = row
    return SignedUp(user_id, called_at, decode_row(stored, PersonalSettings) or PersonalSettings())
