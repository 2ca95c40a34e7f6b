"""Playing the games of a plan, on as many cores as asked for."""

import multiprocessing
import signal
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random
from time import process_time
from typing import Any

from console.simulation.plan import Plan
from games import life, meow
from games.chance import below, shuffled
from games.meow.model import DEALER, Deal, TimeUp
from games.rules import Outcome, Seat

#: The time for a Meow card, as in a game started with no options.
CARD_MILLIS = 15_000
_SEED_LIMIT = 2**48


@dataclass(frozen=True)
class TownRecord:
    """What a game of A Dog's Life adds to its record."""

    rounds: int
    #: Each dog in play, and its den.
    dens: dict[str, str]
    winning_dog: str | None
    bones: Mapping[str, int]


@dataclass(frozen=True)
class Record:
    #: For each seat, its player's place in the plan's list.
    seating: tuple[int, ...]
    outcome: Outcome
    turns: int
    #: For each seat, the CPU seconds that it spent thinking in each of its turns.
    thinking: tuple[tuple[float, ...], ...]
    town: TownRecord | None


def play_all(plan: Plan, jobs: int) -> Iterator[Record]:
    """The games in order. Each depends on the plan and its own number alone, never on `jobs`."""
    play, numbers = partial(play_one, plan), range(plan.games)
    jobs = min(jobs, plan.games)
    if jobs == 1:
        yield from map(play, numbers)
        return
    # A forked worker could inherit a lock from the progress bar's thread, so workers are spawned.
    # Ctrl+C ends them at once, without a traceback each.
    pool = ProcessPoolExecutor(
        jobs,
        multiprocessing.get_context("spawn"),
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield from pool.map(play, numbers, chunksize=1 + plan.games // (jobs * 200))
    finally:
        pool.shutdown(cancel_futures=True)


def play_one(plan: Plan, number: int) -> Record:
    table = _Table(plan, number)
    while (outcome := plan.game.outcome(table.state)) is None:
        if plan.name == "meow":
            table.race()
        else:
            table.step()
    return Record(
        seating=table.seating,
        outcome=outcome,
        turns=len({turn for turns in table.thinking for turn in turns}),
        thinking=tuple(tuple(turns.values()) for turns in table.thinking),
        town=_town_record(table.state, outcome) if plan.name == "life" else None,
    )


class _Table:
    """One game under way. Seat 0 always begins, and the players move one seat on each game."""

    def __init__(self, plan: Plan, number: int) -> None:
        count = len(plan.players)
        self._game = plan.game
        self._stream = Random(f"simulate:{plan.seed}:{number}")
        self.seating = tuple((seat + number) % count for seat in range(count))
        self._players = [self._game.players[plan.players[index]] for index in self.seating]
        self.thinking = [defaultdict[int, float](float) for _ in self.seating]
        self.state = self._game.start(plan.setup, count, below(_SEED_LIMIT, self._stream), 0)

    def step(self) -> None:
        seat = self._game.to_move(self.state)[0]
        moves = self._ask(seat)
        if not moves:
            raise RuntimeError(f"the player in seat {seat} gave no move")
        for move in moves:
            self._move(seat, move)

    def race(self) -> None:
        """One Meow card: the answers land in the order of their reaction times."""
        self._move(DEALER, Deal())
        # Shuffled, so that a dead heat favours no seat.
        seats = shuffled(range(len(self.seating)), self._stream)
        answers = [(seat, answer) for seat in seats for answer in self._ask(seat)]
        for seat, answer in sorted(answers, key=lambda pair: pair[1].millis):
            if answer.millis < CARD_MILLIS and seat in meow.to_move(self.state):
                self._move(seat, answer)
        if self.state.task:
            self._move(DEALER, TimeUp())

    def _ask(self, seat: Seat) -> Sequence[Any]:
        view, seed = self._game.view(self.state, seat), below(_SEED_LIMIT, self._stream)
        began = process_time()
        moves = self._players[seat](view, seed)
        self.thinking[seat][self._game.turn_number(self.state)] += process_time() - began
        return moves

    def _move(self, seat: Seat, move: Any) -> None:
        self.state, _ = self._game.apply(self.state, seat, move)


def _town_record(state: Any, outcome: Outcome) -> TownRecord:
    view, tally = life.view(state, None), life.tally(state)
    return TownRecord(
        rounds=tally.rounds,
        dens={dog.id: view.town.buildings[dog.den].name for dog in view.dogs},
        winning_dog=tally.dogs[outcome.winners[0]] if len(outcome.winners) == 1 else None,
        bones=tally.bones_by_source,
    )
