"""The computer players of A Dog's Life."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from games.chance import pick
from games.life.legal import legal_moves
from games.life.model import View
from games.life.moves import Move, Undo


def play_at_random(view: View, seed: int) -> Sequence[Move]:
    assert view.seat is not None
    moves = [move for move in legal_moves(view, view.seat) if not isinstance(move, Undo)]
    return [pick(moves, Random(seed))]


PLAYERS: Mapping[str, Callable[[View, int], Sequence[Move]]] = {"random": play_at_random}
