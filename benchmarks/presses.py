"""How many presses a turn of A Dog's Life takes, the car included.

`normal` players play seeded games of four. For each of their turns, this finds the fewest presses
of the controls on offer that lead to the very same position. "Deliver a paper" counts as two, and
so does ending a turn with a dog that will starve, since each asks first. `unreachable` counts the
turns that no presses can reproduce.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean, median, quantiles

from msgspec.structs import replace

from games import life
from games.life import Move, Setup, State
from games.life.interface.control_codes import DELIVER_NEAREST, END, UNDO, offers
from games.life.interface.controls import will_starve
from games.life.moves import Walk
from games.life.players.levels import normal
from games.rules import IllegalMove


def run(quick: bool) -> dict[str, float]:
    turns = [turn for seed in range(10 if quick else 100) for turn in _turns(seed)]
    found = [fewest_presses(state, moves) for state, moves in turns]
    counts = [presses for presses, _ in filter(None, found)]
    return {
        "median": median(counts),
        "mean": round(fmean(counts), 2),
        "p90": quantiles(counts, n=10)[-1],
        "turns": len(turns),
        "unreachable": found.count(None),
    }


def whole_turn(state: State, seed: int) -> list[Move]:
    turn, moves = state.turn, list[Move]()
    while state.turn == turn and (seat := state.seat_to_move) is not None:
        for move in normal(life.view(state, seat), seed + len(moves)):
            state, _ = life.apply(state, seat, move)
            moves.append(move)
    return moves


def fewest_presses(state: State, moves: Sequence[Move]) -> tuple[int, list[str]] | None:
    """The count, and the controls' codes. Any way to the same square will do."""
    states = [state]
    for move in moves:
        for step in [Walk((to,)) for to in move.path] if isinstance(move, Walk) else [move]:
            states.append(_after(states[-1], [step]))
    reached = {repr(_position(each)): index for index, each in enumerate(states)}
    best: dict[int, tuple[int, list[str]]] = {0: (0, [])}
    for index, here in enumerate(states[:-1]):
        view, (presses, codes) = life.view(here, here.seat_to_move), best.get(index, (0, []))
        for code, offered in offers(view).items() if index in best else ():
            try:
                to = reached.get(repr(_position(_after(here, offered))), 0)
            except IllegalMove:
                continue
            asks = code.startswith("deliver ") or (code == END and will_starve(view))
            way = (presses + 1 + asks, [*codes, code])
            if (
                code not in (UNDO, DELIVER_NEAREST)
                and to > index
                and (to not in best or way < best[to])
            ):
                best[to] = way
    return best.get(len(states) - 1)


def _turns(seed: int) -> Iterator[tuple[State, list[Move]]]:
    state = life.start(Setup(), 4, seed, None)
    while state.seat_to_move is not None:
        moves = whole_turn(state, 1000 * state.turn + seed)
        yield state, moves
        state = _after(state, moves)


def _after(state: State, moves: Sequence[Move]) -> State:
    for move in moves:
        state, _ = life.apply(state, state.seat_to_move or 0, move)
    return state


def _position(state: State) -> State:
    return replace(state, events=(), history=(), checkpoints=())
