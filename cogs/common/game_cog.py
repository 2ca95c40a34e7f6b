"""What every game offers: starting, the board, stopping, leaving, the rules and the podium."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from cogs.common.guide import Guide, lesson_button
from cogs.common.lobby import Lobby
from cogs.common.posts import MENU_LIMIT, Action, Board, Button, Post, SidePost
from cogs.common.press import Press
from cogs.common.router import action
from cogs.common.seats import message_names, picture_names
from cogs.common.services import Services
from cogs.common.standings import Standings
from cogs.common.starting import Starting, Wish
from cogs.common.text import plain, shorten, split_message
from cogs.common.translation import text
from games.rules import AnyGame, Seat
from language import Words
from rendering.names import Name
from sessions import lobby, stopping
from sessions.errors import Refused
from sessions.preferences import ServerSettings
from sessions.session import EXPIRE, PUBLISH, Session
from sessions.table import Options, PaceName, Table


class GameCog(commands.GroupCog):
    """A game's cog adds its `start` command and fills in the methods at the end of this class."""

    game: ClassVar[AnyGame]
    #: Whether 🐕 in the lobby decides who begins.
    patting_starts: ClassVar[bool] = False
    has_hints: ClassVar[bool] = False
    #: Whether there is time for a lesson once the game has begun.
    can_wait: ClassVar[bool] = False

    def __init__(self, services: Services, guide: Guide) -> None:
        self.services = services
        self.kind = self.game.name
        self.guide = guide
        self.lobby = Lobby(self)
        self.starting = Starting(self)
        services.add_game(self)
        services.router.add(self.kind, self, guide, self.lobby, self.starting)

    @app_commands.command(name="board", description=text("command.board"))
    async def board_command(self, interaction: discord.Interaction) -> None:
        await self.services.router.command(interaction, self.show_board)

    @app_commands.command(name="stop", description=text("command.stop"))
    async def stop_command(self, interaction: discord.Interaction) -> None:
        await self.services.router.command(interaction, self.stop)

    @app_commands.command(name="leave", description=text("command.leave"))
    async def leave_command(self, interaction: discord.Interaction) -> None:
        await self.services.router.command(interaction, self.leave)

    @app_commands.command(name="rules", description=text("command.rules"))
    @app_commands.describe(topic=text("command.topic"))
    async def rules_command(
        self, interaction: discord.Interaction, topic: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        async def look_up(press: Press) -> None:
            await press.tell(self.guide.look_up(topic or "", press.words))

        await self.services.router.command(interaction, look_up if topic else self.guide.turn_page)

    @rules_command.autocomplete("topic")
    async def suggest_topics(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        words = await self.services.personal_words(interaction)
        return as_choices(self.guide.suggest(typed[:100], words))

    async def start(self, interaction: discord.Interaction, wish: Wish) -> None:
        await self.services.router.command(interaction, partial(self.starting.start, wish=wish))

    async def find(self, press: Press) -> Session:
        """The game that a control belongs to, or for a command the one open in its channel."""
        if press.game_id:
            return await self.services.store.load(press.game_id)
        session = await self.services.store.open_in_channel(press.channel_id, self.kind)
        if session is None:
            raise Refused("refused.no_game", game=self.title(press.words), command=self.kind)
        press.game_id = session.id
        return session

    async def change(
        self, press: Press, change: Callable[[Session, int], None], step: int | None = None
    ) -> None:
        """Commit `change(session, user_id)`, and show the board."""
        async with self.services.tables.change(press.game_id, step) as session:
            change(session, press.person.id)
        await self.services.publisher.publish(session.id, press)

    async def show_board(self, press: Press) -> None:
        async with self.services.tables.change((await self.find(press)).id) as session:
            session.redraw()
        await self.services.publisher.publish(session.id, press, repost=True)
        if session.id in self.services.publisher.refused:
            await press.tell(press.words("table.cannot_post"))

    @action("stop")
    async def stop(self, press: Press) -> None:
        moderator = press.permissions.manage_messages
        async with self.services.tables.change((await self.find(press)).id) as session:
            missing = stopping.ask_to_stop(session, press.person.id, moderator=moderator)
        if missing:
            await press.tell(press.words("stop.counted", count=missing))
        await self.services.publisher.publish(session.id, None if missing else press)

    async def leave(self, press: Press) -> None:
        async with self.services.tables.change((await self.find(press)).id) as session:
            self.leave_table(session, press.person.id)
        await press.tell(press.words("table.you_left"))
        await self.services.publisher.publish(session.id)

    def leave_table(self, session: Session, user_id: int) -> None:
        if session.table.status == "lobby":
            lobby.leave(session, user_id)
        else:
            self.leave_game(session, user_id)

    @action("describe")
    async def tell_in_words(self, press: Press) -> None:
        session = await self.find(press)
        if session.state is None:
            session.require_playing()
        view = session.view(session.table.seat_of(press.person.id))
        for part in split_message(plain(self.describe(session, view, press.words))):
            await press.tell(part)

    async def offer_lesson(self, press: Press) -> None:
        if await self.services.store.is_newcomer(press.person.id, self.kind, press.game_id):
            words = press.words
            button = lesson_button(self.kind, words, ButtonStyle.primary)
            await press.tell(Post(words("guide.offer", game=self.title(words)), rows=[[button]]))

    async def on_due(self, game_id: int) -> None:
        session = await self.services.store.load(game_id)
        if not session.is_due(EXPIRE) and not session.is_due(PUBLISH):
            await self.serve_deadline(session)
            return
        async with self.services.tables.change(game_id) as session:
            session.table.deadlines.pop(PUBLISH, None)
            if session.is_due(EXPIRE):
                session.close("expired" if session.table.status == "lobby" else "untouched")
        await self.services.publisher.publish(game_id)

    def board(self, session: Session, words: Words) -> Board:
        match session.table.status:
            case "lobby":
                return self.lobby.board(session, words)
            case "playing":
                return self.playing_board(session, words)
            case "finished":
                return self.finished_board(session, words)
            case "closed":
                line = words(f"closed.{session.table.closed_because}", game=self.title(words))
                post = Post(line, rows=[[self.rematch_button(session, words)]])
                return Board(post, "closed/", keep_previous=session.state is not None)

    def podium_post(self, session: Session, words: Words, why: str, *extra: Button) -> Post:
        row = [self.rematch_button(session, words), *extra]
        standings = self.standings(session, words)
        return Post(standings.text(why), partial(standings.picture, self.title(words)), [row])

    def standings(self, session: Session, words: Words) -> Standings:
        scores, sprites = self.score_texts(session, words), self.podium_sprites(session)
        return Standings(session.table, words, self.scores(session), scores, sprites)

    def status(self, session: Session, words: Words) -> str:
        """One line on where the game stands."""
        if session.table.status == "playing":
            return self.playing_status(session, words)
        return words("table.in_lobby" if session.table.is_open else "refused.over")

    def title(self, words: Words) -> str:
        return words(f"games.{self.kind}.title")

    def names(self, session: Session, words: Words) -> list[Name]:
        return picture_names(session.table, words)

    def action(self, name: str, session: Session, argument: object = "") -> Action:
        return Action(self.kind, name, session.id, session.table.step, str(argument))

    def lesson_button(self, words: Words) -> Button:
        return lesson_button(self.kind, words)

    def rules_button(self, words: Words) -> Button:
        return Button(Action(self.kind, "rules"), words("table.rules"), "📖")

    def describe_button(self, session: Session, words: Words) -> Button:
        return Button(self.action("describe", session), words("table.describe"), "💬")

    def rematch_button(self, session: Session, words: Words) -> Button:
        label = words("table.rematch")
        return Button(self.action("rematch", session), label, "🔁", ButtonStyle.primary)

    def side_posts(self, session: Session, words: Words) -> Mapping[str, SidePost]:
        """What stands beside the board now, by name."""
        table = session.table
        voters = [seat for seat in table.present if table.players[seat].votes_to_stop]
        if not voters or not table.is_open:
            return {}
        names = message_names(table, words)
        line = words(
            "stop.vote",
            name=words.join([names[seat] for seat in voters]),
            game=self.title(words),
            count=max(1, stopping.votes_missing(session)),
        )
        button = Button(self.action("stop", session), words("stop.agree"), "🛑", ButtonStyle.danger)
        return {"vote": SidePost(Post(line, rows=[[button]]))}

    # What each game fills in.

    def seat_range(self, options: Options) -> tuple[int, int]:
        return 2, 6

    def pace_for(self, options: Options, settings: ServerSettings) -> PaceName:
        """The pace when the command named none."""
        return "live"

    def prepare(self, session: Session, channel: Any) -> None:
        """Adjust a new table to its channel, before it is stored."""

    def wants_thread(self, settings: ServerSettings) -> bool:
        """Whether the server has this game always open in a thread."""
        return False

    def can_be_rated(self, options: Options) -> bool:
        return not options.hints

    def starts_at_once(self, table: Table) -> bool:
        return table.options.computers > 0 and len(table.players) >= table.fewest

    def lobby_facts(self, table: Table, words: Words) -> list[str]:
        """The options, in a few words each."""
        raise NotImplementedError

    def begin(self, session: Session) -> None:
        raise NotImplementedError

    def playing_board(self, session: Session, words: Words) -> Board:
        raise NotImplementedError

    def finished_board(self, session: Session, words: Words) -> Board:
        raise NotImplementedError

    def playing_status(self, session: Session, words: Words) -> str:
        raise NotImplementedError

    def scores(self, session: Session) -> Sequence[int]:
        """Each seat's score so far."""
        raise NotImplementedError

    def score_texts(self, session: Session, words: Words) -> list[str]:
        """Each seat's final score, such as `21 points`."""
        raise NotImplementedError

    def podium_sprites(self, session: Session) -> list[str] | None:
        """A portrait for each seat, if the game has them."""
        return None

    def times(self, session: Session) -> Sequence[Sequence[int]]:
        """For the records of a race: each seat's winning times, in milliseconds."""
        return ()

    def mistakes(self, session: Session) -> Mapping[Seat, Mapping[str, int]]:
        """For the records: how often each seat made each kind of mistake."""
        return {}

    def waits_for(self, session: Session, seat: Seat | None) -> bool:
        """Whether the game stands still until this seat does something."""
        return False

    def describe(self, session: Session, view: Any, words: Words) -> str:
        """All that this view shows, in plain words."""
        raise NotImplementedError

    def leave_game(self, session: Session, user_id: int) -> None:
        raise NotImplementedError

    async def serve_deadline(self, session: Session) -> None:
        """Commit a change that removes or moves the deadline which is due."""
        raise NotImplementedError

    async def on_shown(self, session: Session, message_id: int) -> None:
        """Discord now shows this version. May be called again for the same one."""

    async def recover(self) -> None:
        """The bot has started, and no timer has run yet."""


def as_choices(suggestions: Sequence[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    """Labels and values, cut to what autocomplete takes."""
    return [
        app_commands.Choice(name=shorten(label, 100), value=value)
        for label, value in suggestions[:MENU_LIMIT]
    ]
