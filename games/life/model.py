"""What a game of A Dog's Life consists of."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from games.chance import Chance
from games.life.breeds import DOG_IDS, Breed, DogId, Reward
from games.life.town import Direction, Plan, Square, Town, town_of
from games.rules import Outcome, Seat

BONES = 24
PAPERS = 12
TRASH_COUNTERS = 15
PIDDLES = 8
MOUTH = 2
BLADDER = 2
WELL_FED = 4
LAST_SHELTER_SPACE = 3
ROUND_LIMIT = 100

Variant: TypeAlias = Literal["standard", "master", "packs", "pairs"]
#: `dogs` and `dens` are the drafts; `push` is the choice of where a beaten dog lands.
Phase: TypeAlias = Literal["dogs", "dens", "actions", "push", "car", "over"]
Source: TypeAlias = Literal["trash", "begging", "delivery", "fighting"]
ItemKind: TypeAlias = Literal["bone", "paper"]
EventKind: TypeAlias = Literal[
    "chose_dog",
    "chose_den",
    "starved",
    "escaped",
    "released",
    "stayed",
    "blocked",
    "walked",
    "sniffed",
    "searched",
    "cleaning",
    "begged",
    "barked",
    "delivered",
    "no_room",
    "no_bones",
    "drank",
    "marked",
    "picked_up",
    "dropped",
    "buried",
    "fought",
    "lost",
    "pushed",
    "rolled",
    "drove",
    "caught",
    "hid",
    "won",
    "time_up",
]


class Setup(Struct, frozen=True):
    variant: Variant = "standard"
    extended: bool = False

    @property
    def goal(self) -> int:
        """The buried bones that win."""
        return 4 if self.extended else 3

    @property
    def dogs_each(self) -> int:
        return {"packs": 3, "pairs": 2}.get(self.variant, 1)

    @property
    def player_counts(self) -> range:
        return {"packs": range(2, 3), "pairs": range(3, 4)}.get(self.variant, range(2, 7))


class Item(Struct, frozen=True, omit_defaults=True):
    kind: ItemKind
    #: A newspaper's address. In a view it is None unless the viewer's dog holds the paper.
    number: int | None = None
    #: Where a bone was won.
    source: Source | None = None
    #: The seats that have lost this bone in a fight.
    lost_by: tuple[Seat, ...] = ()


class Dog(Struct, frozen=True):
    id: DogId
    seat: Seat
    den: Square
    #: None while the dog is on the shelter track.
    square: Square | None
    #: Its space on the shelter track, 1 to 3; 0 while it is free.
    shelter: int = 0
    hunger: int = WELL_FED
    bladder: int = 1
    mouth: tuple[Item, ...] = ()
    #: One entry for each buried bone.
    buried: tuple[Source, ...] = ()
    #: Its face-up cards, as indexes into its breed's sections.
    discards: tuple[int, ...] = ()
    #: It stands in an address and has yet to hand the paper over, as everyone can tell.
    delivering: bool = False


class Pick(Struct, frozen=True):
    """A dog chosen in a draft."""

    seat: Seat
    dog: DogId
    den: Square | None = None


class Event(Struct, frozen=True, omit_defaults=True):
    """Something that everyone saw. `dog` did it, or had it done to it."""

    kind: EventKind
    dog: DogId
    square: Square | None = None
    #: For `walked`, `pushed` and `drove`: every square, the starting one first.
    path: tuple[Square, ...] = ()
    reward: Reward | None = None
    items: tuple[ItemKind, ...] = ()
    #: The roll, a delivered paper's number, the count of buried bones, or the attacker's paws.
    number: int = 0
    #: The defender of a fight, or the owner of a sniffed or replaced mark.
    other: DogId | None = None
    other_paws: int = 0


class Turn(Struct, frozen=True):
    """A finished turn."""

    dog: DogId
    events: tuple[Event, ...]


class Push(Struct, frozen=True):
    """A beaten dog that cannot go straight back, and the squares to its sides."""

    dog: DogId
    squares: tuple[Square, ...]


class Position(Struct, frozen=True, kw_only=True):
    """What a state and a view have in common. The rules of what is legal need no more."""

    setup: Setup
    plan: Plan
    #: All six, in the order of `DOG_IDS`.
    breeds: tuple[Breed, ...]
    players: int
    first: Seat
    phase: Phase
    picks: tuple[Pick, ...] = ()
    #: In turn order; empty until the draft is over.
    dogs: tuple[Dog, ...] = ()
    #: The index in `dogs` of the dog whose turn it is, or of the one that has just won.
    active: int = 0
    turn: int = 0
    round: int = 1
    points: int = 0
    #: The restaurants where the active dog has begged this turn.
    begged: tuple[Square, ...] = ()
    push: Push | None = None
    car: Square
    #: None until the car has moved.
    heading: Direction | None = None
    #: The die, while the car waits to be moved.
    roll: int = 0
    marks: Mapping[Square, DogId] = {}
    searched: tuple[Square, ...] = ()
    ground: Mapping[Square, tuple[Item, ...]] = {}
    bones_left: int = BONES
    #: What has happened in this turn.
    events: tuple[Event, ...] = ()
    #: The last turn of each dog, oldest first.
    history: tuple[Turn, ...] = ()
    #: The seats that rank last whatever they score: see `Game.with_last`.
    last: tuple[Seat, ...] = ()

    @property
    def town(self) -> Town:
        return town_of(self.plan)

    @property
    def dog(self) -> Dog:
        """The active dog. There is none during a draft."""
        return self.dogs[self.active]

    @property
    def drafting(self) -> bool:
        return not self.dogs

    @property
    def seat_to_move(self) -> Seat | None:
        if self.phase == "over":
            return None
        if self.phase == "dogs":
            return (self.first + len(self.picks)) % self.players
        if self.phase == "dens":
            return next(pick.seat for pick in reversed(self.picks) if pick.den is None)
        return self.dogs[self.active].seat

    def dog_named(self, name: DogId) -> Dog:
        return {dog.id: dog for dog in self.dogs}[name]

    def is_threat(self, dog: Dog) -> bool:
        """Whether the mover would lose if this dog buried its last bone.

        One that ranks last still ends the game, which the best of the other seats then wins.
        """
        own = self.dog.seat
        if dog.seat == own or dog.seat not in self.last:
            return dog.seat != own
        most = max(len(each.buried) for each in self.dogs if each.seat == own)
        return any(len(each.buried) > most for each in self.dogs if each.seat not in self.last)

    def breed(self, name: DogId) -> Breed:
        return self.breeds[DOG_IDS.index(name)]

    def spare_piddles(self, dog: Dog) -> int:
        return PIDDLES - dog.bladder - list(self.marks.values()).count(dog.id)


class Checkpoint(Struct, frozen=True):
    """Everything that a step which reveals nothing can change, as it was before that step."""

    dog: Dog
    points: int
    marks: Mapping[Square, DogId]
    ground: Mapping[Square, tuple[Item, ...]]
    events: int


class State(Position, frozen=True, kw_only=True):
    chance: Chance
    #: Each dog's face-down cards, top first, in the order of `dogs`.
    decks: tuple[tuple[int, ...], ...] = ()
    #: The newsstand's papers, top first.
    stack: tuple[int, ...]
    checkpoints: tuple[Checkpoint, ...] = ()

    @property
    def papers_left(self) -> int:
        return len(self.stack)

    @property
    def can_undo(self) -> bool:
        return bool(self.checkpoints)


class View(Position, frozen=True, kw_only=True):
    #: Whose view this is; None is the public's.
    seat: Seat | None
    papers_left: int
    can_undo: bool
    #: A table may put its own result here, in any phase.
    outcome: Outcome | None = None

    @property
    def last_route(self) -> tuple[DogId, tuple[Square, ...]] | None:
        """The latest walk: the dog, and its squares in that turn from the starting one on."""
        for events in self._latest_first():
            if walks := [event for event in events if event.kind == "walked"]:
                steps = (square for walk in walks for square in walk.path[1:])
                return walks[0].dog, (walks[0].path[0], *steps)
        return None

    @property
    def car_route(self) -> tuple[Square, ...]:
        """The car's latest drive from its starting square on, if it was in the last round."""
        recent = (event for events in self._latest_first() for event in events)
        return next((event.path for event in recent if event.kind == "drove"), ())

    def _latest_first(self) -> list[tuple[Event, ...]]:
        return [self.events, *(turn.events for turn in reversed(self.history))]
