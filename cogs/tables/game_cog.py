"""The cog that every game builds on: the commands that all have, and the parts behind them."""

from abc import ABCMeta
from collections.abc import Iterator, Sequence
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs.chat.posts import MENU_LIMIT, Board
from cogs.chat.press import Press
from cogs.chat.router import WiringError
from cogs.chat.text import shorten
from cogs.chat.translation import text
from cogs.tables import boards, controls
from cogs.tables.another_table import AnotherTable
from cogs.tables.deadlines import Deadlines
from cogs.tables.declaration import REQUIRED_WORDING, Declaration
from cogs.tables.game_tables import GameTables
from cogs.tables.guide import Guide
from cogs.tables.lobby import Lobby
from cogs.tables.next_steps import NextSteps
from cogs.tables.services import GameServices
from cogs.tables.starting import Starting, Wish
from cogs.tables.table_actions import TableActions
from games.rules import MoveT, StateT, ViewT
from language import DEFAULT_LANGUAGE, Words, catalog
from sessions.session import Session


class _AbstractCog(commands.CogMeta, ABCMeta):
    pass


class GameCog(commands.GroupCog, Declaration[StateT, MoveT, ViewT], metaclass=_AbstractCog):
    """A game's cog adds its `start` command, and fills in its `Declaration`."""

    starting_type: type[Starting[StateT, MoveT, ViewT]] = Starting

    def __init__(self, services: GameServices, guide: Guide, lesson: object = None) -> None:
        """`lesson` has the handler of the `lesson` action, and of its pages."""
        self.services = services
        self.guide = guide
        self.has_lesson = guide.has_lesson = lesson is not None
        self.tables = GameTables(self.game, services.tables, services.publisher)
        self.table_actions = TableActions(self, self.tables)
        self.deadlines = Deadlines(
            self,
            self.tables,
            services.bot,
            services.downtime,
            services.threads,
            services.preferences,
        )
        self.lobby = Lobby(self, self.tables, services.chatter)
        self.starting = self.starting_type(
            self,
            self.tables,
            self.lobby,
            services.bot,
            services.clock,
            services.delivery,
            services.threads,
            services.languages,
            services.preferences,
        )
        self.next_steps = NextSteps(
            self.kind, services.tables.store, self.lobby, self.starting, self.table_actions
        )
        services.add_game(self)
        services.router.add(
            self.kind,
            self,
            guide,
            lesson,
            self.table_actions,
            self.lobby,
            self.starting,
            self.next_steps,
            AnotherTable(self.tables, self.lobby, self.starting, services.threads),
        )

    async def cog_load(self) -> None:
        """Fail now, at start-up, on whatever is missing."""
        router, kind = self.services.router, self.kind
        if getattr(self, "look", None) is None:
            raise WiringError(f"{kind}: its cog declares no look")
        router.require(kind, self.declared_actions())
        shared = controls.LOBBY_REACTIONS | controls.PAT_REACTION | controls.REMATCH_REACTION
        router.listen_for([*shared, *self.reactions])
        needed = (key.format(kind) for key in REQUIRED_WORDING)
        if missing := [key for key in needed if key not in catalog(DEFAULT_LANGUAGE)]:
            raise WiringError(f"{kind}: the English locale file lacks {', '.join(missing)}")

    def board(self, session: Session[StateT, MoveT, ViewT], words: Words) -> Board:
        return boards.board(self, session, words)

    def declared_actions(self) -> Iterator[str]:
        yield from (*controls.TableAction, *self.actions, *self.reactions.values())
        if self.has_lesson:
            yield controls.LESSON

    @app_commands.command(name="board", description=text("command.board"))
    async def board_command(self, interaction: discord.Interaction) -> None:
        await self.services.router.command(interaction, self.table_actions.show_board)

    @app_commands.command(name="stop", description=text("command.stop"))
    async def stop_command(self, interaction: discord.Interaction) -> None:
        await self.services.router.command(interaction, self.table_actions.stop)

    @app_commands.command(name="leave", description=text("command.leave"))
    async def leave_command(self, interaction: discord.Interaction) -> None:
        await self.services.router.command(interaction, self.table_actions.leave)

    @app_commands.command(name="rules", description=text("command.rules"))
    @app_commands.describe(topic=text("command.topic"))
    async def rules_command(
        self, interaction: discord.Interaction, topic: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        async def look_up(press: Press) -> None:
            guide = await self.guide.for_channel(press.channel_id)
            await press.tell(guide.look_up(topic or "", press.words))

        await self.services.router.command(interaction, look_up if topic else self.guide.turn_page)

    @rules_command.autocomplete("topic")
    async def suggest_topics(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        words = await self.services.languages.personal_words(interaction)
        return as_choices(self.guide.suggest(typed[:100], words))

    async def start(self, interaction: discord.Interaction, wish: Wish) -> None:
        await self.services.router.command(interaction, partial(self.starting.start, wish=wish))


def as_choices(suggestions: Sequence[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    """Labels and values, cut to what autocomplete takes."""
    return [
        app_commands.Choice(name=shorten(label, 100), value=value)
        for label, value in suggestions[:MENU_LIMIT]
    ]
