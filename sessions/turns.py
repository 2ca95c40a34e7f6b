"""Games played in turns: whose move it is, reminders, stand-ins, plans and leaving."""

from collections.abc import Sequence
from enum import StrEnum

from games.rules import Level, MoveT, Seat, StateT, ViewT
from sessions import clocks, round_limit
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
WALKOVERS = ("walkover", "claimed", round_limit.UNATTENDED, *Forfeit)


def mover(session: Session) -> Seat:
    session.require_playing()
    return session.to_move[0]


def moves_itself(session: Session) -> bool:
    """Whether the next move is a computer's or a forced one. It tells nothing of a plan."""
    planning = session.game.planning
    if session.table.players[mover(session)].level is not None:
        return True
    return planning is not None and planning.forced_move(session.position) is not None


def is_stuck(session: Session) -> bool:
    """The next move should make itself, and no deadline will set it off."""
    table = session.table
    return not table.paused and AUTOPLAY not in table.deadlines and moves_itself(session)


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
    for player in session.table.players:
        # While it was closed, being forgotten could not get them up from the table.
        if player.forgotten:
            player.left, player.level = True, stand_in_level(session.table)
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


def require_waiting(session: Session, user_id: int) -> None:
    """A plan is for somebody who plays their own seat, and is not to move."""
    if own_seat(session, user_id) == mover(session):
        raise Refused("turns.yours_already")


def play(
    session: Session[StateT, MoveT, ViewT],
    seat: Seat,
    moves: Sequence[MoveT],
    pause: float,
    *,
    unseen: bool = False,
) -> None:
    """These moves, and all that answer them by plan. An `unseen` mover gets no private answer."""
    table, planning = session.table, session.game.planning
    player = table.players[seat]
    _make(session, seat, moves, pause)
    if planning:
        table.unattended = table.unattended + 1 if player.level else 0
        keeps = unseen and table.is_open
        player.plan = planning.after_unseen_move(session.view(seat), player.plan) if keeps else None
        follow_plans(session, pause)


def follow_plans(session: Session[StateT, MoveT, ViewT], pause: float) -> None:
    """Make planned and forced moves until a computer or a person has to choose.

    They belong in the commit of the move that they answer, so that no board and no deadline ever
    shows a turn on which a plan is about to move.
    """
    table, planning = session.table, session.game.planning
    while planning and table.status == "playing" and not table.paused:
        seat = mover(session)
        player = table.players[seat]
        if player.level is not None or round_limit.is_over(session, in_turns=True):
            return
        move = forced = planning.forced_move(session.position)
        if forced is None and player.plan:
            move, player.plan = planning.next_move(session.view(seat), player.plan)
        if move is None:
            return
        vote = player.votes_to_stop
        _make(session, seat, [move], pause, chosen=forced is None)
        table.unattended += 1
        player.votes_to_stop = vote
        if table.is_open:
            player.plan = planning.after_unseen_move(session.view(seat), player.plan)


def _make(
    session: Session[StateT, MoveT, ViewT],
    seat: Seat,
    moves: Sequence[MoveT],
    pause: float,
    *,
    chosen: bool = True,
) -> None:
    player, turn = session.table.players[seat], session.turn
    # A forced move leaves a seat that only a stand-in has played as it was.
    if chosen or player.moved:
        player.stand_in_moved = player.level is not None and not player.is_computer
    player.forfeited |= player.stand_in_moved and player.left and session.table.rated
    if player.stand_in_moved:
        session.table.stand_in_turns += (turn,)
    for move in moves:
        session.play(seat, move, chosen=chosen)
    make_routine_moves(session)
    round_limit.count_turns(session, turn)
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
    if player.left and table.round:
        raise Refused("night.table.left_for_good")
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
    if table.has_forfeits:
        forfeit(session, seat, why)
        return
    if seat != mover(session):
        table.ended_by = ()  # With fewer to decide, the vote to end is taken anew.
    player.left, player.level, player.plan = True, stand_in_level(table), None
    session.redraw()
    if table.round:
        round_limit.end_if_unattended(session)
        if seat in session.to_move:
            wait_for_mover(session)
        return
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
