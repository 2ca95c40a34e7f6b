"""A game night's points, tie-breaks and seating, as pure functions."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from games.rules import places_by_score
from sessions.leagues import rounds
from sessions.leagues.league import Entrant, League, Night, Pairing, Placing, RoundFormat, Score
from sessions.leagues.points import night_standings, points_for
from sessions.leagues.seating import COMPUTER, repeats, seat, table_sizes
from sessions.table import PACES, Person


def night_of(size, seats=(2, 2), count=3, seed=0):
    return League(
        id=1,
        kind="night",
        guild_id=1,
        channel_id=1,
        name=None,
        pace=PACES["live"],
        expires_at=0,
        status="playing",
        entrants=[Entrant(Person(number, "", "")) for number in range(size)],
        night=Night((RoundFormat(kind="any", seats=seats, limit=60),) * count, seed=seed),
    )


def score(pairing, places):
    points = points_for(places)[: len(pairing.players)]
    pairing.score = Score(placings=tuple(Placing(each, each == 100) for each in points))
    return pairing


def test_the_points_of_each_size():
    assert [points_for(range(size)) for size in (2, 3, 4)] == [
        [100, 0],
        [100, 50, 0],
        [100, 67, 33, 0],
    ]
    assert points_for([0, 0, 2]) == [75, 75, 0]


@pytest.mark.parametrize("size", range(2, 31))
def test_a_seat_is_worth_fifty_points_at_any_table_and_a_better_place_more(size):
    stream = Random(size)
    for _ in range(30):
        places = places_by_score([stream.randrange(size) for _ in range(size)])
        points = points_for(places)
        assert (
            sum(points) / size == pytest.approx(50, abs=0.5)
            and 0 <= min(points) <= max(points) <= 100
        )
        for a, b in permutations(range(size), 2):
            assert (places[a] < places[b]) == (points[a] > points[b])


def test_ties_go_by_tables_won_and_then_by_the_opponents():
    league = night_of(6)
    won, tied = [(0, 1), (4, 5), (0, 4), (5, 1)], [(2, 3), (2, 3)]
    league.pairings = [score(Pairing(pair), [0, pair in won]) for pair in won + tied]
    ranked = [(line.number, line.rank, line.points) for line in night_standings(league)]
    assert ranked == [(0, 1, 200), (4, 2, 100), (5, 3, 100), (2, 4, 100), (3, 4, 100), (1, 6, 0)]
    league.entrants[0].out = True
    assert night_standings(league)[-1][:3] == (0, 6, 200)


def test_strangers_sit_by_their_standing_and_the_computer_with_the_last():
    assert seat([4, 2, 0, 1, 3], 2, 2, {}, 0) == [(4, 2), (0, 1), (3, COMPUTER)]
    assert seat([4, 2, 0, 1, 3], 3, 4, {}, 0) == [(4, 2, 0), (1, 3, COMPUTER)]
    assert seat([0, 1, 2, 3], 2, 2, {(2, 3): 1}, 0) == [(0, 2), (1, 3)]


@pytest.mark.parametrize("seed", range(40))
def test_no_other_seating_has_fewer_repeats(seed):
    stream = Random(seed)
    size, seats = stream.randint(2, 7), stream.choice([(2, 2), (3, 4)])
    met = {pair: stream.choice([0, 0, 1, 2]) for pair in combinations(range(COMPUTER, size), 2)}
    found, sizes = seat(range(size), *seats, met, seed), table_sizes(size, *seats)
    starts = [sum(sizes[:index]) for index in range(len(sizes))]
    least = min(
        repeats([order[at : at + each] for at, each in zip(starts, sizes, strict=True)], met)
        for order in permutations(number for table in found for number in table)
        if order[0] < order[1]
    )
    assert repeats(found, met) == least


@pytest.mark.parametrize("seats", [(2, 2), (3, 4), (2, 30)])
@pytest.mark.parametrize("size", [3, 4, 5, 7, 11, 12, 16, 23, 29, 30])
def test_every_round_seats_everybody_once_at_tables_of_the_right_size(size, seats):
    league, stream, met = night_of(size, seats, seed=size), Random(size), Counter()
    for number in range(3):
        tables = rounds.next_round(league)
        assert tables == rounds.next_round(league) and {each.round for each in tables} == {number}
        assert sorted(n for each in tables for n in each.players) == [*range(size)]
        assert sum(each.computers for each in tables) <= 1
        for each in tables:
            count = len(each.players) + each.computers
            assert seats[0] <= count <= seats[1] and (not each.computers or count == seats[0])
            met.update(combinations(sorted([*each.players, *[COMPUTER] * each.computers]), 2))
            score(each, stream.sample(range(count), count))
        rounds.begin_round(league, tables)
    if seats == (2, 2) or (seats == (3, 4) and size >= 16):
        assert max(met.values()) == 1
