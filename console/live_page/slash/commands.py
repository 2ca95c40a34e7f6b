"""Slash commands as one line of text: `/meow start cards:5 thread:True`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import AppCommandOptionType as Kind
from discord.app_commands import AppCommand, AppCommandGroup, Argument

from console.live_page.refusal import Refusal
from console.live_page.scene import Scene, name_of
from language import Words


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    options: dict[str, Argument]


@dataclass(frozen=True)
class Line:
    command: Command
    #: What stands before the first `option:`.
    unnamed: str
    #: The text after each `option:`, in the order typed.
    typed: dict[str, str]

    @property
    def default_option(self) -> Argument | None:
        """The option that unnamed text is for: the first one needed, or the only one."""
        options = list(self.command.options.values())
        fits = options and (options[0].required or len(options) == 1)
        return options[0] if fits and options[0].name not in self.typed else None


class Commands:
    def __init__(self, scene: Scene, words: Words, registered: Sequence[AppCommand]) -> None:
        self._scene = scene
        self._words = words
        slash = (root for root in registered if root.type is discord.AppCommandType.chat_input)
        self.all = {leaf.name: leaf for root in slash for leaf in self._leaves(root, "")}
        #: The values behind the labels that autocomplete last offered, by command and option.
        self.offered: dict[tuple[str, str], dict[str, Any]] = {}

    def read(self, text: str) -> Line:
        for command in self.all.values():
            name = r"\s+".join(map(re.escape, command.name.split()))
            if found := re.match(rf"/{name}(?=\s|$)", text, re.IGNORECASE):
                rest = text[found.end() :]
                names = "|".join(map(re.escape, command.options)) or "(?!)"
                unnamed, *pairs = re.split(rf"(?<=\s)({names}):", rest, flags=re.IGNORECASE)
                typed = zip(map(str.lower, pairs[::2]), pairs[1::2], strict=True)
                return Line(command, unnamed, dict(typed))
        raise Refusal("no_command")

    def values(self, line: Line) -> dict[str, Any]:
        """The options to run the command with."""
        options = line.command.options
        typed = {name: text.strip() for name, text in line.typed.items() if text.strip()}
        if unnamed := line.unnamed.strip():
            if line.default_option is None:
                raise Refusal("no_option", text=unnamed[:50], command=line.command.name)
            typed[line.default_option.name] = unnamed
        for option in options.values():
            if option.required and option.name not in typed:
                raise Refusal("option_needed", option=option.name)
        return {name: self.value(line.command, options[name], typed[name]) for name in typed}

    def value(self, command: Command, option: Argument, text: str) -> Any:
        offered = self.offered.get((command.name, option.name), {})
        if text in offered:
            return offered[text]
        if choices := self.choices(option):
            return self._choice(option, choices, text)
        if option.type in (Kind.integer, Kind.number):
            return _number(option, text)
        least, most = option.min_length or 1, option.max_length or 6000
        if not least <= len(text) <= most:
            raise Refusal("option_length", option=option.name, least=least, most=most)
        return text

    def choices(self, option: Argument) -> dict[str, Any]:
        """Every value by its label, for an option that has a fixed list of them."""
        if option.type is Kind.boolean:
            return {"True": True, "False": False}
        if option.type in (Kind.user, Kind.mentionable):
            return {f"@{name_of(person)}": person for person in self._scene.people}
        if option.type is Kind.channel:
            return {f"#{channel.name}": channel for channel in self._scene.channels}
        return {
            self._translated(choice.name, choice.name_localizations): choice.value
            for choice in option.choices
        }

    def description(self, described: AppCommand | AppCommandGroup | Argument) -> str:
        return self._translated(described.description, described.description_localizations)

    def _choice(self, option: Argument, choices: dict[str, Any], text: str) -> Any:
        wanted = text.casefold().lstrip("@#")
        labels = {label.casefold().lstrip("@#"): value for label, value in choices.items()}
        exact = [value for label, value in labels.items() if wanted in (label, str(value).lower())]
        begun = [value for label, value in labels.items() if label.startswith(wanted)]
        if exact or len(begun) == 1:
            return (exact or begun)[0]
        raise Refusal("option_choice", option=option.name, choices=self._words.either([*choices]))

    def _translated(self, english: str, translations: dict[discord.Locale, str]) -> str:
        ours = (
            text
            for locale, text in translations.items()
            if locale.value.partition("-")[0] == self._words.language
        )
        return next(ours, english)

    def _leaves(self, node: AppCommand | AppCommandGroup, prefix: str) -> Iterator[Command]:
        groups = [option for option in node.options if isinstance(option, AppCommandGroup)]
        for group in groups:
            yield from self._leaves(group, f"{prefix}{node.name} ")
        if not groups:
            options = {each.name: each for each in node.options if isinstance(each, Argument)}
            yield Command(prefix + node.name, self.description(node), options)


def _number(option: Argument, text: str) -> float:
    whole = option.type is Kind.integer
    if not re.fullmatch(r"-?[0-9]{1,15}" + ("" if whole else r"(\.[0-9]+)?"), text):
        raise Refusal("option_whole" if whole else "option_number", option=option.name)
    number = int(text) if whole else float(text)
    if option.min_value is not None and number < option.min_value:
        raise Refusal("option_least", option=option.name, least=option.min_value)
    if option.max_value is not None and number > option.max_value:
        raise Refusal("option_most", option=option.name, most=option.max_value)
    return number
