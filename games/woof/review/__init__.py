"""The review of one seat's game: its chance to win, turn by turn, and its costliest moves.

    todo = plan(opening, moves, seat)
    review = assemble(todo, map(judge, todo.jobs))
    second_try = judge_try(review.mistakes[0], another_move)

Only `judge` and `judge_try` search. Both can be sent to another process, and jobs can run in any
order. Everything here survives pickle and JSON, and shows the seat's own hand: keep it private.
"""

from games.woof.review.judging import Job, Judgement, judge, judge_try
from games.woof.review.whole_game import Plan, Review, assemble, plan

__all__ = ["Job", "Judgement", "Plan", "Review", "assemble", "judge", "judge_try", "plan"]
