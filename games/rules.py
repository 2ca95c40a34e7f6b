"""The one interface that every game offers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from msgspec import Struct

Seat: TypeAlias = int
Level: TypeAlias = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")

SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT")


class Phrase(Struct, frozen=True):
    """Something to tell a player, not yet in any language: a locale key and its values.

    A value that is itself a `Phrase` (a card's name, a weekday) is put into words first.
    """

    key: str
    values: "dict[str, str | int | Phrase]" = {}


def phrase(key: str, /, **values: "str | int | Phrase") -> Phrase:
    return Phrase(key, values)


class IllegalMove(ValueError):
    """The rules do not allow this move now. The state is unchanged."""

    def __init__(self, key: str, /, **values: str | int | Phrase) -> None:
        super().__init__(key)
        self.reason = Phrase(key, values)


class Outcome(Struct, frozen=True):
    """How a game ended. Several winners share a tie; none means that nobody won."""

    winners: tuple[Seat, ...]
    scores: tuple[int, ...]
    #: Each seat's place, 0 being the best. Equal places are ties.
    places: tuple[int, ...]
    reason: str
    #: False when a house limit, rather than the rulebook's own end, stopped the game.
    by_rulebook: bool = True


def places_by_score(scores: Sequence[int]) -> tuple[int, ...]:
    return tuple(sum(other > score for other in scores) for score in scores)


class Match(Protocol[StateT]):
    """A simulated game under way."""

    state: StateT
    stream: Random

    def ask(self, seat: Seat) -> Sequence[Any]:
        """The moves that this seat's computer player would make now."""

    def move(self, seat: Seat, move: Any) -> None: ...


class Breakdown(NamedTuple):
    """A table of shares in the simulator's report."""

    title: str
    counted: str
    #: Each row's count, and the total that it is a share of.
    rows: Mapping[str, tuple[int, int]]
    #: The heading of the totals, if they are shown.
    out_of: str | None = None


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """How `barkade simulate` plays a game, and what it reports besides the wins."""

    #: The setup's fields that differ from their defaults.
    setup: Mapping[str, object] = field(default_factory=dict)
    #: What `--extended` does, if the setup has a field of that name.
    extended: str | None = None
    #: Plays on a little. Without it, the first seat that may move makes its player's moves.
    step: Callable[[Match[Any]], None] | None = None
    has_first_player: bool = True
    #: What to keep of a final state; those records as JSON figures; the figures as tables.
    record: Callable[[Any, Outcome], Any] | None = None
    add_up: Callable[[Sequence[Any]], Mapping[str, Any]] | None = None
    breakdowns: Callable[[Mapping[str, Any]], Iterable[Breakdown]] | None = None


class Planning(NamedTuple):
    """The moves that are made for a person without calling them.

    A plan is text that only its game reads. It is as secret as a hand.
    """

    #: From a state: the mover's only move, if everybody can tell that they have no other.
    forced_move: Callable[[Any], Any]
    #: From the mover's view and plan: the move to make or None, and what is left of the plan.
    next_move: Callable[[Any, str | None], tuple[Any, str | None]]
    #: From the view and plan of a seat that has moved out of its person's sight: the new plan.
    after_unseen_move: Callable[[Any, str | None], str | None]


class Secret(NamedTuple):
    """A part of the state whose values are hidden. How many there are is not."""

    #: Field names with dots between them, and `*` for every item: `dogs.*.mouth.*.number`.
    path: str
    #: The one seat that may know it, from the state and what the first `*` stands for.
    known_to: Callable[[Any, Any], Seat] | None = None


def _two_to_six(setup: object) -> range:
    return range(2, 7)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[SetupT, StateT, MoveT, ViewT]):
    """A game, as the store, the simulator and the test harness see it.

    Setups, states, moves and views are immutable and survive msgspec's JSON. The same setup,
    seed and moves always give the same state. Events and `view(state, None)` hold no secret.
    Its functions are module-level, so that it can be sent to another process.
    """

    name: str
    setup_type: type[SetupT]
    state_type: type[StateT]
    #: The move struct, or a union of tagged structs.
    move_type: Any
    #: `start(setup, players, seed, first)`; chance picks who begins if `first` is None.
    start: Callable[[SetupT, int, int, Seat | None], StateT]
    #: The seats that may move now; none once the game is over.
    to_move: Callable[[StateT], tuple[Seat, ...]]
    #: Grows by one whenever a new turn begins, however many moves a turn has.
    turn_number: Callable[[StateT], int]
    legal_moves: Callable[[StateT, Seat], Sequence[MoveT]]
    #: The new state and what happened; raises `IllegalMove`.
    apply: Callable[[StateT, Seat, MoveT], tuple[StateT, Sequence[Any]]]
    view: Callable[[StateT, Seat | None], ViewT]
    outcome: Callable[[StateT], Outcome | None]
    #: Computer players by name. `player(view, seed)` gives its next moves: at least one, and
    #: none past a move that reveals something.
    players: Mapping[str, Callable[[ViewT, int], Sequence[MoveT]]]
    #: All that views hide. A `Chance` is secret without being listed.
    secrets: tuple[Secret, ...] = ()
    #: How many players a game with this setup may start with.
    seats: Callable[[SetupT], range] = _two_to_six
    #: The values of the setup's `variant` field, if it has one.
    variants: tuple[str, ...] = ()
    #: Goes up with every change to what is legal or to what a move does.
    version: int = 1
    #: Earlier rules by version, for the games that began under them.
    earlier: "Mapping[int, AnyGame]" = field(default_factory=dict)
    simulation: Simulation = field(default_factory=Simulation)
    #: From the public view: a move too dull to ask a person for, unless they want to be asked.
    routine_move: Callable[[ViewT], MoveT | None] | None = None
    #: A view with the table's result in place of the rules' own.
    #: If the rules have not ended the game, the outcome has no scores.
    with_outcome: Callable[[ViewT, Outcome], ViewT] | None = None
    #: The state, told which seats rank last whatever they score. It is told anew for every move
    #: and view, and stored with none. A game without this is played as if everybody could win.
    with_last: Callable[[StateT, tuple[Seat, ...]], StateT] | None = None
    planning: Planning | None = None
    #: Reads its files in `data/` and names what they hold; raises `DataError`.
    check_data: Callable[[], Sequence[str]] = tuple

    def told(self, state: StateT, last: tuple[Seat, ...]) -> StateT:
        return self.with_last(state, last) if self.with_last else state

    def at_version(self, version: int) -> "AnyGame | None":
        """The rules of that version, if this release has them."""
        return self if version == self.version else self.earlier.get(version)


AnyGame: TypeAlias = Game[Any, Any, Any, Any]
