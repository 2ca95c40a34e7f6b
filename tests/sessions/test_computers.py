import asyncio
import os
import time

import pytest

from games.woof.players import hard, normal
from sessions import computers as pool
from sessions.computers import Computers


@pytest.fixture
async def computers(monkeypatch):
    monkeypatch.setattr(pool, "GIVE_UP_SECONDS", 60)
    made = Computers()
    yield made
    await made.close()


async def test_a_worker_makes_the_same_move_as_the_seed_does_here(computers, duel):
    session = duel(level="hard")
    assert await computers.search(os.getpid) != os.getpid()
    assert await computers.whole_turn(session) == list(hard(session.view(0), session.computer_seed))


async def test_a_full_pool_gives_the_normal_move_without_waiting(computers, duel):
    busy = [asyncio.create_task(computers.search(time.sleep, 0.5)) for _ in range(pool.MOST_JOBS)]
    await asyncio.sleep(0)
    session = duel(level="hard")
    moves = await computers.whole_turn(session)
    assert not all(job.done() for job in busy)
    assert moves == list(normal(session.view(0), session.computer_seed))
    await asyncio.gather(*busy)


async def test_a_dead_worker_gives_no_answer_and_is_replaced(computers):
    assert await computers.search(os._exit, 1) is None
    assert await computers.search(abs, -3) == 3
