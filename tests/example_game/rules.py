"""Tic-tac-toe: the smallest whole game, and the pattern for a new one."""

from random import Random

from msgspec import Struct

from games.chance import Chance, below, pick
from games.rules import Game, IllegalMove, Outcome, Seat, places_by_score

_LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Setup(Struct, frozen=True):
    pass


class Mark(Struct, frozen=True):
    square: int


class View(Struct, frozen=True):
    squares: tuple[Seat | None, ...]
    mover: Seat

    @property
    def free(self) -> list[int]:
        return [square for square, owner in enumerate(self.squares) if owner is None]


class State(Struct, frozen=True):
    board: View
    chance: Chance


def start(setup: Setup, players: int, seed: int, first: Seat | None) -> State:
    stream, chance = Chance(seed).take()
    return State(View((None,) * 9, below(players, stream) if first is None else first), chance)


def outcome(state: State) -> Outcome | None:
    squares = state.board.squares
    scores = tuple(
        sum(all(squares[square] == seat for square in line) for line in _LINES) for seat in (0, 1)
    )
    if not any(scores) and state.board.free:
        return None
    winners = tuple(seat for seat in (0, 1) if scores[seat])
    return Outcome(winners, scores, places_by_score(scores), "line" if winners else "full")


def to_move(state: State) -> tuple[Seat, ...]:
    return () if outcome(state) else (state.board.mover,)


def turn_number(state: State) -> int:
    return 9 - len(state.board.free)


def legal_moves(state: State, seat: Seat) -> list[Mark]:
    return [Mark(square) for square in state.board.free] if seat in to_move(state) else []


def apply(state: State, seat: Seat, move: Mark) -> tuple[State, tuple[()]]:
    if move not in legal_moves(state, seat):
        raise IllegalMove("noughts.taken")
    squares = tuple(
        seat if at == move.square else owner for at, owner in enumerate(state.board.squares)
    )
    return State(View(squares, 1 - seat), state.chance), ()


def view(state: State, seat: Seat | None) -> View:
    return state.board


def anywhere(view: View, seed: int) -> list[Mark]:
    return [Mark(pick(view.free, Random(seed)))]


def seats(setup: Setup) -> range:
    return range(2, 3)


GAME: Game[Setup, State, Mark, View] = Game(
    name="noughts",
    setup_type=Setup,
    state_type=State,
    move_type=Mark,
    start=start,
    to_move=to_move,
    turn_number=turn_number,
    legal_moves=legal_moves,
    apply=apply,
    view=view,
    outcome=outcome,
    players=dict.fromkeys(("easy", "normal", "hard"), anywhere),
    seats=seats,
)
