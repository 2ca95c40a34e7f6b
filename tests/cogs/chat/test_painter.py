import asyncio
import threading
from functools import partial

import pytest

from cogs.chat.budget import Priority
from cogs.chat.painter import QUICK_SECONDS, THREADS, Painter
from cogs.chat.posts import Post
from rendering.picture import Picture


class Easel:
    """Pictures that cost what they are told to, and say where they were drawn."""

    def __init__(self):
        self.painter, self.cpu, self.drawn = Painter(), 0.0, 0

    def board(self, seconds):
        self.cpu += seconds
        self.drawn += 1
        on_loop = threading.current_thread() is threading.main_thread()
        return Picture(b"", "board.png", "loop" if on_loop else "thread")

    def podium(self, seconds):
        return self.board(seconds)

    async def where(self, draw, seconds):
        painted = await self.painter.paint(Post("", partial(draw, seconds)), Priority.BOARD)
        return painted.picture.alt


@pytest.fixture
def easel(monkeypatch):
    easel = Easel()
    monkeypatch.setattr("time.thread_time", lambda: easel.cpu)
    yield easel
    easel.painter.close()


async def test_only_a_kind_that_has_proved_quick_is_drawn_on_the_event_loop(easel):
    quick, slow = QUICK_SECONDS / 3, QUICK_SECONDS * 2
    assert [await easel.where(easel.board, quick) for _ in range(3)] == ["thread", "loop", "loop"]
    assert {await easel.where(easel.podium, slow) for _ in range(3)} == {"thread"}


async def test_a_kind_that_turns_slow_goes_back_to_the_threads_until_it_is_quick_again(easel):
    await easel.where(easel.board, 0)
    assert await easel.where(easel.board, QUICK_SECONDS * 10) == "loop"
    places = [await easel.where(easel.board, 0) for _ in range(10)]
    assert (places[0], places[-1]) == ("thread", "loop")


async def test_other_work_is_served_between_quick_pictures(easel):
    await easel.where(easel.board, 0)
    waiting = asyncio.gather(*(easel.where(easel.board, 0) for _ in range(20)))
    in_a_row = []
    while not waiting.done():
        before = easel.drawn
        await asyncio.sleep(0)
        in_a_row.append(easel.drawn - before)
    assert sum(in_a_row) == 20
    assert max(in_a_row) <= THREADS
