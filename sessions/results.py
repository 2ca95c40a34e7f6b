"""Deciding a game's one result, and whom it rates. Every post, picture and record reads that."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from games.rules import Seat
from sessions.table import Result, Table, Unrated

FEWEST_RATED_CARDS = 5


class Race(NamedTuple):
    """What decides whether a finished race is rated."""

    seated: bool
    #: How many cards it was set for, 0 being the whole deck; how many were played, and won.
    set_for: int
    played: int
    won: int
    #: By seat, how many cards it tried.
    tries: Mapping[Seat, int]
    #: The seats with two times in which nobody reads a card.
    too_fast: Collection[Seat]


def decide(
    table: Table,
    places: Sequence[int],
    reason: str,
    may_win: Sequence[Seat],
    race: Race | None = None,
) -> Result:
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
    rated, unrated = whom_it_rates(table, race)
    played = race is not None or is_played(table)
    ranks = tuple(ahead[key] for key in order)
    return Result(winners, ranks, reason, rated, unrated=unrated, played=played)


def is_played(table: Table) -> bool:
    """For a game in turns."""
    return sum(player.seat_moved for player in table.players) > 1


def unrated_by_setup(table: Table, cards: int = 0) -> Unrated | None:
    """What keeps a table from being rated however it is played. `cards` are a race's."""
    if table.options.party:
        return "party"
    if any(player.is_computer for player in table.players):
        return "computers"
    if table.options.hints:
        return "hints"
    return "short" if 0 < cards < FEWEST_RATED_CARDS else None


def whom_it_rates(
    table: Table, race: Race | None = None
) -> tuple[tuple[Seat, ...], Unrated | None]:
    """The seats whose ratings move if the game ends now, or else the condition that it misses."""
    seats = table.contenders
    if race is None and not is_played(table):
        return (), "not_played"
    if missed := unrated_by_setup(table, race.set_for if race else 0):
        return (), missed
    if not table.rated or len(seats) < 2:
        return (), "alone"
    if race is None:
        return _if_two([seat for seat in seats if table.players[seat].moved], "one_moved")
    if not race.won:
        return (), "no_card_won"
    if not race.seated:
        if race.played < FEWEST_RATED_CARDS:
            return (), "cut_short"
        seats = [seat for seat in seats if 2 * race.tries.get(seat, 0) >= race.played]
        if len(seats) < 2:
            return (), "too_few_tried"
    return _if_two([seat for seat in seats if seat not in race.too_fast], "too_fast")


def _if_two(seats: Sequence[Seat], missed: Unrated) -> tuple[tuple[Seat, ...], Unrated | None]:
    return (tuple(seats), None) if len(seats) > 1 else ((), missed)
