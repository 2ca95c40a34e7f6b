"""A party's card: no answer ends it, and it waits for those who are playing along."""

from games.meow.model import Answer
from games.meow.open_card import WINDOW, Call, OpenCard
from games.meow.race import Attempt

#: What a card has left once everybody whom it waits for has answered.
LAST_CALL = 2.0


class PartyCard(OpenCard):
    """With nobody `awaited`, it waits out its time."""

    @property
    def is_won(self) -> bool:
        return False

    def counts(self, attempt: Attempt) -> bool:
        """Whether a person's first attempt, just heard, will be judged."""
        if self.message_id is None:
            return True
        return attempt.user_id in self.race.tried and attempt.message_id < self._too_late

    def settle(self) -> tuple[list[Call], tuple[Attempt, ...]]:
        attempts, too_late = self.race.attempts, self._too_late
        in_time = [each for each in attempts if each.message_id < too_late]
        calls = [Call(Answer(each.words, self.millis(each)), each) for each in in_time]
        calls += [Call(said, seat=seat) for seat, said in self._rivals.items()]
        return sorted(calls, key=lambda call: call.answer.millis), attempts[len(in_time) :]

    @property
    def _ends_millis(self) -> int:
        return self._seconds * 1000

    def _review(self, now: float) -> None:
        if self._decided_at is None and self._awaited and self._awaited <= self.race.tried:
            self._decided_at = max(now, self._last_rival_at) + LAST_CALL - WINDOW
