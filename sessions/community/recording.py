"""Adding a finished game to its players' records and ratings."""

from collections import Counter
from collections.abc import Mapping, Sequence

import aiosqlite
import msgspec
from msgspec.structs import replace

from games.rules import Seat
from sessions.community.ratings import Skill, rate
from sessions.community.records import Record
from sessions.community.stored_rows import decode_row
from sessions.session import Session
from sessions.table import Table

_HEAD_TO_HEAD = (
    "SELECT sum(a.won AND NOT b.won), sum(b.won AND NOT a.won)"
    " FROM results AS a CROSS JOIN results AS b ON a.game_id = b.game_id"
    " WHERE a.guild_id = ? AND a.kind = ? AND a.user_id = ? AND b.user_id = ? AND a.duel"
)


async def record_result(
    connection: aiosqlite.Connection,
    session: Session,
    times: Sequence[Sequence[int]],
    mistakes: Mapping[Seat, Mapping[str, int]] | None = None,
) -> None:
    """Call inside the transaction that ends the game. Adds the rating changes to its result.

    A game without a result counts for nobody, but a best time that it announced is kept.
    """
    table, result = session.table, session.table.result
    if result and not result.played:
        return
    seats = table.contenders if result else [seat for seat, own in enumerate(times) if own]
    records = await _records_at(connection, table, seats)
    changes = _rate(records, result.rated, result.places) if result else {}
    results = []
    for seat, record in records.items():
        record.add_times(times[seat] if times else ())
        if result:
            won, rated = seat in result.winners, seat in result.rated
            record.games += 1
            record.time_trials += len(table.contenders) == 1
            record.wins += won
            record.rated_games += rated
            record.rated_wins += rated and won
            record.mistakes = dict(Counter(record.mistakes) + Counter((mistakes or {}).get(seat)))
            who = (session.id, record.person.id, table.guild_id, table.kind)
            rating = record.rating if rated else None
            results.append(
                (*who, result.places[seat], won, record.games, rating, len(table.contenders) == 2)
            )
    if result:
        provisional = tuple(seat for seat in changes if not records[seat].established)
        table.result = replace(result, ratings=changes, provisional=provisional)
    await connection.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", results)
    if table.result and len(records) == len(table.players) == 2:
        people = [record.person.id for record in records.values()]
        (wins,) = await connection.execute_fetchall(
            _HEAD_TO_HEAD, [table.guild_id, table.kind, *people]
        )
        table.result = replace(table.result, head_to_head=tuple(wins))
    await connection.executemany(
        "INSERT OR REPLACE INTO records (user_id, guild_id, kind, rating, established, record)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        [
            (
                each.person.id,
                table.guild_id,
                table.kind,
                each.rating,
                each.established,
                msgspec.json.encode(each),
            )
            for each in records.values()
        ],
    )


async def _records_at(
    connection: aiosqlite.Connection, table: Table, seats: Sequence[Seat]
) -> dict[Seat, Record]:
    people = {seat: person for seat in seats if (person := table.players[seat].person)}
    rows = await connection.execute_fetchall(
        "SELECT user_id, record FROM records WHERE guild_id = ? AND kind = ?"
        " AND user_id IN (SELECT value FROM json_each(?))",
        [table.guild_id, table.kind, str([person.id for person in people.values()])],
    )
    stored = {user_id: decode_row(record, Record) for user_id, record in rows}
    return {
        seat: replace(stored.get(person.id) or Record(person), person=person)
        for seat, person in people.items()
    }


def _rate(
    records: Mapping[Seat, Record], seats: Sequence[Seat], places: Sequence[int]
) -> dict[Seat, tuple[float, float]]:
    """Each rating before and after. A forgotten player has no record, and counts as a newcomer."""
    if not seats:
        return {}
    before = [records[seat].skill if seat in records else Skill() for seat in seats]
    after = rate(before, [places[seat] for seat in seats])
    changes = {}
    for seat, old, new in zip(seats, before, after, strict=True):
        if record := records.get(seat):
            changes[seat] = (old.rating, new.rating)
            record.mu, record.sigma = new
    return changes
