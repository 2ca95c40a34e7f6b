"""What a computer player decided, and what it is after."""

from typing import Literal, NamedTuple, TypeAlias

from games.life.breeds import DogId
from games.life.moves import Move
from games.life.town import Square

Purpose: TypeAlias = Literal[
    "bury", "search", "beg", "bark", "deliver", "fetch", "attack", "mark", "drink", "rest"
]


class Aim(NamedTuple):
    purpose: Purpose
    square: Square
    #: The dog to attack.
    rival: DogId | None = None


class Choice(NamedTuple):
    moves: tuple[Move, ...]
    #: Only the action phase has one.
    aim: Aim | None = None
