"""`/meow`: the race."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.budget import Priority
from cogs.common.game_cog import GameCog
from cogs.common.posts import Board, Post, SidePost
from cogs.common.press import Press
from cogs.common.router import action
from cogs.common.services import Services
from cogs.common.starting import Wish, describe_start
from cogs.common.translation import choices, text
from cogs.meow import course
from cogs.meow.boards import Boards
from cogs.meow.coaching import readable_times
from cogs.meow.guide import MeowGuide
from cogs.meow.lesson import Lesson
from cogs.meow.notes import RaceNotes, editing
from cogs.meow.options import DEFAULT_SECONDS, QUICK, RaceOptions
from cogs.meow.recap import recap
from cogs.meow.referee import Referee
from games import meow
from games.meow.model import DECK_SIZE, MAX_SEATED, Verdict, View
from games.rules import Level, Seat
from language import Words
from rendering import meow as pictures
from sessions.errors import NoSuchGame, NotSaved, Refused, Stale
from sessions.preferences import ServerSettings
from sessions.session import Session
from sessions.table import Options, Table

log = logging.getLogger(__name__)


class Meow(GameCog, group_name="meow", group_description=text("command.meow.group")):
    game = meow.GAME

    def __init__(self, services: Services) -> None:
        super().__init__(services, MeowGuide())
        self.referee = Referee(services)
        self._boards = Boards(self)
        services.router.add(self.kind, self.referee, Lesson(services))

    @app_commands.command(name="start", description=text("command.meow.start"))
    @describe_start("meow", "variant", "cards", "seconds", "table", "answers")
    @app_commands.choices(
        variant=choices("meow.variant", DECK_SIZE),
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

    @action("quick")
    async def start_quick(self, press: Press) -> None:
        await self.starting.start(press, Wish(QUICK))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self.referee.hear(message)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.referee.lose_gateway(shard_id)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_ready")
    async def on_shard_back(self, shard_id: int) -> None:
        self.referee.regain_gateway(shard_id)

    @action("now")
    async def skip_countdown(self, press: Press) -> None:
        def skip(session: Session, user_id: int) -> None:
            session.require_playing()
            if session.turn or course.DEAL not in session.table.deadlines:
                raise Stale
            if user_id != session.table.host_id:
                raise Refused("meow.host_only")
            session.table.deadlines[course.DEAL] = session.now

        await self.change(press, skip)

    @action("buttons")
    async def change_to_buttons(self, press: Press) -> None:
        def switch(session: Session, user_id: int) -> None:
            session.require_playing()
            if session.view().seated:
                session.seat_of(user_id)
            with editing(session.table) as notes:
                notes.buttons = True
            if not session.view().task:
                session.redraw()

        await self.change(press, switch)
        await press.tell(press.words("meow.on_buttons_now"))

    @action("resume")
    async def resume(self, press: Press) -> None:
        await self.change(press, course.resume)
        if press.on_private_message:
            await press.replace(press.words("meow.lesson.off_you_go"))

    @action("win")
    async def take_the_win(self, press: Press) -> None:
        await self.change(press, course.take_the_win)

    def seat_range(self, options: Options) -> tuple[int, int]:
        race = RaceOptions.of(options)
        if race.cards > DECK_SIZE[race.variant]:
            raise Refused("meow.illegal.cards", least=1, most=DECK_SIZE[race.variant])
        return 2 if race.seated else 0, MAX_SEATED

    def prepare(self, session: Session, channel: Any) -> None:
        table = session.table
        if delay := getattr(channel, "slowmode_delay", 0):
            with editing(table) as notes:
                notes.slow_mode = delay
        # Against computers the starter is in, however late their answers come.
        if not RaceOptions.of(table.options).seated and not table.options.computers:
            table.players = []

    def wants_thread(self, settings: ServerSettings) -> bool:
        return settings.races_in_threads

    def can_be_rated(self, options: Options) -> bool:
        return RaceOptions.of(options).long_enough_to_rate

    def starts_at_once(self, table: Table) -> bool:
        return not RaceOptions.of(table.options).seated

    def lobby_facts(self, table: Table, words: Words) -> list[str]:
        race = RaceOptions.of(table.options)
        return [
            words(f"meow.variant.{race.variant}"),
            words("meow.cards", count=race.cards or DECK_SIZE[race.variant]),
            words("meow.seconds_each", count=race.seconds),
        ]

    def begin(self, session: Session) -> None:
        course.begin(session, self.services.tables.new_seed())

    def playing_board(self, session: Session, words: Words) -> Board:
        return self._boards.playing(session, words)

    def finished_board(self, session: Session, words: Words) -> Board:
        result = session.table.result
        assert result is not None
        settled = result.reason not in ("walkover", "deserted")
        row = [self.rematch_button(session, words), self.describe_button(session, words)]
        told, picture = recap(self.standings(session, words), session.view(), self.title(words))
        post = Post(told, picture, [row])
        return Board(
            post,
            "finished/",
            {"🔁": "rematch"},
            priority=Priority.RACE,
            reply_to=RaceNotes.of(session.table).reply_to if settled else None,
            keep_previous=True,
            prelude=replace(self._boards.verdict(session, words), rows=()) if settled else None,
        )

    def playing_status(self, session: Session, words: Words) -> str:
        view: View = session.view()
        if session.table.paused:
            return words("meow.status_paused")
        return words("meow.status", number=max(1, view.number), total=view.total)

    def side_posts(self, session: Session, words: Words) -> Mapping[str, SidePost]:
        if (vote := super().side_posts(session, words)) or session.table.status != "playing":
            return vote
        outsider = RaceNotes.of(session.table).outsider
        if outsider is None or session.turn > outsider[1] + 1:
            return {}
        return {"outsider": SidePost(Post(words("meow.seated_hint")), reply_to=outsider[0])}

    def scores(self, session: Session) -> Sequence[int]:
        view: View = session.view()
        return view.scores

    def score_texts(self, session: Session, words: Words) -> list[str]:
        view: View = session.view()
        return [words("meow.cards", count=score) for score in view.scores]

    def times(self, session: Session) -> Sequence[Sequence[int]]:
        times = readable_times(session.view())
        if session.table.result:
            return times
        announced = RaceNotes.of(session.table).personal_bests
        return [own if seat in announced else () for seat, own in enumerate(times)]

    def mistakes(self, session: Session) -> Mapping[Seat, Mapping[str, int]]:
        return RaceNotes.of(session.table).slips

    def waits_for(self, session: Session, seat: Seat | None) -> bool:
        return session.table.paused is not None

    def describe(self, session: Session, view: View, words: Words) -> str:
        return pictures.describe(view, self.names(session, words), words)

    def leave_game(self, session: Session, user_id: int) -> None:
        session.require_playing()
        table = session.table
        only_answered = self.referee.unseat(session, user_id) and user_id != table.host_id
        if not only_answered or table.seat_of(user_id) in table.present:
            course.leave(session, user_id)

    async def serve_deadline(self, session: Session) -> None:
        await self.referee.serve(session)

    async def on_shown(self, session: Session, message_id: int) -> None:
        await self.referee.on_shown(session, message_id)

    async def recover(self) -> None:
        for game_id in await self.services.store.playing_ids(self.kind):
            try:
                async with self.services.tables.change(game_id) as session:
                    await self._fill_in_notes(session)
                    course.recover(session)
            except (NoSuchGame, NotSaved) as error:
                # Its deadline, or its next board, finds the card unknown and puts it back.
                log.warning("Game %d could not be picked up yet: %s", game_id, error)

    async def _fill_in_notes(self, session: Session) -> None:
        """A race stored in format 2 has its earlier cards in the move log alone."""
        if len(RaceNotes.of(session.table).cards) == session.state.settled:
            return
        state, moves = await self.services.store.history(session)
        with editing(session.table) as notes:
            for seat, move in moves:
                state, events = session.game.apply(state, seat, move)
                for verdict in (event for event in events if isinstance(event, Verdict)):
                    notes.count_verdict(verdict, state.layout)
