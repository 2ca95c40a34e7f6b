"""`/GAME rules`: a few illustrated pages, and looking up one card, dog or action."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.controls import LESSON, TableAction
from language import Words


def lesson_button(kind: str, words: Words, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    """Each game's lesson starts at its `lesson` action, with no argument."""
    return Button(Action(kind, LESSON), words("guide.lesson"), "🎓", style)


def step_button(kind: str, name: str, step: int, label: str) -> Button:
    """Leads to this page of a lesson."""
    return Button(Action(kind, name, page=step), label, "➡️", ButtonStyle.primary)


def play_buttons(kind: str, words: Words) -> list[Button]:
    """Start a game in this channel: for whoever joins, or against one computer."""
    return [
        Button(Action(kind, TableAction.OPEN), words("guide.play"), "▶️", ButtonStyle.success),
        Button(Action(kind, TableAction.OPEN, argument="1"), words("guide.play_computer"), "🤖"),
    ]


class Guide(ABC):
    kind: ClassVar[str]
    pages: ClassVar[int]
    #: Set by the game's cog.
    has_lesson = True

    @abstractmethod
    def page(self, number: int, words: Words) -> Post:
        """Text and picture of a page, from 0."""

    @abstractmethod
    def look_up(self, topic: str, words: Words) -> Post:
        """For a topic as typed. An unknown one gets a helpful line."""

    @abstractmethod
    def suggest(self, typed: str, words: Words) -> Sequence[tuple[str, str]]:
        """Labels and topics for autocomplete, the best first."""

    async def for_channel(self, channel_id: int) -> "Guide":
        """The guide to the game as it is set up in this channel, if its options change a page."""
        return self

    @action(TableAction.RULES)
    async def turn_page(self, press: Press) -> None:
        number, words = min(int(press.argument or 0), self.pages - 1), press.words

        def flip(to: int, key: str, emoji: str) -> list[Button]:
            button = Button(
                Action(self.kind, TableAction.RULES, argument=str(to)), words(key), emoji
            )
            return [button] if 0 <= to < self.pages else []

        page = (await self.for_channel(press.channel_id)).page(number, words)
        footer = words("guide.footer", page=number + 1, pages=self.pages, command=self.kind)
        row = [
            *flip(number - 1, "guide.back", "◀️"),
            *flip(number + 1, "guide.next", "➡️"),
            *([lesson_button(self.kind, words)] if self.has_lesson else []),
        ]
        post = replace(page, text=f"{page.text}\n-# {footer}", rows=[*page.rows, row])
        await (press.replace(post) if press.argument else press.tell(post))
