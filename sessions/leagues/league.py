"""A league: who is in it, who plays whom, and how each game ended.

A game night is a league with another schedule, which `League.night` holds.

These structs are the stored format. A new field needs a default.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from sessions.table import Options, Pace, Person

FEWEST, MOST, MOST_AT_A_NIGHT = 3, 16, 30
#: The kind of every game night, whatever its games. A league has that of its game.
NIGHT = "night"

#: A place in `League.entrants`. It never changes once the league has begun.
Number: TypeAlias = int
LeagueStatus: TypeAlias = Literal["signup", "playing", "finished", "closed"]
ClosedBecause: TypeAlias = Literal["ended", "expired", "empty", "unreachable", "stalled"]
Obstacle: TypeAlias = Literal["permission", "thread_limit", "discord"]


class Entrant(Struct, omit_defaults=True):
    #: None once they have been forgotten.
    person: Person | None = None
    #: Has withdrawn, left the server, been removed or never shown up, and forfeits the rest.
    out: bool = False
    removed_by: Number | None = None
    #: At a night, whoever is out can come back unless they are barred by a removal.
    barred: bool = False
    #: Has missed a whole round of a night, and is not seated until they ask.
    resting: bool = False
    #: Has asked since this round was seated, so missing it does not cost them the next.
    asked: bool = False

    @property
    def is_ready(self) -> bool:
        return not (self.out or self.resting)


class Placing(Struct, frozen=True, omit_defaults=True):
    """What a table of a night has brought one person."""

    points: int = 0
    won: bool = False
    #: Won, and ahead of a person; both had moved.
    beat_somebody: bool = False
    missed: bool = False


class Score(Struct, frozen=True, omit_defaults=True):
    #: None after a tie, or a game that was stopped.
    winner: Number | None = None
    #: By seat.
    points: tuple[int, ...] = (0, 0)
    forfeit: bool = False
    #: Of a forfeit: both had moved; the loser ran out of time without ever moving.
    both_moved: bool = False
    no_show: bool = False
    #: All that a night's table has. By seat, and empty if it had no result.
    placings: tuple[Placing, ...] = ()

    @property
    def played_out(self) -> bool:
        """Neither forfeited nor stopped."""
        return not self.forfeit and (self.winner is not None or any(self.points))


class Pairing(Struct, omit_defaults=True):
    #: By seat; the first of them moves first.
    players: tuple[Number, ...]
    game_id: int | None = None
    thread_id: int | None = None
    #: Its game waits for a new thread, because the old one was deleted.
    thread_lost: bool = False
    score: Score | None = None
    #: At a night: the round, from 0, and the computers that sit after the players.
    round: int = 0
    computers: int = 0

    @property
    def under_way(self) -> bool:
        return self.game_id is not None and self.score is None

    @property
    def loser(self) -> Number | None:
        winner = self.score.winner if self.score else None
        return None if winner is None else self.players[1 - self.players.index(winner)]


class RoundFormat(Struct, frozen=True, kw_only=True):
    """How a game is played in a round of a night."""

    kind: str
    #: The fewest and the most at a table.
    seats: tuple[int, int]
    #: Seconds for the round and, in a game in turns, for a move.
    limit: int
    move_time: int = 0
    options: Options = Options()

    @property
    def is_for_everybody(self) -> bool:
        return self.seats[1] >= MOST_AT_A_NIGHT


class Night(Struct, omit_defaults=True):
    plan: tuple[RoundFormat, ...]
    #: Whether its races delete their earlier cards.
    tidy: bool = True
    seed: int = 0
    #: When the sign-up starts by itself.
    starts_at: float | None = None
    #: Until when the next round waits for more players.
    waits_until: float | None = None


class League(Struct, kw_only=True):
    id: int
    kind: str
    guild_id: int
    channel_id: int
    name: str | None
    pace: Pace
    #: When the sign-up closes, unless it has been started; and a night that stays obstructed.
    expires_at: float
    #: The public language when it was opened.
    language: str | None = None
    #: Who typed the name. It goes when they are forgotten, even if they have withdrawn.
    named_by: int | None = None
    status: LeagueStatus = "signup"
    closed_because: ClosedBecause | None = None
    entrants: list[Entrant] = []
    #: In the order in which they are opened.
    pairings: list[Pairing] = []
    #: Why a game that is due has no thread yet.
    obstacle: Obstacle | None = None
    #: In the sign-up: the bot is not allowed to use threads in the channel.
    lacks_permission: bool = False
    #: Over before format 4, so it keeps its table: points add up, and any win allows a title.
    first_rules: bool = False
    night: Night | None = None

    def wording(self, name: str) -> str:
        """The key of a message that differs between a league and a night."""
        return f"{NIGHT if self.night else 'league'}.{name}"

    @property
    def title_key(self) -> str:
        return self.wording("title") if self.night else f"league.title.{self.kind}"

    @property
    def most(self) -> int:
        return MOST_AT_A_NIGHT if self.night else MOST

    @property
    def round(self) -> int:
        """How many rounds of a night have been seated."""
        return self.pairings[-1].round + 1 if self.pairings else 0

    @property
    def is_in_last_round(self) -> bool:
        return self.night is not None and self.round == len(self.night.plan)

    def kind_of(self, pairing: Pairing) -> str:
        return self.night.plan[pairing.round].kind if self.night else self.kind

    @property
    def is_open(self) -> bool:
        return self.status in ("signup", "playing")

    @property
    def remaining(self) -> list[Person]:
        return [each.person for each in self.entrants if each.person and not each.out]

    @property
    def organiser(self) -> Person | None:
        """Whoever opened it, and after them the next who signed up."""
        return next(iter(self.remaining), None)

    def number_of(self, user_id: int) -> Number | None:
        people = enumerate(entrant.person for entrant in self.entrants)
        return next((number for number, each in people if each and each.id == user_id), None)

    def pairing_of(self, game_id: int) -> Pairing | None:
        """None once that game has been counted."""
        return next((p for p in self.pairings if p.game_id == game_id and p.under_way), None)

    def forfeiting(self, pairing: Pairing) -> list[Number]:
        """Its players who are out. But a game that is on between an entrant and whoever removed
        them is played out, so that the removal neither wins it nor spares a loss."""
        if self.night:
            return [number for number in pairing.players if self.entrants[number].out]
        return [
            number
            for number, other in (pairing.players, pairing.players[::-1])
            if self.entrants[number].out
            and not (pairing.under_way and self.entrants[number].removed_by == other)
        ]

    def user_ids(self) -> set[int]:
        """Every user ID stored here."""
        entrants = {entrant.person.id for entrant in self.entrants if entrant.person}
        return entrants | {self.named_by} if self.named_by else entrants
