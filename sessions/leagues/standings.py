"""A league's table: by wins, then by wins in the games between the tied, then by mean points."""

from collections import Counter
from typing import NamedTuple

from sessions.leagues.league import League, Number
from sessions.leagues.points import night_standings, placings_of


class Line(NamedTuple):
    number: Number
    #: From 1. Those whom nothing separates share one.
    rank: int
    wins: int
    #: Games that are over, forfeits included.
    played: int
    #: The mean over the games that were played to their end.
    points: float


def standings(league: League) -> list[Line]:
    """The best first. Whoever is out comes after all who are not, and ties with none of them."""
    numbers = range(len(league.entrants))
    played = Counter[Number]()
    points = [_points(league, number) for number in numbers]
    beaten: list[list[Number]] = [[] for _ in numbers]
    for pairing in league.pairings:
        if score := pairing.score:
            played.update(pairing.players)
            if score.winner is not None:
                beaten[score.winner] += set(pairing.players) - {score.winner}
    level = [(not league.entrants[number].out, len(beaten[number])) for number in numbers]
    keys = [
        (
            level[number],
            sum(level[each] == level[number] for each in beaten[number]),
            points[number],
        )
        for number in numbers
    ]
    ranks = [1 + sum(other > key for other in keys) for key in keys]
    return [
        Line(number, ranks[number], len(beaten[number]), played[number], points[number])
        for number in sorted(numbers, key=ranks.__getitem__)
    ]


def leaders(league: League) -> list[Number]:
    """At its end, the champions. It takes first place, staying in, and a played game won."""
    lines = night_standings(league) if league.night else standings(league)
    first = (line.number for line in lines if line.rank == 1)
    return [each for each in first if _has_won(league, each) and not league.entrants[each].out]


def _has_won(league: League, number: Number) -> bool:
    if league.night:
        return any(placing.beat_somebody for _, placing in placings_of(league, number))
    return any(
        score.winner == number and (score.played_out or score.both_moved or league.first_rules)
        for score in filter(None, (pairing.score for pairing in league.pairings))
    )


def _points(league: League, number: Number) -> float:
    scored = [
        score.points[pairing.players.index(number)]
        for pairing in league.pairings
        if number in pairing.players
        and (score := pairing.score)
        and (score.played_out or league.first_rules)
    ]
    return sum(scored) / len(scored) if scored and not league.first_rules else sum(scored)
