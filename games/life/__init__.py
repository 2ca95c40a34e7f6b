"""A Dog's Life: roam the town, find bones, and be the first to bury three."""

from games.life.legal import legal_moves
from games.life.model import Setup, State, View
from games.life.moves import Move
from games.life.opening import start
from games.life.players import PLAYERS
from games.life.rules import apply, outcome, tally, to_move, turn_number, view
from games.rules import Game

__all__ = [
    "GAME",
    "Move",
    "Setup",
    "State",
    "View",
    "apply",
    "legal_moves",
    "outcome",
    "start",
    "tally",
    "to_move",
    "turn_number",
    "view",
]

GAME: Game[Setup, State, Move, View] = Game(
    name="life",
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
