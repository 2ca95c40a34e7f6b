"""Computer players for A Dog's Life."""

from collections.abc import Callable, Mapping, Sequence

from games.life.model import View
from games.life.moves import Move
from games.life.players.levels import at_random, easy, greedy, hard, normal

PLAYERS: Mapping[str, Callable[[View, int], Sequence[Move]]] = {
    "random": at_random,
    "greedy": greedy,
    "easy": easy,
    "normal": normal,
    "hard": hard,
}
