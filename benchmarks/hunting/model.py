"""What the people did and when, noted as they do it. It imports nothing that is under test."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

DAY = 86_400
Span = tuple[float, float]


@dataclass
class Turn:
    mover: int
    began: float
    #: The others have been offered a decision, or the league has made its last call.
    overdue: bool = False
    #: When its mover last took the seat back.
    back_at: float = 0
    #: What it keeps of a last call, if its league has ended.
    grace: float = 0


@dataclass
class Race:
    """Its starter has the first seat."""

    seated: bool
    set_for: int
    cards: int = 0
    tries: Counter[int] = field(default_factory=Counter)
    won: Counter[int] = field(default_factory=Counter)


@dataclass
class Ending:
    """The result as it was first stored."""

    places: tuple[int, ...]
    winners: tuple[int, ...]
    rated: tuple[int, ...]
    ratings: dict[int, Span]
    reason: str
    #: If it was played to its end.
    scores: tuple[int, ...] | None


@dataclass
class Game:
    """Its sets hold seats."""

    id: int
    kind: str
    #: By seat. None is a computer, or someone forgotten.
    people: list[int | None]
    #: Seconds until a mover is overdue.
    wait: float = math.inf
    over_days: bool = False
    in_league: bool = False
    at_night: bool = False
    turn: Turn | None = None
    race: Race | None = None
    is_open: bool = True
    ending: Ending | None = None
    computers: set[int] = field(default_factory=set)
    moved_in_person: set[int] = field(default_factory=set)
    moved: set[int] = field(default_factory=set)
    left: set[int] = field(default_factory=set)
    stood_in: set[int] = field(default_factory=set)
    walked_out_for_good: set[int] = field(default_factory=set)
    forgotten: set[int] = field(default_factory=set)
    #: The last person left has yet to say whether to play on.
    paused: bool = False
    outages: list[Span] = field(default_factory=list)

    @property
    def present(self) -> list[int]:
        return [seat for seat, who in enumerate(self.people) if who and seat not in self.left]

    @property
    def playing(self) -> list[int]:
        return [seat for seat in self.present if seat not in self.stood_in]

    @property
    def last(self) -> set[int]:
        return self.left | self.stood_in | self.walked_out_for_good

    @property
    def placed(self) -> set[int]:
        """All but a race's onlookers."""
        race, seats = self.race, set(range(len(self.people)))
        if race is None or race.seated:
            return seats
        often = {seat for seat in seats if 2 * race.tries[seat] >= race.cards}
        starter = {0} if race.tries[0] or not race.tries else set()
        return often | set(race.won) | starter

    @property
    def played(self) -> bool:
        return self.race is not None or len(self.moved) >= 2

    @property
    def rated(self) -> set[int]:
        race, seats = self.race, self.moved_in_person
        if race and race.seated:
            seats = self.placed
        elif race:
            seats = {seat for seat in self.placed if 2 * race.tries[seat] >= race.cards >= 5}
        counts = race is None or (race.set_for >= 5 and bool(race.won))
        return seats if counts and not self.computers and len(seats) >= 2 else set()

    @property
    def missed(self) -> set[int]:
        """Of a finished game: who never moved, unless left alone before their first turn."""
        assert self.ending
        people = set(range(len(self.people))) - self.computers
        spared = people - self.last - self.moved if self.ending.reason == "walkover" else set()
        return people - self.moved_in_person - spared

    @property
    def is_cut_off(self) -> bool:
        return any(until == math.inf for _, until in self.outages)

    def who(self, seat: int) -> int:
        user_id = self.people[seat]
        assert user_id is not None
        return user_id

    def note_move(self, seat: int) -> None:
        self.moved.add(seat)
        if seat in self.playing:
            self.moved_in_person.add(seat)
        elif seat in self.left and not self.computers:
            self.walked_out_for_good.add(seat)

    def note_leaving(self, seat: int) -> None:
        self.left.add(seat)
        self.stood_in.discard(seat)
        if self.at_night:
            if len(self.people) - len(self.left) == 1:
                self.stood_in -= self.moved_in_person
            return
        self.paused = len(self.present) == 1
        if not self.paused and not self.playing:
            self.stood_in.clear()

    def note_return(self, seat: int, now: float) -> None:
        assert self.turn
        if seat == self.turn.mover:
            self.turn.back_at = now
        elif self.present == [self.turn.mover]:
            self.turn = Turn(self.turn.mover, now)
        self.left.discard(seat)
        self.stood_in.discard(seat)
        self.paused &= len(self.present) == 1


@dataclass
class League:
    id: int
    #: By entrant's number. None is someone forgotten.
    people: list[int | None]
    #: Each game, with its entrants' numbers by seat.
    games: list[tuple[Game, tuple[int, ...]]] = field(default_factory=list)
    is_open: bool = True
    #: Who withdrew, was removed or was forgotten.
    gone: set[int] = field(default_factory=set)


@dataclass
class Night(League):
    limit: float = 0
    removed: set[int] = field(default_factory=set)
    resting: set[int] = field(default_factory=set)
    #: Who has pressed Join since the round was seated.
    asked: set[int] = field(default_factory=set)
    #: Who has been given a table in this step.
    seated: list[int] = field(default_factory=list)

    def note_ending(self, ended: Game) -> None:
        for game, numbers in self.games:
            if game is ended:
                self.resting |= {numbers[seat] for seat in game.missed} - self.asked


@dataclass
class Model:
    games: dict[int, Game] = field(default_factory=dict)
    leagues: list[League] = field(default_factory=list)
    nights: list[Night] = field(default_factory=list)
    #: By person.
    absences: defaultdict[int, list[Span]] = field(default_factory=lambda: defaultdict(list))
    #: By person and kind of game: the rating that their last result announced.
    ratings: dict[tuple[int, str], float] = field(default_factory=dict)

    @property
    def open_games(self) -> list[Game]:
        return [game for game in self.games.values() if game.is_open]

    def note_absence(self, user_id: int, now: float, days: int) -> None:
        past = [(since, min(until, now)) for since, until in self.absences[user_id]]
        self.absences[user_id] = [*past, (now, now + days * DAY)]

    def note_forgetting(self, user_id: int) -> None:
        for game in self.games.values():
            if user_id in game.people:
                seat = game.people.index(user_id)
                if game.is_open and seat not in game.left:
                    game.note_leaving(seat)
                game.people[seat] = None
                game.forgotten.add(seat)
        for league in (*self.leagues, *self.nights):
            if user_id in league.people:
                league.gone.add(number := league.people.index(user_id))
                league.people[number] = None
        self.absences.pop(user_id, None)
        self.ratings = {key: value for key, value in self.ratings.items() if key[0] != user_id}

    def time_used(self, game: Game, since: float, now: float) -> float:
        """The mover's seconds since then, without outages and their absences."""
        assert game.turn
        away = self.absences[game.people[game.turn.mover] or 0] if game.over_days else []
        used = 0.0
        for start, until in sorted([*game.outages, *away, (now, now)]):
            used += max(0, min(start, now) - since)
            since = max(since, until)
        return used
