"""The time limit of a table in a game night: its warning, its end, and the turns still owed."""

from collections.abc import Sequence

from games.rules import places_by_score
from sessions.session import ROUND, ROUNDING, Session
from sessions.table import MINUTE, Span

WARNING = 2 * MINUTE
#: Reasons of a result: the time was up; no person was playing their own seat any more.
ROUND_OVER, UNATTENDED = "round_over", "unattended_table"


def start(session: Session) -> None:
    """The game has just been dealt."""
    limit = session.table.round
    assert limit is not None
    limit.first_turn = session.turn
    _arm(session)


def credit(session: Session, outages: Sequence[Span]) -> bool:
    """Move the end back by the outages that are over. False if there is no new one."""
    limit = session.table.round
    if limit is None or limit.time_up or session.table.status != "playing":
        return False
    before = limit.ends_at
    for since, until in outages:
        since = max(since, limit.credited_until)
        if since < until <= session.now and since <= limit.ends_at:
            limit.ends_at, limit.credited_until = limit.ends_at + until - since, until
    if limit.ends_at == before:
        return False
    _arm(session)
    session.redraw()
    return True


def serve(session: Session, outages: Sequence[Span]) -> None:
    """Serve `ROUND`."""
    limit = session.table.round
    assert limit is not None
    credit(session, outages)
    left, before = limit.ends_at - session.now - ROUNDING, (limit.warned, limit.time_up)
    limit.warned |= left <= WARNING
    limit.time_up |= left <= 0
    _arm(session)
    if (limit.warned, limit.time_up) != before:
        session.redraw()


def reopen(session: Session) -> None:
    """It was closed for want of a thread, and has one again. That time does not count."""
    credit(session, [(session.updated_at, session.now)])
    # Its players may have gone meanwhile, which ends it.
    session.table.deadlines[ROUND] = session.now


def count_turns(session: Session, turn_before: int) -> None:
    """Call after a move. The rules may have passed over a seat that had no choice."""
    if limit := session.table.round:
        seats = len(session.table.players)
        laps = {(turn - limit.first_turn) // seats for turn in (turn_before, session.turn)}
        if len(laps) > 1:
            limit.level_at = session.table.step


def is_over(session: Session, *, in_turns: bool) -> bool:
    """The time is up, and every seat has had as many turns as the others."""
    table, limit = session.table, session.table.round
    if limit is None or not limit.time_up or table.status != "playing":
        return False
    return not in_turns or limit.level_at == table.step


def end_as_it_stands(session: Session, scores: Sequence[int]) -> None:
    """Equal scores share a place, and the best seat that can still win does."""
    session.finish(places_by_score(scores), tuple(range(len(scores))), ROUND_OVER)


def end_if_unattended(session: Session) -> None:
    """A night waits neither for a choice of the last person left, nor for computers alone."""
    table = session.table
    if table.round is None or table.status != "playing":
        return
    staying = [seat for seat, player in enumerate(table.players) if not player.left]
    if len(staying) == 1 and staying == table.present and table.players[staying[0]].moved:
        # They could have taken the seat back, so leaving beside their stand-in is still a loss.
        table.players[staying[0]].level = None
    if all(player.level for player in table.players):
        session.finish((0,) * len(table.players), tuple(staying), UNATTENDED)
    elif len(staying) == 1:
        session.finish_by_walkover(staying[0])


def lift(session: Session) -> None:
    """The night was ended, and the game goes on as an ordinary one."""
    session.table.round, session.table.outlives_night = None, True
    session.table.deadlines.pop(ROUND, None)


def _arm(session: Session) -> None:
    limit = session.table.round
    assert limit is not None
    if limit.time_up:
        session.table.deadlines.pop(ROUND, None)
    else:
        session.table.deadlines[ROUND] = limit.ends_at - (0 if limit.warned else WARNING)
