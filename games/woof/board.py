"""Reading the boards, and what a card does to them."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from games.rules import Seat
from games.woof.cards import POINTS, SWAP_DAYS, WEEK, Card, Day
from games.woof.model import Board, Boards, Play, Played, Spot, Stack, Tied

EMPTY_BOARD: Board = ((),) * len(WEEK)
NEIGHBOURS = tuple(tuple(other for other in WEEK if abs(other - day) == 1) for day in WEEK)


def stack_at(boards: Boards, spot: Spot) -> Stack:
    return boards[spot.seat][spot.day]


def top_dog(boards: Boards, spot: Spot) -> Card | None:
    stack = stack_at(boards, spot)
    return stack[-1] if stack else None


def neighbours(board: Board, day: Day) -> list[Day]:
    """The days beside this one that have a dog."""
    return [other for other in NEIGHBOURS[day] if board[other]]


def total(board: Board) -> int:
    return sum([POINTS[stack[-1]] for stack in board if stack])


def totals(boards: Boards) -> tuple[int, ...]:
    return tuple(map(total, boards))


def any_full(boards: Boards) -> bool:
    return any(map(all, boards))


def leaders(scores: Sequence[int], playing: Sequence[Seat]) -> tuple[Seat, ...]:
    best = max(scores[seat] for seat in playing)
    return tuple(seat for seat in playing if scores[seat] == best)


class Rank(NamedTuple):
    """Where a seat would finish. The greater is the better."""

    can_win: bool
    #: The last deal that it played, and its total there.
    deal: int
    points: int


def ranks(
    scores: Sequence[int], playing: Sequence[Seat], ties: Sequence[Tied], last: Container[Seat]
) -> list[Rank]:
    """By seat, if the present deal ended on these scores."""
    deals = [*((tie.playing, tie.scores) for tie in ties), (playing, scores)]
    found = {
        seat: Rank(seat not in last, number, points[seat])
        for number, (seats, points) in enumerate(deals)
        for seat in seats
    }
    return [found[seat] for seat in range(len(scores))]


def best_ranked(ranked: Sequence[Rank]) -> tuple[Seat, ...]:
    best = max(ranked)
    return tuple(seat for seat, rank in enumerate(ranked) if rank == best)


def opponents(seat: Seat, playing: Sequence[Seat], last: Container[Seat]) -> list[Seat]:
    """Whom a seat has to beat: the others who can still win, or with none of those all others."""
    others = [other for other in playing if other != seat]
    return [other for other in others if other not in last] or others


def lead(scores: Sequence[int], seat: Seat, playing: Sequence[Seat]) -> int:
    """How far a seat is ahead of its best opponent."""
    return scores[seat] - max([scores[other] for other in playing if other != seat])


def after(boards: Boards, seat: Seat, play: Play) -> Boards:
    """The boards once a legal play has fully resolved."""
    card, at = play.card, play.at
    if card in SWAP_DAYS:
        own = Spot(seat, at.day)
        return _put(_put(boards, own, stack_at(boards, at)), at, stack_at(boards, own))
    if card == "dog_treats":
        return _put(boards, at, stack_at(boards, at)[:-1])
    if play.to:
        stack = stack_at(boards, play.source)
        boards = _put(_put(boards, play.source, stack[:-1]), play.to, stack[-1:])
    if card in POINTS:
        boards = _put(boards, at, (*stack_at(boards, at), card))
    return boards


def before(boards: Boards, event: Played) -> Boards:
    """The boards as they were before the latest play."""
    play = event.play
    if play.card in SWAP_DAYS:
        return after(boards, event.seat, play)
    if play.card in POINTS:
        boards = _put(boards, play.at, stack_at(boards, play.at)[:-1])
    if play.to:
        boards = _put(boards, play.to, ())
    if event.dog and (play.to or play.card == "dog_treats"):
        boards = _put(boards, play.source, (*stack_at(boards, play.source), event.dog))
    return boards


def _put(boards: Boards, spot: Spot, stack: Stack) -> Boards:
    board = list(boards[spot.seat])
    board[spot.day] = stack
    return (*boards[: spot.seat], tuple(board), *boards[spot.seat + 1 :])
