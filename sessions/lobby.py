"""Who may sit down, get up and start, before a game begins."""

from msgspec.structs import replace

from sessions.errors import Refused
from sessions.session import EXPIRE, Session
from sessions.table import Person, Player


def open_lobby(session: Session) -> None:
    session.table.deadlines[EXPIRE] = session.now + session.table.pace.lobby_for


def join(session: Session, person: Person) -> None:
    table = session.table
    _require_lobby(session)
    if table.seat_of(person.id) is not None:
        raise Refused("lobby.already_in")
    if table.invited and table.invited.id != person.id:
        raise Refused("lobby.not_invited")
    if len(table.players) >= table.most:
        _remove_last_computer(session, or_else=Refused("lobby.full", most=table.most))
    table.players.append(Player(person))
    session.redraw()


def leave(session: Session, user_id: int) -> None:
    table = session.table
    _require_lobby(session)
    if table.invited and table.invited.id == user_id:
        session.close("declined")
        return
    del table.players[session.seat_of(user_id)]
    if table.starter_id == user_id:
        table.starter_id = None
    people = [player.person for player in table.players if player.person]
    if not people:
        session.close("empty")
    elif table.host_id == user_id:
        table.host_id = people[0].id
    session.redraw()


def add_computer(session: Session, user_id: int) -> None:
    table = session.table
    _require_seated(session, user_id)
    if len(table.players) + (table.invited is not None) >= table.most:
        raise Refused("lobby.full", most=table.most)
    table.players.append(Player(level=table.options.level))
    session.redraw()


def remove_computer(session: Session, user_id: int) -> None:
    _require_seated(session, user_id)
    _remove_last_computer(session, or_else=Refused("lobby.no_computer"))
    session.redraw()


def allow_hints(session: Session, user_id: int, allowed: bool) -> None:
    _require_seated(session, user_id)
    session.table.options = replace(session.table.options, hints=allowed)
    session.redraw()


def claim_first_turn(session: Session, user_id: int) -> None:
    table = session.table
    _require_lobby(session)
    if not (table.invited and table.invited.id == user_id):
        _require_seated(session, user_id)
    table.starter_id = user_id
    session.redraw()


def require_ready(session: Session, user_id: int) -> None:
    table = session.table
    _require_seated(session, user_id)
    if table.invited and table.seat_of(table.invited.id) is None:
        raise Refused("lobby.not_accepted")
    if len(table.players) < table.fewest:
        raise Refused("lobby.too_few", count=table.fewest - len(table.players))


def _remove_last_computer(session: Session, or_else: Refused) -> None:
    players = session.table.players
    computers = [seat for seat, player in enumerate(players) if player.person is None]
    if not computers:
        raise or_else
    del players[computers[-1]]


def _require_lobby(session: Session) -> None:
    if session.table.status != "lobby":
        raise Refused("lobby.begun" if session.table.is_open else "refused.over")


def _require_seated(session: Session, user_id: int) -> None:
    _require_lobby(session)
    if session.table.seat_of(user_id) is None:
        raise Refused("lobby.join_first")
