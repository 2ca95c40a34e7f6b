"""`/noughts`. Give `Noughts` to `create_bot(more_games=…)`, and nothing else needs an edit."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from types import MappingProxyType

import discord
from discord import app_commands
from PIL.Image import Image

from cogs.chat.posts import Button, Post, in_rows
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.translation import text
from cogs.tables.controls import control, describe_button
from cogs.tables.guide import Guide
from cogs.tables.services import GameServices
from cogs.tables.starting import Wish, describe_start
from cogs.turns.turn_cog import TurnCog
from games.rules import Level
from language import Words, add_locales
from rendering.names import Name
from sessions.session import Session
from sessions.table import Options
from tests.example_game import pictures
from tests.example_game.rules import GAME, Mark, State, View

add_locales(Path(__file__).parent)
NoughtsSession = Session[State, Mark, View]


class NoughtsAction(StrEnum):
    MARK = "mark"
    FIRST_FREE = "first_free"


class NoughtsGuide(Guide):
    kind = GAME.name
    pages = 1

    def page(self, number: int, words: Words) -> Post:
        return Post(words("noughts.rules"))

    def look_up(self, topic: str, words: Words) -> Post:
        return self.page(0, words)

    def suggest(self, typed: str, words: Words) -> Sequence[tuple[str, str]]:
        return []


class Noughts(
    TurnCog[State, Mark, View], group_name=GAME.name, group_description=text("games.noughts.title")
):
    game = GAME
    look = pictures.LOOK
    actions = NoughtsAction
    reactions = MappingProxyType({"⭕": NoughtsAction.FIRST_FREE})
    has_hints = False

    def __init__(self, services: GameServices) -> None:
        super().__init__(services, NoughtsGuide())

    @app_commands.command(name="start", description=text("games.noughts.pitch"))
    @describe_start(GAME.name)
    async def start_command(
        self,
        interaction: discord.Interaction,
        computers: int = 0,
        level: Level = "normal",
        thread: bool = False,
    ) -> None:
        await self.start(interaction, Wish(Options(computers, level), thread))

    @action(NoughtsAction.MARK)
    async def mark(self, press: Press) -> None:
        await self.moves.move(press, lambda _: [Mark(int(press.argument))])

    @action(NoughtsAction.FIRST_FREE)
    async def mark_first_free(self, press: Press) -> None:
        await self.moves.move(press, lambda view: [Mark(view.free[0])])

    def turn_post(self, session: NoughtsSession, words: Words) -> Post:
        view = session.view()
        marks = [Button(control(NoughtsAction.MARK, session, at), str(at + 1)) for at in view.free]
        rows = [*in_rows(marks), [describe_button(session, words)]]
        return Post(f"## {self.title(words)}", partial(pictures.board, view), rows)

    def ending(self, session: NoughtsSession, words: Words) -> str:
        return words("noughts.line" if any(self.scores(session)) else "noughts.full")

    def score_texts(self, session: NoughtsSession, words: Words) -> list[str]:
        return [words("noughts.lines", count=score) for score in self.scores(session)]

    def describe(self, session: NoughtsSession, view: View, words: Words) -> str:
        return pictures.in_words(view)

    def replay_frame(self, view: View, names: Sequence[Name], words: Words) -> Image:
        return pictures.board_image(view)
