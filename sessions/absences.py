"""A person who is away: their clock stands still, and no game or challenge closes on them."""

from contextlib import suppress

from sessions import clocks, lobby
from sessions.clocks import CALL, CALL_OTHERS, RECHECK
from sessions.community.preferences import Preferences
from sessions.errors import NoSuchGame
from sessions.session import EXPIRE, PUBLISH, RETURN, ROUNDING, Session
from sessions.table import Span, Table
from sessions.tables import Tables


def concerned(table: Table) -> list[int]:
    """The people whose absence matters here: who is awaited, or plays over days."""
    if table.status == "lobby":
        return [person.id for person in table.awaited]
    if table.status != "playing" or table.pace.name != "days":
        return []
    # Leavers too: one who takes their seat back must not bring an absence that has ended.
    return [player.person.id for player in table.players if player.person]


def is_behind(table: Table, user_id: int, absence: Span | None) -> bool:
    known = table.absence_of(user_id)
    return user_id in concerned(table) and (known and known[1]) != (absence and absence[1])


def follow(session: Session, user_id: int, absence: Span | None) -> None:
    """Take in the person's present absence, or its end. Being overdue already is not undone."""
    table, seat = session.table, session.table.seat_of(user_id)
    absence = _unless_over(absence, session)
    if not is_behind(table, user_id, absence):
        return
    if absence and table.absence_of(user_id):
        absence = (session.now, absence[1])
    their_turn, back_at = seat in session.to_move, absence[1] if absence else session.now
    if their_turn:
        clocks.credit_absence(session)
    if seat is None:
        table.guest_away = absence
    else:
        table.players[seat].away = absence
    if table.status == "lobby":
        lobby.open_lobby(session)
    elif RECHECK not in table.deadlines:
        table.deadlines[EXPIRE] = clocks.expiry(session)
    if their_turn and clocks.is_armed(session):
        clocks.arm(session)
    # A challenge or a last call that is waiting for them calls again when they are back.
    urgent = table.status == "lobby" or (their_turn and table.league_id and table.overdue)
    if (urgent and absence) or ((urgent or their_turn) and CALL in table.deadlines):
        table.deadlines[CALL] = back_at
    if CALL_OTHERS in table.deadlines:
        table.deadlines[CALL_OTHERS] = session.now  # Who can be called may have changed.
    _await_the_next_return(table)
    session.redraw()


async def unheard_of(preferences: Preferences, session: Session) -> dict[int, Span]:
    """By person: the absences that the game has yet to `follow`, as when it has just begun."""
    return {
        user_id: absence
        for user_id in concerned(session.table)
        if (
            absence := _unless_over(
                (await preferences.person(user_id)).absence(session.now), session
            )
        )
        and is_behind(session.table, user_id, absence)
    }


async def tell_games(tables: Tables, user_id: int, absence: Span | None) -> None:
    """The person's games in every process, each of which then shows its own."""
    for game_id in await tables.store.open_ids_naming(user_id):
        with suppress(NoSuchGame):
            async with tables.change(game_id) as session:
                if is_behind(session.table, user_id, absence):
                    follow(session, user_id, absence)
                    session.table.deadlines[PUBLISH] = session.now


def welcome_back(session: Session) -> None:
    """Serve `RETURN`."""
    table = session.table
    for user_id in concerned(table):
        if not _unless_over(table.absence_of(user_id), session):
            follow(session, user_id, None)
    _await_the_next_return(table)


def _unless_over(absence: Span | None, session: Session) -> Span | None:
    """A timer may wake a moment early. An absence that it has ended must not begin again."""
    return absence if absence and absence[1] > session.now + ROUNDING else None


def _await_the_next_return(table: Table) -> None:
    table.deadlines.pop(RETURN, None)
    if absences := [*filter(None, map(table.absence_of, concerned(table)))]:
        table.deadlines[RETURN] = min(until for _, until in absences)
