"""Standings and titles."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from benchmarks.hunting.checks.snapshot import Snapshot
from benchmarks.hunting.model import League
from sessions.leagues.standings import standings


def standings_follow_the_games(stored: Snapshot) -> Iterator[None]:
    for noted in stored.model.leagues:
        league, wins = stored.leagues[noted.id], _wins(noted)
        for line in standings(league) if league.status != "closed" else ():
            number = line.number
            theirs = [(game, pair.index(number)) for game, pair in noted.games if number in pair]
            # A game against someone who is out may be won without ever being opened.
            unopened = len(noted.people) - 1 - len(theirs)
            assert wins[number] <= line.wins <= wins[number] + unopened, noted
            points = [g.ending.scores[seat] for g, seat in theirs if g.ending and g.ending.scores]
            assert line.points == fmean(points or [0]), noted
            if wins[number]:
                yield


def a_title_takes_a_played_win(stored: Snapshot) -> Iterator[None]:
    for noted in stored.model.leagues:
        league, earned = stored.leagues[noted.id], _wins(noted, played_only=True)
        champions = {user_id for league_id, user_id in stored.titles if league_id == noted.id}
        first = [line.number for line in standings(league) if line.rank == 1]
        deserving = {
            noted.people[number]
            for number in first
            if league.status == "finished" and earned[number] and not league.entrants[number].out
        }
        assert champions == deserving - {None}, noted
        if league.status == "finished":
            yield


def _wins(league: League, *, played_only: bool = False) -> Counter[int]:
    return Counter(
        pair[game.ending.winners[0]]
        for game, pair in league.games
        if game.ending and len(game.ending.winners) == 1 and (game.played or not played_only)
    )


CHECKS = (standings_follow_the_games, a_title_takes_a_played_win)
