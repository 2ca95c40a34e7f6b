"""Who may stop a game."""

from games.rules import Seat
from sessions.errors import Refused
from sessions.session import Session
from sessions.table import Table


def ask_to_stop(session: Session, user_id: int, *, moderator: bool) -> int:
    """Stop the game or count a vote. Returns how many more votes it takes."""
    table = session.table
    if not table.is_open:
        raise Refused("refused.over")
    # At an open table nobody's rating is at stake until a second person is in.
    at_stake = table.rated and len(table.contenders) > 1
    if not (moderator or is_nobodys(table)) and (user_id != table.host_id or at_stake):
        seat = table.seat_of(user_id)
        if seat is None or seat not in _voters(table):
            raise Refused("stop.not_allowed")
        table.players[seat].votes_to_stop = True
        if missing := votes_missing(session):
            return missing
    session.close("stopped")
    return 0


def is_nobodys(table: Table) -> bool:
    """An open table goes on for whoever may come, even after its last person has left."""
    return table.is_open and table.host_id is None and not _voters(table)


def recount(session: Session) -> None:
    """Somebody has left, which may have made the votes a majority."""
    if session.table.is_open and _voters(session.table) and not votes_missing(session):
        session.close("stopped")


def votes_missing(session: Session) -> int:
    voters = _voters(session.table)
    votes = sum(session.table.players[seat].votes_to_stop for seat in voters)
    return max(0, len(voters) // 2 + 1 - votes)


def _voters(table: Table) -> list[Seat]:
    idle = [player.bystander or player.awaited for player in table.players]
    return [seat for seat in table.present if not idle[seat]]
