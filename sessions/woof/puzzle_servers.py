"""The daily puzzle in each server: its streak, who shared a result, and the daily post's state."""

from typing import NamedTuple

from sessions.database import Database
from sessions.store import note_server
from sessions.table import Person
from sessions.woof.streaks import streak_of

#: The post that follows this many days without a player is the last.
IDLE_DAYS = 7


class PuzzleServer(NamedTuple):
    """A row of `puzzle_servers`."""

    guild_id: int
    channel_id: int | None = None
    posted_on: int = 0
    sending_at: float = 0
    played_on: int = 0
    solved_on: int = 0
    streak: int = 0

    def is_idle(self, day: int) -> bool:
        return day - self.played_on > IDLE_DAYS

    @property
    def paused(self) -> bool:
        return self.is_idle(self.posted_on)

    def is_due(self, day: int) -> bool:
        return self.channel_id is not None and self.posted_on < day and not self.paused

    def running(self, day: int) -> int:
        return self.streak if self.solved_on >= day - 1 else 0


class PuzzleServers:
    def __init__(self, database: Database, mine: str) -> None:
        """`mine` is the SQL condition for the servers of this process."""
        self._database = database
        self._mine = mine

    async def of(self, guild_id: int) -> PuzzleServer:
        query = "SELECT * FROM puzzle_servers WHERE guild_id = ?"
        rows = await self._database.rows(query, [guild_id])
        return PuzzleServer(*rows[0]) if rows else PuzzleServer(guild_id)

    async def due(self, day: int) -> list[int]:
        query = f"SELECT * FROM puzzle_servers WHERE channel_id NOT NULL AND {self._mine}"
        servers = (PuzzleServer(*row) for row in await self._database.rows(query))
        return [server.guild_id for server in servers if server.is_due(day)]

    async def set_channel(self, guild_id: int, channel_id: int | None, day: int) -> None:
        """The week without players counts afresh from this day."""
        change = "channel_id = ?, played_on = max(played_on, ?)"
        await self._change(guild_id, change, channel_id, day - 1)

    async def note_sending(self, guild_id: int, now: float) -> None:
        await self._change(guild_id, "sending_at = ?", now)

    async def note_posted(self, guild_id: int, day: int) -> None:
        await self._change(guild_id, "posted_on = ?", day)

    async def note_play(self, guild_id: int, day: int, *, solved: bool = False) -> bool:
        """Whether this ends a pause. `solved` is for the daily puzzle only."""
        server = await self.of(guild_id)
        if solved and server.solved_on < day:
            change = "played_on = ?1, solved_on = ?1, streak = ?2"
            await self._change(guild_id, change, day, server.running(day) + 1)
        elif server.played_on < day:
            await self._change(guild_id, "played_on = ?", day)
        return server.paused

    async def has_shared(self, guild_id: int, day: int, user_id: int) -> bool:
        query = "SELECT 1 FROM puzzle_shares WHERE guild_id = ? AND day = ? AND user_id = ?"
        return bool(await self._database.rows(query, [guild_id, day, user_id]))

    async def share(self, guild_id: int, day: int, person: Person) -> bool:
        """False if they have shared here already, or have no result (any more)."""
        async with self._database.transaction() as connection:
            streak = await streak_of(self._database, person.id)
            if not streak.is_done(day):
                return False
            await note_server(connection, guild_id)
            added = await connection.execute(
                "INSERT OR IGNORE INTO puzzle_shares VALUES (?, ?, ?, ?, ?)",
                [guild_id, day, person.id, person.name, streak.solving_try(day)],
            )
            return added.rowcount > 0

    async def unshare(self, guild_id: int, day: int, user_id: int) -> None:
        query = "DELETE FROM puzzle_shares WHERE guild_id = ? AND day = ? AND user_id = ?"
        await self._database.write(query, [guild_id, day, user_id])

    async def solvers(self, guild_id: int, day: int) -> list[tuple[str, int]]:
        """The name and the solving try of those who shared, the fewest tries first."""
        rows = await self._database.rows(
            "SELECT name, try FROM puzzle_shares WHERE guild_id = ? AND day = ? AND try NOT NULL"
            " ORDER BY try, rowid",
            [guild_id, day],
        )
        return [(row[0], row[1]) for row in rows]

    async def drop_shares(self, before: int) -> None:
        old = f"FROM puzzle_shares WHERE day < ? AND {self._mine}"
        if await self._database.rows(f"SELECT 1 {old} LIMIT 1", [before]):
            await self._database.write(f"DELETE {old}", [before])

    async def _change(self, guild_id: int, change: str, *values: object) -> None:
        async with self._database.transaction() as connection:
            await note_server(connection, guild_id)
            await connection.execute(
                "INSERT OR IGNORE INTO puzzle_servers (guild_id) VALUES (?)", [guild_id]
            )
            await connection.execute(
                f"UPDATE puzzle_servers SET {change} WHERE guild_id = ?", [*values, guild_id]
            )
