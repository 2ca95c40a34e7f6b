"""A mover who takes too long: the reminder, a league's last call, and what the others may do."""

from collections.abc import Mapping, Sequence

from games.rules import Seat
from sessions import clocks, round_limit, stopping, turns
from sessions.clocks import CALL, CALL_OTHERS, FORFEIT, OVERDUE, REMIND
from sessions.errors import Refused, Stale
from sessions.session import EXPIRE, Session
from sessions.table import MINUTE, Span

DEADLINES = (*clocks.ON_THE_CLOCK, CALL, CALL_OTHERS)


def may_decide(session: Session) -> list[Seat]:
    """The seats that can give more time, or end the wait, once the mover is overdue."""
    table = session.table
    playing = [seat for seat in table.present if table.players[seat].level is None]
    return [] if table.league_id else [seat for seat in playing if seat != turns.mover(session)]


def serve(
    session: Session,
    outages: Sequence[Span],
    *,
    muted: bool = False,
    awake_at: Mapping[Seat, float] | None = None,
    posted_at: float = 0,
) -> None:
    """Serve the `DEADLINES` that are due.

    `awake_at` says from when each of the others may be called. `posted_at` is the board's time.
    """
    table, said = session.table, session.table.deadlines.get(_last_deadline(session))
    if missed := clocks.credit_outages(session, outages):
        # A board that waited out the whole outage has only just called them.
        called = (
            clocks.clock_of(session).began > missed[0] - MINUTE and posted_at > missed[1] - MINUTE
        )
        _start_again_with_a_call(session, call=not called and (table.overdue or not muted))
        return
    clocks.arm(session)
    if said and table.deadlines[_last_deadline(session)] > said + MINUTE:
        session.redraw()
    if session.is_due(FORFEIT):
        turns.forfeit(session, turns.mover(session), turns.Forfeit.TIME)
        return
    reminds = session.is_due(REMIND) and not muted
    if session.is_due(CALL) or reminds:
        clocks.remind(session)
    if session.is_due(CALL):
        del table.deadlines[CALL]
    if session.is_due(REMIND):
        clocks.clock_of(session).passed += (REMIND,)
        clocks.arm(session)
    elif session.is_due(OVERDUE):
        _make_overdue(session)
    if session.is_due(CALL_OTHERS):
        _call_others(session, awake_at or {})


def hand_to_computer(session: Session, user_id: int) -> None:
    seat, table = _deciding_seat(session, user_id), session.table
    player = table.players[turns.mover(session)]
    player.level, player.replaced_by = turns.stand_in_level(table), seat
    turns.wait_for_mover(session)
    session.redraw()


def vote_to_end(session: Session, user_id: int) -> None:
    """A majority of the others ends the game with no result."""
    seat, table = _deciding_seat(session, user_id), session.table
    stopping.require_vote(table, seat)
    table.ended_by = tuple(each for each in may_decide(session) if each in (*table.ended_by, seat))
    if votes_missing(session):
        session.redraw()
    else:
        session.close("abandoned")


def may_vote(session: Session) -> list[Seat]:
    return [seat for seat in may_decide(session) if not session.table.players[seat].forfeited]


def votes_missing(session: Session) -> int:
    voters = may_vote(session)
    return max(0, len(voters) // 2 + 1 - len({*voters} & {*session.table.ended_by}))


def give_more_time(session: Session, user_id: int) -> None:
    seat = _deciding_seat(session, user_id)
    turns.restart_clocks(session)
    session.table.more_time_from = seat
    session.redraw()


def claim_win(session: Session, user_id: int) -> None:
    seat = _deciding_seat(session, user_id)
    if not may_claim(session):
        raise Stale
    session.finish_by_walkover(seat, "claimed")


def may_claim(session: Session) -> bool:
    """In a duel, by an opponent who can still win."""
    table = session.table
    return table.is_duel and any(not table.players[each].ranks_last for each in may_decide(session))


def _last_deadline(session: Session) -> str:
    """The one that the board names."""
    return FORFEIT if session.table.overdue else OVERDUE


def _start_again_with_a_call(session: Session, *, call: bool) -> None:
    table = session.table
    table.deadlines.pop(CALL, None)
    table.deadlines[EXPIRE] = clocks.expiry(session)
    clocks.start_again(session, *((REMIND, OVERDUE) if table.overdue else (REMIND,)))
    if call:
        clocks.remind(session)
    session.redraw()


def _make_overdue(session: Session) -> None:
    table = session.table
    table.deciders, table.more_time_from = (), None
    if table.round:
        # A night has no arbiter, so the stand-in comes unasked.
        player = table.players[turns.mover(session)]
        player.level = turns.stand_in_level(table)
        round_limit.end_if_unattended(session)
        turns.wait_for_mover(session)
        session.redraw()
        return
    if table.has_forfeits:
        clocks.start_again(session, REMIND, OVERDUE)
        clocks.remind(session)
        return
    clocks.clock_of(session).passed = (REMIND, OVERDUE)
    clocks.arm(session)
    if table.overdue:
        table.deadlines[CALL_OTHERS] = session.now
        session.redraw()


def _call_others(session: Session, awake_at: Mapping[Seat, float]) -> None:
    """Call those who are awake. If nobody is, wait for the first to wake."""
    table = session.table
    del table.deadlines[CALL_OTHERS]
    if table.overdue and awake_at:
        table.deciders = tuple(seat for seat, at in awake_at.items() if at <= session.now)
        if table.deciders:
            session.redraw()
        else:
            table.deadlines[CALL_OTHERS] = min(awake_at.values())


def _deciding_seat(session: Session, user_id: int) -> Seat:
    seat = turns.own_seat(session, user_id)
    if not session.table.overdue or session.table.league_id:
        raise Stale
    if seat == turns.mover(session):
        raise Refused("turns.for_the_others")
    return seat
