"""Hints: a good move, and a reason for it."""

from games.rules import Phrase
from games.woof.model import Move, View
from games.woof.players.levels import hard
from games.woof.reasons import why


def hint(view: View, seed: int) -> tuple[Move, Phrase]:
    """The `hard` player's move and a reason. It searches, so keep it off the event loop."""
    (move,) = hard(view, seed)
    return move, reason(view, move)


def reason(view: View, move: Move) -> Phrase:
    """The most telling fact in favour of a legal move, and why on this day."""
    return why(view, move)
