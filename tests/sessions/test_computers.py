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


async def test_jobs_that_can_wait_take_no_place_and_let_live_ones_go_first(computers, monkeypatch):
    monkeypatch.setattr(pool, "WORKERS", 1)
    monkeypatch.setattr(pool, "MOST_JOBS", 2)
    monkeypatch.setattr(pool, "PATIENCE_SECONDS", 60)
    behind = [asyncio.create_task(computers.search_behind(time.monotonic_ns)) for _ in range(5)]
    await asyncio.sleep(0)
    live = await asyncio.gather(*(computers.search(time.monotonic_ns) for _ in range(2)))
    first, *others = await asyncio.gather(*behind)
    assert first <= min(live) <= max(live) <= min(others)


async def test_a_job_that_can_wait_does_not_wait_for_ever(computers, monkeypatch):
    monkeypatch.setattr(pool, "PATIENCE_SECONDS", 0)
    busy = [asyncio.create_task(computers.search(abs, -1)) for _ in range(pool.WORKERS)]
    await asyncio.sleep(0)
    assert await computers.search_behind(abs, -2) is None
    await asyncio.gather(*busy)
    assert await computers.search_behind(abs, -2) == 2


@pytest.mark.parametrize("error", [OSError(30, "Read-only file system"), NotImplementedError()])
async def test_without_semaphores_hard_plays_as_normal_and_that_is_logged_once(
    computers, duel, monkeypatch, caplog, error
):
    def refuse(*_):
        raise error

    with monkeypatch.context() as read_only:
        read_only.setattr("multiprocessing.synchronize._multiprocessing.SemLock", refuse)
        session = duel(level="hard")
        expected = list(normal(session.view(0), session.computer_seed))
        assert await computers.whole_turn(session) == expected
        assert await computers.search_behind(abs, -1) is None
    assert ["/dev/shm" in line for line in caplog.messages] == [True]
    assert await computers.search(abs, -3) == 3
