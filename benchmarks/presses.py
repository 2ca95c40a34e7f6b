"""What a turn of A Dog's Life costs its player. `woof_presses` has the figures of Woof Days.

`normal` players play seeded games of four. For each of their turns, this finds the fewest taps on
the board's own controls that lead to the very same position. A button is one tap, a menu two, and
a question one more. The car counts only when it asks. `median`, `mean` and `p90` count the controls
used on that way, a menu as one, and `unreachable` the turns that no controls can reproduce.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean, median, quantiles
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from benchmarks import woof_presses
from cogs.chat.posts import Action, Button, Menu
from cogs.life.controls import DELIVERIES, end_buttons, turn_rows
from games import life
from games.life import Move, Setup, State, View
from games.life.interface.control_codes import DELIVER_NEAREST, END, UNDO, offers
from games.life.interface.controls import will_starve
from games.life.interface.destinations import deliveries, delivery_falls_short
from games.life.interface.parking import parking
from games.life.moves import Walk
from games.life.players.levels import normal
from games.rules import IllegalMove
from language import Words

#: The order of the errand buttons was tuned on seeds below 100.
FIRST_LIFE_SEED = 7000


class Way(NamedTuple):
    taps: int = 0
    presses: int = 0
    #: Those of the controls, in order.
    codes: tuple[str, ...] = ()


def run(quick: bool) -> dict[str, float]:
    seeds = range(FIRST_LIFE_SEED, FIRST_LIFE_SEED + (10 if quick else 100))
    return life_figures(seeds) | woof_presses.run(quick)


def life_figures(seeds: range) -> dict[str, float]:
    found = [fewest_taps(state, moves) for seed in seeds for state, moves in life_turns(seed)]
    ways = [way for way in found if way is not None]
    presses = [way.presses for way in ways]
    return {
        "life_taps": round(fmean(way.taps for way in ways), 2),
        "life_taps_when_called": round(fmean(way.taps for way in ways if way.taps), 2),
        "median": median(presses),
        "mean": round(fmean(presses), 2),
        "p90": quantiles(presses, n=10)[-1],
        "turns": len(found),
        "unreachable": found.count(None),
    }


def whole_turn(state: State, seed: int) -> list[Move]:
    """`normal`'s moves, and the car's own where it does not ask."""
    turn, moves = state.turn, list[Move]()
    while state.turn == turn and (seat := state.seat_to_move) is not None:
        view = life.view(state, seat)
        chosen = [stop] if (stop := parking(view)) else normal(view, seed + len(moves))
        state = _after(state, chosen)
        moves += chosen
    return moves


def fewest_taps(state: State, moves: Sequence[Move]) -> Way | None:
    """Any way to the same square will do."""
    states = [state]
    for move in moves:
        for step in [Walk((to,)) for to in move.path] if isinstance(move, Walk) else [move]:
            states.append(_after(states[-1], [step]))
    reached = {position(each): index for index, each in enumerate(states)}
    # The controls depend on how the dog came to a position, so each way keeps its own state.
    best = {0: (Way(), state)}
    for index in range(len(states) - 1):
        if index not in best:
            continue
        so_far, here = best[index]
        for cost, offered in _choices(life.view(here, here.seat_to_move), Words()):
            try:
                there = _after(here, offered)
            except IllegalMove:
                continue
            to = reached.get(position(there), 0)
            way = Way(
                so_far.taps + cost.taps, so_far.presses + cost.presses, so_far.codes + cost.codes
            )
            if to > index and (to not in best or way < best[to][0]):
                best[to] = way, there
    return best[len(states) - 1][0] if len(states) - 1 in best else None


def _choices(view: View, words: Words) -> Iterator[tuple[Way, Sequence[Move]]]:
    if stop := parking(view):
        yield Way(), [stop]
        return
    do, moves = partial(Action, "life", "do", 0, 0), offers(view)
    shown: list[tuple[str, int]] = []
    for row in (*turn_rows(view, words, do), end_buttons(view, words, do)):
        for control in row:
            if isinstance(control, Button):
                shown.append((control.action.argument, 1))
            elif isinstance(control, Menu):
                shown += [(choice.value, 2) for choice in control.choices]
    for code, taps in shown:
        if code == DELIVERIES:
            for place in deliveries(view):
                yield Way(taps + 1, 2, (f"deliver {place.square}",)), place.moves
        elif code != UNDO and code in moves:
            asks = code == END and will_starve(view)
            asks |= code == DELIVER_NEAREST and delivery_falls_short(view)
            yield Way(taps + asks, 1 + asks, (code,)), moves[code]


def life_turns(seed: int) -> Iterator[tuple[State, list[Move]]]:
    state = life.start(Setup(), 4, seed, None)
    while state.seat_to_move is not None:
        moves = whole_turn(state, 1000 * state.turn + seed)
        yield state, moves
        state = _after(state, moves)


def _after(state: State, moves: Sequence[Move]) -> State:
    for move in moves:
        state, _ = life.apply(state, state.seat_to_move or 0, move)
    return state


def position(state: State) -> bytes:
    """The same for two states that differ only in how they came about."""
    bare = replace(state, events=(), history=(), checkpoints=())
    return msgspec.msgpack.encode(bare)
