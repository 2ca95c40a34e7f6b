"""A turn's one clock. Every deadline of the turn follows from it, through `due`."""

from collections.abc import Sequence

from sessions.session import EXPIRE, ROUND, Session
from sessions.table import DAY, MINUTE, Clock, Span

#: `CALL` is the call that was held back while the mover was away, or in their quiet hours.
REMIND, OVERDUE, CALL = "remind", "overdue", "call"
#: The mover is overdue, and all who could decide about that are away or in their quiet hours.
CALL_OTHERS = "call_others"
#: In a league, an overdue mover gets a last call and then this long.
FORFEIT, LAST_CALL_FOR = "forfeit", DAY
#: An outage holds the game's deadlines back. Look whether it is over.
RECHECK = "recheck"
ON_THE_CLOCK = (REMIND, OVERDUE, FORFEIT)
#: These wait for the end of an outage.
NEED_THE_CHANNEL = (*ON_THE_CLOCK, CALL, CALL_OTHERS, EXPIRE, RECHECK, ROUND)
UNTOUCHED_FOR = 30 * DAY
#: Two readings of a system clock that nobody has set are never further apart than this.
_JITTER = 1.0
_ABSENCES_KEPT = 8


def clock_of(session: Session) -> Clock:
    table = session.table
    table.turn_clock = table.turn_clock or _from_deadlines(session)
    return table.turn_clock


def due(session: Session, name: str) -> float:
    """When the turn began, plus the wait, what was credited, and an absence that began in time."""
    clock = clock_of(session)
    deadline = clock.began + _wait(session, name) + clock.credit
    since, until = _absence(session)
    return deadline + (until - since if since < min(until, deadline) else 0)


def pending(session: Session) -> list[str]:
    """The clock's deadlines that are still to come, the next first."""
    passed = clock_of(session).passed
    if OVERDUE in passed:
        return [FORFEIT] if session.table.has_forfeits else []
    return [name for name in (REMIND, OVERDUE) if name not in passed]


def arm(session: Session) -> None:
    """Set the mover's deadlines from the clock. Doing so again changes nothing."""
    table, waits = session.table, {name: due(session, name) for name in pending(session)}
    table.deadlines = {
        **{
            name: at for name, at in table.deadlines.items() if name not in (*ON_THE_CLOCK, RECHECK)
        },
        **waits,
    }
    somebody_waits = table.league_id or set(table.present) - {session.to_move[0]}
    table.overdue = OVERDUE in clock_of(session).passed and bool(somebody_waits)


def is_armed(session: Session) -> bool:
    return any(name in session.table.deadlines for name in ON_THE_CLOCK)


def start_again(session: Session, *passed: str) -> None:
    """The whole wait starts from now, without the deadlines that have `passed`."""
    session.table.turn_clock = Clock(session.now, passed=passed)
    arm(session)


def credit_absence(session: Session) -> None:
    """Call before the mover's absence is replaced or dropped."""
    clock, (since, until) = clock_of(session), _absence(session)
    if since < (until := min(until, session.now)):
        clock.credit += until - since
        clock.absences = (*clock.absences, (since, until))[-_ABSENCES_KEPT:]


def credit_outages(session: Session, outages: Sequence[Span]) -> Span | None:
    """Count those before the next deadline. Returns the one in which that passed, if any."""
    clock = clock_of(session)
    away = (*clock.absences, _absence(session))
    for outage in outages if pending(session) else ():
        deadline = due(session, pending(session)[0])
        since, until = max(outage[0], clock.began, clock.credited_until), outage[1]
        if since > deadline:
            break
        if until > deadline:
            return outage
        if since < until:
            also_away = sum(max(0, min(until, end) - max(since, start)) for start, end in away)
            clock.credit, clock.credited_until = clock.credit + until - since - also_away, until
    return None


def hold(session: Session, outage_since: float) -> None:
    """An outage lasts, so nobody can be told of a deadline. The clock keeps them."""
    deadlines, lasted = session.table.deadlines, session.now - outage_since
    again = session.now + min(max(MINUTE, lasted / 4), DAY)
    for name in ON_THE_CLOCK:
        deadlines.pop(name, None)
    for name in {CALL, CALL_OTHERS, ROUND} & {*deadlines}:
        deadlines[name] = max(again, deadlines[name])
    deadlines |= {RECHECK: again, EXPIRE: session.now + UNTOUCHED_FOR}


def recheck_now(session: Session) -> None:
    """The outage for which it may be on `hold` is over."""
    if RECHECK in session.table.deadlines:
        session.table.deadlines[RECHECK] = session.now


def remind(session: Session) -> None:
    session.table.reminded = True
    session.table.calls += 1
    session.redraw()


def end_last_call(session: Session) -> None:
    """The game has left its league. The mover keeps what was left of a last call."""
    if session.table.overdue:
        clock = clock_of(session)
        clock.credit += LAST_CALL_FOR - _wait(session, OVERDUE)
        clock.passed = (REMIND,)
        arm(session)


def expiry(session: Session) -> float:
    returns = (player.away[1] for player in session.table.players if player.away and player.present)
    return max(session.now, *returns, 0) + UNTOUCHED_FOR


def follow_system_clock(session: Session) -> None:
    """If the game was saved in what is now the future, move its times back with the clock."""
    table, jump = session.table, session.updated_at - session.now
    if jump > _JITTER:
        table.deadlines = {name: at - jump for name, at in table.deadlines.items()}
        if table.turn_clock:
            table.turn_clock.began -= jump
        if table.round:
            table.round.ends_at -= jump
            table.round.credited_until -= jump
        session.updated_at = session.now


def _wait(session: Session, name: str) -> float:
    pace = session.table.pace
    return {REMIND: pace.remind_after, OVERDUE: pace.stand_in_after, FORFEIT: LAST_CALL_FOR}[name]


def _absence(session: Session) -> Span:
    """The part of the mover's absence that falls in this turn, and is not credited yet."""
    since, until = session.table.players[session.to_move[0]].away or (0, 0)
    clock = clock_of(session)
    return max(since, clock.began, *(end for _, end in clock.absences)), until


def _from_deadlines(session: Session) -> Clock:
    """Formats 2 and 3 stored the deadlines, with the mover's absence already added."""
    table = session.table
    name = next((name for name in (FORFEIT, OVERDUE) if name in table.deadlines), None)
    passed = (REMIND, OVERDUE) if table.overdue else () if REMIND in table.deadlines else (REMIND,)
    if name is None:
        return Clock(session.now, passed=passed)
    began = table.deadlines[name] - _wait(session, name)
    since, until = table.players[session.to_move[0]].away or (0, 0)
    return Clock(began - (until - since if until >= began - _JITTER else 0), passed=passed)
