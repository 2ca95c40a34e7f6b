import asyncio
import time
from contextlib import suppress

from sessions.timers import Timers


class Clock:
    now = staticmethod(time.time)

    def __init__(self):
        self._woken = asyncio.Event()

    async def doze(self, seconds):
        self._woken.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()

    def wake(self):
        self._woken.set()


async def test_a_bad_row_and_a_failing_game_do_not_stop_the_others(tables, duel, caplog):
    for channel in range(4):
        session = duel(channel)
        session.table.deadlines = {"autoplay": 1.0 + channel}
        await tables.create(session)
    await tables.store.database.write("UPDATE games SET due_at = 'soon' WHERE id = 1")
    served, done = [], asyncio.Event()

    async def serve(game_id, kind):
        served.append(game_id)
        if game_id == 2:
            raise ValueError("a bug")
        async with tables.change(game_id) as session:
            session.table.deadlines.clear()
        if {3, 4} <= set(served):
            done.set()

    timers = Timers(tables.store, Clock())
    running = asyncio.create_task(timers.run(serve))
    await asyncio.wait_for(done.wait(), 30)
    running.cancel()
    await asyncio.gather(running, *timers.in_hand(), return_exceptions=True)
    assert sorted(served) == [2, 3, 4]
    assert "Game 2: its timer failed" in caplog.text
    assert (await tables.store.load(2)).table.deadlines == {"autoplay": 2.0}
