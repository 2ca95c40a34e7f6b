"""A league's schedule and tie-breaks."""

import sqlite3
from collections import Counter
from contextlib import closing
from itertools import combinations
from random import Random

import msgspec
import pytest

from sessions.files.schema import MIGRATIONS
from sessions.leagues.league import FEWEST, MOST, Entrant, League, Pairing, Score
from sessions.leagues.schedule import round_robin, to_open
from sessions.leagues.standings import leaders, standings
from sessions.table import PACES


@pytest.mark.parametrize("size", range(FEWEST, MOST + 1))
def test_everybody_meets_once_three_at_a_time_with_first_moves_shared(size):
    pairings, stream = round_robin(size, seed=size), Random(size)
    assert sorted(tuple(sorted(each.players)) for each in pairings) == [
        *combinations(range(size), 2)
    ]
    firsts = Counter(each.players[0] for each in pairings)
    assert {firsts[number] for number in range(size)} <= {(size - 1) // 2, size // 2}
    for _ in pairings:
        for index in to_open(pairings):
            assert pairings[index].game_id is None
            pairings[index].game_id = index + 1
        on = [each for each in pairings if each.under_way]
        assert max(Counter(number for each in on for number in each.players).values()) <= 3
        stream.choice(on).score = Score()
    assert to_open(pairings) == []


def league_of(*games, out=()):
    """A game is its winner, its loser and the winner's points."""
    return League(
        id=1,
        kind="woof",
        guild_id=1,
        channel_id=1,
        name=None,
        pace=PACES["days"],
        expires_at=0,
        entrants=[Entrant(out=number in out) for number in range(4)],
        pairings=[Pairing((a, b), score=Score(a, (points, 0))) for a, b, points in games],
    )


def order(league):
    return [(line.number, line.rank) for line in standings(league)]


def test_the_game_between_the_tied_goes_before_points():
    league = league_of((1, 0, 1), (0, 2, 30), (0, 3, 30), (1, 2, 1), (3, 1, 30), (2, 3, 1))
    assert order(league) == [(1, 1), (0, 2), (2, 3), (3, 4)]


def test_points_settle_a_circle_and_what_nothing_settles_is_shared():
    league = league_of((0, 1, 10), (1, 2, 20), (2, 0, 20))
    assert order(league) == [(1, 1), (2, 1), (0, 3), (3, 4)]
    assert leaders(league) == [1, 2]


def test_a_title_takes_a_win_and_staying_in():
    assert leaders(league_of((0, 1, 9), (0, 2, 9), (3, 1, 1), out=[0])) == [3]
    assert leaders(league_of((0, 1, 9), out=[0])) == []


def with_forfeit(league, winner, loser, **score):
    league.pairings.append(Pairing((winner, loser), score=Score(winner, forfeit=True, **score)))
    return league


def test_points_are_the_mean_over_the_games_played_to_their_end():
    league = with_forfeit(league_of((0, 2, 10), (0, 3, 11), (1, 2, 12)), 1, 3)
    league.pairings.append(Pairing((0, 1), score=Score()))
    assert [(line.number, line.wins, line.points) for line in standings(league)[:2]] == [
        (1, 2, 12),
        (0, 2, 10.5),
    ]


def test_a_title_takes_a_win_in_a_game_in_which_both_moved():
    assert leaders(with_forfeit(league_of(), 0, 1)) == []
    assert leaders(with_forfeit(league_of(), 0, 1, both_moved=True)) == [0]
    assert leaders(with_forfeit(league_of((2, 3, 0)), 0, 1)) == [2]


@pytest.mark.parametrize(
    ("status", "champions", "points"), [("finished", [0], 7), ("playing", [], 0)]
)
def test_the_upgrade_leaves_a_finished_league_its_table_and_champion(status, champions, points):
    league = with_forfeit(league_of(), 0, 1, points=(7, 0))
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("".join(script.read_text() for script in MIGRATIONS[:3]))
        database.execute(
            "INSERT INTO leagues (id, kind, guild_id, channel_id, status, version, details)"
            " VALUES (1, 'woof', 1, 1, ?, 0, ?)",
            [status, msgspec.json.encode(league)],
        )
        database.executescript(MIGRATIONS[3].read_text())
        (details,) = database.execute("SELECT details FROM leagues").fetchone()
    league = msgspec.json.decode(details, type=League)
    assert (leaders(league), standings(league)[0].points) == (champions, points)
