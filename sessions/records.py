"""Results and ratings: written with the end of a game, read for cards and leaderboards."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import aiosqlite
import msgspec
from msgspec import Struct
from openskill.models import PlackettLuce

from sessions.connections import Database
from sessions.session import Session
from sessions.table import Person

LEADERBOARD_ROWS = 10
RATINGS_SHOWN = 200
#: Times are shown in hundredths of a second, so they are counted in those.
_TICK_MILLIS = 10
_MODEL = PlackettLuce()


class Record(Struct):
    """One person's totals for one game in one server. Stored, so a new field needs a default."""

    person: Person
    games: int = 0
    wins: int = 0
    rated_games: int = 0
    rated_wins: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    #: How many cards of a race were won in each number of hundredths of a second.
    times: dict[int, int] = {}

    @property
    def rating(self) -> float | None:
        """openskill's cautious estimate, scaled so that a newcomer stands at 1,000."""
        return 1000 + 40 * (self.mu - 3 * self.sigma) if self.rated_games else None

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


class Ranked(NamedTuple):
    rank: int
    record: Record


_ONE = "SELECT record FROM records WHERE guild_id = ? AND kind = ? AND user_id = ?"


async def record_result(
    connection: aiosqlite.Connection, session: Session, times: Sequence[Sequence[int]]
) -> None:
    """Call inside the transaction that finishes the game."""
    table, result = session.table, session.table.result
    assert result is not None
    records: dict[int, Record] = {}
    for seat, player in enumerate(table.players):
        if person := player.person:
            rows = await connection.execute_fetchall(_ONE, [table.guild_id, table.kind, person.id])
            record = next((_decode(stored) for (stored,) in rows), Record(person))
            record.person = person
            records[seat] = record
    rated = table.rated and len(records) > 1
    if rated:
        _rate(list(records.values()), [result.places[seat] for seat in records])
    for seat, record in records.items():
        won = seat in result.winners and len(table.players) > 1
        record.games += 1
        record.wins += won
        record.rated_games += rated
        record.rated_wins += rated and won
        ticks = Counter(round(millis / _TICK_MILLIS) for millis in (times[seat] if times else ()))
        record.times = dict(ticks + Counter(record.times))
        who = [record.person.id, table.guild_id, table.kind]
        rating = record.rating if rated else None
        await connection.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [session.id, *who, result.places[seat], won, record.games, rating],
        )
        await connection.execute(
            "INSERT OR REPLACE INTO records (user_id, guild_id, kind, rating, record)"
            " VALUES (?, ?, ?, ?, ?)",
            [*who, record.rating, msgspec.json.encode(record)],
        )


def _rate(records: Sequence[Record], places: Sequence[int]) -> None:
    teams = [[_MODEL.rating(record.mu, record.sigma)] for record in records]
    ranks: list[float] = list(places)
    for record, (after,) in zip(records, _MODEL.rate(teams, ranks=ranks), strict=True):
        record.mu, record.sigma = after.mu, after.sigma


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild_id: int, kind: str, user_id: int) -> Record | None:
        stored = await self._database.value(_ONE, [guild_id, kind, user_id])
        return _decode(stored) if stored else None

    async def ratings(self, guild_id: int, kind: str, user_id: int) -> list[float]:
        """After each of the latest rated games, oldest first."""
        rows = await self._database.rows(
            "SELECT rating FROM results WHERE user_id = ? AND guild_id = ? AND kind = ?"
            " AND rating IS NOT NULL ORDER BY number DESC LIMIT ?",
            [user_id, guild_id, kind, RATINGS_SHOWN],
        )
        return [rating for (rating,) in reversed(rows)]

    async def leaderboard(self, guild_id: int, kind: str, user_id: int) -> list[Ranked]:
        """The best few, and below them this person if they have a rating."""
        rated = "FROM records WHERE guild_id = ? AND kind = ? AND rating IS NOT NULL"
        rows = await self._database.rows(
            f"SELECT rating, record {rated} ORDER BY rating DESC LIMIT ?",
            [guild_id, kind, LEADERBOARD_ROWS],
        )
        ratings = [rating for rating, _ in rows]
        ranked = [Ranked(ratings.index(rating) + 1, _decode(stored)) for rating, stored in rows]
        own = await self.of(guild_id, kind, user_id)
        if own and own.rating is not None and all(row.record != own for row in ranked):
            query = f"SELECT count(*) {rated} AND rating > ?"
            ahead = await self._database.value(query, [guild_id, kind, own.rating])
            ranked.append(Ranked(ahead + 1, own))
        return ranked


def _decode(stored: bytes) -> Record:
    return msgspec.json.decode(stored, type=Record)
