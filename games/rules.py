"""The one interface that every game offers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar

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


@dataclass(frozen=True, kw_only=True)
class Game(Generic[SetupT, StateT, MoveT, ViewT]):
    """A game, as the store, the simulator and the test harness see it.

    Setups, states, moves and views are immutable and survive msgspec's JSON. The same setup,
    seed and moves always give the same state. Events and `view(state, None)` hold no secret.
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
    #: none past a move that reveals something. Each is a module-level function, so that it can
    #: run in another process.
    players: Mapping[str, Callable[[ViewT, int], Sequence[MoveT]]]


AnyGame: TypeAlias = Game[Any, Any, Any, Any]
