"""The row that switches `/barkade settings` between its parts."""

from discord import ButtonStyle

from cogs.barkade.actions import BarkadeAction
from cogs.chat.posts import Button
from language import Words

#: The values travel in posted buttons, so they never change.
GENERAL, RACES, PUZZLE = "general", "races", "puzzle"
_EMOJI = {GENERAL: "⚙️", RACES: "🐱", PUZZLE: "🧩"}


def parts_row(shown: str, words: Words) -> list[Button]:
    return [
        Button(
            BarkadeAction.SETTINGS_PART(part),
            words(f"settings.part.{part}"),
            emoji,
            ButtonStyle.primary if part == shown else ButtonStyle.secondary,
        )
        for part, emoji in _EMOJI.items()
    ]
