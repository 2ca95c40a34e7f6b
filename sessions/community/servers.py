"""The servers that have data here, and deleting it some time after the bot is removed."""

from collections.abc import Collection

from sessions.community.scrubbing import ask_for_scrub
from sessions.database import Database
from sessions.table import DAY

KEPT_AFTER_REMOVAL = 30 * DAY
#: Games deleted in one transaction, so that moves elsewhere need not wait for a large server.
_AT_A_TIME = 200
#: Every table with a row for a server, besides `games` and those that follow it.
_SERVER_TABLES = (
    "outages",
    "call_list",
    "calls",
    "records",
    "seasons",
    "leagues",
    "puzzle_servers",
    "puzzle_shares",
    "server_settings",
    "servers",
)


class Servers:
    def __init__(self, database: Database, mine: str) -> None:
        """`mine` is the SQL condition for the servers of this process."""
        self._database = database
        self._mine = mine

    async def present(self) -> set[int]:
        query = f"SELECT guild_id FROM servers WHERE removed_at IS NULL AND {self._mine}"
        return {guild_id for (guild_id,) in await self._database.rows(query)}

    async def removed(self) -> dict[int, float]:
        """When each server's data is due to go."""
        query = f"SELECT * FROM servers WHERE removed_at IS NOT NULL AND {self._mine}"
        rows = await self._database.rows(query)
        return {guild_id: removed_at + KEPT_AFTER_REMOVAL for guild_id, removed_at in rows}

    async def mark(self, guild_ids: Collection[int], removed_at: float | None) -> None:
        if guild_ids:
            async with self._database.transaction() as connection:
                await connection.executemany(
                    "UPDATE servers SET removed_at = ? WHERE guild_id = ?",
                    [(removed_at, guild_id) for guild_id in guild_ids],
                )

    async def erase(self, guild_id: int) -> None:
        some = f"SELECT id FROM games WHERE guild_id = ? LIMIT {_AT_A_TIME}"
        while await self._database.rows(some, [guild_id]):
            await self._database.write(f"DELETE FROM games WHERE id IN ({some})", [guild_id])
        async with self._database.transaction() as connection:
            for table in _SERVER_TABLES:
                await connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", [guild_id])
            await ask_for_scrub(connection)
        await self._database.clear_log()
