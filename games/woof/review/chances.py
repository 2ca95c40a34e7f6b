"""A move's chance to win, and the search for the best one, from one seat's view alone."""

from random import Random
from typing import NamedTuple

from games.rules import Seat
from games.woof import choices
from games.woof.model import Move, Play, View
from games.woof.players import normal, search
from games.woof.players.hidden_cards import guesses
from games.woof.players.rated_moves import options, sound
from games.woof.players.rollout_position import RolloutPosition, as_step

#: The work for one turn, in the unit of `search.BUDGET`: half to find the best move, and a
#: quarter each to measure it and the move that was made.
WORK = 440_000
_CANDIDATES, _PER_CARD = 24, 7


class Estimate(NamedTuple):
    chance: float
    #: Its standard error; 0 for a move that ends the deal.
    error: float


def share(seat: Seat, winners: tuple[Seat, ...]) -> float:
    """What an ending is worth. Those who tie have even chances in the deciding game."""
    return 1 / len(winners) if seat in winners else 0.0


def strongest(view: View, work: int = WORK, seed: int = 0, *, every_move: bool = False) -> Move:
    """The best of the likeliest moves, or of all that do not lose at once."""
    found, (favourite,) = sound(options(view)), normal(view, seed)
    if found[0].wins or len(found) == 1:
        return favourite
    most, per_card = (len(found), len(found)) if every_move else (_CANDIDATES, _PER_CARD)
    moves = search.candidates(view, found, favourite, most, per_card)
    return search.best_of(view, moves, Random(f"find {seed} {view.turn_number}"), work // 2)


def estimate(view: View, move: Move, work: int = WORK, seed: int = 0) -> Estimate:
    """The viewer's chance after a legal move, if everyone then plays by rules of thumb.

    All moves meet the same deals. These are not the deals that chose the strongest move, whose
    luck would flatter it.
    """
    seat, effect = choices.seat_of(view), choices.effect(view, move)
    if effect.ends:
        return Estimate(share(seat, effect.winners), 0.0)
    table, turns = RolloutPosition(view.boards, view.discards), search.turns_ahead(view)
    step = as_step(move) if isinstance(move, Play) else None
    deals = guesses(view, Random(f"deal {seed} {view.turn_number}"))
    reshuffles = Random(f"reshuffle {seed} {view.turn_number}")
    guess_cost = view.deck_size + sum(view.hand_sizes)
    won, games, done = 0.0, 0, 0
    while done < work // 4:
        game = table.copy()
        done += guess_cost + search.play_out(game, *next(deals), turns, step, reshuffles, view.last)
        won += share(seat, choices.winners(view, game.scores))
        games += 1
    # Half a win and half a loss more: games that all went one way do not make it certain.
    chance = (won + 0.5) / (games + 1)
    return Estimate(chance, (chance * (1 - chance) / games) ** 0.5)
