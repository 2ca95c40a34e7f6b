"""Messages as plain values: text, a picture still to be drawn, and controls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import discord
from discord import ButtonStyle

from cogs.chat.budget import Priority
from cogs.chat.text import shorten
from rendering.picture import Picture
from sessions.table import Shown

MENU_LIMIT = 25


class Action(NamedTuple):
    """What a control does. It travels in the `custom_id`, so it outlives any restart."""

    cog: str
    name: str
    game_id: int = 0
    #: How many moves the game had when the control was made.
    step: int = 0
    argument: str = ""
    #: For a control outside any game: which page of a lesson, or which day's puzzle.
    page: int = 0

    @property
    def custom_id(self) -> str:
        place = f"p{self.page}" if self.page else self.step
        return f"{self.cog}:{self.name}:{self.game_id}:{place}:{self.argument}"

    @classmethod
    def parse(cls, custom_id: str) -> "Action | None":
        try:
            cog, name, game_id, place, argument = custom_id.split(":", 4)
            if place.startswith("p"):
                return cls(cog, name, int(game_id), 0, argument, int(place[1:]))
            return cls(cog, name, int(game_id), int(place), argument)
        except ValueError:
            return None


@dataclass(frozen=True)
class Button:
    action: Action
    label: str | None
    emoji: str | None = None
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False

    def item(self, row: int) -> discord.ui.Item[discord.ui.View]:
        return discord.ui.Button(
            style=self.style,
            label=self.label and shorten(self.label, 80),
            emoji=self.emoji,
            custom_id=self.action.custom_id,
            disabled=self.disabled,
            row=row,
        )


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    description: str | None = None
    emoji: str | None = None
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    action: Action
    placeholder: str
    choices: Sequence[Choice]

    def item(self, row: int) -> discord.ui.Item[discord.ui.View]:
        options = [
            discord.SelectOption(
                value=choice.value,
                label=shorten(choice.label, 100),
                description=choice.description and shorten(choice.description, 100),
                emoji=choice.emoji,
                default=choice.chosen,
            )
            for choice in self.choices
        ]
        placeholder = shorten(self.placeholder, 150)
        return discord.ui.Select(
            custom_id=self.action.custom_id, placeholder=placeholder, options=options, row=row
        )


@dataclass(frozen=True)
class ChannelMenu:
    action: Action
    placeholder: str
    chosen: Sequence[int] = ()
    most: int = MENU_LIMIT
    kinds: Sequence[discord.ChannelType] = (
        discord.ChannelType.text,
        discord.ChannelType.voice,
        discord.ChannelType.forum,
    )

    def item(self, row: int) -> discord.ui.Item[discord.ui.View]:
        return discord.ui.ChannelSelect(
            custom_id=self.action.custom_id,
            placeholder=self.placeholder,
            channel_types=list(self.kinds),
            min_values=0,
            max_values=self.most,
            default_values=[discord.Object(channel_id) for channel_id in self.chosen],
            row=row,
        )


Control: TypeAlias = Button | Menu | ChannelMenu


def in_menus(
    choices: Sequence[Choice], placeholder: str, action: Callable[[str], Action]
) -> list[Sequence[Control]]:
    """A row for every 25 choices. If it takes several, each says which ones it holds."""
    rows: list[Sequence[Control]] = []
    for start in range(0, len(choices), MENU_LIMIT):
        some = choices[start : start + MENU_LIMIT]
        part = f" ({start + 1}–{start + len(some)})" if len(some) < len(choices) else ""
        rows.append([Menu(action(f"menu{start}"), placeholder + part, some)])
    return rows


def in_rows(buttons: Sequence[Button], width: int = 5) -> list[Sequence[Control]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


@dataclass(frozen=True)
class Post:
    text: str
    #: Called in a drawing thread, and only if the post is really sent.
    picture: Callable[[], Picture] | None = None
    #: At most five that are not empty.
    rows: Sequence[Sequence[Control]] = ()

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(row for row in self.rows if row):
            for control in row:
                view.add_item(control.item(number))
        # discord.py does not keep a stopped view; the router answers every press instead.
        view.stop()
        return view


@dataclass(frozen=True)
class Board:
    """How a game should look in its channel now."""

    post: Post
    #: Identifies the turn or card. The message in the channel is edited if its own key starts with
    #: this one; otherwise a fresh one is posted.
    key: str
    #: Emoji to action name. They work only on a message with exactly this key.
    reactions: Mapping[str, str] = field(default_factory=dict)
    #: Whom to notify, when the message is fresh.
    called: tuple[int, ...] = ()
    priority: Priority = Priority.BOARD
    reply_to: int | None = None
    #: Leave the previous message in the channel; at a tidy table, until another has followed.
    keep_previous: bool = False
    #: The next update follows at once, so this one is not worth a rate-limited call.
    fleeting: bool = False
    #: Posted just ahead of a fresh message, such as the last move before the podium.
    prelude: Post | None = None
    #: The person called gets a badge, but no notification.
    silent: bool = False
    #: The text and controls that a kept previous message is left with, when there is time.
    previous_becomes: Post | None = None
    #: On a game's last post: what the kept previous message is left with. None leaves it alone.
    previous_ends_as: "EndedBoard | None" = None

    def edits(self, shown: Shown) -> bool:
        """Whether the message in the channel is for the same turn or card."""
        return shown.message_id is not None and shown.key.startswith(self.key)


class EndedBoard(NamedTuple):
    """What a board is left with, without its controls, when its game is cut short."""

    #: None leaves the text as it is.
    text: str | None = None
    keeps_picture: bool = True


class SidePost(NamedTuple):
    """A message beside the board, such as a vote. It lasts while its game declares it."""

    post: Post
    reply_to: int | None = None
    #: The one person to notify.
    calls: int | None = None
