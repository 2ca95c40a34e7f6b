"""A game played again from its move log."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from games.rules import IllegalMove, MoveT, Seat, StateT, ViewT
from sessions.errors import Refused
from sessions.session import Session


@dataclass(frozen=True)
class Frame(Generic[ViewT]):
    """What a spectator saw."""

    view: ViewT
    #: The seats that a stand-in was playing.
    stood_in: frozenset[Seat] = frozenset()


def frames(
    session: Session[StateT, MoveT, ViewT], opening: StateT, moves: Sequence[tuple[Seat, MoveT]]
) -> list[Frame[ViewT]]:
    """The start and the end of each turn, with who ranked last then. Slow for a long game.

    Refused unless the moves are legal and lead to the position that is stored.
    """
    game, table = session.game, session.table
    noted, stand_in_turns = dict(table.ranked_last_since), set(table.stand_in_turns)
    state, found = opening, [Frame(game.view(opening, None))]
    last: tuple[Seat, ...] | None = None
    stood_in = frozenset[Seat]()
    for step, (seat, move) in enumerate(moves, 1):
        turn = game.turn_number(state)
        stood_in = stood_in | {seat} if turn in stand_in_turns else stood_in - {seat}
        last = then = noted.get(step, last)
        if then is None:
            # An older game tells only who ranked last in the end, and when stand-ins moved.
            ends = step == len(moves) and session.outcome
            then = table.ranked_last if ends else tuple(sorted(stood_in))
        try:
            state, _ = game.apply(game.told(state, then), seat, move)
        except IllegalMove:
            raise Refused("replay.differs") from None
        if game.turn_number(state) != turn or not game.to_move(state):
            found.append(Frame(game.view(state, None), stood_in.intersection(then)))
    if game.told(state, ()) != session.position:
        raise Refused("replay.differs")
    return found
