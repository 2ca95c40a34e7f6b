"""Moves that a game makes for a person, because nothing hangs on the choice."""

from sessions.session import Session


def make_routine_moves(session: Session) -> None:
    """Until somebody has a choice that matters. Their turns may pass, and nobody is called."""
    routine_move, table = session.game.routine_move, session.table
    while routine_move and table.status == "playing":
        seat = session.to_move[0]
        player = table.players[seat]
        if player.level or player.always_asked or (move := routine_move(session.view())) is None:
            return
        session.play(seat, move, chosen=False)
