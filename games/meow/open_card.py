"""One card from the deal to the verdict: people and rivals on one time line.

IDs are Discord's, whose upper bits count milliseconds. Times are seconds on the caller's clock.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from games.meow.cards import solve
from games.meow.model import Answer, View
from games.meow.race import Attempt, Race
from games.rules import Seat

#: How long a right answer waits for earlier ones that are still on their way.
WINDOW = 0.3
#: What an open table's card has left for a newcomer, once everybody in the race is out.
LAST_CHANCE = 4.0
_ID_SHIFT = 22


class Call(NamedTuple):
    """A person's attempt, or else the answer of the rival in `seat`."""

    answer: Answer
    attempt: Attempt | None = None
    seat: Seat | None = None


class OpenCard:
    def __init__(
        self,
        view: View,
        seconds: int,
        rivals: Mapping[Seat, Answer],
        seated: set[int] | None,
        awaited: Collection[int] = (),
    ) -> None:
        """`rivals` holds what the computers will say, and `seated` the people at a fixed table.
        The card waits for the `awaited`, or else for all who are seated."""
        assert view.task is not None
        self.right = solve(view.layout, view.task).answer
        self.race = Race(self.right)
        self.seated = seated
        self.message_id: int | None = None
        self._seconds = seconds
        self._awaited = set(awaited or seated or ())
        limit = seconds * 1000
        self._rivals = {seat: said for seat, said in rivals.items() if said.millis < limit}
        self._wins = [said.millis for said in self._rivals.values() if said.words == (self.right,)]
        self._rivals_all_miss = not self._wins and len(self._rivals) == len(view.computers)
        self._shown_at = 0.0
        self._decided_at: float | None = None
        self._all_out_at: float | None = None

    def show(self, message_id: int, now: float) -> None:
        """The clock starts when the card is first seen."""
        if self.message_id is None:
            self.message_id, self._shown_at = message_id, now
            self.race.open(message_id)
            self._review(now)

    def hear(self, attempt: Attempt, now: float) -> None:
        if self.seated is None or attempt.user_id in self.seated:
            self.race.add(attempt)
            self._review(now)

    def withdraw(self, user_id: int, now: float) -> None:
        """The person has left, and their attempt goes with them."""
        self.race.withdraw(user_id)
        self._awaited.discard(user_id)
        if self.seated is not None:
            self.seated.discard(user_id)
        self._review(now)

    @property
    def time_up_at(self) -> float | None:
        """What players may know of the card's end; None while the card is unseen."""
        return None if self.message_id is None else self._shown_at + self._seconds

    @property
    def is_won(self) -> bool:
        """Whether it has a winner, so that later answers no longer matter."""
        return self.race.leader is not None

    @property
    def all_out(self) -> bool:
        return self._all_out_at is not None

    @property
    def closes_at(self) -> float | None:
        """When to call `settle`; None while the card is unseen."""
        if self.message_id is None:
            return None
        ends = self._shown_at + self._ends_millis / 1000
        if self._decided_at is not None:
            ends = min(ends, self._decided_at)
        return ends + WINDOW

    def settle(self) -> tuple[list[Call], tuple[Attempt, ...]]:
        """Every call that counts, in order, and the attempts that came too late."""
        settlement = self.race.settle(before=self._too_late)
        calls = [Call(Answer(each.words, self.millis(each)), each) for each in settlement.attempts]
        end = self.millis(settlement.winner) - 1 if settlement.winner else self._ends_millis
        calls += [Call(said, seat=at) for at, said in self._rivals.items() if said.millis <= end]
        return sorted(calls, key=lambda call: call.answer.millis), settlement.late

    def millis(self, attempt: Attempt) -> int:
        """The time since the card appeared, by Discord's clock."""
        return (attempt.message_id >> _ID_SHIFT) - ((self.message_id or 0) >> _ID_SHIFT)

    @property
    def _ends_millis(self) -> int:
        """When the card goes, unless a person takes it first."""
        return min(self._wins, default=self._seconds * 1000)

    @property
    def _too_late(self) -> int:
        """The lowest ID that no longer counts."""
        assert self.message_id is not None
        return ((self.message_id >> _ID_SHIFT) + self._ends_millis + 1) << _ID_SHIFT

    def _review(self, now: float) -> None:
        if self.race.leader:
            self._decided_at = now if self._decided_at is None else min(now, self._decided_at)
        elif self._everybody_is_out():
            # A newcomer's wrong answer adds no time.
            if self._all_out_at is None:
                self._all_out_at = max(now, self._last_rival_at)
            self._decided_at = self._all_out_at + (LAST_CHANCE - WINDOW) * (self.seated is None)
        else:
            self._decided_at = self._all_out_at = None

    @property
    def _last_rival_at(self) -> float:
        last = max((said.millis for said in self._rivals.values()), default=0)
        return self._shown_at + last / 1000

    def _everybody_is_out(self) -> bool:
        """Only while nobody leads, so every attempt is a wrong one."""
        tried = self.race.tried
        if not self._rivals_all_miss or (self.seated is None and not tried):
            return False
        return self._awaited <= tried
