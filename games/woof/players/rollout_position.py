"""A quick, changeable copy of a game, for the computer players to play out many times.

It trusts its caller with legality. Days are bits in a mask, Monday the lowest.
"""

from collections.abc import Sequence
from typing import TypeAlias

from games.rules import Seat
from games.woof.cards import POINTS, SWAP_DAYS, WEEK, Card, Day
from games.woof.model import Boards, Play, Spot, Stack

FULL_WEEK = 0b1111111
NO_DOG = -1

#: A play: card, seat and day of its first target, day of the moved dog, seat and day it goes to.
Step: TypeAlias = tuple[Card, Seat, Day, Day, Seat, Day]
NOWHERE = -1


def as_step(play: Play) -> Step:
    to = play.to or Spot(NOWHERE, NOWHERE)
    return play.card, play.at.seat, play.at.day, play.source.day, to.seat, to.day


def as_play(step: Step) -> Play:
    card, owner, day, source, to_seat, to_day = step
    to = None if to_seat == NOWHERE else Spot(to_seat, to_day)
    return Play(card, Spot(owner, day), to, None if source == day else source)


class RolloutPosition:
    __slots__ = ("discards", "filled", "lifts", "scores", "stacks", "tops")

    def __init__(self, boards: Boards, discards: Sequence[Card] = ()) -> None:
        self.stacks: list[list[Stack]] = [[()] * len(WEEK) for _ in boards]
        #: Each top dog's points, and what its board would lose if it were lifted off.
        self.tops = [[NO_DOG] * len(WEEK) for _ in boards]
        self.lifts = [[0] * len(WEEK) for _ in boards]
        self.filled = [0] * len(boards)
        self.scores = [0] * len(boards)
        self.discards = list(discards)
        for seat, board in enumerate(boards):
            for day, stack in enumerate(board):
                self._put(seat, day, stack)

    def copy(self) -> "RolloutPosition":
        twin = RolloutPosition.__new__(RolloutPosition)
        twin.stacks = [row[:] for row in self.stacks]
        twin.tops = [row[:] for row in self.tops]
        twin.lifts = [row[:] for row in self.lifts]
        twin.filled, twin.scores, twin.discards = self.filled[:], self.scores[:], self.discards[:]
        return twin

    def play(self, seat: Seat, step: Step) -> None:
        card, owner, day, source, to_seat, to_day = step
        board = self.stacks[owner]
        if to_seat != NOWHERE:
            self._put(to_seat, to_day, board[source][-1:])
            self._put(owner, source, board[source][:-1])
        if card in POINTS:
            self._put(owner, day, (*board[day], card))
            return
        if card in SWAP_DAYS:
            given = self.stacks[seat][day]
            self._put(seat, day, board[day])
            self._put(owner, day, given)
        elif card == "dog_treats":
            self.discards.append(board[day][-1])
            self._put(owner, day, board[day][:-1])
        self.discards.append(card)

    def _put(self, seat: Seat, day: Day, stack: Stack) -> None:
        tops = self.tops[seat]
        if tops[day] > 0:
            self.scores[seat] -= tops[day]
        self.stacks[seat][day] = stack
        if stack:
            points = tops[day] = POINTS[stack[-1]]
            self.scores[seat] += points
            self.lifts[seat][day] = points - POINTS[stack[-2]] if len(stack) > 1 else points
            self.filled[seat] |= 1 << day
        else:
            tops[day], self.lifts[seat][day] = NO_DOG, 0
            self.filled[seat] &= ~(1 << day)
