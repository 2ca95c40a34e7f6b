"""Computer rivals, who need time to think and type, and who slip the way people do."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp
from random import Random
from statistics import NormalDist

from games.chance import pick
from games.meow.cards import slips_by_swap, solve
from games.meow.model import Answer, Layout, Task, View, Word
from games.rules import Level

#: Nobody notices a new card, reads it and presses a key in less time than this.
READING_MILLIS = 900


@dataclass(frozen=True)
class Temper:
    #: The median time to think through one swap, and the time for one key.
    swap_millis: int
    key_millis: int
    #: The standard deviation of the logarithm of the thinking time.
    spread: float
    #: The chance of forgetting any one swap, and that of missing the card altogether.
    slip: float
    daydream: float


TEMPERS: Mapping[Level, Temper] = {
    "easy": Temper(swap_millis=1650, key_millis=330, spread=0.40, slip=0.10, daydream=0.08),
    "normal": Temper(swap_millis=1100, key_millis=230, spread=0.38, slip=0.05, daydream=0.03),
    "hard": Temper(swap_millis=620, key_millis=150, spread=0.35, slip=0.02, daydream=0.0),
}
_HASTY = Temper(swap_millis=400, key_millis=150, spread=0.35, slip=0.30, daydream=0.0)
#: Keys for the words whose ID is not what a person in a hurry would type.
_KEYS: Mapping[Word, int] = {"alarm_clock": len("clock")}


def react(level: Level, view: View, seed: int) -> tuple[int, Answer] | None:
    """After how many milliseconds the rival calls out what; None if it stays silent.

    Give each rival a fresh seed for each card.
    """
    return _react(TEMPERS[level], view, seed)


def _react(temper: Temper, view: View, seed: int) -> tuple[int, Answer] | None:
    if view.task is None or view.seat in view.out or view.seat in view.left:
        return None
    stream = Random(f"meow:{seed}")
    if stream.random() < temper.daydream:
        return None
    swaps = 4 if view.layout.blue else 3
    word = solve(view.layout, view.task).answer
    if stream.random() < 1 - (1 - temper.slip) ** swaps:
        word = pick(slips(view.layout, view.task), stream)
    thinking = swaps * temper.swap_millis * _log_normal(temper.spread, stream)
    keys = _KEYS.get(word, len(word)) + 1  # and Enter
    typing = keys * temper.key_millis * _log_normal(temper.spread / 2, stream)
    millis = round(READING_MILLIS + thinking + typing)
    return millis, Answer((word,), millis)


def slips(layout: Layout, task: Task) -> tuple[Word, ...]:
    """The wrong answers that come of forgetting exactly one swap."""
    return tuple(slips_by_swap(layout, task).values())


def easy(view: View, seed: int) -> tuple[Answer, ...]:
    return _moves(TEMPERS["easy"], view, seed)


def normal(view: View, seed: int) -> tuple[Answer, ...]:
    return _moves(TEMPERS["normal"], view, seed)


def hard(view: View, seed: int) -> tuple[Answer, ...]:
    return _moves(TEMPERS["hard"], view, seed)


def guess(view: View, seed: int) -> tuple[Answer, ...]:
    """The `random` yardstick: any word on the table, at a `normal` pace."""
    word = pick(view.layout.words, Random(f"guess:{seed}"))
    return tuple(Answer((word,), move.millis) for move in normal(view, seed))


def greedy(view: View, seed: int) -> tuple[Answer, ...]:
    """The `greedy` yardstick: grabs at every card, and is wrong more often than right."""
    return _moves(_HASTY, view, seed)


def _moves(temper: Temper, view: View, seed: int) -> tuple[Answer, ...]:
    reaction = _react(temper, view, seed)
    return (reaction[1],) if reaction else ()


def _log_normal(spread: float, stream: Random) -> float:
    """A factor around 1 with a long slow tail. The extremes are cut off: nobody is that quick."""
    return exp(NormalDist(0, spread).inv_cdf(0.02 + 0.975 * stream.random()))
