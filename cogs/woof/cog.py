"""`/woof`: the card duel."""

from collections.abc import Sequence
from functools import partial

import discord
from discord import ButtonStyle, app_commands
from PIL.Image import Image

from cogs.common.game_cog import as_choices
from cogs.common.posts import Button, Post
from cogs.common.press import Press
from cogs.common.seats import message_names
from cogs.common.services import Services
from cogs.common.starting import Wish, describe_start
from cogs.common.translation import choices as translated
from cogs.common.translation import text
from cogs.common.turn_cog import TurnCog
from cogs.woof.guide import WoofGuide
from cogs.woof.hand import Hand
from cogs.woof.lesson import Lesson
from cogs.woof.puzzle import DailyPuzzle
from cogs.woof.typed_play import TypedPlay
from games import woof
from games.rules import Level
from games.woof import Setup, View, choices
from games.woof.board import leaders
from games.woof.narration import since_last_move, tell
from language import Words
from rendering import woof as pictures
from rendering.names import Name
from sessions import turns
from sessions.errors import Refused
from sessions.session import Session
from sessions.table import PACES, Options, PaceName, Person, Table

Typed = app_commands.Range[str, 1, 100]


class Woof(TurnCog, group_name="woof", group_description=text("command.woof.group")):
    game = woof.GAME
    patting_starts = True
    default_pace = "days"
    # The next board tells the whole round, so computers need not wait for anybody to look.
    pause_after_person = pause_after_computer = 0

    def __init__(self, services: Services) -> None:
        super().__init__(services, WoofGuide())
        self.hand = Hand(self)
        self._typed = TypedPlay(self)
        self._puzzle = DailyPuzzle(services)
        services.router.add(self.kind, self.hand, self._puzzle, Lesson())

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

    @app_commands.command(name="hand", description=text("command.woof.hand"))
    async def hand_command(self, interaction: discord.Interaction) -> None:
        await self.services.router.command(interaction, self.hand.show)

    @app_commands.command(name="draw", description=text("command.woof.draw"))
    async def draw_command(self, interaction: discord.Interaction) -> None:
        await self.services.router.command(interaction, self.hand.draw)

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
        await self.services.router.command(interaction, play)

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

    def hand_button(self, session: Session, words: Words) -> Button:
        return Button(
            self.action("hand", session), words("woof.my_hand"), "✋", ButtonStyle.primary
        )

    def draw_button(self, session: Session, words: Words) -> Button:
        label = words("woof.draw" if choices.can_draw(session.view()) else "woof.pass")
        return Button(self.action("draw", session), label, "🃏", ButtonStyle.success)

    def queue_button(self, session: Session, words: Words) -> Button:
        return Button(self.action("queue", session), words("woof.hand.queue"), "⏭️")

    def last_turn_warning(self, session: Session, words: Words) -> list[str]:
        """A draw takes one press, so the board itself says when that would end the game."""
        view: View = session.view()
        last_pass = not choices.can_draw(view) and view.passes + 1 == len(view.playing)
        if view.outcome or (view.turns_left > 1 and not last_pass):
            return []
        names = message_names(session.table, words)
        ahead = [names[seat] for seat in leaders(view.totals, view.playing)]
        return [words("woof.last_turn", names=words.join(ahead), count=len(ahead))]

    def setup(self, table: Table) -> Setup:
        return Setup(decider=True)

    def turn_post(self, session: Session, words: Words) -> Post:
        view: View = session.view()
        names = message_names(session.table, words)
        news = [words.say(tell(event, names)) for event in since_last_move(view)]
        lines = news or [f"## {self.title(words)}", words("woof.opening")]
        moves = [self.hand_button(session, words)]
        if session.to_move and not turns.moves_itself(session):
            moves.append(self.draw_button(session, words))
        if len(session.table.present) > 1:
            moves.append(self.queue_button(session, words))
        helps = [self.describe_button(session, words), self.rules_button(words)]
        return Post(
            "\n".join([*lines, *self.last_turn_warning(session, words)]),
            partial(pictures.board, view, self.names(session, words), words),
            [moves, [*self.hint_buttons(session, words), *helps]],
        )

    def turn_reactions(self, session: Session) -> dict[str, str]:
        return {"🃏": "draw"}

    def ending(self, session: Session, words: Words) -> str:
        return words(f"woof.event.{session.view().outcome.reason}")

    def scores(self, session: Session) -> Sequence[int]:
        view: View = session.view()
        return view.outcome.scores if view.outcome else view.totals

    def score_texts(self, session: Session, words: Words) -> list[str]:
        return [words("woof.picture.points", count=score) for score in self.scores(session)]

    def describe(self, session: Session, view: View, words: Words) -> str:
        return pictures.describe(view, self.names(session, words), words)

    def replay_frame(self, view: View, names: Sequence[Name], words: Words) -> Image:
        return pictures.board_image(view, names, words)
