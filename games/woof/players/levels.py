"""The computer players. Each decides from one seat's view and a seed."""

from random import Random

from games.chance import pick
from games.woof import choices
from games.woof.board import opponents
from games.woof.model import Draw, Move, Play, View
from games.woof.players import rollout_policy
from games.woof.players.rated_moves import most_gainful, options, sound
from games.woof.players.rollout_position import RolloutPosition, as_play
from games.woof.players.search import best_move
from games.woof.players.styles import SHREWD

#: How often `easy` overlooks a card in its hand, and how often it forgets the other boards.
_OVERLOOKS, _SELF_ABSORBED = 0.25, 0.5


def random(view: View, seed: int) -> tuple[Move]:
    return (pick(choices.moves(view), Random(seed)),)


def greedy(view: View, seed: int) -> tuple[Move]:
    """The fixed yardstick: win if it can, never lose by choice, else gain the most, or draw."""
    return (most_gainful(sound(options(view)), Random(seed)),)


def easy(view: View, seed: int) -> tuple[Move]:
    """A beginner: overlooks cards, and often thinks of nothing but its own board."""
    stream = Random(seed)
    noticed = {card for card in view.hand if stream.random() >= _OVERLOOKS}
    own_board_only = stream.random() < _SELF_ABSORBED
    found = options(view)
    safe = [option for option in found if not option.loses] or found
    seen = [
        option
        for option in safe
        if not isinstance(move := option.move, Play)
        or (move.card in noticed and (move.at.seat == view.seat or not own_board_only))
    ]
    return (most_gainful(sound(seen or safe), stream),)


def normal(view: View, seed: int) -> tuple[Move]:
    """Never misses a win, and otherwise follows good rules of thumb."""
    found = sound(options(view))
    seat = choices.seat_of(view)
    rival = rollout_policy.rival_of(view.totals, seat, opponents(seat, view.playing, view.last))
    step = rollout_policy.choose(RolloutPosition(view.boards), seat, rival, view.hand, SHREWD)
    move = as_play(step) if step else Draw()
    if any(option.move == move for option in found):
        return (move,)
    return (most_gainful(found, Random(seed)),)


def hard(view: View, seed: int) -> tuple[Move]:
    """Plays the promising moves out over many guesses at the hidden cards."""
    return (best_move(view, Random(seed), favourite=normal(view, seed)[0]),)
