"""Each person's totals for a game in a server, read for cards and leaderboards."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.rules import Seat
from sessions.community import seasons
from sessions.community.ratings import Skill
from sessions.community.stored_rows import decode_row
from sessions.database import Database
from sessions.leagues.store import Title, titles_of
from sessions.session import Session
from sessions.table import Person

LEADERBOARD_ROWS = 10
RATINGS_SHOWN = 200
#: A rating is provisional until it rests on this many games.
PROVISIONAL_GAMES = 3
#: Times are shown in hundredths of a second, so they are counted in those.
_TICK_MILLIS = 10


class Record(Struct):
    """One person's totals for one game in one server. Stored, so a new field needs a default."""

    person: Person
    games: int = 0
    wins: int = 0
    rated_games: int = 0
    rated_wins: int = 0
    mu: float = Skill().mu
    sigma: float = Skill().sigma
    #: How many cards of a race were won in each number of hundredths of a second.
    times: dict[int, int] = {}
    #: How often each kind of mistake was made, by the game's own names for them.
    mistakes: dict[str, int] = {}
    #: How many of the games were played before this season.
    earlier_games: int = 0
    #: How many of the games were played alone, with no win to be had.
    time_trials: int = 0

    @property
    def established(self) -> bool:
        return self.rated_games >= PROVISIONAL_GAMES

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def rating(self) -> float | None:
        return self.skill.rating if self.rated_games else None

    def is_best(self, millis: int) -> bool:
        """Whether this time, as shown, beats an earlier one."""
        return bool(self.times) and round(millis / _TICK_MILLIS) < min(self.times)

    def add_times(self, times: Sequence[int]) -> None:
        ticks = Counter(round(millis / _TICK_MILLIS) for millis in times)
        self.times = dict(ticks + Counter(self.times))

    @property
    def best_millis(self) -> int | None:
        return min(self.times) * _TICK_MILLIS if self.times else None

    @property
    def median_millis(self) -> float | None:
        if not self.times:
            return None
        ticks = sorted(self.times)
        upto = list(accumulate(self.times[tick] for tick in ticks))
        middle = [
            next(tick for tick, count in zip(ticks, upto, strict=True) if count > position)
            for position in ((upto[-1] - 1) // 2, upto[-1] // 2)
        ]
        return sum(middle) / 2 * _TICK_MILLIS


class RaceFigures(NamedTuple):
    """By seat: its winning times in milliseconds, and how often it made each kind of mistake."""

    times: Sequence[Sequence[int]] = ()
    mistakes: Mapping[Seat, Mapping[str, int]] | None = None


class Ranked(NamedTuple):
    rank: int
    record: Record


_ONE = "SELECT record FROM records WHERE guild_id = ? AND kind = ? AND user_id = ?"


def _renamed(rows: Iterable[Iterable[bytes]], person: Person) -> dict[object, bytes]:
    """By game: the records that have another name for this person, as they should be."""
    records = {kind: decode_row(stored, Record) for kind, stored in rows}
    return {
        kind: msgspec.json.encode(replace(record, person=person))
        for kind, record in records.items()
        if record and record.person != person
    }


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database
        #: By kind, for the games that are timed.
        self.race_figures: dict[str, Callable[[Session], RaceFigures]] = {}

    async def of(self, guild_id: int, kind: str, user_id: int) -> Record | None:
        stored = await self._database.value(_ONE, [guild_id, kind, user_id])
        return decode_row(stored, Record)

    async def rename(self, guild_id: int, person: Person) -> None:
        theirs = "SELECT kind, record FROM records WHERE user_id = ? AND +guild_id = ?"
        who = [person.id, guild_id]
        if not _renamed(await self._database.rows(theirs, who), person):
            return
        async with self._database.transaction() as connection:
            renamed = _renamed(await connection.execute_fetchall(theirs, who), person)
            await connection.executemany(
                "UPDATE records SET record = ? WHERE user_id = ? AND guild_id = ? AND kind = ?",
                [(record, *who, kind) for kind, record in renamed.items()],
            )

    async def newcomers(self, guild_id: int, kind: str, user_ids: Collection[int]) -> set[int]:
        """Those who have not finished a game of this kind in this server."""
        rows = await self._database.rows(
            "SELECT user_id FROM records WHERE guild_id = ? AND kind = ?"
            " AND user_id IN (SELECT value FROM json_each(?))",
            [guild_id, kind, str(list(user_ids))],
        )
        return set(user_ids) - {user_id for (user_id,) in rows}

    async def ratings(self, guild_id: int, kind: str, user_id: int, after: int = 0) -> list[float]:
        """After each of the latest rated games, oldest first, from game `after` + 1 on."""
        rows = await self._database.rows(
            "SELECT rating FROM results WHERE user_id = ? AND guild_id = ? AND kind = ?"
            " AND number > ? AND rating IS NOT NULL ORDER BY number DESC LIMIT ?",
            [user_id, guild_id, kind, after, RATINGS_SHOWN],
        )
        return [rating for (rating,) in reversed(rows)]

    async def leaderboard(
        self, guild_id: int, kind: str, user_id: int, *, last_season: bool = False
    ) -> list[Ranked]:
        """The best few, and below them this person if they have a rating."""
        rated = f"FROM {'seasons' if last_season else 'records'}"
        rated += " WHERE guild_id = ? AND kind = ? AND rating IS NOT NULL"
        columns = "SELECT established, rating, user_id, record"
        rows = await self._database.rows(
            f"{columns} {rated} ORDER BY established DESC, rating DESC LIMIT ?",
            [guild_id, kind, LEADERBOARD_ROWS],
        )
        keys = [row[:2] for row in rows]
        ranks = [keys.index(key) + 1 for key in keys]
        if all(row[2] != user_id for row in rows):
            for own in await self._database.rows(
                f"{columns} {rated} AND user_id = ?", [guild_id, kind, user_id]
            ):
                query = f"SELECT count(*) {rated} AND (established, rating) > (?, ?)"
                ranks.append(await self._database.value(query, [guild_id, kind, *own[:2]]) + 1)
                rows.append(own)
        found = ((rank, decode_row(row[3], Record)) for rank, row in zip(ranks, rows, strict=True))
        return [Ranked(rank, record) for rank, record in found if record]

    async def played(self, guild_id: int, kind: str) -> bool:
        query = "SELECT 1 FROM records WHERE guild_id = ? AND kind = ? LIMIT 1"
        return bool(await self._database.value(query, [guild_id, kind]))

    async def last_season_ended(self, guild_id: int, kind: str) -> float | None:
        query = "SELECT ended_at FROM seasons WHERE guild_id = ? AND kind = ? LIMIT 1"
        ended: float | None = await self._database.value(query, [guild_id, kind])
        return ended

    async def begin_season(self, guild_id: int, kind: str, now: float, asked_at: float) -> None:
        async with self._database.transaction() as connection:
            await seasons.begin(connection, guild_id, kind, now, asked_at)

    async def titles(self, guild_id: int, kind: str, user_id: int) -> list[Title]:
        return await titles_of(self._database, guild_id, kind, user_id)

    async def remove(self, guild_id: int, user_id: int) -> None:
        """A member's games, ratings, times and titles in this server. Others' ratings stay."""
        async with self._database.transaction() as connection:
            await seasons.make_former_player(connection, user_id, guild_id)
            for table in ("results", "records", "titles"):
                query = f"DELETE FROM {table} WHERE user_id = ? AND guild_id = ?"
                await connection.execute(query, [user_id, guild_id])
