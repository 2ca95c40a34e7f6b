"""What a game played in turns declares, beyond what every game does."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from typing import ClassVar

from PIL.Image import Image

from cogs.chat.posts import Button, Post
from cogs.tables.declaration import Declaration
from games.rules import MoveT, Seat, StateT, ViewT
from language import Words
from rendering.names import Name
from sessions.session import Session
from sessions.table import PaceName, Table


class TurnAction(StrEnum):
    STAND_IN = "stand_in"
    GIVE_UP = "give_up"
    MORE_TIME = "more_time"
    CLAIM = "claim"
    TAKE_BACK = "take_back"
    ALONE = "alone"
    REPLAY = "replay"


#: The action that a game with `has_hints` serves.
HINT = "hint"


class TurnDeclaration(Declaration[StateT, MoveT, ViewT]):
    can_wait = True
    #: Between people. Against computers alone it is always `live`.
    default_pace: ClassVar[PaceName] = "live"
    #: Seconds before a computer moves, so that the move before it can be seen.
    pause_after_person: ClassVar[float] = 0
    pause_after_computer: ClassVar[float] = 0

    def first_player(self, opening: StateT) -> Seat | None:
        return self.game.to_move(opening)[0]

    def setup(self, table: Table) -> object:
        return self.setup_for(table.options)

    @abstractmethod
    def turn_post(self, session: Session[StateT, MoveT, ViewT], words: Words) -> Post:
        """From the public view alone: the picture, the last moves in words, and up to four rows.

        The line that says whose turn it is gets added. For a finished game, only the picture and
        the text are used.
        """

    def mover_name(self, session: Session[StateT, MoveT, ViewT], player: str, words: Words) -> str:
        """What the board calls a computer that is to move, so that it matches the picture."""
        return player

    def turn_reactions(self, session: Session[StateT, MoveT, ViewT]) -> dict[str, str]:
        """Those of its `reactions` that make a move now."""
        return dict(self.reactions)

    def catch_up_buttons(
        self, session: Session[StateT, MoveT, ViewT], words: Words
    ) -> list[Button]:
        """For somebody who has taken their seat back: what tells them what they have missed."""
        return self.inbox_buttons(session, words)

    def finished_buttons(
        self, session: Session[StateT, MoveT, ViewT], words: Words
    ) -> list[Button]:
        """The game's own buttons under the podium; two at most."""
        return []

    @abstractmethod
    def ending(self, session: Session[StateT, MoveT, ViewT], words: Words) -> str:
        """One line on how the rules ended the game."""

    def is_highlight(self, view: ViewT) -> bool:
        """Whether a replay lingers on this position, and keeps it when it has to skip some."""
        return False

    @abstractmethod
    def replay_frame(self, view: ViewT, names: Sequence[Name], words: Words) -> Image: ...
