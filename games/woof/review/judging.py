"""Judging one move by what its player could see."""

from math import hypot
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.rules import Phrase
from games.woof import choices, reasons
from games.woof.model import Move, View
from games.woof.review.chances import WORK, estimate, strongest

#: A mistake loses at least this much chance ...
_LEAST_COST = 0.10
#: ... and is clearly worse: by `NEGLIGIBLE` even after so many standard errors are taken off.
NEGLIGIBLE, _ERRORS = 0.03, 2.0


class Job(Struct, frozen=True):
    """One move to judge, and the position as its player saw it. It holds no other's secret."""

    view: View
    move: Move
    work: int = WORK


class Judgement(Struct, frozen=True):
    """A move beside the best one found. Chances run from 0 to 1."""

    job: Job
    #: The chance to win after the move. For a draw, it is the mean over the cards it could bring.
    chance: float
    #: The move itself, if none did better.
    best: Move
    best_chance: float
    #: What `best` has over the move; if they are the same, what speaks for it.
    reason: Phrase
    is_mistake: bool

    @property
    def view(self) -> View:
        return self.job.view

    @property
    def move(self) -> Move:
        return self.job.move

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance

    @property
    def grade(self) -> Literal["good", "near", "close"]:
        """For a move that is no mistake. A hint searches less, and may well name a `near` one."""
        # Three points are nothing at even chances, and a lot to somebody who has five.
        if self.cost > min(2 * NEGLIGIBLE, self.chance / 4):
            return "close"
        return "good" if self.cost <= NEGLIGIBLE else "near"


def judge(job: Job) -> Judgement:
    """About 0.3 s of search, always with the same answer. `ValueError` for an illegal move."""
    view, move = job.view, job.move
    if move not in choices.moves(view):
        raise ValueError(f"{move} is not a legal move in this view")
    best, made = strongest(view, job.work), estimate(view, move, job.work)
    better = made if best == move else estimate(view, best, job.work)
    cost = better.chance - made.chance
    if cost <= 0:
        return Judgement(job, made.chance, move, made.chance, reasons.why(view, move), False)
    doubt = _ERRORS * hypot(made.error, better.error)
    is_mistake = cost >= max(_LEAST_COST, NEGLIGIBLE + doubt)
    reason = reasons.why_better(view, best, move)
    return Judgement(job, made.chance, best, better.chance, reason, is_mistake)


def judge_try(turn: Judgement, move: Move) -> Judgement:
    """Another move on a judged position, with figures that agree with the first. It searches."""
    return judge(replace(turn.job, move=move))
