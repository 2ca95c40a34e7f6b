"""This game's own actions, and its types."""

from enum import StrEnum
from typing import TypeAlias

from cogs.tables.game_tables import GameTables
from cogs.turns.moves import Moves
from games.woof import Move, State, View
from sessions.session import Session

WoofSession: TypeAlias = Session[State, Move, View]
WoofTables: TypeAlias = GameTables[State, Move, View]
WoofMoves: TypeAlias = Moves[State, Move, View]


class WoofAction(StrEnum):
    """The values travel in posted buttons, so they never change."""

    HAND = "hand"
    PICK = "pick"
    DRAW = "draw"
    QUEUE = "queue"
    PLAN = "plan"
    PLAN_PICK = "plan_pick"
    REVIEW = "review"
    REVIEW_TRY = "review_try"
    REVIEW_STEP = "review_step"
    PUZZLE = "puzzle"
    PUZZLE_OPEN = "puzzle_open"
    PUZZLE_SHARE = "puzzle_share"
    PRACTICE = "practice"
    PRACTICE_PICK = "practice_pick"
    LESSON_PICK = "lesson_pick"
