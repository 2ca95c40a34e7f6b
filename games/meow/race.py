"""Who was first on one card, by Discord's message order rather than by arrival."""

from collections.abc import Set
from typing import NamedTuple

from games.meow.model import Word


class Attempt(NamedTuple):
    #: Discord's IDs grow with time, so the lower one was sent first.
    message_id: int
    user_id: int
    words: tuple[Word, ...]


class Settlement(NamedTuple):
    #: Each player's first attempt, in order, up to and including the winner's.
    attempts: tuple[Attempt, ...]
    winner: Attempt | None
    #: First attempts sent when the card was already gone. Right or wrong, they are not judged.
    late: tuple[Attempt, ...]


class Race:
    """Collects the attempts at one card. Their order of arrival and repeats make no difference."""

    def __init__(self, answer: Word) -> None:
        self._right = (answer,)
        self._card_id: int | None = None
        self._waiting: dict[int, Attempt] = {}
        self._first: dict[int, Attempt] = {}
        #: The right ones among them, so that a crowd of wrong answers is never sorted in a hurry.
        self._right_ones: set[Attempt] = set()
        self.withdrawn: set[int] = set()
        self._settlement: Settlement | None = None

    def add(self, attempt: Attempt) -> None:
        if self._settlement is not None or attempt.user_id in self.withdrawn:
            return
        if self._card_id is None:
            # A player's earliest message may yet prove older than the card, so keep them all.
            self._waiting.setdefault(attempt.message_id, attempt)
        elif attempt.message_id > self._card_id:
            first = self._first.get(attempt.user_id)
            if first is None or attempt.message_id < first.message_id:
                self._first[attempt.user_id] = attempt
                self._right_ones -= {first}
                if attempt.words == self._right:
                    self._right_ones.add(attempt)

    def withdraw(self, user_id: int) -> None:
        """Takes a player's attempt back, and gives them no other."""
        self.withdrawn.add(user_id)
        self._right_ones -= {self._first.pop(user_id, None)}
        self._settlement = None

    def is_miss(self, attempt: Attempt) -> bool:
        """Whether this is among the `misses`."""
        counts = self._first.get(attempt.user_id) == attempt and attempt.words != self._right
        return counts and (self.leader is None or attempt < self.leader)

    def open(self, card_id: int) -> None:
        """Gives the ID of the card's own message. Only attempts newer than that count."""
        if self._card_id not in (None, card_id):
            raise ValueError("this race already belongs to another card")
        self._card_id = card_id
        for attempt in self._waiting.values():
            self.add(attempt)
        self._waiting.clear()

    @property
    def tried(self) -> Set[int]:
        """The people who have used their attempt."""
        return self._first.keys()

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        """Each player's first, in order."""
        return tuple(sorted(self._first.values()))

    @property
    def leader(self) -> Attempt | None:
        """The winner so far. An earlier wrong attempt of theirs may still arrive and undo it."""
        return min(self._right_ones, default=None)

    @property
    def misses(self) -> tuple[Attempt, ...]:
        """The wrong attempts so far that were sent before the leader's."""
        standing = self._standing(None)
        return standing.attempts[:-1] if standing.winner else standing.attempts

    def settle(self, before: int | None = None) -> Settlement:
        """Closes the race for good. Attempts with an ID of `before` or more came too late."""
        if self._settlement is None:
            self._settlement = self._standing(before)
        return self._settlement

    def _standing(self, before: int | None) -> Settlement:
        attempts = self.attempts
        for index, attempt in enumerate(attempts):
            if before is not None and attempt.message_id >= before:
                return Settlement(attempts[:index], None, attempts[index:])
            if attempt.words == self._right:
                return Settlement(attempts[: index + 1], attempt, attempts[index + 1 :])
        return Settlement(attempts, None, ())
