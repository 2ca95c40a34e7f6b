"""A turn's clock: when it calls the mover, when they are overdue, and what time does not count."""

from games.rules import Seat
from sessions.session import EXPIRE, Session
from sessions.table import DAY, Player

#: `CALL` is the call that was held back while the mover was away, or in their quiet hours.
REMIND, OVERDUE, CALL = "remind", "overdue", "call"
#: In a league, an overdue mover gets a last call and then this long.
FORFEIT, LAST_CALL_FOR = "forfeit", DAY
UNTOUCHED_FOR = 30 * DAY
#: Two readings of a system clock that nobody has set are never further apart than this.
_JITTER = 1.0


def start(session: Session, *, afresh: bool = False) -> None:
    """Run the mover's clock. Unless a move was made since it last ran, it goes on from there."""
    table = session.table
    if afresh or table.clock is None or table.clock[0] != table.step:
        table.clock = (table.step, session.now)
    table.clock_held = False
    table.deadlines |= _deadlines(session)


def start_again_with_a_call(session: Session, *, call: bool) -> None:
    """A deadline passed while the bot was down. That is nobody's fault."""
    table = session.table
    table.deadlines.pop(CALL, None)
    start(session, afresh=True)
    del table.deadlines[REMIND]
    table.overdue = False
    if call:
        remind(session)
    session.redraw()


def hold(session: Session) -> None:
    """The board cannot be posted, so the mover cannot know that it is their turn."""
    table = session.table
    table.clock_held = True
    if table.league_id:
        table.overdue = False  # A last call lapses.
    # A board that is already on its way knows nothing of this. The next one starts the clock.
    session.redraw()
    session.clear_clocks(expiry(session))


def remind(session: Session) -> None:
    session.table.reminded = True
    session.table.calls += 1
    session.redraw()


def last_call(session: Session) -> None:
    session.table.overdue = True
    allow_for_last_call(session)
    remind(session)


def allow_for_last_call(session: Session) -> None:
    table = session.table
    table.deadlines[FORFEIT] = _back_at(session, session.to_move[0]) + LAST_CALL_FOR
    table.deadlines[EXPIRE] = expiry(session)


def set_away(session: Session, seat: Seat, until: float) -> None:
    """Stop this seat's clock from now `until` then. Being overdue already is not undone."""
    table, now, player = session.table, session.now, session.table.players[seat]
    if table.pace.name != "days":
        return
    running = seat in session.to_move and OVERDUE in table.deadlines
    if running:
        started = _started(session)
        if player.away:
            started += max(0, min(now, player.away[1]) - max(started, player.away[0]))
        table.clock = (table.step, started)
    if seat in session.to_move and FORFEIT in table.deadlines:
        # They stay overdue, and come back to as much of their last call as they had left.
        table.deadlines[FORFEIT] += max(now, until) - _back_at(session, seat)
        if until > now or CALL in table.deadlines:
            table.deadlines[CALL] = max(now, until)
    player.away = (now, until) if until > now else None
    if running:
        waits = _deadlines(session)
        table.deadlines |= {name: waits[name] for name in waits if name in table.deadlines}
        if CALL in table.deadlines:
            table.deadlines[CALL] = max(now, until)
    if table.status == "playing":
        table.deadlines[EXPIRE] = expiry(session)
    session.redraw()


def expiry(session: Session) -> float:
    returns = (player.away[1] for player in session.table.players if player.away and player.present)
    return max(session.now, *returns, 0) + UNTOUCHED_FOR


def follow_system_clock(session: Session) -> None:
    """If the game was saved in what is now the future, move its times back with the clock."""
    table, jump = session.table, session.updated_at - session.now
    if jump > _JITTER:
        table.deadlines = {name: at - jump for name, at in table.deadlines.items()}
        table.clock = table.clock and (table.clock[0], table.clock[1] - jump)
        session.updated_at = session.now


def _back_at(session: Session, seat: Seat) -> float:
    away = session.table.players[seat].away
    return max(session.now, away[1] if away else 0)


def _started(session: Session) -> float:
    table = session.table
    # Format 2 stored only the deadlines.
    return table.clock[1] if table.clock else table.deadlines[OVERDUE] - table.pace.stand_in_after


def _deadlines(session: Session) -> dict[str, float]:
    table, started = session.table, _started(session)
    mover = table.players[session.to_move[0]]
    return {
        REMIND: _after(started, table.pace.remind_after, mover),
        OVERDUE: _after(started, table.pace.stand_in_after, mover),
        EXPIRE: expiry(session),
    }


def _after(started: float, wait: float, player: Player) -> float:
    since, until = player.away or (0, 0)
    since = max(since, started)
    return started + wait + (until - since if since < min(until, started + wait) else 0)
