"""Computer players for Woof Days."""

from collections.abc import Callable, Mapping

from games.woof.model import Move, View
from games.woof.players.levels import easy, greedy, hard, normal, random

__all__ = ["PLAYERS", "easy", "greedy", "hard", "normal", "random"]

PLAYERS: Mapping[str, Callable[[View, int], tuple[Move]]] = {
    "random": random,
    "greedy": greedy,
    "easy": easy,
    "normal": normal,
    "hard": hard,
}
