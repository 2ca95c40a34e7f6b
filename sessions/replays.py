"""A game played again from its move log."""

from collections.abc import Sequence

from games.rules import Game, IllegalMove, MoveT, Seat, SetupT, StateT, ViewT
from sessions.errors import Refused


def public_views(
    game: Game[SetupT, StateT, MoveT, ViewT],
    opening: StateT,
    moves: Sequence[tuple[Seat, MoveT]],
    ending: StateT | None = None,
) -> list[ViewT]:
    """What a spectator saw at the start and after each turn. Slow for a long game.

    Refused unless the moves are legal and lead to the `ending` that is stored.
    """
    state, views = opening, [game.view(opening, None)]
    for seat, move in moves:
        turn = game.turn_number(state)
        try:
            state, _ = game.apply(state, seat, move)
        except IllegalMove:
            if ending is None:
                raise
            raise Refused("replay.differs") from None
        if game.turn_number(state) != turn or not game.to_move(state):
            views.append(game.view(state, None))
    if ending is not None and state != ending:
        raise Refused("replay.differs")
    return views
