"""A computer player's legal moves, each with what it does to the lead."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from games.chance import pick
from games.woof import choices
from games.woof.board import lead, opponents
from games.woof.model import Move, Play, View


class Option(NamedTuple):
    move: Move
    #: How much the lead over the best opponent grows.
    gain: int
    wins: bool
    loses: bool


def options(view: View) -> list[Option]:
    legal = choices.moves(view)
    if not legal:
        raise ValueError("it is not this seat's turn")
    seat = choices.seat_of(view)
    if seat in view.last:
        # A stand-in plays as well as it can, since the seat's owner may come back.
        view = replace(view, last=tuple(other for other in view.last if other != seat))
    rivals = opponents(seat, view.playing, view.last)
    before = lead(view.totals, seat, rivals)
    found = []
    for move in legal:
        effect = choices.effect(view, move)
        gain = lead(effect.totals, seat, rivals) - before
        loses = effect.ends and seat not in effect.winners
        found.append(Option(move, gain, effect.winners == (seat,), loses))
    return found


def sound(found: Sequence[Option]) -> Sequence[Option]:
    """The wins if there are any; else all that do not lose, unless every move does."""
    wins = [option for option in found if option.wins]
    return wins or [option for option in found if not option.loses] or found


def most_gainful(found: Sequence[Option], stream: Random) -> Move:
    """A play that gains most; the draw, if it is on offer and no play gains."""
    most = max(option.gain for option in found)
    best = [option.move for option in found if option.gain == most]
    draws = [move for move in best if not isinstance(move, Play)]
    return pick(draws or best, stream)
