"""What the daily puzzle, its post and practice have in common."""

import asyncio
from collections.abc import Callable
from functools import partial

from cachetools import LRUCache
from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Post
from cogs.chat.press import Press
from cogs.tables.seats import practice_names
from cogs.woof.actions import WoofAction
from cogs.woof.picker import Picker, Question
from games.woof import Play
from games.woof.puzzles import NoPuzzle, Puzzle, check, explain_miss, solved_view, tell_try
from games.woof.targets import card_name
from language import Words
from rendering import woof as pictures
from rendering.names import spoken_names
from sessions.errors import Refused
from sessions.woof.streaks import start_of


class Finder:
    """Searches in a thread, one puzzle at a time. A puzzle in use waits for no search."""

    def __init__(self, find: Callable[..., Puzzle], refusal: str = "woof.puzzle.none") -> None:
        self._find = find
        self._refusal = refusal
        self._found: LRUCache[tuple[int, ...], Puzzle] = LRUCache(256)
        self._searching = asyncio.Lock()

    async def __call__(self, *key: int) -> Puzzle:
        if key not in self._found:
            async with self._searching:
                try:
                    self._found[key] = await asyncio.to_thread(self._find, *key)
                except NoPuzzle:
                    raise Refused(self._refusal) from None
        return self._found[key]


class Page:
    """One person's private message with a puzzle."""

    def __init__(self, press: Press, puzzle: Puzzle, name: WoofAction, page: int) -> None:
        self._words = words = press.words
        self._puzzle = puzzle
        self._names = names = practice_names(press.person, words)
        here = partial(Action, "woof", name, 0, 0, page=page)
        self._picker = Picker(
            puzzle.view, spoken_names(names, words), words, here, shows_effects=False
        )

    def resolve(self, choice: str) -> Play | Question:
        return self._picker.resolve(choice) if choice else self.cards()

    def cards(self) -> Question:
        return Question("", self._picker.card_rows(5))

    def asking(
        self,
        title: str,
        footer: str,
        question: Question,
        tries_left: int,
        wrong: Play | None = None,
    ) -> Post:
        """`wrong` is the try that has just failed."""
        words, puzzle, miss, caption = self._words, self._puzzle, "", ""
        tries = words("woof.puzzle.tries", count=tries_left)
        if wrong:
            why = words.say(check(puzzle, wrong).reason)
            miss = f"❌ {words.say(tell_try(puzzle, wrong))} {why}"
            # The picture has room for the card's name, but not for the whole play.
            caption = (
                f"{words('woof.puzzle_rules.tried', move=card_name(wrong.card))} {why} {tries}"
            )
        lines = [title, f"{words.say(puzzle.goal)} {tries}", miss, question.text, f"-# {footer}"]
        picture = partial(pictures.board_and_hand, puzzle.view, self._names, words, caption)
        return Post("\n".join(filter(None, lines)), picture, question.rows)

    def outcome(self, last_miss: str | None) -> str:
        """The answer, after why the last try failed, if it did."""
        words, explanation = self._words, self._puzzle.explanation
        if last_miss is None:
            return words("woof.puzzle.solved", explanation=explanation)
        why = " ".join(map(words.say, explain_miss(self._puzzle, last_miss)))
        return words("woof.puzzle.failed", why=why, explanation=explanation)

    def closing(self, lines: list[str], caption: str, solved: bool, row: list[Button]) -> Post:
        """Unsolved, it keeps the position on which the answer can be followed."""
        view = solved_view(self._puzzle) if solved else self._puzzle.view
        picture = partial(pictures.board_and_hand, view, self._names, self._words, caption, solved)
        return Post("\n".join(lines), picture, [row])


def daily_title(words: Words, day: int) -> str:
    """With its date, since the message outlasts the day."""
    return words("woof.puzzle.title", date=words.date(start_of(day)))


def play_button(words: Words, day: int, origin: str) -> Button:
    """Opens the puzzle of the day on which it is pressed. `day` and `origin` mark its message."""
    opens = Action("woof", WoofAction.PUZZLE_OPEN, argument=origin, page=day)
    return Button(opens, words("woof.puzzle.play"), "🧩", ButtonStyle.primary)


def another_button(words: Words, page: int = 0) -> Button:
    opens = Action("woof", WoofAction.PRACTICE, page=page)
    return Button(opens, words("woof.puzzle.another"), "🧩", ButtonStyle.primary)
