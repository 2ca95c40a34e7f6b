"""This game's own actions, and its types."""

from enum import StrEnum
from typing import TypeAlias

from cogs.tables.game_tables import GameTables
from games.meow import Move, State, View
from sessions.session import Session

MeowSession: TypeAlias = Session[State, Move, View]
MeowTables: TypeAlias = GameTables[State, Move, View]


class MeowAction(StrEnum):
    """The values travel in posted buttons, so they never change."""

    QUICK = "quick"
    PARTY = "party"
    NOW = "now"
    BUTTONS = "buttons"
    RESUME = "resume"
    WIN = "win"
    ANSWER = "answer"
    HOW = "how"
    LESSON_CARD = "lesson_card"
    LESSON_ANSWER = "lesson_answer"
