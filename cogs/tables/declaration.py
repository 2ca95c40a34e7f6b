"""What a game tells the shared code about itself. A cog that lacks a hook cannot be created."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Generic, TypeAlias

import msgspec
from discord import ButtonStyle

from cogs.chat.posts import Board, Button, Post, SidePost
from cogs.chat.press import Press
from cogs.tables import controls, guide
from games.rules import Game, MoveT, Seat, StateT, ViewT
from language import Words
from rendering.layout import Look
from rendering.palette import Colour
from sessions import lobby, round_limit, stopping
from sessions.community.preferences import ServerSettings
from sessions.leagues.league import RoundFormat
from sessions.results import whom_it_rates
from sessions.session import EXPIRE, Session
from sessions.table import DAY, Options, PaceName, Table

#: The messages that every game needs, with its name for `{}`.
REQUIRED_WORDING = (
    "games.{}.title",
    "games.{}.pitch",
    "picture.game.{}",
    "picture.tagline.{}",
    "picture.scene.{}",
)


class Declaration(ABC, Generic[StateT, MoveT, ViewT]):
    game: Game[Any, StateT, MoveT, ViewT]
    look: ClassVar[Look]
    #: The game's own actions. Each needs exactly one handler.
    actions: ClassVar[type[StrEnum] | tuple[()]] = ()
    #: Emoji to action, for every reaction that its boards may offer during play.
    reactions: ClassVar[Mapping[str, str]] = {}
    #: Whether 🐕 in the lobby decides who begins.
    patting_starts: ClassVar[bool] = False
    has_hints: ClassVar[bool] = False
    #: Whether there is time for a lesson once the game has begun.
    can_wait: ClassVar[bool] = False
    has_lesson = False
    #: How a game night plays it. A game without this has no round there.
    night_round: ClassVar[RoundFormat | None] = None

    @property
    def kind(self) -> str:
        return self.game.name

    def title(self, words: Words) -> str:
        return words(f"games.{self.kind}.title")

    def lesson_button(self, words: Words, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return guide.lesson_button(self.kind, words, style)

    def lesson_buttons(self, words: Words) -> list[Button]:
        return [self.lesson_button(words)] if self.has_lesson else []

    def more_play_buttons(self, words: Words) -> list[Button]:
        """For the help: other ways to play than the usual start."""
        return []

    def rules_button(self, words: Words) -> Button:
        return controls.rules_button(self.kind, words)

    # Setting up a table.

    def setup_for(self, options: Options) -> object:
        """The rules' setup for a start command's options."""
        return msgspec.convert(options.extra, self.game.setup_type)

    def seat_range(self, options: Options) -> tuple[int, int]:
        seats = self.game.seats(self.setup_for(options))
        return seats[0], seats[-1]

    def pace_for(self, options: Options, settings: ServerSettings) -> PaceName:
        """The pace when the command named none."""
        return "live"

    def starts_at_once(self, table: Table) -> bool:
        return table.options.computers > 0 and len(table.players) >= table.fewest

    @abstractmethod
    def lobby_facts(self, table: Table, words: Words) -> list[str]:
        """The options, in a few words each."""

    def first_player(self, opening: StateT) -> Seat | None:
        """Who began a game, if anybody does."""
        return None

    # Running it. These change a session inside `Tables.change`, unless they are async.

    @abstractmethod
    def begin(self, session: Session[StateT, MoveT, ViewT]) -> None: ...

    @abstractmethod
    def leave_game(self, session: Session[StateT, MoveT, ViewT], user_id: int) -> None: ...

    def leave_table(self, session: Session[StateT, MoveT, ViewT], user_id: int) -> None:
        if session.table.status == "lobby":
            lobby.leave(session, user_id)
        else:
            self.leave_game(session, user_id)
        stopping.recount(session)

    def reopen(self, session: Session[StateT, MoveT, ViewT]) -> None:
        """Its thread was deleted, and its league or night has given it another."""
        session.redraw()

    def end_if_round_is_over(self, session: Session[StateT, MoveT, ViewT]) -> None:
        if round_limit.is_over(session, in_turns=self.can_wait):
            self.end_as_it_stands(session)
        elif self.can_wait:
            round_limit.end_if_unattended(session)

    def end_as_it_stands(self, session: Session[StateT, MoveT, ViewT]) -> None:
        round_limit.end_as_it_stands(session, self.scores(session))

    def cost_of_leaving(
        self, session: Session[StateT, MoveT, ViewT], seat: Seat, words: Words
    ) -> list[str]:
        """What to tell somebody who has just left a game that had begun, and any way back."""
        table = session.table
        if seat in (table.result.rated if table.result else whom_it_rates(table)[0]):
            return [words("table.left_rated")]
        may_yet = table.is_open and table.rated and table.players[seat].moved
        return [words("table.left_maybe_rated" if may_yet else "table.left_unrated")]

    @abstractmethod
    async def serve_deadline(self, session: Session[StateT, MoveT, ViewT]) -> None:
        """Commit a change that removes or moves the deadline which is due."""

    def go_on_after_outage(self, session: Session[StateT, MoveT, ViewT]) -> None:
        """One of its deadlines passed while the bot was down or could not post."""
        session.table.deadlines[EXPIRE] = session.now + DAY

    async def is_hushed(self, session: Session[StateT, MoveT, ViewT], user_id: int) -> bool:
        """Whether a board that calls this person must not notify them now."""
        return False

    async def on_shown(self, session: Session[StateT, MoveT, ViewT], message_id: int) -> None:
        """Discord now shows this version. May be called again for the same one."""

    # Showing it.

    async def with_past(
        self, session: Session[StateT, MoveT, ViewT]
    ) -> Session[StateT, MoveT, ViewT]:
        """What to make the board from, if that must tell more than the state keeps. Never saved."""
        return session

    @abstractmethod
    def board(self, session: Session[StateT, MoveT, ViewT], words: Words) -> Board:
        """Whatever the game's status."""

    @abstractmethod
    def playing_board(self, session: Session[StateT, MoveT, ViewT], words: Words) -> Board: ...

    @abstractmethod
    def finished_board(self, session: Session[StateT, MoveT, ViewT], words: Words) -> Board: ...

    def side_posts(
        self, session: Session[StateT, MoveT, ViewT], words: Words
    ) -> Mapping[str, SidePost]:
        """The game's own messages beside its board, by name."""
        return {}

    @abstractmethod
    def playing_status(self, session: Session[StateT, MoveT, ViewT], words: Words) -> str: ...

    def waits_for(self, session: Session[StateT, MoveT, ViewT], seat: Seat | None) -> bool:
        """Whether the game stands still until this seat does something."""
        return False

    @abstractmethod
    def describe(self, session: Session[StateT, MoveT, ViewT], view: ViewT, words: Words) -> str:
        """All that this view shows, in plain words."""

    def inbox_buttons(self, session: Session[StateT, MoveT, ViewT], words: Words) -> list[Button]:
        """What lets a player move in this game from another channel."""
        return []

    async def open_from_inbox(self, press: Press, session: Session[StateT, MoveT, ViewT]) -> bool:
        """Give the presser their turn in a new private message. False if it takes the board."""
        return False

    async def tell_in_private(
        self, press: Press, session: Session[StateT, MoveT, ViewT], post: Post
    ) -> None:
        """A game that keeps one private message for a player has this take its place."""
        await press.tell(post)

    def describe_buttons(
        self, session: Session[StateT, MoveT, ViewT], words: Words
    ) -> list[Button]:
        """For whatever the description leaves out until it is asked for."""
        return []

    # Its result.

    def scores(self, session: Session[StateT, MoveT, ViewT]) -> Sequence[int]:
        """Each seat's score so far."""
        return session.outcome.scores if session.outcome else [0] * len(session.table.players)

    @abstractmethod
    def score_texts(self, session: Session[StateT, MoveT, ViewT], words: Words) -> list[str]:
        """Each seat's final score, such as `21 points`."""

    def podium_sprites(self, session: Session[StateT, MoveT, ViewT]) -> list[str] | None:
        """A portrait for each seat, if the game has them."""
        return None

    def podium_colours(self, session: Session[StateT, MoveT, ViewT]) -> list[Colour] | None:
        """Each seat's colour, if the game's board does not use the seats' own."""
        return None


#: Where shared code, which has a plain `Session`, hands it to the game that it belongs to.
SomeGame: TypeAlias = Declaration[Any, Any, Any]
Games: TypeAlias = Mapping[str, SomeGame]
