"""What a game may add to `/barkade`: a part of the server's settings, and a tally on a card."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Post
from cogs.chat.press import Press
from language import Words
from rendering.stats import Tally

#: The action that shows a part. It and the parts' names travel in buttons, so they never change.
SETTINGS_PART = "settings_part"


class SettingsPart(NamedTuple):
    emoji: str
    panel: Callable[[Press], Awaitable[Post]]


class Extras:
    def __init__(self) -> None:
        #: By name, in the order of their buttons. `settings.part.NAME` labels each.
        self.settings_parts: dict[str, SettingsPart] = {}
        #: Each takes a user ID. Only that person is shown the result.
        self.tallies: list[Callable[[int, Words], Awaitable[Tally | None]]] = []

    def parts_row(self, shown: str, words: Words) -> list[Button]:
        return [
            Button(
                Action("barkade", SETTINGS_PART, argument=name),
                words(f"settings.part.{name}"),
                part.emoji,
                ButtonStyle.primary if name == shown else ButtonStyle.secondary,
            )
            for name, part in self.settings_parts.items()
        ]
