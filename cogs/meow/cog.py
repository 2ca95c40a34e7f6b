"""`/meow`: the race and the party."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

from cogs.chat.budget import Priority
from cogs.chat.posts import Action, Board, Button, EndedBoard, Post, SidePost
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.shares import working_for
from cogs.chat.translation import choices, text
from cogs.meow import race_flow
from cogs.meow.actions import MeowAction, MeowSession
from cogs.meow.boards import PAUSED, Boards
from cogs.meow.buttons import RaceButtons
from cogs.meow.coaching import readable_times
from cogs.meow.entrants import conclude
from cogs.meow.guide import MeowGuide
from cogs.meow.lesson import Lesson
from cogs.meow.notes import RaceNotes
from cogs.meow.options import (
    DEFAULT_SECONDS,
    PARTY_CARDS,
    QUICK,
    RaceOptions,
    party_options,
    wording,
)
from cogs.meow.recap import recap, score_texts
from cogs.meow.recovery import recover
from cogs.meow.referee import Referee
from cogs.meow.starting import RaceStarting
from cogs.meow.verdicts import verdict_post
from cogs.tables.boards import standings
from cogs.tables.boards.lobby import lobby_board
from cogs.tables.controls import (
    REMATCH_REACTION,
    describe_button,
    rematch_button,
)
from cogs.tables.game_cog import GameCog
from cogs.tables.game_tables import GameTables
from cogs.tables.seats import session_names
from cogs.tables.services import GameServices
from cogs.tables.starting import Wish, describe_start
from games import meow
from games.meow import Move, State
from games.meow.model import DECK_SIZE, PROFESSIONAL_TARGET, Setup, View
from games.rules import Level, Seat
from language import Words
from rendering import meow as pictures
from rendering.meow.cover import LOOK
from sessions.community.records import RaceFigures
from sessions.errors import Refused
from sessions.leagues.league import MOST_AT_A_NIGHT, RoundFormat
from sessions.round_limit import ROUND_OVER
from sessions.session import Session
from sessions.table import MINUTE, Options, Table

#: The ends of a race that no verdict brings.
_CUT_SHORT = ("walkover", "deserted", ROUND_OVER)


class Meow(
    GameCog[State, Move, View], group_name="meow", group_description=text("command.meow.group")
):
    game = meow.GAME
    look = LOOK
    starting_type = RaceStarting
    actions = MeowAction
    reactions = MappingProxyType({"▶️": MeowAction.RESUME})
    # Ten cards take half of that, so the limit ends only a party that has been left paused.
    night_round = RoundFormat(
        kind=meow.GAME.name,
        seats=(2, MOST_AT_A_NIGHT),
        limit=8 * MINUTE,
        options=party_options(table="seated"),
    )

    def __init__(self, services: GameServices) -> None:
        tables = GameTables(self.game, services.tables, services.publisher)
        self.referee = Referee(
            services.bot,
            services.tables,
            services.publisher,
            services.channels,
            services.clock,
            services.background,
            services.records,
            services.uptime,
            services.languages,
        )
        self._lesson = Lesson(tables, self.referee)
        super().__init__(services, MeowGuide(), self._lesson)
        self._boards = Boards(self, self.referee)
        buttons = RaceButtons(self.tables, self.referee, self.next_steps)
        services.router.add(self.kind, self.referee, buttons)
        services.records.race_figures[self.kind] = self._figures

    async def cog_load(self) -> None:
        await super().cog_load()
        await recover(self.tables)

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

    @app_commands.command(name="party", description=text("command.meow.party"))
    @describe_start("meow", "variant", "seconds")
    @app_commands.describe(
        cards=text("command.meow.party_cards"), table=text("command.meow.party_table")
    )
    @app_commands.choices(
        variant=choices("meow.variant", meow.GAME.variants),
        table=choices("meow.table", ("open", "seated")),
    )
    async def party_command(
        self,
        interaction: discord.Interaction,
        variant: str = "basic",
        cards: app_commands.Range[int, 1, 32] = PARTY_CARDS,
        seconds: app_commands.Range[int, 3, 120] = DEFAULT_SECONDS,
        table: str = "open",
        computers: app_commands.Range[int, 0, 5] = 0,
        level: Level = "normal",
        thread: bool = False,
    ) -> None:
        options = party_options(variant, cards, seconds, table, computers, level)
        await self.start(interaction, Wish(options, thread))

    @action(MeowAction.PARTY)
    async def start_party(self, press: Press) -> None:
        await self.starting.start(press, Wish(party_options()))

    def more_play_buttons(self, words: Words) -> list[Button]:
        return [Button(Action(self.kind, MeowAction.PARTY), words("meow.party.start"), "🎉")]

    @action(MeowAction.QUICK)
    async def start_quick(self, press: Press) -> None:
        await self.starting.start(press, Wish(QUICK))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not self.referee.listens_in(message.channel.id):
            await self._lesson.hear(message)
        with working_for(message.guild.id if message.guild else 0):
            await self.referee.hear(message)

    def seat_range(self, options: Options) -> tuple[int, int]:
        race = RaceOptions.of(options)
        if race.cards > DECK_SIZE[race.variant]:
            raise Refused("meow.illegal.cards", least=1, most=DECK_SIZE[race.variant])
        fewest, most = super().seat_range(options)
        # The rules allow one seat, but a lobby for one would be no use.
        return 2 if race.seated else fewest, most

    def setup_for(self, options: Options) -> Setup:
        return RaceOptions.of(options).setup()

    def starts_at_once(self, table: Table) -> bool:
        return not RaceOptions.of(table.options).seated

    def lobby_facts(self, table: Table, words: Words) -> list[str]:
        race = RaceOptions.of(table.options)
        cards = race.cards or DECK_SIZE[race.variant]
        facts = [
            words(f"meow.variant.{race.variant}"),
            words("meow.cards", count=cards),
            words("meow.seconds_each", count=race.seconds),
        ]
        if race.variant == "professional" and not race.party:
            facts.append(words("meow.six_win" if cards >= PROFESSIONAL_TARGET else "meow.most_win"))
        return facts

    def begin(self, session: MeowSession) -> None:
        race_flow.begin(session, self.services.tables.new_seed())

    def reopen(self, session: MeowSession) -> None:
        race_flow.reopen(session)

    def end_as_it_stands(self, session: MeowSession) -> None:
        race_flow.interrupt(session, None)
        super().end_as_it_stands(session)
        conclude(session)

    def board(self, session: MeowSession, words: Words) -> Board:
        if session.table.status == "lobby":
            race = RaceOptions.of(session.table.options)
            pitch = words("meow.party.pitch") if race.party else None
            lobby = lobby_board(self, session, words, cards=race.cards, pitch=pitch)
            return replace(lobby, silent=True)
        board = super().board(session, words)
        if session.shown.key.startswith(PAUSED):
            # No edit would take its ▶️ away.
            board = replace(board, keep_previous=False)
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
        elif not view.party:
            row += self.more_play_buttons(words)
        told, picture = recap(standings(self, session, words), view, self.title(words))
        post = Post(told, picture, [row])
        return Board(
            post,
            "finished/",
            REMATCH_REACTION,
            priority=Priority.RACE,
            reply_to=(RaceNotes.of(session.table).reply_to or None) if settled else None,
            keep_previous=True,
            prelude=verdict_post(session, words) if settled else None,
        )

    def _ended_board(self, session: MeowSession, words: Words) -> EndedBoard | None:
        """A verdict stays true. A card, a countdown or a pause would still ask for something."""
        result, view = session.table.result, session.view()
        if result and result.reason not in _CUT_SHORT:
            return None
        if view.verdict and not view.task and not race_flow.is_interrupted(session):
            return EndedBoard()
        return EndedBoard(words(wording(session.table.options, "ended_here")), keeps_picture=False)

    def playing_status(self, session: MeowSession, words: Words) -> str:
        view, options = session.view(), session.table.options
        if session.table.paused:
            return words(wording(options, "status_paused"))
        return words(wording(options, "status"), number=max(1, view.number), total=view.total)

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
        return score_texts(session.view(), words)

    def _figures(self, ended: Session) -> RaceFigures:
        session = ended.of(meow.GAME)
        times, notes = readable_times(session.view()), RaceNotes.of(session.table)
        if not session.table.result:
            times = [own if seat in notes.personal_bests else [] for seat, own in enumerate(times)]
        return RaceFigures(times, notes.slips)

    def waits_for(self, session: MeowSession, seat: Seat | None) -> bool:
        return session.table.paused is not None

    def describe(self, session: MeowSession, view: View, words: Words) -> str:
        if view.outcome and (result := session.table.result):
            outcome = msgspec.structs.replace(view.outcome, reason=result.reason)
            view = msgspec.structs.replace(view, outcome=outcome)
        return pictures.describe(view, session_names(session, words), words)

    def leave_game(self, session: MeowSession, user_id: int) -> None:
        session.require_playing()
        answered = self.referee.unseat(session, user_id)
        others = bool(self.referee.newly_heard(session))
        race_flow.leave(session, user_id, answered=answered, others_answered=others)

    def cost_of_leaving(self, session: MeowSession, seat: Seat, words: Words) -> list[str]:
        table = session.table
        if not table.is_open:
            return super().cost_of_leaving(session, seat, words)
        # Whom a race rates is known only at its end.
        cost = words("meow.left_rated" if table.rated else "table.left_unrated")
        view = session.view()
        is_final = view.seated or view.number == view.total
        lines = [cost, words("meow.card_given_up")] if view.task else [cost]
        return lines if is_final else [*lines, words("meow.way_back")]

    async def serve_deadline(self, session: MeowSession) -> None:
        await self.referee.serve(session)

    async def on_shown(self, session: MeowSession, message_id: int) -> None:
        await self.referee.on_shown(session, message_id)
