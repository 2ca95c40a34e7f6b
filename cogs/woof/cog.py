"""`/woof`: the card duel."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from types import MappingProxyType

import discord
from discord import app_commands
from PIL.Image import Image

from cogs.chat.posts import Board, Button, Post
from cogs.chat.press import Press
from cogs.chat.translation import choices as translated
from cogs.chat.translation import text
from cogs.leagues.actions import LONGEST_NAME, MOST_DAYS
from cogs.leagues.services import LeagueGameServices
from cogs.tables.controls import (
    describe_button,
)
from cogs.tables.game_cog import as_choices
from cogs.tables.seats import session_names
from cogs.tables.starting import Wish, describe_start
from cogs.turns.boards import hint_buttons
from cogs.turns.turn_cog import TurnCog
from cogs.woof.actions import WoofAction, WoofSession
from cogs.woof.controls import draw_button, hand_button, last_turn_warning, plan_button
from cogs.woof.guide import WoofGuide
from cogs.woof.hand import Hand
from cogs.woof.lesson import Lesson
from cogs.woof.news import after_any_tie, news_lines, with_all_news
from cogs.woof.planner import Planner
from cogs.woof.puzzles.channel_setting import CHOOSE, PuzzleChannel
from cogs.woof.puzzles.daily import DailyPuzzle
from cogs.woof.puzzles.daily_post import DailyPost
from cogs.woof.puzzles.practice import Practice
from cogs.woof.puzzles.tally import tally_of
from cogs.woof.review.handlers import Reviews
from cogs.woof.review.pages import review_button
from cogs.woof.typed_play import TypedPlay
from games import woof
from games.rules import Level
from games.woof import Move, Setup, State, View
from language import Words
from rendering import woof as pictures
from rendering.names import Name
from rendering.woof.cover import LOOK
from sessions import turns
from sessions.errors import Refused
from sessions.leagues.league import RoundFormat
from sessions.session import Session
from sessions.table import MINUTE, PACES, Options, PaceName, Person
from sessions.woof.puzzle_servers import PuzzleServers

Typed = app_commands.Range[str, 1, 100]
#: What a command becomes in a game of another channel: a button, or why it does not fit there.
Offer = Callable[[Press, Session], Button | str]


class Woof(
    TurnCog[State, Move, View], group_name="woof", group_description=text("command.woof.group")
):
    game = woof.GAME
    look = LOOK
    actions = WoofAction
    reactions = MappingProxyType({"🃏": WoofAction.DRAW})
    patting_starts = True
    has_hints = True
    default_pace = "days"
    # The next board tells the whole round, so computers need not wait for anybody to look.
    pause_after_person = pause_after_computer = 0
    night_round = RoundFormat(
        kind=woof.GAME.name,
        seats=(2, 2),
        limit=12 * MINUTE,
        move_time=2 * MINUTE,
        # A round has no time for a deciding game.
        options=Options(pace="live", extra={"decider": False}),
    )

    def __init__(self, services: LeagueGameServices) -> None:
        super().__init__(services, WoofGuide(), Lesson(services.tables.store))
        services.router.add(self.kind, Reviews(self.tables, services.computers))
        self.hand = Hand(self.tables, self.moves)
        self._planner = planner = Planner(self.tables, self.hand)
        self._typed = TypedPlay(self.tables, self.hand, planner, services.languages)
        self._leagues = services.league_actions
        services.router.add(self.kind, self.hand, planner)
        self._puzzle = self._set_up_puzzles(services)

    def _set_up_puzzles(self, services: LeagueGameServices) -> DailyPuzzle:
        bot, store, clock, languages = (
            services.bot,
            self.tables.store,
            services.clock,
            services.languages,
        )
        database, extras = store.database, services.extras
        servers = PuzzleServers(database, store.shards.sql)
        post = DailyPost(bot, servers, services.delivery, services.events, languages, clock)
        daily = DailyPuzzle(post, database, servers, clock, languages)
        services.router.add(self.kind, daily, Practice(post, database, servers, clock))
        services.router.add(CHOOSE.cog, PuzzleChannel(bot, servers, post, extras, clock))
        extras.tallies.append(partial(tally_of, database, clock))
        return daily

    @app_commands.command(name="start", description=text("command.woof.start"))
    @describe_start("woof", "opponent", "pace")
    @app_commands.choices(pace=translated("pace", PACES))
    async def start_command(
        self,
        interaction: discord.Interaction,
        opponent: discord.Member | None = None,
        computers: app_commands.Range[int, 0, 5] = 0,
        level: Level = "normal",
        pace: PaceName | None = None,
        thread: bool = False,
    ) -> None:
        async def start(press: Press) -> None:
            if opponent and (opponent.bot or opponent.id == press.person.id):
                raise Refused("start.bot_opponent" if opponent.bot else "start.own_opponent")
            invited = (
                Person(opponent.id, opponent.display_name, opponent.name) if opponent else None
            )
            await self.starting.start(press, Wish(Options(computers, level, pace), thread, invited))

        await self.services.router.command(interaction, start)

    @app_commands.command(name="league", description=text("command.woof.league"))
    @app_commands.describe(
        name=text("command.woof.league_name"), days=text("command.woof.league_days")
    )
    async def league_command(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
        days: app_commands.Range[int, 1, MOST_DAYS] | None = None,
    ) -> None:
        sign_up = partial(self._leagues.open, kind=self.kind, name=name, days=days)
        await self.services.router.command(interaction, sign_up)

    @app_commands.command(name="hand", description=text("command.woof.hand"))
    async def hand_command(self, interaction: discord.Interaction) -> None:
        await self._in_own_game(interaction, self.hand.show)

    @app_commands.command(name="draw", description=text("command.woof.draw"))
    async def draw_command(self, interaction: discord.Interaction) -> None:
        await self._in_own_game(interaction, self._typed.draw, self._offer(None))

    @app_commands.command(name="play", description=text("command.woof.play"))
    @app_commands.describe(
        card=text("command.woof.card"),
        target=text("command.woof.target"),
        then=text("command.woof.then"),
    )
    async def play_command(
        self,
        interaction: discord.Interaction,
        card: Typed,
        target: Typed | None = None,
        then: Typed | None = None,
    ) -> None:
        play = partial(self._typed.play, card=card, target=target or "", then=then or "")
        await self._in_own_game(interaction, play, self._offer((card, target or "", then or "")))

    @play_command.autocomplete("card")
    async def suggest_card(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return as_choices(await self._typed.suggest(interaction, "card", typed))

    @play_command.autocomplete("target")
    async def suggest_target(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return as_choices(await self._typed.suggest(interaction, "target", typed))

    @play_command.autocomplete("then")
    async def suggest_second_target(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return as_choices(await self._typed.suggest(interaction, "then", typed))

    @app_commands.command(name="puzzle", description=text("command.woof.puzzle"))
    async def puzzle_command(self, interaction: discord.Interaction) -> None:
        await self.services.router.command(interaction, self._puzzle.show)

    def _offer(self, typed: tuple[str, str, str] | None) -> Offer:
        return lambda press, session: self._typed.button_for(session.of(self.game), press, typed)

    async def _in_own_game(
        self,
        interaction: discord.Interaction,
        handler: Callable[[Press], Awaitable[None]],
        offer: Offer | None = None,
    ) -> None:
        """Whoever is not playing in this channel is offered their games elsewhere instead."""

        async def handle(press: Press) -> None:
            here = await self.tables.open_in(press.channel_id)
            begun = here is not None and here.state is not None
            playing = here and begun and here.table.seat_of(press.person.id) is not None
            typed = partial(offer, press) if offer else None
            if playing or not await self.services.inbox.offer_games(press, self.kind, typed):
                await handler(press)

        await self.services.router.command(interaction, handle)

    def setup_for(self, options: Options) -> Setup:
        return Setup(decider=bool(options.extra.get("decider", True)))

    def turn_post(self, session: WoofSession, words: Words) -> Post:
        view, news = session.view(), news_lines(session, words)
        lines = news or [f"## {self.title(words)}", words("woof.opening")]
        moves = [hand_button(session, words)]
        if session.to_move and not turns.moves_itself(session):
            moves.append(draw_button(session, words))
        if len(session.table.present) > 1:
            moves.append(plan_button(session, words))
        helps = [describe_button(session, words), self.rules_button(words)]
        return Post(
            "\n".join([*lines, *last_turn_warning(session, words)]),
            partial(pictures.board, view, session_names(session, words), words),
            [moves, [*hint_buttons(session, words), *helps]],
        )

    async def on_shown(self, session: WoofSession, message_id: int) -> None:
        await super().on_shown(session, message_id)
        # In the background, so that no board waits for a plan and thereby tells of it.
        for press, post in self._planner.outdated_messages(session):
            self.services.background.run(press.update(post), f"Game {session.id}: a plan's outcome")

    async def with_past(self, session: WoofSession) -> WoofSession:
        return await with_all_news(session, self.tables.store)

    def playing_board(self, session: WoofSession, words: Words) -> Board:
        return after_any_tie(session, words, partial(super().playing_board, words=words))

    async def open_from_inbox(self, press: Press, session: WoofSession) -> bool:
        if session.table.paused:
            return False
        await self.hand.show_with(press, session, session.seat_of(press.person.id), anew=True)
        return True

    async def tell_in_private(self, press: Press, session: WoofSession, post: Post) -> None:
        await press.tell(post)
        await self.hand.messages.adopt(press, session, lists_plan=False)

    def inbox_buttons(self, session: WoofSession, words: Words) -> list[Button]:
        return [hand_button(session, words)]

    def finished_buttons(self, session: WoofSession, words: Words) -> list[Button]:
        return [review_button(session, words)]

    def ending(self, session: WoofSession, words: Words) -> str:
        assert session.outcome is not None
        return words(f"woof.event.{session.outcome.reason}")

    def scores(self, session: WoofSession) -> Sequence[int]:
        view = session.view()
        return view.outcome.scores if view.outcome else view.totals

    def score_texts(self, session: WoofSession, words: Words) -> list[str]:
        return [words("woof.picture.points", count=score) for score in self.scores(session)]

    def describe(self, session: WoofSession, view: View, words: Words) -> str:
        return pictures.describe(view, session_names(session, words), words)

    def replay_frame(self, view: View, names: Sequence[Name], words: Words) -> Image:
        return pictures.board_image(view, names, words)
