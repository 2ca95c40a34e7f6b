"""Who may sit down, get up and start, before a game begins."""

from msgspec.structs import replace

from games.rules import Seat
from sessions.clocks import REMIND
from sessions.errors import Refused
from sessions.results import unrated_by_setup
from sessions.session import EXPIRE, Session
from sessions.table import Person, Player, Table

#: Each has a name of its own in `table.computer_names`.
MOST_COMPUTERS = 5


def open_lobby(session: Session) -> None:
    """Its time starts now, or when the last of those whom it awaits is back."""
    table = session.table
    absences = filter(None, (table.absence_of(person.id) for person in table.awaited))
    start = max([session.now, *(until for _, until in absences)])
    table.deadlines[EXPIRE] = start + table.pace.lobby_for
    if table.awaited and not table.reminded:
        table.deadlines[REMIND] = start + min(table.pace.remind_after, table.pace.lobby_for / 2)


def seats_again(old: Table, asker: Person, began: Seat | None) -> list[Player]:
    """The seats of a rematch: the same computers, and the people who stayed or now ask for it.
    The second player begins."""
    players = [
        Player(level=player.level)
        if player.is_computer
        else Player(asker)
        if player.person and player.person.id == asker.id
        else Player(None if player.left else player.person, awaited=True)
        for player in old.players
    ]
    if began is not None:
        players[(began + 1) % len(players)].starts = True
    if old.invited:
        players.append(Player(old.invited, awaited=True))
    return [player for player in players if player.person or player.level]


def may_join(table: Table, user_id: int) -> bool:
    if table.awaited:
        return any(person.id == user_id for person in table.awaited)
    return table.seat_of(user_id) is None and has_free_seat(table)


def has_free_seat(table: Table) -> bool:
    """For anybody who comes by. A computer gives up its seat."""
    people = sum(player.person is not None for player in table.players)
    return not table.awaited and people < table.most


def join(session: Session, person: Person) -> None:
    table = session.table
    _require_lobby(session)
    if (seat := table.seat_of(person.id)) is not None:
        if not table.players[seat].awaited:
            raise Refused("lobby.already_in")
        table.players[seat].person, table.players[seat].awaited = person, False
        session.redraw()
        return
    if table.awaited and not table.invited:
        raise Refused("lobby.seats_kept")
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
    declined = table.players.pop(session.seat_of(user_id)).awaited
    if table.starter_id == user_id:
        table.starter_id = None
    people = [player.person for player in table.players if player.person and not player.awaited]
    if not people:
        session.close("empty")
    elif declined and len(table.players) < table.fewest:
        session.close("no_rematch")
    elif table.host_id == user_id:
        table.host_id = people[0].id
    session.redraw()


def open_seats(session: Session, user_id: int) -> None:
    """The host of a rematch stops waiting for those who have not answered."""
    table = session.table
    _require_seated(session, user_id)
    if any(player.awaited for player in table.players):
        if user_id != table.host_id:
            raise Refused("lobby.host_only")
        table.players = [player for player in table.players if not player.awaited]
        session.redraw()


def settle_first_turn(session: Session) -> None:
    """Accepting starts the game, so the challenger could never answer the accepter's pat."""
    table = session.table
    if table.invited and table.starter_id == table.invited.id and not unrated_by_setup(table):
        table.starter_id = None


def add_computer(session: Session, user_id: int) -> None:
    table = session.table
    _require_seated(session, user_id)
    if len(table.players) + (table.invited is not None) >= table.most:
        raise Refused("lobby.full", most=table.most)
    if sum(player.is_computer for player in table.players) >= MOST_COMPUTERS:
        raise Refused("lobby.enough_computers", most=MOST_COMPUTERS)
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
    if any(player.starts for player in table.players):
        raise Refused("lobby.starter_is_set")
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
    seat = session.table.seat_of(user_id)
    if seat is None or session.table.players[seat].awaited:
        raise Refused("lobby.join_first")
