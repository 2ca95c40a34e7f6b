"""How a person is getting on with the daily puzzle."""

from datetime import UTC, date, datetime, time

import msgspec
from msgspec import Struct

from sessions.community.stored_rows import decode_row
from sessions.database import Database

TRIES = 3


def day_of(moment: float) -> int:
    return datetime.fromtimestamp(moment, UTC).toordinal()


def start_of(day: int) -> int:
    return int(datetime.combine(date.fromordinal(day), time(), UTC).timestamp())


class Streak(Struct):
    """Days are ordinals of UTC dates. Stored, so a new field needs a default."""

    solved_on: int = 0
    length: int = 0
    longest: int = 0
    tried_on: int = 0
    #: That day's wrong answers. Giving one of them again costs no try.
    misses: list[str] = []
    solved: int = 0

    def __post_init__(self) -> None:
        # Format 2 kept no total, and its longest streak is all that is known.
        self.solved = max(self.solved, self.longest)

    def tries_left(self, day: int) -> int:
        return TRIES - (len(self.misses) if self.tried_on == day else 0)

    def is_done(self, day: int) -> bool:
        return self.solved_on == day or not self.tries_left(day)

    def solving_try(self, day: int) -> int | None:
        return TRIES - self.tries_left(day) + 1 if self.solved_on == day else None

    def running(self, day: int) -> int:
        """The streak lasts until a day is missed or its tries are spent."""
        return self.length if self.solved_on >= day - 1 and self.tries_left(day) else 0

    def count(self, day: int, answer: str, *, solved: bool) -> None:
        if self.is_done(day):
            return
        if self.tried_on != day:
            self.tried_on, self.misses = day, []
        if solved:
            self.length, self.solved_on = self.running(day) + 1, day
            self.longest = max(self.longest, self.length)
            self.solved += 1
        elif answer not in self.misses:
            self.misses.append(answer)


_ONE = "SELECT streak FROM streaks WHERE user_id = ?"


async def streak_of(database: Database, user_id: int) -> Streak:
    return decode_row(await database.value(_ONE, [user_id]), Streak) or Streak()


async def count_answer(
    database: Database, user_id: int, day: int, answer: str, *, solved: bool
) -> Streak:
    async with database.transaction() as connection:
        streak = await streak_of(database, user_id)
        streak.count(day, answer, solved=solved)
        await connection.execute(
            "INSERT OR REPLACE INTO streaks VALUES (?, ?)", [user_id, msgspec.json.encode(streak)]
        )
    return streak
