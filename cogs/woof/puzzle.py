"""`/woof puzzle`: the same position for everyone each day, solved in private."""

import asyncio
from datetime import UTC, date, datetime, time
from functools import partial

from cogs.common.posts import Action, Post
from cogs.common.press import Press
from cogs.common.router import action
from cogs.common.seats import practice_names
from cogs.common.services import Services
from cogs.woof.picker import Picker, Question
from games.woof.puzzles import NoPuzzle, Puzzle, check, puzzle
from games.woof.typed_plays import play_code
from language import Words
from rendering import woof as pictures
from rendering.names import spoken_names
from sessions.errors import Refused
from sessions.streaks import Streak, count_answer, streak_of


class DailyPuzzle:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._finding = asyncio.Lock()

    @action("puzzle")
    async def show(self, press: Press) -> None:
        services, words, user_id = self._services, press.words, press.person.id
        day = datetime.fromtimestamp(services.clock.now(), UTC).toordinal()
        if press.step not in (None, day):
            raise Refused("woof.puzzle.yesterdays")
        riddle, streak = await self._puzzle(day), await streak_of(services.database, user_id)
        names = practice_names(press.person, words)
        here = partial(Action, "woof", "puzzle", 0, day)
        picker = Picker(riddle.view, spoken_names(names, words), words, here, shows_effects=False)
        question = Question("", [picker.card_menu()])
        if press.choice and not streak.is_done(day):
            next_up = picker.resolve(press.choice)
            if isinstance(next_up, Question):
                question = next_up
            else:
                verdict, answer = check(riddle, next_up), play_code(next_up)
                streak = await count_answer(
                    services.database, user_id, day, answer, solved=verdict.solved
                )
                question = question._replace(text=f"❌ {words.say(verdict.reason)}")
        if streak.is_done(day):
            question = Question(_closing(riddle, streak, day, words), [])
        else:
            tries = words("woof.puzzle.tries", count=streak.tries_left(day))
            question = question._replace(text=f"{words.say(riddle.goal)} {tries}\n{question.text}")
        footer = words("woof.puzzle.streak", count=streak.running(day), longest=streak.longest)
        text = "\n".join([words("woof.puzzle.title"), question.text.strip(), f"-# {footer}"])
        picture = partial(pictures.board_and_hand, riddle.view, names, words)
        await press.replace(Post(text, picture, question.rows))

    async def _puzzle(self, day: int) -> Puzzle:
        # One search serves everyone who asks meanwhile.
        async with self._finding:
            try:
                return await asyncio.to_thread(puzzle, day)
            except NoPuzzle:
                raise Refused("woof.puzzle.none") from None


def _closing(riddle: Puzzle, streak: Streak, day: int, words: Words) -> str:
    key = "woof.puzzle.solved" if streak.solved_on == day else "woof.puzzle.failed"
    tomorrow = int(datetime.combine(date.fromordinal(day + 1), time(), UTC).timestamp())
    return words(key, explanation=riddle.explanation, when=f"<t:{tomorrow}:R>")
