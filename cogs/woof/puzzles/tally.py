"""The puzzles' strip on a player's own card."""

from cogs.chat.clock import BotClock
from language import Words
from rendering.stats import Tally
from sessions.database import Database
from sessions.woof.practice import progress_of
from sessions.woof.streaks import day_of, streak_of


async def tally_of(database: Database, clock: BotClock, user_id: int, words: Words) -> Tally | None:
    streak = await streak_of(database, user_id)
    practised = (await progress_of(database, user_id)).solved
    if not streak.tried_on and not practised:
        return None
    running = streak.running(day_of(clock.now()))
    return puzzle_tally(
        words, streak=running, longest=streak.longest, solved=streak.solved, practice=practised
    )


def puzzle_tally(words: Words, **counts: int) -> Tally:
    labelled = [(words(f"picture.stats.puzzle.{k}"), words.number(n)) for k, n in counts.items()]
    return Tally(words("picture.stats.puzzle.title"), labelled)
