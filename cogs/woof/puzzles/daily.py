"""`/woof puzzle`: the same position for everyone each day, solved in private."""

from discord import ButtonStyle

from cogs.chat.access import channel_of, require_may_write
from cogs.chat.clock import BotClock
from cogs.chat.languages import Languages
from cogs.chat.posts import Action, Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import plain
from cogs.woof.actions import WoofAction
from cogs.woof.picker import Question
from cogs.woof.puzzles.daily_post import DailyPost
from cogs.woof.puzzles.parts import Finder, Page, another_button, daily_title, play_button
from games.woof.puzzles import check, puzzle
from games.woof.typed_plays import play_code
from language import Words
from sessions.database import Database
from sessions.errors import Refused
from sessions.woof.puzzle_servers import PuzzleServers
from sessions.woof.streaks import TRIES, Streak, count_answer, day_of, start_of, streak_of


class DailyPuzzle:
    def __init__(
        self,
        post: DailyPost,
        database: Database,
        puzzle_servers: PuzzleServers,
        clock: BotClock,
        languages: Languages,
    ) -> None:
        self._post = post
        self._database = database
        self._servers = puzzle_servers
        self._languages = languages
        self._clock = clock
        self._find = Finder(puzzle)

    @action(WoofAction.PUZZLE)
    async def show(self, press: Press) -> None:
        await self._show(press, self._day_of(press), press.choice)

    @action(WoofAction.PUZZLE_OPEN)
    async def open(self, press: Press) -> None:
        await self._show(press, day_of(self._clock.now()))

    @action(WoofAction.PUZZLE_SHARE)
    async def share(self, press: Press) -> None:
        day, person, guild_id = self._day_of(press), press.person, press.guild_id
        require_may_write(press, channel_of(press), "woof.puzzle.may_not_share")
        words = await self._languages.public_words(press)
        result = _result(person.name, await streak_of(self._database, person.id), day, words)
        # So that the result is a message of its own, and the pressed one can still be edited.
        await press.acknowledge()
        first = await self._servers.share(guild_id, day, person)
        if first and not await press.tell(result, in_public=True):
            await self._servers.unshare(guild_id, day, person.id)
            raise Refused("woof.puzzle.not_shared")
        await self._show(press, day)

    def _day_of(self, press: Press) -> int:
        day = day_of(self._clock.now())
        if press.page not in (0, day):
            raise Refused("woof.puzzle.yesterdays")
        return day

    async def _show(self, press: Press, day: int, choice: str = "") -> None:
        words, user_id = press.words, press.person.id
        today, streak = await self._find(day), await streak_of(self._database, user_id)
        page, wrong = Page(press, today, WoofAction.PUZZLE, day), None
        next_up = page.resolve("" if streak.is_done(day) else choice)
        if not isinstance(next_up, Question):
            verdict, answer = check(today, next_up), play_code(next_up)
            streak = await count_answer(self._database, user_id, day, answer, solved=verdict.solved)
            wrong = next_up
            next_up = page.cards()
        solved = streak.solved_on == day
        # Also for a try made in another server, since nobody can play the day's puzzle twice.
        tried = streak.tried_on == day
        if tried and await self._servers.note_play(press.guild_id, day, solved=solved):
            self._post.post_if_due(press.guild_id)

        title = daily_title(words, day)
        footer = words("woof.puzzle.streak", count=streak.running(day), longest=streak.longest)
        if not streak.is_done(day):
            await press.replace(page.asking(title, footer, next_up, streak.tries_left(day), wrong))
            return
        lines = [
            title,
            page.outcome(None if solved else streak.misses[-1]),
            words("woof.puzzle.next", when=f"<t:{start_of(day + 1)}:f>"),
            f"-# {footer}",
        ]
        shared = await self._servers.has_shared(press.guild_id, day, user_id)
        share = Button(
            Action("woof", WoofAction.PUZZLE_SHARE, page=day),
            words("woof.puzzle.shared" if shared else "woof.puzzle.share"),
            "📣",
            ButtonStyle.success,
            disabled=shared,
        )
        caption = words("woof.picture.solved" if solved else "woof.picture.unsolved")
        await press.replace(page.closing(lines, caption, solved, [share, another_button(words)]))


def _result(name: str, streak: Streak, day: int, words: Words) -> Post:
    """Tries and streak, and nothing of the position or the answers."""
    name, date = plain(name), words.date(start_of(day))
    if number := streak.solving_try(day):
        marks = "🟥" * (number - 1) + "🟩" + "⬜" * (TRIES - number)
        lines = [
            words("woof.share.solved", name=name, date=date, number=number, tries=TRIES),
            f"{marks} · {words('woof.share.streak', count=streak.running(day))}",
        ]
    else:
        lines = [words("woof.share.failed", name=name, date=date), "🟥" * TRIES]
    return Post("\n".join(lines), rows=[[play_button(words, day, "share")]])
