"""The Dog's Meow: a race to call out the answer after everything has been swapped."""

from games.meow import rivals
from games.meow.cards import solve
from games.meow.model import DEALER, Move, Setup, State, View
from games.meow.rules import apply, legal_moves, outcome, start, to_move, turn_number, view
from games.rules import Game

GAME: Game[Setup, State, Move, View] = Game(
    name="meow",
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
    # In a race a player may stay silent, and its answer is due only after `Answer.millis`.
    players={
        "random": rivals.guess,
        "greedy": rivals.greedy,
        "easy": rivals.easy,
        "normal": rivals.normal,
        "hard": rivals.hard,
    },
)

__all__ = [
    "DEALER",
    "GAME",
    "apply",
    "legal_moves",
    "outcome",
    "solve",
    "start",
    "to_move",
    "turn_number",
    "view",
]
