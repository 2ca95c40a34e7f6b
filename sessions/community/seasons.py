"""The table of the last season: making it, and keeping its places when a person goes."""

import aiosqlite

from sessions.errors import Refused

#: In a past record, in place of the ID of someone who was forgotten or whose record was removed.
FORMER_PLAYER = -1


async def begin(
    connection: aiosqlite.Connection, guild_id: int, kind: str, now: float, asked_at: float
) -> None:
    """Keep the table as the last season's, and clear the ratings. Games and times stay."""
    here, place = "guild_id = ? AND kind = ?", [guild_id, kind]
    if await connection.execute_fetchall(
        f"SELECT 1 FROM seasons WHERE {here} AND ended_at >= ? LIMIT 1", [*place, asked_at]
    ):
        raise Refused("records.season_begun")
    rated = f"{here} AND rating IS NOT NULL"
    if not await connection.execute_fetchall(f"SELECT 1 FROM records WHERE {rated} LIMIT 1", place):
        raise Refused("records.season_empty")
    await connection.execute(f"DELETE FROM seasons WHERE {here}", place)
    await connection.execute(
        "INSERT INTO seasons SELECT guild_id, kind, user_id, rating, established, record, ?"
        f" FROM records WHERE {rated}",
        [now, *place],
    )
    json = "CAST(record AS TEXT)"
    cleared = f"json_remove({json}, '$.mu', '$.sigma', '$.rated_games', '$.rated_wins')"
    noted = f"json_set({cleared}, '$.earlier_games', json_extract({json}, '$.games'))"
    await connection.execute(
        "UPDATE records SET rating = NULL, established = 0, record = CASE WHEN"
        f" json_valid({json}) THEN CAST({noted} AS BLOB) ELSE record END WHERE {rated}",
        place,
    )


async def make_former_player(
    connection: aiosqlite.Connection, user_id: int, guild_id: int | None = None
) -> None:
    """The person's rows keep their place and what the table shows, and lose all else. Without
    `guild_id`, in every server."""
    json = "CAST(record AS TEXT)"
    shown = ", ".join(
        f"'{name}', json_extract({json}, '$.{name}')"
        for name in ("mu", "sigma", "rated_games", "rated_wins")
    )
    nobody = f"json_object('id', {FORMER_PLAYER}, 'name', '', 'username', '')"
    # The key needs a number of its own for each former player. No user has a negative one.
    await connection.execute(
        "UPDATE seasons SET user_id = (SELECT min(0, min(user_id)) - 1 FROM seasons AS others"
        " WHERE others.guild_id = seasons.guild_id AND others.kind = seasons.kind),"
        f" record = CAST(iif(json_valid({json}), json_object('person', {nobody}, {shown}), '')"
        " AS BLOB) WHERE user_id = ?1 AND (?2 IS NULL OR guild_id = ?2)",
        [user_id, guild_id],
    )
