"""A league's table: by wins, then by wins in the games between the tied, then by points."""

from collections import Counter
from typing import NamedTuple

from sessions.leagues.league import League, Number


class Line(NamedTuple):
    number: Number
    #: From 1. Those whom nothing separates share one.
    rank: int
    wins: int
    #: Games that are over, forfeits included.
    played: int
    points: int


def standings(league: League) -> list[Line]:
    """The best first. Whoever is out comes after all who are not, and ties with none of them."""
    numbers = range(len(league.entrants))
    played, points = Counter[Number](), Counter[Number]()
    beaten: list[list[Number]] = [[] for _ in numbers]
    for pairing in league.pairings:
        if score := pairing.score:
            played.update(pairing.players)
            points.update(dict(zip(pairing.players, score.points, strict=True)))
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
    """At its end, the champions. It takes a win, and staying in."""
    first = (line for line in standings(league) if line.rank == 1 and line.wins)
    return [line.number for line in first if not league.entrants[line.number].out]
