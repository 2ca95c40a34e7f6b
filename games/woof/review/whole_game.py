"""Cutting a game's review into jobs, and putting their results together."""

from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec import Struct

from games.rules import Game, Seat
from games.woof import GAME
from games.woof.cards import Card
from games.woof.model import Move, Play, Setup, State, View
from games.woof.outlook import Outlook
from games.woof.review.chances import WORK, share
from games.woof.review.judging import Job, Judgement

MOST_MISTAKES = 3
#: Good play gives away no more than this share of the chances that it had.
_MOST_WASTED = 0.08
#: A game with more of the seat's turns than this shares the work of this many.
_FULL_TURNS = 60
#: More than one deal can have. Deciding games can add any number, and then the latest count.
MOST_JOBS = 120


class Plan(Struct, frozen=True):
    #: One for each of the seat's turns, oldest first.
    jobs: tuple[Job, ...]
    #: The turn number after the last move of the game.
    end: int
    #: 1 for a win, 0 for a loss, a share for a tie; None if the game was cut short.
    result: float | None


class Review(Struct, frozen=True):
    #: The seat's turns, oldest first.
    turns: tuple[Judgement, ...]
    #: The costliest first; none in a game played well.
    mistakes: tuple[Judgement, ...]
    #: The graph: a turn's number, and the chance as it began. There is a point before and after
    #: each of the seat's moves, so a mistake is a drop by its cost, and one for the result.
    chances: tuple[tuple[int, float], ...]
    #: As in `Plan`.
    result: float | None

    @property
    def played_well(self) -> bool:
        """No mistake is not enough: whoever never plays a card soon has no chance left to lose."""
        wasted = sum(turn.cost for turn in self.turns)
        had = sum(turn.best_chance for turn in self.turns)
        return bool(self.turns) and not self.mistakes and wasted <= _MOST_WASTED * had


def plan(
    opening: State,
    moves: Iterable[tuple[Seat, Move]],
    seat: Seat,
    skip: Container[int] = (),
    last: Mapping[int, tuple[Seat, ...]] | None = None,
    rules: Game[Setup, State, Move, View] = GAME,
) -> Plan:
    """Replays the log, without searching. It cannot tell a game cut short from an open one.

    `skip` has the numbers of turns that somebody else played for the seat, and `last` who ranked
    last in each turn. A move made with no chance to win is not judged.
    """
    if seat not in range(len(opening.boards)):
        raise ValueError(f"there is no seat {seat} in this game")
    state, turns = opening, []
    for mover, move in moves:
        state = rules.told(state, last.get(state.turn_number, ()) if last else ())
        if mover == seat and state.turn_number not in skip and seat not in state.last:
            turns.append((rules.view(state, seat), move))
        state, _ = rules.apply(state, mover, move)
    turns = turns[-MOST_JOBS:]
    work = WORK * _FULL_TURNS // max(_FULL_TURNS, len(turns))
    jobs = tuple(Job(view, move, work) for view, move in turns)
    if state.outcome:
        return Plan(jobs, state.turn_number, share(seat, state.outcome.winners))
    # Whoever sits out a deciding game has lost, however that ends.
    return Plan(jobs, state.turn_number, None if seat in state.playing else 0.0)


def assemble(plan: Plan, judgements: Iterable[Judgement]) -> Review:
    """The review, from one judgement for each of the plan's jobs, in any order."""
    turns = tuple(sorted(judgements, key=lambda turn: turn.view.turn_number))
    if tuple(turn.job for turn in turns) != plan.jobs:
        raise ValueError("a review needs exactly one judgement for each job of its plan")
    chances = {}
    for turn in turns:
        chances[turn.view.turn_number] = turn.best_chance
        chances[turn.view.turn_number + 1] = turn.chance
    if plan.result is not None:
        chances[plan.end] = plan.result
    mistakes = sorted(_lessons(turns), key=lambda turn: -turn.cost)
    return Review(turns, tuple(mistakes[:MOST_MISTAKES]), tuple(chances.items()), plan.result)


def _lessons(turns: Sequence[Judgement]) -> list[Judgement]:
    """The mistakes. A win that was missed turn after turn, or again with its card, counts once."""
    lessons: list[list[Judgement]] = []
    by_card: dict[tuple[int, Card], list[Judgement]] = {}
    run: list[Judgement] | None = None
    for turn in turns:
        card = _missed_win(turn)
        if card is None:
            run = None
            lessons.append([turn])
            continue
        key = (len(turn.view.ties), card)
        if (run := run or by_card.get(key)) is None:
            lessons.append(run := [])
        run.append(turn)
        by_card[key] = run
    mistakes = ([turn for turn in lesson if turn.is_mistake] for lesson in lessons)
    return [max(each, key=lambda turn: turn.cost) for each in mistakes if each]


def _missed_win(turn: Judgement) -> Card | None:
    """The card with which the better move wins, at once or on the next turn."""
    if turn.best == turn.move or not isinstance(turn.best, Play):
        return None
    outlook = Outlook(turn.view, turn.best)
    if outlook.effect.ends:
        return turn.best.card if outlook.effect.winners == (outlook.seat,) else None
    return next(iter(outlook.finishers), None)
