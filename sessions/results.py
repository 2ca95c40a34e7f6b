"""Deciding a game's one result, which every post, picture and record then reads."""

from collections.abc import Sequence

from games.rules import Seat
from sessions.table import Result, Table


def decide(table: Table, places: Sequence[int], reason: str, may_win: Sequence[Seat]) -> Result:
    """Whoever walked out or was stood in for ranks last, and the best seat that remains wins, if
    it `may_win`. Bystanders come after everybody, and nobody wins a game played alone."""
    contenders = table.contenders
    order = [
        (2, 0) if player.bystander else (1, 0) if player.ranks_last else (0, place)
        for player, place in zip(table.players, places, strict=True)
    ]
    ahead = {key: sum(other < key for other in order) for key in set(order)}
    first = [seat for seat, key in enumerate(order) if not key[0] and not ahead[key]]
    winners = tuple(seat for seat in first if seat in may_win and len(contenders) > 1)
    rated = tuple(contenders) if table.rated and len(contenders) > 1 else ()
    return Result(winners, tuple(ahead[key] for key in order), reason, rated)
