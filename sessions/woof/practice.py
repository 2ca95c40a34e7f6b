"""How far a person has come with practice puzzles."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sessions.community.stored_rows import decode_row
from sessions.database import Database
from sessions.woof.streaks import TRIES


class Progress(Struct, frozen=True):
    """The puzzle in hand, and the score so far. Stored, so a new field needs a default."""

    number: int = 1
    difficulty: int = 1
    #: Its wrong answers. Giving one of them again costs no try.
    misses: tuple[str, ...] = ()
    solved: int = 0

    @property
    def tries_left(self) -> int:
        return TRIES - len(self.misses)

    def after(self, answer: str, *, solved: bool, hardest: int) -> "Progress":
        """Solving it at the first try makes the next one harder, and failing it easier."""
        if solved:
            difficulty = min(self.difficulty + (not self.misses), hardest)
            return Progress(self.number + 1, difficulty, (), self.solved + 1)
        if answer in self.misses:
            return self
        if self.tries_left > 1:
            return replace(self, misses=(*self.misses, answer))
        return Progress(self.number + 1, max(self.difficulty - 1, 1), (), self.solved)


async def progress_of(database: Database, user_id: int) -> Progress:
    stored = await database.value("SELECT progress FROM practice WHERE user_id = ?", [user_id])
    return decode_row(stored, Progress) or Progress()


async def advance(database: Database, user_id: int, before: Progress, after: Progress) -> bool:
    """False, and nothing is stored, if another press came first."""
    async with database.transaction() as connection:
        if await progress_of(database, user_id) != before:
            return False
        await connection.execute(
            "INSERT OR REPLACE INTO practice VALUES (?, ?)", [user_id, msgspec.json.encode(after)]
        )
    return True
