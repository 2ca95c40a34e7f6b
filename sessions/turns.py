"""Games played in turns: whose move it is, reminders, stand-ins, queued moves and leaving."""

from collections.abc import Sequence
from enum import StrEnum

import msgspec

from games.rules import IllegalMove, Level, MoveT, Seat, StateT, ViewT
from sessions import clocks
from sessions.errors import Refused, Stale
from sessions.routine import make_routine_moves
from sessions.session import EXPIRE, Session
from sessions.table import Clock, Table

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


def restart_clocks(session: Session, pause: float = 0) -> None:
    """A turn begins. A move that makes itself comes after `pause` seconds."""
    table = session.table
    if table.status == "playing":
        table.turn_clock, table.reminded, table.ended_by = Clock(session.now), False, ()
        table.deciders, table.more_time_from = (), None
        session.clear_clocks(clocks.expiry(session))
        wait_for_mover(session, pause)


def wait_for_mover(session: Session, pause: float = 0) -> None:
    """Who plays the mover's seat may have changed. The turn keeps its clock."""
    table = session.table
    if table.status != "playing":
        return
    clocks.clock_of(session)  # An older format's is read from the deadlines that may go now.
    if table.paused or moves_itself(session):
        table.overdue = False
        session.clear_clocks(clocks.expiry(session))
        if not table.paused:
            table.deadlines[AUTOPLAY] = session.now + pause
        return
    table.deadlines.pop(AUTOPLAY, None)
    table.deadlines[EXPIRE] = clocks.expiry(session)
    clocks.arm(session)
    if table.overdue and not table.deciders and not table.league_id:
        table.deadlines.setdefault(clocks.CALL_OTHERS, session.now)


def reopen(session: Session) -> None:
    """It was closed for want of a channel, and has one again. That time does not count."""
    clocks.clock_of(session).credit += session.now - session.updated_at
    wait_for_mover(session)
    session.redraw()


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
    player.forfeited |= player.stand_in_moved and player.left and session.table.rated
    if player.stand_in_moved:
        session.table.stand_in_turns += (turn,)
    for move in moves:
        session.play(seat, move)
    make_routine_moves(session)
    if session.turn != turn:
        # A vote to stop lapses when its voter plays on.
        player.votes_to_stop = False
    if session.turn != turn or session.to_move[:1] != (seat,):
        restart_clocks(session, pause)
    else:
        # Steps within a turn add no time, or a step and its undo could hold a game for ever.
        session.table.reminded = False
        session.table.deadlines.pop(clocks.CALL, None)
        wait_for_mover(session, pause)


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
        wait_for_mover(session)
        session.redraw()


def play_queued(session: Session[StateT, MoveT, ViewT], pause: float) -> None:
    """If the move has become illegal, its player is called as usual."""
    seat = mover(session)
    player = session.table.players[seat]
    queued, before = player.queued or "", player.stand_in_moved
    try:
        play(session, seat, [msgspec.json.decode(queued, type=session.game.move_type)], pause)
    except IllegalMove:
        player.stand_in_moved = before
        wait_for_mover(session)
        session.redraw()


def forfeit(session: Session, seat: Seat, why: Forfeit) -> None:
    """In a duel."""
    session.table.players[seat].left = why != Forfeit.TIME
    session.finish_by_walkover(1 - seat, why.value)


def take_back(session: Session, user_id: int) -> None:
    session.require_playing()
    table = session.table
    seat = session.seat_of(user_id)
    player = table.players[seat]
    if player.level is None:
        raise Refused("turns.seat_is_yours")
    # Whoever was alone at the table had nobody to hurry for.
    was_alone = table.present == [mover(session)] and seat != mover(session)
    player.level, player.left, player.replaced_by = None, False, None
    if len(table.present) > 1:
        table.paused = None
    if was_alone:
        restart_clocks(session)
    elif seat == mover(session) or AUTOPLAY not in table.deadlines:
        wait_for_mover(session)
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
    if seat != mover(session):
        table.ended_by = ()  # With fewer to decide, the vote to end is taken anew.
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
    wait_for_mover(session)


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
        wait_for_mover(session)
        session.redraw()
    else:
        session.finish_by_walkover(seat)
