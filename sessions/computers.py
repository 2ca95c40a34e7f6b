"""Computer players' thinking, kept off the event loop: search goes to a few processes."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from games.own_files import OwnFiles, own_files, use_own_files
from games.rules import MoveT, StateT, ViewT
from sessions.session import Session
from sessions.turns import mover

log = logging.getLogger(__name__)

T = TypeVar("T")

WORKERS = max(1, min(4, (os.cpu_count() or 2) - 1))
#: One job in each worker and one behind it; more would be a wait.
MOST_JOBS = 2 * WORKERS
#: Far past any search, with room for a worker to start.
GIVE_UP_SECONDS = 4.0
#: How long a job that can wait does so for an idle worker.
PATIENCE_SECONDS = 10.0


class Computers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        #: Live games' jobs. One that runs behind them takes none of their places.
        self._jobs = 0
        self._job_done = asyncio.Event()
        self._behind = asyncio.Lock()
        self._told_no_workers = False

    @property
    def is_full(self) -> bool:
        return self._jobs >= MOST_JOBS

    async def whole_turn(self, session: Session[StateT, MoveT, ViewT]) -> list[MoveT]:
        """The moves of the seat to move, each chosen from that seat's view alone."""
        game, state, seat = session.game, session.told_position, mover(session)
        player = session.table.players[seat]
        # Format 2 gave stand-ins the host's level in rated games too.
        level = "normal" if session.table.rated else player.level or "normal"
        moves: list[MoveT] = []
        while game.turn_number(state) == session.turn and game.to_move(state) == (seat,):
            question = (game.view(state, seat), session.computer_seed + len(moves))
            chosen = await self.search(game.players[level], *question) if level == "hard" else None
            if chosen is None:
                level = "normal" if level == "hard" else level
                chosen = await asyncio.to_thread(game.players[level], *question)
            for move in chosen:
                state, _ = game.apply(state, seat, move)
                moves.append(move)
        return moves

    async def search(self, think: Callable[..., T], *arguments: object) -> T | None:
        """`think(*arguments)` in a worker; None if the pool is full, dead, stuck or can't start."""
        if self.is_full:
            return None
        self._jobs += 1
        try:
            return await self._run(think, *arguments)
        finally:
            self._jobs -= 1
            self._job_done.set()

    async def search_behind(self, think: Callable[..., T], *arguments: object) -> T | None:
        """`search` for a short job that can wait; None too if no worker falls idle.

        They run one at a time, and only on an idle worker, so a live move waits for one at most.
        """
        try:
            async with asyncio.timeout(PATIENCE_SECONDS) as patience, self._behind:
                while self._jobs >= WORKERS:
                    self._job_done.clear()
                    await self._job_done.wait()
                patience.reschedule(None)
                return await self._run(think, *arguments)
        except TimeoutError:
            return None

    async def _run(self, think: Callable[..., T], *arguments: object) -> T | None:
        try:
            pool = self._pool = self._pool or _new_pool()
        except (OSError, NotImplementedError) as error:
            self._cannot_start(error)
            return None
        try:
            job = asyncio.wrap_future(pool.submit(think, *arguments))
            return await asyncio.wait_for(job, GIVE_UP_SECONDS)
        except TimeoutError:
            log.warning("A search took too long and was given up")
        except (BrokenExecutor, OSError) as error:
            if isinstance(error, OSError):
                self._cannot_start(error)
            else:
                log.warning("A search worker died (%r); starting new ones", error)
            if self._pool is pool:
                self._pool = None
                pool.shutdown(wait=False)
        return None

    def _cannot_start(self, error: Exception) -> None:
        if not self._told_no_workers:
            log.warning(
                "Search workers cannot start (%r), so hard computers play as normal ones, hints "
                "are the quick kind and reviews are refused. Workers need a writable /dev/shm, "
                "and room for more processes. Each search tries again",
                error,
            )
        self._told_no_workers = True

    async def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)


def _new_pool() -> ProcessPoolExecutor:
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(WORKERS, context, _prepare_worker, (own_files().for_workers(),))


def _prepare_worker(files: OwnFiles) -> None:
    use_own_files(files)
    # Ctrl+C is the bot's to handle, and a killed bot must leave no worker behind.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
