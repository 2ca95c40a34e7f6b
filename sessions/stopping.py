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
    # Or the losing players could take the leader's points away.
    if table.round and not moderator:
        raise Refused("night.table.no_stop", command=table.kind)
    # At an open table nobody's rating is at stake until a second person is in.
    at_stake = table.rated and len(table.contenders) > 1
    if not (moderator or is_nobodys(table)) and (user_id != table.host_id or at_stake):
        seat = table.seat_of(user_id)
        if seat is None or seat not in _people(table):
            raise Refused("stop.not_allowed")
        require_vote(table, seat)
        table.players[seat].votes_to_stop = True
        if missing := votes_missing(session):
            return missing
        table.ended_by = votes(table)
    else:
        seat = table.seat_of(user_id)
        # Whoever had voted for it shares the decision.
        table.ended_by = () if seat is None else tuple(sorted({*votes(table), seat}))
    session.close("stopped")
    return 0


def require_vote(table: Table, seat: Seat) -> None:
    """Walking out of a rated game is final, so coming back to vote must not undo the loss."""
    if table.players[seat].forfeited:
        raise Refused("stop.walked_out")


def is_nobodys(table: Table) -> bool:
    """An open table goes on for whoever may come, even after its last person has left."""
    return table.is_open and table.host_id is None and not _people(table)


def recount(session: Session) -> None:
    """Somebody has left, which may have made the votes a majority."""
    if session.table.is_open and _voters(session.table) and not votes_missing(session):
        session.table.ended_by = votes(session.table)
        session.close("stopped")


def votes_missing(session: Session) -> int:
    return max(0, len(_voters(session.table)) // 2 + 1 - len(votes(session.table)))


def others_in(table: Table, user_id: int) -> list[Seat]:
    """The other people whose game a stop would end."""
    return [seat for seat in _people(table) if seat != table.seat_of(user_id)]


def votes(table: Table) -> tuple[Seat, ...]:
    return tuple(seat for seat in _voters(table) if table.players[seat].votes_to_stop)


def _voters(table: Table) -> list[Seat]:
    return [seat for seat in _people(table) if not table.players[seat].forfeited]


def _people(table: Table) -> list[Seat]:
    idle = [player.bystander or player.awaited for player in table.players]
    return [seat for seat in table.present if not idle[seat]]
