"""This game's own actions, and its types."""

from enum import StrEnum
from typing import TypeAlias

from cogs.tables.game_tables import GameTables
from cogs.turns.moves import Moves
from games.life import Move, State, View
from sessions.session import Session

LifeSession: TypeAlias = Session[State, Move, View]
LifeTables: TypeAlias = GameTables[State, Move, View]
LifeMoves: TypeAlias = Moves[State, Move, View]


class LifeAction(StrEnum):
    """The values travel in posted buttons, so they never change."""

    DO = "do"
    END = "end"
    MY_DOG = "my_dog"
    LOG = "all_dogs"
    CLOSE_UP = "close_up"
    STEER = "steer"
    TOWN = "town"
    LESSON_DO = "lesson_do"
