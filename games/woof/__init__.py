"""Woof Days: fill a week with dogs, and have the most points when someone does."""

from games.rules import Game
from games.woof.model import Draw, Move, Pass, Play, Setup, Spot, State, View
from games.woof.players import PLAYERS
from games.woof.rules import (
    apply,
    legal_moves,
    outcome,
    position,
    start,
    to_move,
    turn_number,
    view,
)

GAME: Game[Setup, State, Move, View] = Game(
    name="woof",
    setup_type=Setup,
    state_type=State,
    move_type=Move,
    start=start,
    to_move=to_move,
    turn_number=turn_number,
    legal_moves=legal_moves,
    apply=apply,
    view=view,
    outcome=outcome,
    players=PLAYERS,
)

__all__ = [
    "GAME",
    "Draw",
    "Move",
    "Pass",
    "Play",
    "Setup",
    "Spot",
    "State",
    "View",
    "apply",
    "legal_moves",
    "outcome",
    "position",
    "start",
    "to_move",
    "turn_number",
    "view",
]
