"""Practice puzzles without end, which follow the player's skill and count for no streak."""

from cogs.chat.clock import BotClock
from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.woof.actions import WoofAction
from cogs.woof.picker import Question
from cogs.woof.puzzles.daily_post import DailyPost
from cogs.woof.puzzles.parts import Finder, Page, another_button
from games.woof.puzzles import HARDEST, check, practice
from games.woof.typed_plays import play_code
from language import Words
from sessions.database import Database
from sessions.woof.practice import Progress, advance, progress_of
from sessions.woof.puzzle_servers import PuzzleServers
from sessions.woof.streaks import day_of


class Practice:
    def __init__(
        self, post: DailyPost, database: Database, servers: PuzzleServers, clock: BotClock
    ) -> None:
        self._post = post
        self._database = database
        self._servers = servers
        self._clock = clock
        self._find = Finder(practice, "woof.practice.none")

    @action(WoofAction.PRACTICE)
    async def open(self, press: Press) -> None:
        # From the daily puzzle it is a new message, which leaves Share within reach.
        show = press.replace if press.page else press.tell
        await show(await self._puzzle_in_hand(press))

    @action(WoofAction.PRACTICE_PICK)
    async def pick(self, press: Press) -> None:
        await press.replace(
            await self._answer(press) or await self._puzzle_in_hand(press, outdated=True)
        )

    async def _puzzle_in_hand(self, press: Press, *, outdated: bool = False) -> Post:
        progress = await progress_of(self._database, press.person.id)
        puzzle = await self._find(progress.number, progress.difficulty)
        page = Page(press, puzzle, WoofAction.PRACTICE_PICK, _page_number(progress))
        question = page.cards()
        if outdated:
            question = question._replace(text=press.words("woof.practice.moved_on"))
        return page.asking(*_frame(progress, press.words), question, progress.tries_left)

    async def _answer(self, press: Press) -> Post | None:
        """None if the control's puzzle is not as it was."""
        words, before = press.words, await progress_of(self._database, press.person.id)
        if press.page != _page_number(before):
            return None
        puzzle = await self._find(before.number, before.difficulty)
        page = Page(press, puzzle, WoofAction.PRACTICE_PICK, press.page)
        title, footer = _frame(before, words)
        next_up = page.resolve(press.choice)
        if isinstance(next_up, Question):
            return page.asking(title, footer, next_up, before.tries_left)

        if await self._servers.note_play(press.guild_id, day_of(self._clock.now())):
            self._post.post_if_due(press.guild_id)
        verdict, answer = check(puzzle, next_up), play_code(next_up)
        solved = verdict.solved
        after = before.after(answer, solved=solved, hardest=HARDEST)
        if not await advance(self._database, press.person.id, before, after):
            return None
        if after.number == before.number:
            return page.asking(title, footer, page.cards(), after.tries_left, next_up)
        lines = [title, page.outcome(None if solved else answer)]
        if change := after.difficulty - before.difficulty:
            lines.append(words("woof.practice.harder" if change > 0 else "woof.practice.easier"))
        elif solved and after.difficulty < HARDEST:
            lines.append(words("woof.practice.same"))
        lines.append(f"-# {words('woof.practice.footer', solved=after.solved)}")
        caption = words("woof.practice.solved" if solved else "woof.picture.unsolved")
        return page.closing(lines, caption, solved, [another_button(words, press.page)])


def _page_number(progress: Progress) -> int:
    """Both name the puzzle: after a forgetting, a number comes again at another difficulty."""
    return progress.number * 10 + progress.difficulty


def _frame(progress: Progress, words: Words) -> tuple[str, str]:
    """The title and the footer."""
    title = words(
        "woof.practice.title", number=progress.number, level=progress.difficulty, hardest=HARDEST
    )
    return title, words("woof.practice.footer", solved=progress.solved)
