"""`/woof puzzle`: the same position for everyone each day, solved in private."""

import asyncio
from datetime import UTC, date, datetime, time
from functools import partial

from cogs.chat.clock import BotClock
from cogs.chat.posts import Action, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.seats import practice_names
from cogs.woof.actions import WoofAction
from cogs.woof.picker import Picker, Question
from games.woof.puzzles import NoPuzzle, Puzzle, check, puzzle
from games.woof.typed_plays import play_code
from language import Words
from rendering import woof as pictures
from rendering.names import spoken_names
from sessions.community.streaks import Streak, count_answer, streak_of
from sessions.database import Database
from sessions.errors import Refused


class DailyPuzzle:
    def __init__(self, database: Database, clock: BotClock) -> None:
        self._database = database
        self._clock = clock
        self._finding = asyncio.Lock()

    @action(WoofAction.PUZZLE)
    async def show(self, press: Press) -> None:
        words, user_id = press.words, press.person.id
        day = datetime.fromtimestamp(self._clock.now(), UTC).toordinal()
        if press.page not in (0, day):
            raise Refused("woof.puzzle.yesterdays")
        today, streak = await self._puzzle(day), await streak_of(self._database, user_id)
        names = practice_names(press.person, words)
        here = partial(Action, "woof", WoofAction.PUZZLE, 0, 0, page=day)
        picker = Picker(today.view, spoken_names(names, words), words, here, shows_effects=False)
        question, told = Question("", [picker.card_menu()]), ""
        if press.choice and not streak.is_done(day):
            next_up = picker.resolve(press.choice)
            if isinstance(next_up, Question):
                question = next_up
            else:
                verdict, answer = check(today, next_up), play_code(next_up)
                streak = await count_answer(
                    self._database, user_id, day, answer, solved=verdict.solved
                )
                told = words.say(verdict.reason)
                question = question._replace(text=f"❌ {told}")
        solved = streak.solved_on == day
        if streak.is_done(day):
            told = words("woof.picture.solved" if solved else "woof.picture.unsolved")
            question = Question(_closing(today, streak, day, words), [])
        else:
            tries = words("woof.puzzle.tries", count=streak.tries_left(day))
            question = question._replace(text=f"{words.say(today.goal)} {tries}\n{question.text}")
            told = told and f"{told} {tries}"
        footer = words("woof.puzzle.streak", count=streak.running(day), longest=streak.longest)
        text = "\n".join([words("woof.puzzle.title"), question.text.strip(), f"-# {footer}"])
        picture = partial(pictures.board_and_hand, today.view, names, words, told, solved)
        await press.replace(Post(text, picture, question.rows))

    async def _puzzle(self, day: int) -> Puzzle:
        # One search serves everyone who asks meanwhile.
        async with self._finding:
            try:
                return await asyncio.to_thread(puzzle, day)
            except NoPuzzle:
                raise Refused("woof.puzzle.none") from None


def _closing(today: Puzzle, streak: Streak, day: int, words: Words) -> str:
    key = "woof.puzzle.solved" if streak.solved_on == day else "woof.puzzle.failed"
    tomorrow = int(datetime.combine(date.fromordinal(day + 1), time(), UTC).timestamp())
    return words(key, explanation=today.explanation, when=f"<t:{tomorrow}:R>")
