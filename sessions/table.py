"""A table: one game in one channel, and everything about it except the rules' own state.

These structs are the stored format. A new field needs a default.
"""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from games.rules import Level, Seat

Status: TypeAlias = Literal["lobby", "playing", "finished", "closed"]
PaceName: TypeAlias = Literal["live", "days"]
#: The condition that a game missed, if it is not rated.
Unrated: TypeAlias = Literal[
    "computers",
    "hints",
    "party",
    "alone",
    "not_played",
    "one_moved",
    "short",
    "no_card_won",
    "cut_short",
    "too_few_tried",
    "too_fast",
]
#: From when until when.
Span: TypeAlias = tuple[float, float]

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Person(Struct, frozen=True):
    id: int
    name: str
    username: str


class Player(Struct, omit_defaults=True):
    """Who holds a seat. With both a person and a level, a computer stands in for the person."""

    person: Person | None = None
    level: Level | None = None
    left: bool = False
    #: The seat was a person's, who asked to be forgotten.
    forgotten: bool = False
    votes_to_stop: bool = False
    #: A secret: see `games.rules.Planning`. Formats 2 and 3 kept one queued move under this name.
    plan: str | None = field(default=None, name="queued")
    #: Has a seat at an open table, but has done too little to count as playing.
    bystander: bool = False
    #: The seat's own person, or own computer, has moved.
    moved: bool = False
    #: The seat's latest move was a stand-in's.
    stand_in_moved: bool = False
    #: Walked out of a rated game, and a computer has moved since. Coming back does not undo that.
    forfeited: bool = False
    #: From when to when the person's clock stands still.
    away: Span | None = None
    #: The seat that called in its stand-in.
    replaced_by: Seat | None = None
    #: In a rematch's lobby: the seat is kept for a person who has not taken it yet; it begins.
    awaited: bool = False
    starts: bool = False
    #: The person makes even the game's routine moves.
    always_asked: bool = False

    @property
    def present(self) -> bool:
        return self.person is not None and not self.left

    def away_until(self, now: float) -> float | None:
        return self.away[1] if self.away and self.away[1] > now else None

    @property
    def is_computer(self) -> bool:
        """A computer from the start, not a stand-in."""
        return self.person is None and not self.forgotten

    @property
    def seat_moved(self) -> bool:
        """Whoever it was that moved."""
        return self.moved or self.stand_in_moved

    @property
    def ranks_last(self) -> bool:
        return self.left or self.forfeited or (self.level is not None and not self.is_computer)


class Pace(Struct, frozen=True):
    """How many seconds a table waits."""

    name: PaceName
    remind_after: int
    stand_in_after: int
    lobby_for: int


PACES: dict[PaceName, Pace] = {
    "live": Pace("live", 2 * MINUTE, 5 * MINUTE, 15 * MINUTE),
    "days": Pace("days", 24 * HOUR, 72 * HOUR, 3 * DAY),
}


class Clock(Struct, omit_defaults=True):
    """A new turn, more time, a last call or the call after an outage starts a new one."""

    began: float
    #: Seconds that do not count: outages, and absences that are over.
    credit: float = 0
    #: The outages up to here are in `credit`.
    credited_until: float = 0
    #: The latest absences in `credit`, so that an outage during one is not counted again.
    absences: tuple[Span, ...] = ()
    #: The names of its deadlines that have been served.
    passed: tuple[str, ...] = ()


class Round(Struct, omit_defaults=True):
    """The round of a game night that a table plays, and its time limit."""

    #: From 1.
    number: int
    rounds: int
    ends_at: float
    #: The outages up to here have moved `ends_at`.
    credited_until: float
    #: The rules' number of the first turn, and the last step at which all had had as many turns.
    first_turn: int = 0
    level_at: int = 0
    warned: bool = False
    time_up: bool = False

    @property
    def is_last(self) -> bool:
        return self.number == self.rounds


class Options(Struct, frozen=True):
    """What the start command asked for. A rematch asks for the same."""

    computers: int = 0
    level: Level = "normal"
    pace: PaceName | None = None
    hints: bool = False
    #: The game's own options, which only its cog reads.
    extra: dict[str, str | int | bool] = {}
    #: A way to play in which everybody scores. It is never rated.
    party: bool = False


class Result(Struct, frozen=True):
    """The rules' outcome, with those who walked out or were stood in for ranked last."""

    winners: tuple[Seat, ...]
    places: tuple[int, ...]
    reason: str
    #: The seats whose ratings move.
    rated: tuple[Seat, ...] = ()
    #: By seat: its rating before and after.
    ratings: dict[Seat, tuple[float, float]] = {}
    #: In a duel, by seat: its wins in all duels between these two, this one included.
    head_to_head: tuple[int, ...] = ()
    #: Why no rating moves. Results from before format 4 do not say.
    unrated: Unrated | None = None
    #: Whether it counts on cards and head to head.
    played: bool = True
    #: The seats whose new rating is provisional.
    provisional: tuple[Seat, ...] = ()


class Table(Struct, kw_only=True):
    kind: str
    guild_id: int
    channel_id: int
    created_at: float
    host_id: int | None
    options: Options
    pace: Pace
    fewest: int
    most: int
    status: Status = "lobby"
    #: The version of the game's rules. Format 2 stored none, and had only the first.
    rules: int = 1
    players: list[Player] = []
    #: A challenge: nobody else may sit down.
    invited: Person | None = None
    guest_away: Span | None = None
    #: The person who will begin, if the lobby settled that.
    starter_id: int | None = None
    #: The game that this one plays again.
    rematch_of: int | None = None
    #: If the game is in a thread that the bot opened: the channel that holds the thread.
    parent_id: int | None = None
    #: The league or the game night that it is part of. Only a night's table has a `round`.
    league_id: int | None = None
    round: Round | None = None
    #: Its night was ended, and it goes on as an ordinary game.
    outlives_night: bool = False
    #: Set up to be rated. Whom it does rate is for `sessions.results` to say.
    rated: bool = False
    #: How many moves the log holds. Buttons carry it.
    step: int = 0
    #: In a game with plans: how many moves have followed the last that a person made on their turn.
    unattended: int = 0
    #: The turns in which a stand-in moved, and whether that is all of them: format 2 kept none.
    stand_in_turns: tuple[int, ...] = ()
    knows_stand_ins: bool = False
    #: `ranked_last` for past moves: a step, and the seats from that move on. Up to format 3 none
    #: was kept, so an older game's begins late or is empty.
    ranked_last_since: tuple[tuple[int, tuple[Seat, ...]], ...] = ()
    deadlines: dict[str, float] = {}
    reminded: bool = False
    overdue: bool = False
    #: The seats that were called to decide what becomes of an overdue mover.
    deciders: tuple[Seat, ...] = ()
    #: The seat that gave the mover more time, while that time runs.
    more_time_from: Seat | None = None
    #: How many reminders have been posted, so that each is a new message.
    calls: int = 0
    turn_clock: Clock | None = None
    #: The seats that ended the game with no result or, while a mover is overdue, want to.
    ended_by: tuple[Seat, ...] = ()
    #: Play waits for a decision: `last_person`, or a reason of the game's own.
    paused: str | None = None
    #: The fields of a struct that the game's cog defines. Shared code only stores them.
    notes: dict[str, object] = {}
    #: Whether earlier boards are deleted once they have been read.
    tidy: bool = False
    #: The public language when it was started. Its computers keep their names in that one.
    language: str | None = None
    result: Result | None = None
    closed_because: str | None = None

    @property
    def is_open(self) -> bool:
        return self.status in ("lobby", "playing")

    @property
    def has_forfeits(self) -> bool:
        """In a league's game no computer stands in: whoever leaves, or stays overdue, forfeits."""
        return self.league_id is not None and self.round is None

    @property
    def present(self) -> list[Seat]:
        """The seats of the people who have not left."""
        return [seat for seat, player in enumerate(self.players) if player.present]

    @property
    def contenders(self) -> list[Seat]:
        """The seats that get a place."""
        return [seat for seat, player in enumerate(self.players) if not player.bystander]

    @property
    def ranked_last(self) -> tuple[Seat, ...]:
        """The seats that cannot win as things stand."""
        return tuple(seat for seat, player in enumerate(self.players) if player.ranks_last)

    @property
    def allows_hints(self) -> bool:
        return self.options.hints or any(player.is_computer for player in self.players)

    @property
    def awaited(self) -> list[Person]:
        """Who has been challenged, or called to a rematch, and has not answered."""
        called = [player.person for player in self.players if player.person and player.awaited]
        return [self.invited] if self.invited else called

    @property
    def is_duel(self) -> bool:
        return len(self.players) == len(self.present) == 2

    def seat_of(self, user_id: int) -> Seat | None:
        seats = enumerate(self.players)
        return next((seat for seat, p in seats if p.person and p.person.id == user_id), None)

    def absence_of(self, user_id: int) -> Span | None:
        if (seat := self.seat_of(user_id)) is not None:
            return self.players[seat].away
        return self.guest_away if self.invited and self.invited.id == user_id else None

    def people(self) -> dict[int, bool]:
        """Every user ID stored here, and whether that person is in an open game."""
        invited_id = self.invited.id if self.invited else None
        found = {id_: False for id_ in (self.starter_id, invited_id) if id_ is not None}
        if self.host_id is not None:
            found[self.host_id] = self.is_open
        for player in self.players:
            if player.person:
                found[player.person.id] = self.is_open and not (player.left or player.awaited)
        return found


class Shown(Struct, frozen=True):
    """What Discord last showed of a table."""

    version: int = 0
    message_id: int | None = None
    #: Identifies the turn or card that the message was posted for.
    key: str = ""
