"""Choosing a move by playing the game out, again and again, over guessed hidden cards.

All candidates meet the same guesses, and the worse half drops out after each round. In a game, so
does any move as soon as it is clearly no better than the leader.
"""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from random import Random

from games.chance import shuffled
from games.rules import Seat
from games.woof import choices
from games.woof.board import opponents
from games.woof.cards import WEEK, Card
from games.woof.model import Move, Play, View
from games.woof.players.hidden_cards import guesses
from games.woof.players.rated_moves import Option, options, sound
from games.woof.players.rollout_policy import SPARE_DAYS, choose, rival_of
from games.woof.players.rollout_position import FULL_WEEK, RolloutPosition, Step, as_step
from games.woof.players.styles import SHREWD

#: The most work for one move, in cards looked at. It is counted, not timed, so that a seed gives
#: the same move on any machine.
BUDGET = 600_000
#: What else a turn costs, for each seat, in the same unit.
_TURN_COST = 2
_CANDIDATES, _PER_CARD = 12, 4
#: A game played out stops after this many rounds, and the leader counts as its winner.
_HORIZON = 20
#: A point of final lead is worth this share of a win: it steadies the estimates.
_MARGIN = 0.012
#: A move is no better if it cannot gain this share of a win, by so many standard errors. That
#: saves two thirds of the work.
_TRIFLE, _ERRORS = 0.02, 2.0
#: The deals before the first look for such moves, and the factor by which they grow until the next.
_FIRST_LOOK, _NEXT_LOOK = 16, 1.3


def best_move(view: View, stream: Random, favourite: Move) -> Move:
    """The move that does best. `favourite` is always tried, and wins ties."""
    found = sound(options(view))
    if found[0].wins or len(found) == 1:
        return favourite
    return best_of(view, candidates(view, found, favourite), stream, BUDGET, thrifty=True)


def best_of(
    view: View, moves: Sequence[Move], stream: Random, budget: int, *, thrifty: bool = False
) -> Move:
    """The one of these legal moves that does best in about this much work; the first if tied.

    If `thrifty`, moves that are clearly no better drop out early, and their work is saved.
    """
    seat, turns = choices.seat_of(view), turns_ahead(view)
    table = RolloutPosition(view.boards, view.discards)
    deals, rivals = guesses(view, stream), opponents(seat, view.playing, view.last)
    results: dict[Move, list[float]] = {move: [] for move in moves}
    steps = {move: as_step(move) if isinstance(move, Play) else None for move in results}
    places, look_at = len(results), float(_FIRST_LOOK)
    rounds = (places - 1).bit_length()
    while len(results) > 1:
        work = 0.0
        while work < budget / rounds and len(results) > 1:
            hands, deck = next(deals)
            played = 0
            for move, so_far in results.items():
                game = table.copy()
                held = [hand[:] for hand in hands]
                played += play_out(game, held, deck[:], turns, steps[move], stream, view.last)
                so_far.append(_result(game.scores, seat, rivals))
            work += len(deck) + played * places / len(results)
            if thrifty and len(so_far) >= look_at:
                results, look_at = _contenders(results), len(so_far) * _NEXT_LOOK
        places = (places + 1) // 2
        better = sorted(results.items(), key=lambda each: sum(each[1]), reverse=True)
        results = dict(better[:places])
    return next(iter(results))


def _contenders(results: dict[Move, list[float]]) -> dict[Move, list[float]]:
    """The leader, and the moves that may yet beat it by more than a trifle."""
    leader = max(results.values(), key=sum)

    def most_gained(own: list[float]) -> float:
        gains = [mine - theirs for mine, theirs in zip(own, leader, strict=True)]
        mean = sum(gains) / len(gains)
        # As if one more deal had parted them, since a few equal ones prove nothing.
        variance = (sum(gain * gain for gain in gains) + 1) / len(gains) - mean * mean
        return mean + _ERRORS * sqrt(variance / len(gains))

    return {
        move: own for move, own in results.items() if own is leader or most_gained(own) > _TRIFLE
    }


def turns_ahead(view: View) -> list[Seat]:
    """Who moves in each turn that is played out, the viewer first."""
    at = view.playing.index(choices.seat_of(view))
    return ([*view.playing[at:], *view.playing[:at]] * _HORIZON)[: view.turns_left]


def play_out(
    table: RolloutPosition,
    hands: list[list[Card]],
    deck: list[Card],
    turns: Sequence[Seat],
    opening: Step | None,
    stream: Random,
    last: Sequence[Seat] = (),
) -> int:
    """Play `opening` (None draws) and then by `choose`, in place. Returns the work done."""
    playing = sorted(set(turns)) if len(turns) > 1 else range(len(hands))
    both = sum(playing) if len(playing) == 2 else None
    rivals = {seat: opponents(seat, playing, last) for seat in playing} if both is None else {}
    work, step, overhead = 0, opening, _TURN_COST * len(playing)
    for number, seat in enumerate(turns):
        hand = hands[seat]
        if number:
            rival = rival_of(table.scores, seat, rivals[seat]) if both is None else both - seat
            step = choose(table, seat, rival, hand, SHREWD, not (deck or table.discards))
        work += len(hand) + overhead
        if step:
            hand.remove(step[0])
            table.play(seat, step)
            if FULL_WEEK in table.filled:
                break
            continue
        if not deck and table.discards:
            deck += shuffled(table.discards, stream)
            table.discards.clear()
        if deck:
            hand.append(deck.pop())
    return work


def _result(scores: Sequence[int], seat: Seat, rivals: Sequence[Seat]) -> float:
    margin = scores[seat] - scores[rival_of(scores, seat, rivals)]
    return (margin > 0) + (margin == 0) / 2 + _MARGIN * margin


def candidates(
    view: View,
    found: Sequence[Option],
    favourite: Move,
    most: int = _CANDIDATES,
    per_card: int = _PER_CARD,
) -> list[Move]:
    """The favourite, the draw, each card's most gainful play, and then the runners-up."""
    table = RolloutPosition(view.boards)

    def promise(option: Option) -> tuple[int, int]:
        assert isinstance(option.move, Play)
        spot = option.move.to or option.move.at
        spare = SPARE_DAYS[table.filled[spot.seat]]
        return -option.gain, spare.index(spot.day) if spot.day in spare else len(WEEK)

    seen: Counter[Card] = Counter()
    ranked: list[tuple[int, int, Move]] = []
    for option in sorted((each for each in found if isinstance(each.move, Play)), key=promise):
        assert isinstance(option.move, Play)
        rank = seen[option.move.card]
        seen[option.move.card] += 1
        if rank < per_card:
            ranked.append((3 * rank - option.gain, len(ranked), option.move))
    draws = [option.move for option in found if not isinstance(option.move, Play)]
    plays = [move for *_, move in sorted(ranked)]
    return list(dict.fromkeys([favourite, *draws, *plays]))[:most]
