"""Serving the deadlines that need no Discord. The caller shows the board afterwards."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TypeAlias

from games.rules import MoveT, Seat, StateT, ViewT
from sessions import absences, clocks, lobby, overdue, round_limit, stopping, turns
from sessions.clocks import RECHECK
from sessions.community.preferences import Preferences
from sessions.downtime import Downtime
from sessions.errors import Stale
from sessions.session import EXPIRE, PUBLISH, RETURN, ROUND, Session

#: `Tables.change`.
Change: TypeAlias = Callable[[int], AbstractAsyncContextManager[Session[StateT, MoveT, ViewT]]]


def needing_the_channel(session: Session) -> list[float]:
    """The deadlines that are due, and that must wait if an outage lasts."""
    due = filter(session.is_due, clocks.NEED_THE_CHANNEL)
    return [session.table.deadlines[name] for name in due]


async def hold_for_outage(
    change: Change[StateT, MoveT, ViewT], downtime: Downtime, before: Session
) -> bool:
    """False if nothing has to wait."""
    since = downtime.lasts_since(before.table.guild_id, before.id)
    if since is None or not needing_the_channel(before):
        return False
    async with change(before.id) as session:
        if session.table.is_open:
            clocks.hold(session, since)
    return True


def needs_upkeep(session: Session) -> bool:
    return any(map(session.is_due, (EXPIRE, RECHECK, RETURN, PUBLISH)))


async def keep_up(
    change: Change[StateT, MoveT, ViewT],
    downtime: Downtime,
    before: Session,
    go_on_after_outage: Callable[[Session[StateT, MoveT, ViewT]], None],
) -> Session:
    """Serve what `needs_upkeep` found."""
    closes_at = before.table.deadlines[EXPIRE] if before.is_due(EXPIRE) else before.now
    missed = await downtime.covers(before.table.guild_id, before.id, closes_at, before.now)
    async with change(before.id) as session:
        table = session.table
        table.deadlines.pop(PUBLISH, None)
        if session.is_due(RETURN):
            absences.welcome_back(session)
        if session.is_due(RECHECK) or (session.is_due(EXPIRE) and missed):
            table.deadlines.pop(RECHECK, None)
            if table.status == "lobby":
                lobby.open_lobby(session)
                session.redraw()
            else:
                go_on_after_outage(session)
                if ROUND in table.deadlines:
                    table.deadlines[ROUND] = session.now
        elif session.is_due(EXPIRE) and before.is_due(EXPIRE):
            session.close("expired" if table.status == "lobby" else "untouched")
    return session


async def serve_round(
    change: Change[StateT, MoveT, ViewT],
    downtime: Downtime,
    before: Session,
    end_if_over: Callable[[Session[StateT, MoveT, ViewT]], None],
) -> None:
    table = before.table
    outages = await downtime.during(table.guild_id, before.id, table.created_at, before.now)
    async with change(before.id) as session:
        if session.is_due(ROUND):
            round_limit.serve(session, outages)
            end_if_over(session)


async def serve_clock(
    change: Change[StateT, MoveT, ViewT],
    downtime: Downtime,
    preferences: Preferences,
    before: Session,
    *,
    left_server: bool = False,
    posted_at: float = 0,
) -> None:
    """Serve `overdue.DEADLINES`. `left_server` is of the mover, `posted_at` of the board."""
    table = before.table
    person = table.players[turns.mover(before)].person
    if person is None or table.paused or turns.moves_itself(before):
        # Nothing stopped its clock: they were forgotten while the game could not be read, or an
        # older format still asked for a move that is now made for them.
        async with change(before.id) as session:
            turns.wait_for_mover(session)
        return
    own, began = await preferences.person(person.id), clocks.clock_of(before).began
    outages = await downtime.during(table.guild_id, before.id, began, before.now)
    others = await _others_awake_at(preferences, before)
    async with change(before.id) as session:
        if session.revision != before.revision:
            raise Stale
        if left_server:
            turns.leave(session, person.id, turns.Forfeit.LEFT_SERVER)
            stopping.recount(session)
        else:
            # In case a crash kept their absence from reaching this game.
            absences.follow(session, person.id, own.absence(session.now))
            overdue.serve(session, outages, muted=own.muted, awake_at=others, posted_at=posted_at)


async def _others_awake_at(preferences: Preferences, session: Session) -> dict[Seat, float]:
    """Whom to tell that the mover is overdue, and from when. At a live table they see it."""
    table, awake_at = session.table, {}
    for seat in overdue.may_decide(session) if table.pace.name == "days" else ():
        person = table.players[seat].person
        assert person is not None
        own = await preferences.person(person.id)
        if not own.muted:
            awake_at[seat] = own.hushed_until(session.now) or 0
    return awake_at
