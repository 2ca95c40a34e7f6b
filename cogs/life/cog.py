"""`/life`: the board game."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

import discord
import msgspec
from discord import app_commands
from PIL.Image import Image

from cogs.common.posts import Button, Post
from cogs.common.services import Services
from cogs.common.starting import Wish, describe_start
from cogs.common.translation import choices, text
from cogs.common.turn_cog import TurnCog
from cogs.life.controls import Rows, delivery_buttons, end_buttons, turn_rows
from cogs.life.guide import LifeGuide
from cogs.life.lesson import Lesson
from cogs.life.telling import news, prompt
from cogs.life.turn import DELIVERIES, Turn
from games import life
from games.life import Setup, View
from games.life.model import Variant
from games.rules import Level
from language import Words
from rendering import life as pictures
from rendering.names import Name
from sessions import turns
from sessions.session import Session
from sessions.table import PACES, Options, PaceName, Table


def _setup(options: Options) -> Setup:
    return msgspec.convert(options.extra, Setup)


class Life(TurnCog, group_name="life", group_description=text("command.life.group")):
    game = life.GAME
    default_pace = "live"
    pause_after_person = 1.5
    pause_after_computer = 2.5

    def __init__(self, services: Services) -> None:
        super().__init__(services, LifeGuide())
        services.router.add(self.kind, Turn(self), Lesson())

    @app_commands.command(name="start", description=text("command.life.start"))
    @describe_start("life", "variant", "extended", "pace")
    @app_commands.choices(
        variant=choices("life.variant", get_args(Variant)), pace=choices("pace", PACES)
    )
    async def start_command(
        self,
        interaction: discord.Interaction,
        computers: app_commands.Range[int, 0, 5] = 0,
        level: Level = "normal",
        variant: str = "standard",
        extended: bool = False,
        pace: PaceName | None = None,
        thread: bool = False,
    ) -> None:
        options = Options(computers, level, pace, extra={"variant": variant, "extended": extended})
        await self.start(interaction, Wish(options, thread))

    def seat_range(self, options: Options) -> tuple[int, int]:
        counts = _setup(options).player_counts
        return counts[0], counts[-1]

    def lobby_facts(self, table: Table, words: Words) -> list[str]:
        setup = self.setup(table)
        own = [words(f"life.variant.{setup.variant}"), words("life.goal_is", count=setup.goal)]
        return [*own, *super().lobby_facts(table, words)]

    def setup(self, table: Table) -> Setup:
        return _setup(table.options)

    def turn_post(self, session: Session, words: Words) -> Post:
        view: View = session.view()
        lines = news(view, words)
        if view.round == 1:
            lines[:0] = [f"## {self.title(words)}", words("life.opening", count=view.setup.goal)]
        rows: Rows = []
        last_row = [
            Button(self.action("my_dog", session), words("life.my_dog.button"), "🐶"),
            Button(self.action("close_up", session), words("life.close_up"), "🔍"),
            self.describe_button(session, words),
        ]
        if view.drafting:
            last_row[:2] = [self.rules_button(words)]
        asks = (
            bool(session.to_move) and not session.table.paused and not turns.moves_itself(session)
        )
        if asks:
            do = partial(self.action, "do", session)
            lines += prompt(view, words)
            rows = turn_rows(view, words, do, *delivery_buttons(view, words, do(DELIVERIES)))
            last_row[:0] = [*end_buttons(view, words, do), *self.hint_buttons(session, words)]
        names = self.names(session, words)
        picture = partial(pictures.board, view, names, words, None if asks else {})
        return Post("\n".join(lines), picture, [*rows, last_row])

    def turn_reactions(self, session: Session) -> dict[str, str]:
        return {} if session.view().drafting else {"🏁": "end"}

    def ending(self, session: Session, words: Words) -> str:
        assert session.outcome is not None
        return words(f"life.ending.{session.outcome.reason}")

    def scores(self, session: Session) -> Sequence[int]:
        view: View = session.view()
        seats = range(view.players)
        buried = [[len(dog.buried) for dog in view.dogs if dog.seat == seat] for seat in seats]
        return [max(each, default=0) for each in buried]

    def score_texts(self, session: Session, words: Words) -> list[str]:
        return [words("life.picture.told.bone", count=score) for score in self.scores(session)]

    def podium_sprites(self, session: Session) -> list[str] | None:
        view: View = session.view()
        return None if view.drafting else [f"life/{dog}" for dog in life.tally(view).dogs]

    def describe(self, session: Session, view: View, words: Words) -> str:
        return pictures.describe(view, self.names(session, words), words)

    def replay_frame(self, view: View, names: Sequence[Name], words: Words) -> Image:
        return pictures.board_image(view, names, words, {})
