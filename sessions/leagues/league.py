"""A league: who is in it, who plays whom, and how each game ended.

These structs are the stored format. A new field needs a default.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from sessions.table import Pace, Person

FEWEST, MOST = 3, 16

#: A place in `League.entrants`. It never changes once the league has begun.
Number: TypeAlias = int
LeagueStatus: TypeAlias = Literal["signup", "playing", "finished", "closed"]
ClosedBecause: TypeAlias = Literal["ended", "expired", "empty", "unreachable"]
Obstacle: TypeAlias = Literal["permission", "thread_limit", "discord"]


class Entrant(Struct, omit_defaults=True):
    #: None once they have been forgotten.
    person: Person | None = None
    #: Has withdrawn, left the server, been removed or never shown up, and forfeits the rest.
    out: bool = False
    removed_by: Number | None = None


class Score(Struct, frozen=True, omit_defaults=True):
    #: None after a tie, or a game that was stopped.
    winner: Number | None = None
    #: By seat.
    points: tuple[int, int] = (0, 0)
    forfeit: bool = False
    #: Of a forfeit: both had moved; the loser ran out of time without ever moving.
    both_moved: bool = False
    no_show: bool = False

    @property
    def played_out(self) -> bool:
        """Neither forfeited nor stopped."""
        return not self.forfeit and (self.winner is not None or any(self.points))


class Pairing(Struct, omit_defaults=True):
    #: By seat; the first of them moves first.
    players: tuple[Number, Number]
    game_id: int | None = None
    thread_id: int | None = None
    #: Its game waits for a new thread, because the old one was deleted.
    thread_lost: bool = False
    score: Score | None = None

    @property
    def under_way(self) -> bool:
        return self.game_id is not None and self.score is None

    @property
    def loser(self) -> Number | None:
        winner = self.score.winner if self.score else None
        return None if winner is None else self.players[1 - self.players.index(winner)]


class League(Struct, kw_only=True):
    id: int
    kind: str
    guild_id: int
    channel_id: int
    name: str | None
    pace: Pace
    #: When the sign-up closes, unless it has been started.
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
