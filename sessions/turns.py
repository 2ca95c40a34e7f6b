"""Games played in turns: whose move it is, reminders, stand-ins, queued moves and leaving."""

from collections.abc import Sequence
from enum import StrEnum

import msgspec

from games.rules import IllegalMove, Level, MoveT, Seat, StateT, ViewT
from sessions import clocks
from sessions.clocks import CALL, FORFEIT, OVERDUE, REMIND
from sessions.errors import Refused, Stale
from sessions.session import Session
from sessions.table import Table

AUTOPLAY = "autoplay"
LAST_PERSON = "last_person"


class Forfeit(StrEnum):
    """Why a league's game was lost without being played out. Stored as its result's reason."""

    TIME = "forfeit.time"
    LEFT = "forfeit.left"
    LEFT_SERVER = "forfeit.left_server"
    OUT = "forfeit.out"


#: The reasons of the results that the rules had no part in.
WALKOVERS = ("walkover", "claimed", *Forfeit)


def mover(session: Session) -> Seat:
    session.require_playing()
    return session.to_move[0]


def moves_itself(session: Session) -> bool:
    """Whether the next move is a computer's or a queued one."""
    player = session.table.players[mover(session)]
    return player.level is not None or player.queued is not None


def may_decide(session: Session) -> list[Seat]:
    """The seats that can give more time, or end the wait, once the mover is overdue."""
    table = session.table
    playing = [seat for seat in table.present if table.players[seat].level is None]
    return [] if table.league_id else [seat for seat in playing if seat != mover(session)]


def restart_clocks(session: Session, pause: float = 0) -> None:
    """The mover may have changed. A move that makes itself comes after `pause` seconds."""
    table, now = session.table, session.now
    if table.status != "playing":
        return
    table.reminded = table.overdue = False
    table.deciders, table.more_time_from = (), None
    session.clear_clocks(clocks.expiry(session))
    if table.paused:
        return
    if moves_itself(session):
        table.deadlines[AUTOPLAY] = now + pause
    else:
        clocks.start(session)


def stand_in_level(table: Table) -> Level:
    """In a rated game, nobody gains or loses by the level that its host chose."""
    return "normal" if table.rated else table.options.level


def own_seat(session: Session, user_id: int) -> Seat:
    """The seat that this person plays right now."""
    session.require_playing()
    seat = session.seat_of(user_id)
    if session.table.players[seat].level is not None:
        raise Refused("turns.stood_in")
    return seat


def own_turn(session: Session, user_id: int) -> Seat:
    seat = own_seat(session, user_id)
    if session.table.paused:
        raise Refused("turns.paused")
    if seat != mover(session):
        raise Refused("turns.not_yours")
    return seat


def play(
    session: Session[StateT, MoveT, ViewT], seat: Seat, moves: Sequence[MoveT], pause: float
) -> None:
    player, turn = session.table.players[seat], session.turn
    player.queued = None
    player.stand_in_moved = player.level is not None and not player.is_computer
    player.moved |= not player.stand_in_moved
    player.forfeited |= player.stand_in_moved and player.left and session.table.rated
    if player.stand_in_moved:
        session.table.stand_in_turns += (turn,)
    for move in moves:
        session.play(seat, move)
    if session.turn != turn:
        # A vote to stop lapses when its voter plays on.
        player.votes_to_stop = False
    restart_clocks(session, pause)


def queue(session: Session[StateT, MoveT, ViewT], user_id: int, move: MoveT | None) -> None:
    """Keep a move for the person's next turn, or with None take it back. Others see nothing."""
    seat = own_seat(session, user_id)
    if move is not None and seat == mover(session):
        raise Refused("turns.yours_already")
    if move is None and session.table.players[seat].queued is None:
        raise Refused("turns.nothing_queued")
    session.table.players[seat].queued = (
        None if move is None else msgspec.json.encode(move).decode()
    )
    if seat == mover(session):
        restart_clocks(session)
        session.redraw()


def play_queued(session: Session[StateT, MoveT, ViewT], pause: float) -> None:
    """If the move has become illegal, its player is called as usual."""
    seat = mover(session)
    player = session.table.players[seat]
    queued, before = player.queued or "", (player.moved, player.stand_in_moved)
    try:
        play(session, seat, [msgspec.json.decode(queued, type=session.game.move_type)], pause)
    except IllegalMove:
        player.moved, player.stand_in_moved = before
        restart_clocks(session)
        session.redraw()


def nudge(session: Session, *, muted: bool) -> None:
    """Serve the reminder, a call that was held back, and the offers to the others. In a league,
    a last call and a forfeit take the place of those offers."""
    table = session.table
    if session.is_due(FORFEIT):
        forfeit(session, mover(session), Forfeit.TIME)
    if session.is_due(REMIND):
        del table.deadlines[REMIND]
        if not muted:
            clocks.remind(session)
    if session.is_due(CALL):
        del table.deadlines[CALL]
        clocks.remind(session)
    if session.is_due(OVERDUE):
        del table.deadlines[OVERDUE]
        table.deciders, table.more_time_from = (), None
        if table.league_id:
            clocks.last_call(session)
        elif set(table.present) - {mover(session)}:
            table.overdue = True
            session.redraw()


def forfeit(session: Session, seat: Seat, why: Forfeit) -> None:
    """In a duel."""
    session.table.players[seat].left = why != Forfeit.TIME
    session.finish_by_walkover(1 - seat, why.value)


def hand_to_computer(session: Session, user_id: int) -> None:
    _require_overdue(session, user_id)
    session.table.players[mover(session)].level = stand_in_level(session.table)
    restart_clocks(session)
    session.redraw()


def end_overdue(session: Session, user_id: int) -> None:
    _require_overdue(session, user_id)
    session.close("abandoned")


def give_more_time(session: Session, user_id: int) -> None:
    _require_overdue(session, user_id)
    session.table.overdue = False
    session.table.more_time_from = session.seat_of(user_id)
    clocks.start(session, afresh=True)
    session.redraw()


def claim_win(session: Session, user_id: int) -> None:
    _require_overdue(session, user_id)
    if not session.table.is_duel:
        raise Stale
    session.finish_by_walkover(session.seat_of(user_id), "claimed")


def take_back(session: Session, user_id: int) -> None:
    session.require_playing()
    table = session.table
    seat = session.seat_of(user_id)
    player = table.players[seat]
    if player.level is None:
        raise Refused("turns.seat_is_yours")
    player.level, player.left = None, False
    was_paused = table.paused is not None
    if len(table.present) > 1:
        table.paused = None
    if was_paused or seat == mover(session):
        restart_clocks(session)
    session.redraw()


def leave(session: Session, user_id: int, why: Forfeit = Forfeit.LEFT) -> None:
    session.require_playing()
    table = session.table
    seat = session.seat_of(user_id)
    player = table.players[seat]
    if player.left:
        raise Refused("turns.left_already")
    if table.league_id:
        forfeit(session, seat, why)
        return
    player.left, player.level, player.queued = True, stand_in_level(table), None
    session.redraw()
    if not table.present:
        session.close("empty")
        return
    if table.host_id == user_id:
        heir = table.players[table.present[0]].person
        table.host_id = heir.id if heir else None
    if len(table.present) == 1:
        table.paused = LAST_PERSON
    elif all(table.players[other].level for other in table.present):
        # Stand-ins must not play a game out with nobody watching.
        for other in table.present:
            table.players[other].level = None
    elif seat != mover(session):
        return
    restart_clocks(session)


def decide_alone(session: Session, user_id: int, *, play_on: bool) -> None:
    """The last person left plays on against the computers, or takes the win."""
    session.require_playing()
    table = session.table
    if table.paused != LAST_PERSON:
        raise Stale
    seat = session.seat_of(user_id)
    if table.present != [seat]:
        raise Refused("turns.not_your_choice")
    table.players[seat].level = table.paused = None
    if play_on:
        restart_clocks(session)
        session.redraw()
    else:
        session.finish_by_walkover(seat)


def _require_overdue(session: Session, user_id: int) -> None:
    seat = own_seat(session, user_id)
    if not session.table.overdue or session.table.league_id:
        raise Stale
    if seat == mover(session):
        raise Refused("turns.for_the_others")
