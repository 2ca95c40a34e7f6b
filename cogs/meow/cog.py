"""`/meow`: the race."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

import discord
from discord import app_commands
from discord.ext import commands

from cogs.chat.budget import Priority
from cogs.chat.posts import Board, EndedBoard, Post, SidePost
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.shares import working_for
from cogs.chat.text import message_link
from cogs.chat.translation import choices, text
from cogs.meow import race_flow
from cogs.meow.actions import MeowAction, MeowSession
from cogs.meow.boards import Boards
from cogs.meow.coaching import readable_times
from cogs.meow.guide import MeowGuide
from cogs.meow.lesson import Lesson
from cogs.meow.notes import RaceNotes, editing
from cogs.meow.options import DEFAULT_SECONDS, QUICK, RaceOptions
from cogs.meow.recap import recap
from cogs.meow.referee import Referee
from cogs.meow.starting import RaceStarting
from cogs.tables.boards import standings
from cogs.tables.boards.lobby import lobby_board
from cogs.tables.controls import (
    REMATCH_REACTION,
    describe_button,
    rematch_button,
)
from cogs.tables.game_cog import GameCog
from cogs.tables.game_tables import GameTables
from cogs.tables.next_steps import Way
from cogs.tables.seats import session_names
from cogs.tables.services import GameServices
from cogs.tables.starting import Wish, describe_start
from games import meow
from games.meow import Move, State
from games.meow.model import DECK_SIZE, Setup, Verdict, View
from games.rules import Level, Seat
from language import Words
from rendering import meow as pictures
from rendering.meow.cover import LOOK
from sessions.community.records import RaceFigures
from sessions.errors import NoSuchGame, NotSaved, Refused, Stale
from sessions.session import Session
from sessions.table import Options, Table

log = logging.getLogger(__name__)

#: The ends of a race that no verdict brings.
_CUT_SHORT = ("walkover", "deserted")


class Meow(
    GameCog[State, Move, View], group_name="meow", group_description=text("command.meow.group")
):
    game = meow.GAME
    look = LOOK
    starting_type = RaceStarting
    actions = MeowAction
    reactions = MappingProxyType({"▶️": MeowAction.RESUME})

    def __init__(self, services: GameServices) -> None:
        tables = GameTables(self.game, services.tables, services.publisher)
        self._lesson = Lesson(tables)
        super().__init__(services, MeowGuide(), self._lesson)
        self.referee = Referee(
            services.bot,
            services.tables,
            services.publisher,
            services.channels,
            services.clock,
            services.background,
            services.records,
            services.uptime,
        )
        self._boards = Boards(self, self.referee)
        services.router.add(self.kind, self.referee)
        services.records.race_figures[self.kind] = self._figures

    async def cog_load(self) -> None:
        await super().cog_load()
        await self._recover()

    @app_commands.command(name="start", description=text("command.meow.start"))
    @describe_start("meow", "variant", "cards", "seconds", "table", "answers")
    @app_commands.choices(
        variant=choices("meow.variant", meow.GAME.variants),
        table=choices("meow.table", ("open", "seated")),
        answers=choices("meow.answers", ("chat", "buttons")),
    )
    async def start_command(
        self,
        interaction: discord.Interaction,
        variant: str = "basic",
        cards: app_commands.Range[int, 1, 32] | None = None,
        seconds: app_commands.Range[int, 3, 120] = DEFAULT_SECONDS,
        table: str = "open",
        answers: str = "chat",
        computers: app_commands.Range[int, 0, 5] = 0,
        level: Level = "normal",
        thread: bool = False,
    ) -> None:
        extra: dict[str, str | int | bool] = {
            "variant": variant,
            "cards": cards or 0,
            "seconds": seconds,
            "table": table,
            "answers": answers,
        }
        await self.start(interaction, Wish(Options(computers, level, extra=extra), thread))

    @app_commands.command(name="quick", description=text("command.meow.quick"))
    async def quick_command(self, interaction: discord.Interaction) -> None:
        await self.services.router.command(interaction, self.start_quick)

    @action(MeowAction.QUICK)
    async def start_quick(self, press: Press) -> None:
        await self.starting.start(press, Wish(QUICK))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if self.referee.listens_in(message.channel.id):
            with working_for(message.guild.id if message.guild else 0):
                await self.referee.hear(message)
        else:
            await self._lesson.hear(message)

    @action(MeowAction.NOW)
    async def skip_countdown(self, press: Press) -> None:
        def skip(session: MeowSession, user_id: int) -> None:
            session.require_playing()
            if session.turn or race_flow.DEAL not in session.table.deadlines:
                raise Stale
            if user_id != session.table.host_id:
                raise Refused("meow.host_only")
            session.table.deadlines[race_flow.DEAL] = session.now

        await self.tables.apply(press, skip)

    @action(MeowAction.BUTTONS)
    async def change_to_buttons(self, press: Press) -> None:
        def switch(session: MeowSession, user_id: int) -> None:
            session.require_playing()
            if session.view().seated:
                session.seat_of(user_id)
            with editing(session.table) as notes:
                notes.buttons = True
            if not session.view().task:
                session.redraw()

        await self.tables.apply(press, switch)
        await press.tell(press.words("meow.on_buttons_now"))

    @action(MeowAction.RESUME)
    async def resume(self, press: Press) -> None:
        if press.on_private_message and not (await self.tables.find(press)).table.paused:
            await self.next_steps.take(Way.BACK, press)
            return
        await self.tables.apply(press, race_flow.resume)
        if press.on_private_message:
            race = await self.tables.find(press)
            link = message_link(race.table.guild_id, race.table.channel_id, race.shown.message_id)
            await press.replace(press.words("meow.lesson.off_you_go", link=link))

    @action(MeowAction.WIN)
    async def take_the_win(self, press: Press) -> None:
        await self.tables.apply(press, race_flow.take_the_win)

    def seat_range(self, options: Options) -> tuple[int, int]:
        race = RaceOptions.of(options)
        if race.cards > DECK_SIZE[race.variant]:
            raise Refused("meow.illegal.cards", least=1, most=DECK_SIZE[race.variant])
        fewest, most = super().seat_range(options)
        # The rules allow one seat, but a lobby for one would be no use.
        return 2 if race.seated else fewest, most

    def setup_for(self, options: Options) -> Setup:
        race = RaceOptions.of(options)
        return Setup(race.variant, race.cards or None, race.seated)

    def starts_at_once(self, table: Table) -> bool:
        return not RaceOptions.of(table.options).seated

    def lobby_facts(self, table: Table, words: Words) -> list[str]:
        race = RaceOptions.of(table.options)
        return [
            words(f"meow.variant.{race.variant}"),
            words("meow.cards", count=race.cards or DECK_SIZE[race.variant]),
            words("meow.seconds_each", count=race.seconds),
        ]

    def begin(self, session: MeowSession) -> None:
        race_flow.begin(session, self.services.tables.new_seed())

    def board(self, session: MeowSession, words: Words) -> Board:
        if session.table.status == "lobby":
            cards = RaceOptions.of(session.table.options).cards
            return replace(lobby_board(self, session, words, cards=cards), silent=True)
        board = super().board(session, words)
        if session.table.is_open or session.state is None:
            return board
        return replace(board, previous_ends_as=self._ended_board(session, words))

    def playing_board(self, session: MeowSession, words: Words) -> Board:
        return self._boards.playing(session, words)

    def finished_board(self, session: MeowSession, words: Words) -> Board:
        result = session.table.result
        assert result is not None
        settled = result.reason not in _CUT_SHORT
        row = [rematch_button(session, words), describe_button(session, words)]
        view = session.view()
        # A quick round's countdown is over before a newcomer has found the lesson on it.
        if not any(view.scores[seat] for seat in session.table.present):
            row.append(self.lesson_button(words))
        told, picture = recap(standings(self, session, words), view, self.title(words))
        post = Post(told, picture, [row])
        return Board(
            post,
            "finished/",
            REMATCH_REACTION,
            priority=Priority.RACE,
            reply_to=RaceNotes.of(session.table).reply_to if settled else None,
            keep_previous=True,
            prelude=replace(self._boards.verdict(session, words), rows=()) if settled else None,
        )

    def _ended_board(self, session: MeowSession, words: Words) -> EndedBoard | None:
        """A verdict stays true. A card, a countdown or a pause would still ask for something."""
        result, view = session.table.result, session.view()
        if result and result.reason not in _CUT_SHORT:
            return None
        if view.verdict and not view.task and not race_flow.is_interrupted(session):
            return EndedBoard()
        return EndedBoard(words("meow.ended_here"), keeps_picture=False)

    def playing_status(self, session: MeowSession, words: Words) -> str:
        view = session.view()
        if session.table.paused:
            return words("meow.status_paused")
        return words("meow.status", number=max(1, view.number), total=view.total)

    def side_posts(self, session: MeowSession, words: Words) -> Mapping[str, SidePost]:
        outsider = RaceNotes.of(session.table).outsider
        # With a vote beside it as well, the race could reach five messages.
        voting = any(player.votes_to_stop for player in session.table.players)
        if outsider is None or voting or session.turn > outsider[1] + 1:
            return {}
        return {"outsider": SidePost(Post(words("meow.seated_hint")), reply_to=outsider[0])}

    def scores(self, session: MeowSession) -> Sequence[int]:
        view = session.view()
        return view.scores

    def score_texts(self, session: MeowSession, words: Words) -> list[str]:
        view = session.view()
        return [words("meow.cards", count=score) for score in view.scores]

    def _figures(self, ended: Session) -> RaceFigures:
        session = ended.of(meow.GAME)
        times, notes = readable_times(session.view()), RaceNotes.of(session.table)
        if not session.table.result:
            times = [own if seat in notes.personal_bests else [] for seat, own in enumerate(times)]
        return RaceFigures(times, notes.slips)

    def waits_for(self, session: MeowSession, seat: Seat | None) -> bool:
        return session.table.paused is not None

    def describe(self, session: MeowSession, view: View, words: Words) -> str:
        return pictures.describe(view, session_names(session, words), words)

    def leave_game(self, session: MeowSession, user_id: int) -> None:
        session.require_playing()
        table = session.table
        only_answered = self.referee.unseat(session, user_id) and user_id != table.host_id
        if not only_answered or table.seat_of(user_id) in table.present:
            race_flow.leave(session, user_id)

    def cost_of_leaving(self, session: MeowSession, seat: Seat, words: Words) -> list[str]:
        table = session.table
        if not table.is_open:
            return super().cost_of_leaving(session, seat, words)
        # Whom a race rates is known only at its end.
        cost = words("meow.left_rated" if table.rated else "table.left_unrated")
        return [cost] if session.view().seated else [cost, words("meow.way_back")]

    async def serve_deadline(self, session: MeowSession) -> None:
        await self.referee.serve(session)

    async def on_shown(self, session: MeowSession, message_id: int) -> None:
        await self.referee.on_shown(session, message_id)

    async def _recover(self) -> None:
        """The bot has started, and no timer has run yet."""
        for game_id in await self.tables.store.playing_ids(self.kind):
            try:
                async with self.tables.change(game_id) as session:
                    await self._fill_in_notes(session)
                    race_flow.recover(session)
            except (NoSuchGame, NotSaved) as error:
                # Its deadline, or its next board, finds the card unknown and puts it back.
                log.warning("Game %d could not be picked up yet: %s", game_id, error)

    async def _fill_in_notes(self, session: MeowSession) -> None:
        """A race stored in format 2 has its earlier cards in the move log alone."""
        if len(RaceNotes.of(session.table).cards) == session.position.settled:
            return
        state, moves = await self.tables.store.history(session)
        with editing(session.table) as notes:
            for seat, move in moves:
                state, events = session.game.apply(state, seat, move)
                for verdict in (event for event in events if isinstance(event, Verdict)):
                    notes.count_verdict(verdict, state.layout)
