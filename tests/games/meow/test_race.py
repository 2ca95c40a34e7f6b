from random import Random

import pytest

from games.meow.race import Attempt, Race, Settlement

CARD = 100
RIGHT, WRONG = ("cat",), ("dog",)


def race_of(*attempts):
    race = Race("cat")
    race.open(CARD)
    for attempt in attempts:
        race.add(attempt)
    return race


def test_the_earlier_message_wins_and_the_runner_up_is_not_wrong():
    first, second = Attempt(101, 1, RIGHT), Attempt(102, 2, RIGHT)
    race = race_of(second, first)
    assert (race.leader, race.misses) == (first, ())
    assert race.settle() == Settlement((first,), first, (second,))


def test_a_wrong_attempt_is_judged_only_if_it_was_sent_before_the_winner():
    early, winner, late = Attempt(101, 1, WRONG), Attempt(102, 2, RIGHT), Attempt(103, 3, WRONG)
    race = race_of(late, winner, early)
    assert race.misses == (early,)
    assert race.settle() == Settlement((early, winner), winner, (late,))


def test_a_players_earlier_wrong_attempt_stands_even_if_it_arrives_later():
    race = race_of(Attempt(102, 1, RIGHT))
    assert race.leader is not None
    race.add(Attempt(101, 1, WRONG))
    assert (race.leader, race.misses) == (None, (Attempt(101, 1, WRONG),))


def test_listing_every_answer_wins_nothing_in_one_message_or_in_several():
    race = race_of(Attempt(101, 1, ("cat", "dog")), Attempt(102, 2, WRONG), Attempt(103, 2, RIGHT))
    assert race.settle().winner is None


def test_answers_wait_for_the_cards_id_and_older_ones_are_dropped():
    race = Race("cat")
    for attempt in (Attempt(98, 1, WRONG), Attempt(99, 2, RIGHT), Attempt(101, 1, RIGHT)):
        race.add(attempt)
    assert race.leader is None
    race.open(CARD)
    assert race.settle().attempts == (Attempt(101, 1, RIGHT),)


def test_an_answer_sent_after_time_was_up_is_late():
    miss, late = Attempt(101, 1, WRONG), Attempt(150, 2, RIGHT)
    assert race_of(miss, late).settle(before=150) == Settlement((miss,), None, (late,))


def test_a_settled_race_stays_settled():
    race = race_of(Attempt(105, 1, RIGHT))
    settlement = race.settle()
    race.add(Attempt(101, 2, RIGHT))
    assert race.settle() == settlement
    assert race.leader == settlement.winner


def test_a_race_has_one_card():
    with pytest.raises(ValueError, match="another card"):
        race_of().open(CARD + 1)


def as_at_a_real_table(sent):
    """The attempts that count when each is heard the moment it is sent."""
    heard = {}
    for attempt in sent:
        if attempt.message_id > CARD and attempt.user_id not in heard:
            heard[attempt.user_id] = attempt
            if attempt.words == RIGHT:
                return tuple(heard.values()), attempt
    return tuple(heard.values()), None


def test_the_lowest_correct_id_wins_in_1000_shuffled_races():
    won = overtaken = 0
    for seed in range(1000):
        stream = Random(seed)
        ids = sorted(stream.sample(range(CARD - 10, CARD + 50), stream.randint(1, 25)))
        choices = [RIGHT, RIGHT, WRONG, RIGHT + WRONG]
        sent = [Attempt(each, stream.randrange(8), stream.choice(choices)) for each in ids]
        events = [*sent, *stream.choices(sent, k=len(sent)), "card"]
        stream.shuffle(events)

        race = Race("cat")
        for event in events:
            race.open(CARD) if event == "card" else race.add(event)

        attempts, winner, _ = race.settle()
        assert (attempts, winner) == as_at_a_real_table(sent), seed
        if winner:
            won += 1
            overtaken += winner != next(e for e in events if e != "card" and e.words == RIGHT)
    assert won > 800
    assert overtaken > 500, "the races must be ones that order of arrival would get wrong"
