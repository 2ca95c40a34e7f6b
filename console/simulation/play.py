"""Playing the games of a plan, on as many cores as asked for."""

import multiprocessing
import signal
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random
from time import process_time
from typing import Any

from console.simulation.plan import Plan
from games.chance import below
from games.own_files import OwnFiles, own_files, use_own_files
from games.rules import Outcome, Seat

_SEED_LIMIT = 2**48


@dataclass(frozen=True)
class Record:
    #: For each seat, its player's place in the plan's list.
    seating: tuple[int, ...]
    outcome: Outcome
    turns: int
    #: For each seat, the CPU seconds that it spent thinking in each of its turns.
    thinking: tuple[tuple[float, ...], ...]
    #: From the game's own `Simulation.record`.
    extra: Any


def play_all(plan: Plan, jobs: int) -> Iterator[Record]:
    """The games in order. Each depends on the plan and its own number alone, never on `jobs`."""
    play, numbers = partial(play_one, plan), range(plan.games)
    jobs = min(jobs, plan.games)
    pool = _pool(jobs) if jobs > 1 else None
    if pool is None:
        yield from map(play, numbers)
        return
    try:
        yield from pool.map(play, numbers, chunksize=1 + plan.games // (jobs * 200))
    finally:
        pool.shutdown(cancel_futures=True)


def _pool(jobs: int) -> ProcessPoolExecutor | None:
    """None on a system without semaphores, as with a read-only /dev/shm."""
    # A forked worker could inherit a lock from the progress bar's thread, so workers are spawned.
    try:
        return ProcessPoolExecutor(
            jobs,
            multiprocessing.get_context("spawn"),
            initializer=_prepare_worker,
            initargs=(own_files().for_workers(),),
        )
    except (OSError, NotImplementedError) as error:
        print(f"Workers cannot start ({error}), so the games run one by one.", file=sys.stderr)
        return None


def _prepare_worker(files: OwnFiles) -> None:
    # Ctrl+C ends it at once, without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    use_own_files(files)


def play_one(plan: Plan, number: int) -> Record:
    match, simulation = _Match(plan, number), plan.game.simulation
    step = simulation.step or _Match.take_turn
    while (outcome := plan.game.outcome(match.state)) is None:
        step(match)
    return Record(
        seating=match.seating,
        outcome=outcome,
        turns=len({turn for turns in match.thinking for turn in turns}),
        thinking=tuple(tuple(turns.values()) for turns in match.thinking),
        extra=simulation.record(match.state, outcome) if simulation.record else None,
    )


class _Match:
    """One game under way. Seat 0 always begins, and the players move one seat on each game."""

    def __init__(self, plan: Plan, number: int) -> None:
        count = len(plan.players)
        self._game = plan.game
        self.stream = Random(f"simulate:{plan.seed}:{number}")
        self.seating = tuple((seat + number) % count for seat in range(count))
        self._players = [self._game.players[plan.players[index]] for index in self.seating]
        self.thinking = [defaultdict[int, float](float) for _ in self.seating]
        self.state = self._game.start(plan.setup, count, below(_SEED_LIMIT, self.stream), 0)

    def take_turn(self) -> None:
        seat = self._game.to_move(self.state)[0]
        moves = self.ask(seat)
        if not moves:
            raise RuntimeError(f"the player in seat {seat} gave no move")
        for move in moves:
            self.move(seat, move)

    def ask(self, seat: Seat) -> Sequence[Any]:
        view, seed = self._game.view(self.state, seat), below(_SEED_LIMIT, self.stream)
        began = process_time()
        moves = self._players[seat](view, seed)
        self.thinking[seat][self._game.turn_number(self.state)] += process_time() - began
        return moves

    def move(self, seat: Seat, move: Any) -> None:
        self.state, _ = self._game.apply(self.state, seat, move)
