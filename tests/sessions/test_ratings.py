"""What every game does to ratings, in the whole points that players are shown."""

from itertools import permutations
from random import Random

import pytest

from games.rules import places_by_score
from sessions.community.ratings import Skill, rate


def gains(skills, places):
    after = rate(skills, places)
    return [round(new.rating) - round(old.rating) for old, new in zip(skills, after, strict=True)]


def skill(rating, sigma):
    return Skill((rating - 1000) / 40 + 3 * sigma, sigma)


def game(size, seed):
    """Few ratings, so that many share one without being equally certain, and many ties."""
    stream = Random(f"{size}/{seed}")
    ratings = [stream.uniform(300, 2800) for _ in range(stream.choice([1, 2, 5, size]))]
    sigmas = [0.5, Skill().sigma, *(stream.uniform(0.5, 8.4) for _ in range(4))]
    skills = [skill(stream.choice(ratings), stream.choice(sigmas)) for _ in range(size)]
    best = stream.choice([1, 2, 5, 1000])
    return skills, places_by_score([stream.randint(0, best) for _ in range(size)])


SIZES = {2: 300, 3: 300, 4: 200, 6: 100, 12: 40, 50: 6, 300: 3}


def games(size):
    return [game(size, seed) for seed in range(SIZES[size])]


def test_of_four_newcomers_two_joint_winners_gain_most():
    first, second, third, last = gains([Skill()] * 4, places_by_score([2, 2, 1, 0]))
    assert first == second > 0 > third > last


@pytest.mark.parametrize("size", SIZES)
def test_gains_follow_places(size):
    for skills, places in games(size):
        moved = gains(skills, places)
        ratings = [round(each.rating) for each in skills]
        for one, other in permutations(range(size), 2):
            if ratings[one] == ratings[other] and places[one] < places[other]:
                assert moved[one] >= moved[other]
        for gain, place in zip(moved, places, strict=True):
            assert gain >= 0 or place > 0
            assert gain <= 0 or place < max(places)


@pytest.mark.parametrize("size", SIZES)
def test_a_game_that_all_share_changes_nothing(size):
    skills, _ = game(size, 0)
    assert rate(skills, [0] * size) == skills


@pytest.mark.parametrize("size", SIZES)
def test_no_game_moves_a_rating_more_than_twice_as_far_as_a_duel_with_one_of_its_players(size):
    for skills, places in games(size):
        for seat, gain in enumerate(gains(skills, places)):
            duels = (
                gains([skills[seat], other], [gain < 0, gain > 0])[0]
                for other in skills[:seat] + skills[seat + 1 :]
            )
            # Both are rounded to whole points.
            assert any(abs(gain) <= 2 * abs(duel) + 1 for duel in duels)


@pytest.mark.parametrize("size", SIZES)
def test_among_newcomers_first_and_last_place_are_worth_a_duel(size):
    first, *_, last = gains([Skill()] * size, range(size))
    assert [first, last] == gains([Skill()] * 2, [0, 1]) == [138, -73]


def test_ratings_come_to_show_who_is_stronger():
    stream, skills = Random(1), [Skill()] * 6
    for _ in range(200):
        skills = rate(skills, places_by_score([round(stream.gauss(at, 2)) for at in range(6)]))
    assert sorted(skills, key=lambda each: each.rating) == skills
