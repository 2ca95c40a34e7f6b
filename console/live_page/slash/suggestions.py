"""What may come next in a slash command: its options, their choices, and autocomplete."""

import re
from contextlib import suppress
from typing import Any

from discord import AppCommandOptionType as Kind
from discord.app_commands import Argument
from simcord import ChannelHandle, MemberActor

from console.live_page.clock import LiveClock
from console.live_page.controls import Json
from console.live_page.refusal import Refusal
from console.live_page.slash.commands import Commands, Line


class Suggestions:
    def __init__(self, commands: Commands, clock: LiveClock) -> None:
        self._commands = commands
        self._clock = clock

    async def after(self, text: str, person: MemberActor, channel: ChannelHandle) -> Json:
        """Each suggestion carries the whole line that taking it leaves in the box."""
        line = self._commands.read(text)
        name, typed = next(reversed(line.typed.items()), ("", line.unnamed))
        option, typed = line.command.options.get(name), typed.lstrip()
        last_word = re.split(r"\s", typed)[-1]
        earlier = typed.removesuffix(last_word).strip()
        options = self._options(line, text.removesuffix(last_word).rstrip(), last_word)
        start = text.removesuffix(typed)
        if option is None and typed and not options and line.default_option:
            option, start = line.default_option, f"{start}{line.default_option.name}:"
        elif option is None or (earlier and self._is_complete(line, option, earlier)):
            command = line.command
            return {"title": f"/{command.name}", "about": command.description, "items": options}
        labels = await self._labels(line, option, typed, person, channel)
        items = [{"label": label, "text": f"{start}{label} "} for label in labels]
        return {
            "title": option.name,
            "about": self._commands.description(option) + _bounds(option),
            "items": items + (options if earlier and name else []),
            # With nothing typed there is nothing to send, so Enter takes the first value.
            "preselect": bool(items) and not typed,
        }

    def _options(self, line: Line, before: str, begun: str) -> list[Json]:
        return [
            {
                "label": name,
                "about": self._commands.description(option),
                "text": f"{before} {name}:",
            }
            for name, option in line.command.options.items()
            if name not in line.typed and name.startswith(begun.lower())
        ]

    def _is_complete(self, line: Line, option: Argument, text: str) -> bool:
        """Whether a space after `text` ends the value, although labels have spaces too."""
        labels = self._commands.choices(option)
        if option.autocomplete:
            return text in self._commands.offered.get((line.command.name, option.name), {})
        if any(label.casefold().startswith(f"{text.casefold()} ") for label in labels):
            return False
        return bool(labels) or option.type is not Kind.string

    async def _labels(
        self, line: Line, option: Argument, typed: str, person: MemberActor, channel: ChannelHandle
    ) -> list[str]:
        commands, command = self._commands, line.command
        if not option.autocomplete:
            return [each for each in commands.choices(option) if typed.lower() in each.lower()]
        others: dict[str, Any] = {}
        for name, text in line.typed.items():
            if name != option.name:
                with suppress(Refusal):
                    others[name] = commands.value(command, command.options[name], text.strip())
        async with self._clock.turn():
            found = await person.autocomplete(channel, command.name, option.name, typed, **others)
        offered = {choice["name"].strip(): choice["value"] for choice in found}
        commands.offered[command.name, option.name] = offered
        return list(offered)


def _bounds(option: Argument) -> str:
    if option.min_value is None or option.max_value is None:
        return ""
    return f" ({option.min_value}–{option.max_value})"
