"""True races, which the simulated Discord cannot stage."""

import asyncio
import sqlite3

import pytest

from games.woof import Draw
from sessions import turns
from sessions.errors import ChannelTaken, NotSaved, Stale
from sessions.tables import Tables


async def draw(tables, game_id, step):
    async with tables.change(game_id, step) as session:
        await asyncio.sleep(0)
        turns.play(session, turns.mover(session), [Draw()], 0)


async def outcomes(*work):
    return [type(each) for each in await asyncio.gather(*work, return_exceptions=True)]


async def test_two_starts_at_the_same_instant_make_one_game(tables, duel):
    assert await outcomes(tables.create(duel()), tables.create(duel())) == [
        type(None),
        ChannelTaken,
    ]
    assert await tables.store.database.rows("SELECT game_id FROM moves") == [(1,)]


async def test_of_many_presses_at_one_step_one_counts(tables, duel):
    await tables.create(duel())
    results = await outcomes(*(draw(tables, 1, 0) for _ in range(10)))
    assert results == [type(None)] + [Stale] * 9
    assert (await tables.store.load(1)).view().hand_sizes == (6, 5)


async def test_a_write_by_another_process_is_never_overwritten(tables, duel):
    await tables.create(duel())
    other_process = Tables(tables.store, lambda _: None)
    with pytest.raises(NotSaved):
        async with tables.change(1) as session:
            await draw(other_process, 1, 0)
            session.close("stopped")
    assert (await tables.store.load(1)).table.step == 1


async def test_a_move_that_cannot_be_logged_leaves_the_snapshot_alone(tables, duel):
    await tables.create(duel())
    database = tables.store.database
    await database.write("INSERT INTO moves VALUES (1, 1, 0, 'in the way')")
    with pytest.raises(sqlite3.IntegrityError):
        await draw(tables, 1, 0)
    await database.write("DELETE FROM moves WHERE step = 1")
    assert (await tables.store.load(1)).table.step == 0


async def test_a_full_disk_refuses_whole_games_and_play_goes_on_afterwards(tables, duel):
    database = tables.store.database
    await database.writer.execute_fetchall("PRAGMA max_page_count = 1")
    results = await outcomes(*(tables.create(duel(channel)) for channel in range(50)))
    assert NotSaved in results
    for table in ("games", "moves"):
        assert await database.value(f"SELECT count(*) FROM {table}") == results.count(type(None))
    await database.writer.execute_fetchall("PRAGMA max_page_count = 100000")
    await tables.create(stored := duel(99))
    await draw(tables, stored.id, 0)
    assert (await tables.store.load(stored.id)).table.step == 1


async def test_a_change_that_is_cancelled_leaves_the_writer_usable(tables, duel):
    await tables.create(duel())
    for ticks in range(40):
        move = asyncio.create_task(draw(tables, 1, None))
        await asyncio.sleep(ticks / 20_000)
        move.cancel()
        await outcomes(move)
        await tables.store.mark_shown(1, (await tables.store.load(1)).shown)
        session = await tables.store.load(1)
        assert len((await tables.store.history(session))[1]) == session.table.step
        if session.table.step > 20:
            break
