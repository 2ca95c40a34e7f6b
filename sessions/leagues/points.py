"""A game night's points and standings: by points, then tables won, then the opponents' points."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from sessions.leagues.league import League, Number, Pairing, Placing
from sessions.table import Result, Table

FOR_FIRST = 100


class NightLine(NamedTuple):
    number: Number
    #: From 1. Those whom nothing separates share one.
    rank: int
    points: int
    wins: int
    #: Over all their tables, the mean of the points that the others there have now.
    opponents: Fraction


def points_for(places: Sequence[int]) -> list[int]:
    """The percentage of the others at its table that each seat has beaten, a tie counting half.

    So a seat's mean is 50 at a table of any size.
    """
    halves = (sum(1 + (other > own) - (other < own) for other in places) - 1 for own in places)
    return [round(Fraction(FOR_FIRST * each, 2 * (len(places) - 1))) for each in halves]


def placings(table: Table, result: Result) -> tuple[Placing, ...]:
    """For the people, by seat. Whoever left, ended with a stand-in or never moved scores nothing,
    and counts as beaten by all who did not."""
    players, seats = table.players, range(len(table.players))
    # The last one left may have had no chance to move. At a party, all have the same chances.
    had_chance = table.options.party and any(player.moved for player in players)
    cut_short = result.reason == "walkover" and not had_chance
    spared = [cut_short and not (player.ranks_last or player.seat_moved) for player in players]
    missed = [not (players[seat].moved or spared[seat]) for seat in seats]
    absent = [
        players[seat].ranks_last or (missed[seat] and not players[seat].is_computer)
        for seat in seats
    ]
    places = [len(players) if absent[seat] else result.places[seat] for seat in seats]
    points, people = points_for(places), [seat for seat in seats if not players[seat].is_computer]
    won = [seat in result.winners and places[seat] < max(places) for seat in seats]
    return tuple(
        Placing(
            points=0 if absent[seat] else points[seat],
            won=won[seat],
            beat_somebody=won[seat]
            and players[seat].moved
            and any(players[each].moved and places[each] > places[seat] for each in people),
            missed=missed[seat],
        )
        for seat in people
    )


def night_standings(league: League) -> list[NightLine]:
    """The best first. Whoever has left comes after all who have not."""
    numbers = range(len(league.entrants))
    own = [placings_of(league, number) for number in numbers]
    points = [sum(placing.points for _, placing in each) for each in own]

    def opponents(number: Number) -> Fraction:
        others = ([n for n in pairing.players if n != number] for pairing, _ in own[number])
        means = (Fraction(sum(points[n] for n in each), len(each)) for each in others if each)
        return sum(means, Fraction())

    figures = [
        (points[number], sum(placing.won for _, placing in own[number]), opponents(number))
        for number in numbers
    ]
    keys = [(not league.entrants[number].out, figures[number]) for number in numbers]
    ranks = [1 + sum(other > key for other in keys) for key in keys]
    return [
        NightLine(number, ranks[number], *figures[number])
        for number in sorted(numbers, key=ranks.__getitem__)
    ]


def placings_of(league: League, number: Number) -> list[tuple[Pairing, Placing]]:
    """At the entrant's tables that have a result."""
    return [
        (pairing, pairing.score.placings[pairing.players.index(number)])
        for pairing in league.pairings
        if number in pairing.players and pairing.score and pairing.score.placings
    ]
