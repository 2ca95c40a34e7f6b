"""A game played again from its move log."""

from collections.abc import Sequence
from typing import Any

from games.rules import AnyGame, Seat


def public_views(game: AnyGame, opening: Any, moves: Sequence[tuple[Seat, Any]]) -> list[Any]:
    """What a spectator saw at the start and after each turn. Slow for a long game."""
    state, views = opening, [game.view(opening, None)]
    for seat, move in moves:
        turn = game.turn_number(state)
        state, _ = game.apply(state, seat, move)
        if game.turn_number(state) != turn or not game.to_move(state):
            views.append(game.view(state, None))
    return views
