"""The pieces, moves, state and view of The Dog's Meow."""

from collections import Counter
from collections.abc import Mapping
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from games.chance import Chance
from games.rules import Outcome, Seat

Variant: TypeAlias = Literal["basic", "professional"]
Colour: TypeAlias = Literal["red", "blue"]
Direction: TypeAlias = Literal["up", "right", "down", "left"]
Question: TypeAlias = Literal["name", "sound"]
Object: TypeAlias = Literal["dog", "cat", "drum", "piano", "rooster", "duck", "alarm_clock", "horn"]
Sound: TypeAlias = Literal["woof", "meow", "boom", "didelim", "kikeriki", "quack", "ring", "honk"]
#: One step from a task to its answer.
SwapName: TypeAlias = Literal["colour", "side", "partner", "question"]
#: Something to call out, in no particular language: an object's name or a sound.
Word: TypeAlias = Object | Sound

COLOURS: tuple[Colour, ...] = ("red", "blue")
DIRECTIONS: tuple[Direction, ...] = ("up", "right", "down", "left")
QUESTIONS: tuple[Question, ...] = ("name", "sound")
#: The objects that trade names and sounds. The basic game has the first two pairs.
PAIRS: tuple[tuple[Object, Object], ...] = (
    ("dog", "cat"),
    ("drum", "piano"),
    ("rooster", "duck"),
    ("alarm_clock", "horn"),
)
PARTNER: Mapping[Object, Object] = dict(PAIRS) | {second: first for first, second in PAIRS}
#: The sound that each object makes in real life, before any swap.
SOUND_OF: Mapping[Object, Sound] = {
    "dog": "woof",
    "cat": "meow",
    "drum": "boom",
    "piano": "didelim",
    "rooster": "kikeriki",
    "duck": "quack",
    "alarm_clock": "ring",
    "horn": "honk",
}
OBJECTS: tuple[Object, ...] = tuple(SOUND_OF)

#: The house's seat: it turns the cards over and calls time.
DEALER: Final[Seat] = -1
DECK_SIZE: Mapping[Variant, int] = {"basic": 16, "professional": 32}
MAX_SEATED, MAX_SEATED_AT_A_PARTY = 6, 30
#: At a party: for a right answer, and on top of that for the first.
POINTS_FOR_RIGHT, POINTS_FOR_FIRST = 2, 1
PROFESSIONAL_TARGET = 6
#: This many cards in a row that no person tried and no computer won end the game.
UNANSWERED_LIMIT = 3
#: So do this many that no person tried, lest computers play on in an empty channel.
UNATTENDED_LIMIT = 6


class Setup(Struct, frozen=True):
    variant: Variant = "basic"
    #: How many task cards are played; None for the whole deck.
    cards: int | None = None
    #: A seated table has fixed players. At an open one, anybody may join at any time.
    seated: bool = False
    computers: tuple[Seat, ...] = ()
    #: Everybody answers each card in secret, and every right answer scores.
    party: bool = False

    @property
    def most_seats(self) -> int:
        """To start with: an open table takes any number later."""
        return MAX_SEATED_AT_A_PARTY if self.party and self.seated else MAX_SEATED


class Cross(Struct, frozen=True):
    up: Object
    right: Object
    down: Object
    left: Object

    @property
    def objects(self) -> tuple[Object, ...]:
        """Clockwise from the top, as in `DIRECTIONS`."""
        return (self.up, self.right, self.down, self.left)

    def at(self, direction: Direction) -> Object:
        return self.objects[DIRECTIONS.index(direction)]


class Layout(Struct, frozen=True):
    red: Cross
    #: Only the professional game has a blue cross.
    blue: Cross | None = None

    @property
    def crosses(self) -> Mapping[Colour, Cross]:
        return {"red": self.red, "blue": self.blue} if self.blue else {"red": self.red}

    @property
    def objects(self) -> tuple[Object, ...]:
        return self.red.objects + (self.blue.objects if self.blue else ())

    @property
    def words(self) -> tuple[Word, ...]:
        """Every possible answer, in an order that says nothing about the layout."""
        present = [item for item in OBJECTS if item in self.objects]
        return (*present, *(SOUND_OF[item] for item in present))


class Task(Struct, frozen=True):
    """A task card, as printed."""

    colour: Colour
    direction: Direction
    question: Question


class Solution(Struct, frozen=True):
    """The way from a task to its answer, one swap at a time."""

    #: The cross and the side to look at.
    colour: Colour
    direction: Direction
    #: The object lying there, and the partner whose name and sound it takes.
    pictured: Object
    partner: Object
    #: What to give: the opposite of what the task asks for.
    say: Question
    answer: Word


class Deal(Struct, frozen=True, tag="deal"):
    """The dealer turns over the next card."""

    #: A person tried the last card too late to count, which shows that somebody is still there.
    heard_late: bool = False


class TimeUp(Struct, frozen=True, tag="time_up"):
    """The dealer discards the open card or, at a party, scores it."""


class Withdraw(Struct, frozen=True, tag="withdraw"):
    """The dealer shuffles the open card back into the pile, as after an interruption."""


class Join(Struct, frozen=True, tag="join"):
    """A person takes the next seat at an open table, or returns to the one they left."""


class Leave(Struct, frozen=True, tag="leave"):
    """A player goes. Their score stands."""


class Answer(Struct, frozen=True, tag="answer"):
    """A player's one attempt at the open card. Several different words are always wrong."""

    words: tuple[Word, ...]
    #: The player's time since the card appeared.
    millis: int = 0


Move: TypeAlias = Deal | TimeUp | Withdraw | Join | Leave | Answer


class Miss(Struct, frozen=True, tag="miss"):
    """A wrong attempt."""

    seat: Seat
    words: tuple[Word, ...]
    millis: int


class Vote(Struct, frozen=True):
    """An answer to a party's open card. It is judged when the card closes."""

    seat: Seat
    words: tuple[Word, ...]
    millis: int


class Verdict(Struct, frozen=True, tag="verdict"):
    """How a card was settled."""

    number: int
    task: Task
    solution: Solution
    why: Literal["won", "time_up", "all_out"]
    winner: Seat | None
    millis: int | None
    misses: tuple[Miss, ...]
    #: At a party: who was right after the `winner`, in order.
    also_right: tuple[Seat, ...] = ()

    @property
    def answer(self) -> Word:
        return self.solution.answer

    @property
    def right(self) -> tuple[Seat, ...]:
        return () if self.winner is None else (self.winner, *self.also_right)

    @property
    def tried(self) -> tuple[Seat, ...]:
        return (*self.right, *(miss.seat for miss in self.misses))

    @property
    def tally(self) -> list[tuple[Word, int]]:
        """How many gave each answer: the right one, and then the commonest first."""
        wrong = Counter(miss.words[0] for miss in self.misses if len(miss.words) == 1)
        return [(self.answer, len(self.right)), *wrong.most_common()]


class Voted(Struct, frozen=True, tag="voted"):
    seat: Seat


class Dealt(Struct, frozen=True, tag="dealt"):
    number: int
    task: Task


class Withdrawn(Struct, frozen=True, tag="withdrawn"):
    number: int


class Joined(Struct, frozen=True, tag="joined"):
    seat: Seat


class Left(Struct, frozen=True, tag="left"):
    seat: Seat


Event: TypeAlias = Dealt | Miss | Voted | Verdict | Withdrawn | Joined | Left
Ending: TypeAlias = Literal["pile_empty", "target_reached", "unanswered", "unattended", "deserted"]


class State(Struct, frozen=True):
    setup: Setup
    chance: Chance
    layout: Layout
    #: Face down, the next card first.
    pile: tuple[Task, ...]
    #: For each seat, its time in milliseconds for every card that it won.
    times: tuple[tuple[int, ...], ...]
    task: Task | None = None
    misses: tuple[Miss, ...] = ()
    verdict: Verdict | None = None
    left: tuple[Seat, ...] = ()
    #: Cards won or discarded, and cards turned over (a withdrawn one is turned over twice).
    settled: int = 0
    dealt: int = 0
    #: The current runs towards `UNANSWERED_LIMIT` and `UNATTENDED_LIMIT`.
    unanswered: int = 0
    unattended: int = 0
    ending: Ending | None = None
    #: The seats that rank last whatever they score: see `Game.with_last`.
    last: tuple[Seat, ...] = ()
    #: At a party: the answers to the open card, and by seat how many cards it got right.
    votes: tuple[Vote, ...] = ()
    right: tuple[int, ...] = ()


class View(Struct, frozen=True):
    """What everybody sees: neither the pile's order nor the open card's answer."""

    seat: Seat | None
    variant: Variant
    seated: bool
    layout: Layout
    #: The open card; None before the first, between two, and at the end.
    task: Task | None
    #: The open card's number from 1, or else the last settled card's (0 before the first).
    number: int
    total: int
    #: The score that wins at once, if there is one.
    target: int | None
    scores: tuple[int, ...]
    times: tuple[tuple[int, ...], ...]
    #: Who has spent their attempt on the open card, in order.
    out: tuple[Seat, ...]
    left: tuple[Seat, ...]
    computers: tuple[Seat, ...]
    #: The last settled card. It stays while the next one is open.
    verdict: Verdict | None
    outcome: Outcome | None
    #: The seats that rank last whatever they score: see `Game.with_last`.
    last: tuple[Seat, ...] = ()
    #: At a party the scores are points, and `right` has each seat's number of right answers.
    party: bool = False
    right: tuple[int, ...] = ()

    @property
    def time_trial(self) -> bool:
        return len(self.scores) == 1

    @property
    def target_in_reach(self) -> int | None:
        """The target, while enough cards are left for somebody who can win to reach it."""
        to_play = self.total - self.number + (self.task is not None)
        running = (score for seat, score in enumerate(self.scores) if seat not in self.last)
        best = max(running, default=0) + to_play
        return self.target if self.target and best >= self.target else None
