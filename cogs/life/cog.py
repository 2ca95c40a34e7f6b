"""`/life`: the board game."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType

import discord
import msgspec
from discord import app_commands
from PIL.Image import Image

from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.translation import choices, text
from cogs.life.actions import LifeAction, LifeSession
from cogs.life.board_text import introductions, news, prompt, ranking_last
from cogs.life.controls import board_rows, stop_lines
from cogs.life.guide import LifeGuide
from cogs.life.lesson import Lesson
from cogs.life.log import Log, log_button
from cogs.life.snapshots import Snapshots
from cogs.life.turn_actions import Turn
from cogs.tables.controls import control
from cogs.tables.seats import owner_message_names, session_names
from cogs.tables.services import GameServices
from cogs.tables.starting import Wish, describe_start
from cogs.turns.turn_cog import TurnCog
from games import life
from games.life import Move, Setup, State, View
from games.life.interface.destinations import destinations
from games.life.interface.missed_turns import may_have_missed_turns, with_missed_turns
from games.life.interface.phrases import dog_phrase
from games.rules import Level
from language import Words
from rendering import life as pictures
from rendering.life.artwork import colour_of
from rendering.life.cover import LOOK
from rendering.names import Name
from rendering.palette import Colour
from sessions import turns
from sessions.errors import NoSuchGame
from sessions.leagues.league import RoundFormat
from sessions.table import MINUTE, PACES, Options, PaceName, Table


class Life(
    TurnCog[State, Move, View], group_name="life", group_description=text("command.life.group")
):
    game = life.GAME
    look = LOOK
    actions = LifeAction
    reactions = MappingProxyType({"🏁": LifeAction.END})
    has_hints = True
    default_pace = "live"
    pause_after_person = 1.5
    pause_after_computer = 2.5
    night_round = RoundFormat(
        kind=life.GAME.name, seats=(3, 4), limit=30 * MINUTE, move_time=3 * MINUTE
    )

    def __init__(self, services: GameServices) -> None:
        super().__init__(services, LifeGuide(services.tables.store), Lesson(services.tables.store))
        self._snapshots = Snapshots(self.tables)
        services.router.add(self.kind, Turn(self.tables, self.moves, self._snapshots))
        services.router.add(self.kind, Log(self.tables, self._snapshots))

    @app_commands.command(name="start", description=text("command.life.start"))
    @describe_start("life", "variant", "extended", "pace")
    @app_commands.choices(
        variant=choices("life.variant", life.GAME.variants), pace=choices("pace", PACES)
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

    def lobby_facts(self, table: Table, words: Words) -> list[str]:
        setup = msgspec.convert(table.options.extra, Setup)
        own = [words(f"life.variant.{setup.variant}"), words("life.goal_is", count=setup.goal)]
        return [*own, *super().lobby_facts(table, words)]

    def first_player(self, opening: State) -> int:
        return opening.first

    async def with_past(self, session: LifeSession) -> LifeSession:
        if not session.to_move or turns.moves_itself(session):
            return session
        if not may_have_missed_turns(session.view()):
            return session
        try:
            log = await self.tables.store.history(session)
        except NoSuchGame:
            return session  # A damaged log must not hold the board up.
        state = await asyncio.to_thread(with_missed_turns, session.position, *log)
        return replace(session, state=state)

    async def on_shown(self, session: LifeSession, message_id: int) -> None:
        await super().on_shown(session, message_id)
        if self._snapshots.has_any(session.id):
            removing = self._snapshots.remove_outdated(session)
            self.services.background.run(removing, f"Game {session.id}: removing snapshots")

    def turn_post(self, session: LifeSession, words: Words) -> Post:
        view = session.view()
        above, below = [], []
        if view.round == 1:
            above = [f"-# **{self.title(words)}** · {words('life.opening', count=view.setup.goal)}"]
        asks = (
            bool(session.to_move) and not session.table.paused and not turns.moves_itself(session)
        )
        # Once for the menu and the picture. With none, the picture labels the phase's own choices.
        places = destinations(view) if asks else []
        labels = {place.square: place.label for place in places} or (None if asks else {})
        names = session_names(session, words)
        picture = partial(pictures.board, view, names, words, labels)
        more = self.rules_button(words) if view.drafting else log_button(session, words)
        rows = board_rows(session, words, places if asks else None, more)
        if asks:
            below = [*prompt(view, words), *stop_lines(view, words, places, rows)]
        if view.round == 1 and view.turn:
            # After the first board, the private offer of the lesson is out of sight above.
            rows.insert(0, self.lesson_buttons(words))
        table = session.table
        computers = [seat for seat, player in enumerate(table.players) if player.level]
        owners = owner_message_names(table, words)
        above += introductions(view, words, owners, computers)
        above += ranking_last(view, words, owners)
        lines = [*above, *news(view, words, owners, table.stand_in_turns, computers), *below]
        return Post("\n".join(lines), picture, rows)

    def mover_name(self, session: LifeSession, player: str, words: Words) -> str:
        view = session.view()
        if view.drafting:
            return player
        return words("life.owned", dog=dog_phrase(view.dog.id), player=player)

    def turn_reactions(self, session: LifeSession) -> dict[str, str]:
        return {} if session.view().drafting else dict(self.reactions)

    def ending(self, session: LifeSession, words: Words) -> str:
        assert session.outcome is not None
        return words(f"life.ending.{session.outcome.reason}")

    def scores(self, session: LifeSession) -> Sequence[int]:
        view = session.view()
        seats = range(view.players)
        buried = [[len(dog.buried) for dog in view.dogs if dog.seat == seat] for seat in seats]
        return [max(each, default=0) for each in buried]

    def score_texts(self, session: LifeSession, words: Words) -> list[str]:
        return [words("life.picture.told.bone", count=score) for score in self.scores(session)]

    def podium_sprites(self, session: LifeSession) -> list[str] | None:
        view = session.view()
        return None if view.drafting else [f"life/{dog}" for dog in life.tally(view).dogs]

    def podium_colours(self, session: LifeSession) -> list[Colour] | None:
        view = session.view()
        return None if view.drafting else [colour_of(view, dog) for dog in life.tally(view).dogs]

    def finished_buttons(self, session: LifeSession, words: Words) -> list[Button]:
        return [] if session.view().drafting else [log_button(session, words)]

    def describe(self, session: LifeSession, view: View, words: Words) -> str:
        return pictures.describe(view, session_names(session, words), words)

    def catch_up_buttons(self, session: LifeSession, words: Words) -> list[Button]:
        missed = replace(log_button(session, words), label=words("life.log.missed"))
        return [] if session.view().drafting else [missed]

    async def tell_in_private(self, press: Press, session: LifeSession, post: Post) -> None:
        await self._snapshots.tell(press, session, post, lasting=True)

    def describe_buttons(self, session: LifeSession, words: Words) -> list[Button]:
        return [Button(control(LifeAction.TOWN, session), words("life.describe_town"), "🗺️")]

    def is_highlight(self, view: View) -> bool:
        return pictures.is_highlight(view)

    def replay_frame(self, view: View, names: Sequence[Name], words: Words) -> Image:
        return pictures.replay_frame(view, names, words)
