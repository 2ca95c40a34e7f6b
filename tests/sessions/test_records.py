from statistics import median

from hypothesis import given, settings
from hypothesis import strategies as st

from sessions.community.recording import record_result
from sessions.community.records import LEADERBOARD_ROWS, Record, Records
from sessions.table import Person


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.integers(0, 30), min_size=1))
def test_the_counted_times_give_the_true_median(ticks):
    record = Record(Person(1, "A", "a"), times={tick: ticks.count(tick) for tick in ticks})
    assert (record.best_millis, record.median_millis) == (10 * min(ticks), 10 * median(ticks))


async def test_someone_below_the_top_ten_sees_their_own_rank_and_ties_share_one(tables, duel):
    database = tables.store.database
    for game in range(12):
        session = duel(game)
        for seat, player in enumerate(session.table.players):
            player.person, player.moved = Person(10 + 2 * game + seat, "A", "a"), True
        session.finish_by_walkover(0)
        await tables.create(session)
        async with database.transaction() as connection:
            await record_result(connection, session, ())
    *top, own = await Records(database).leaderboard(1, "woof", user_id=11)
    assert [row.rank for row in top] == [1] * LEADERBOARD_ROWS
    assert (own.rank, own.record.person.id) == (13, 11)
