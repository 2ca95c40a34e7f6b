"""A table together with its rules and state: what a change works on, and a board is drawn from."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Never, cast

import aiosqlite
import msgspec
from typing_extensions import TypeVar

from games.rules import Game, MoveT, Outcome, Seat, SetupT, StateT, ViewT
from sessions.errors import NoSuchGame, Refused
from sessions.results import decide, unrated_by_setup
from sessions.table import DAY, Shown, Table

#: The deadline that closes a lobby or a game which nobody touches.
EXPIRE = "expire"
#: The deadline that has the game's own process show a change which any process may have made.
PUBLISH = "publish"
#: For a game in a thread of the bot's: name it, post the result in its parent, and archive it.
RENAME, REPORT, ARCHIVE = "rename", "report", "archive"
#: Somebody's absence ends, and the board must stop saying that they are away.
RETURN = "return"
#: Clocks round, and a timer that wakes a microsecond early must still find its deadline due.
ROUNDING = 0.001
#: In a game night: the warning, and then the end of the round's time.
ROUND = "round"
_OUTLAST_A_TURN = (PUBLISH, RENAME, RETURN, ROUND)

# With these defaults, a plain `Session` stands for any game's, and can neither read a state or a
# view nor make a move. That is what shared code gets.
_State = TypeVar("_State", covariant=True, default=object)
_Move = TypeVar("_Move", contravariant=True, default=Never)
_View = TypeVar("_View", covariant=True, default=object)


@dataclass
class Session(Generic[_State, _Move, _View]):
    """A private copy. Nothing done to it counts until `Tables.change` has committed it."""

    #: The rules of the version that the game began under.
    game: Game[Any, _State, _Move, _View]
    table: Table
    now: float
    id: int = 0
    revision: int = 0
    version: int = 1
    updated_at: float = 0.0
    shown: Shown = field(default_factory=Shown)
    #: Holds secrets: outside `sessions`, use `view`.
    state: _State | None = None
    #: Log entries not yet stored: step, seat, JSON.
    unsaved: list[tuple[int, Seat | None, bytes]] = field(default_factory=list)
    #: Run inside the transaction that saves it. One that raises leaves the game as it was.
    checks: list[Callable[[aiosqlite.Connection], Awaitable[None]]] = field(default_factory=list)

    def of(self, game: Game[SetupT, StateT, MoveT, ViewT]) -> "Session[StateT, MoveT, ViewT]":
        """This session with the game's types. Refused if it belongs to another game."""
        if self.table.kind != game.name:
            raise NoSuchGame("refused.gone")
        return cast("Session[StateT, MoveT, ViewT]", self)

    @property
    def position(self) -> _State:
        """The state of a game that has begun."""
        assert self.state is not None
        return self.state

    @property
    def told_position(self) -> _State:
        """The state, told who ranks last now."""
        return self.game.told(self.position, self.table.ranked_last)

    def view(self, seat: Seat | None = None) -> _View:
        """Once the game has finished, it shows the table's result."""
        view, result = self.game.view(self.told_position, seat), self.table.result
        if result is None or self.game.with_outcome is None:
            return view
        own = self.outcome
        scores, reason = (own.scores, own.reason) if own else ((), "walkover")
        return self.game.with_outcome(view, Outcome(result.winners, scores, result.places, reason))

    @property
    def to_move(self) -> tuple[Seat, ...]:
        return self.game.to_move(self.position) if self.table.status == "playing" else ()

    @property
    def turn(self) -> int:
        return self.game.turn_number(self.position)

    @property
    def outcome(self) -> Outcome | None:
        return None if self.state is None else self.game.outcome(self.state)

    @property
    def computer_seed(self) -> int:
        """Differs by game and step, and tells nothing of the secret seed."""
        return int(self.table.created_at * 1000) + self.id * 1_000_003 + self.table.step * 7919

    def is_due(self, deadline: str) -> bool:
        return self.table.deadlines.get(deadline, float("inf")) <= self.now + ROUNDING

    def clear_clocks(self, expires: float) -> None:
        """Drop the deadlines of play. Those for showing the game, and a round's, stay."""
        kept = {name: at for name, at in self.table.deadlines.items() if name in _OUTLAST_A_TURN}
        self.table.deadlines = kept | {EXPIRE: expires}

    def redraw(self) -> None:
        """Discord must be shown this change."""
        self.version += 1

    def require_playing(self) -> None:
        if self.table.status != "playing":
            raise Refused("refused.not_begun" if self.table.is_open else "refused.over")

    def seat_of(self, user_id: int) -> Seat:
        seat = self.table.seat_of(user_id)
        if seat is None:
            raise Refused("refused.not_playing")
        return seat

    def begin(self, setup: object, seed: int, *, open_table: bool = False) -> None:
        table = self.table
        first = next((seat for seat, player in enumerate(table.players) if player.starts), None)
        if table.starter_id is not None:
            first = table.seat_of(table.starter_id)
        self.state = self.game.start(setup, len(table.players), seed, first)
        self.unsaved.append((0, None, msgspec.json.encode(self.state)))
        table.status, table.rules = "playing", self.game.version
        table.invited = table.guest_away = table.starter_id = None
        for player in table.players:
            player.away = None
        table.reminded, table.knows_stand_ins = False, True
        table.deadlines = {RENAME: self.now} if table.parent_id else {}
        enough = open_table or len(table.players) > 1
        table.rated = enough and not unrated_by_setup(table)
        self.redraw()

    def play(self, seat: Seat, move: _Move, *, quietly: bool = False, chosen: bool = True) -> None:
        """Apply the rules. A quiet move leaves the board as it is, unless it ends the game.

        Nobody counts as having moved by a move that was not `chosen`.
        """
        self.require_playing()
        table, last = self.table, self.table.ranked_last
        state, _ = self.game.apply(self.told_position, seat, move)
        self.state = self.game.told(state, ())
        table.step += 1
        if not table.ranked_last_since or table.ranked_last_since[-1][1] != last:
            table.ranked_last_since += ((table.step, last),)
        # A race's dealer has no seat.
        if chosen and 0 <= seat < len(table.players):
            player = table.players[seat]
            player.moved |= player.level is None or player.is_computer
        self.unsaved.append((self.table.step, seat, msgspec.json.encode(move)))
        if outcome := self.outcome:
            self.finish(outcome.places, outcome.winners, outcome.reason)
        elif not quietly:
            self.redraw()

    def finish(self, places: tuple[int, ...], winners: tuple[Seat, ...], reason: str) -> None:
        """If the rules' winners have walked out, the win passes to the best seat that remains."""
        may_win = range(len(places)) if winners else ()
        self.table.result = decide(self.table, places, reason, may_win)
        self.table.status = "finished"
        self._end()

    def finish_by_walkover(self, winner: Seat, reason: str = "walkover") -> None:
        places = tuple(int(seat != winner) for seat in range(len(self.table.players)))
        self.finish(places, (winner,), reason)

    def close(self, because: str) -> None:
        """End without a result."""
        self.table.status = "closed"
        self.table.closed_because = because
        self._end()

    def _end(self) -> None:
        table = self.table
        table.deadlines, table.paused = {}, None
        for player in table.players:
            player.plan = None
        if table.parent_id and table.closed_because != "unreachable":
            table.deadlines[ARCHIVE] = self.now + min(table.pace.lobby_for, DAY)
            # A night's standings tell of its tables.
            if table.result and table.round is None:
                table.deadlines[REPORT] = self.now
        self.redraw()
