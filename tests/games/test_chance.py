from collections import Counter
from random import Random

from games.chance import Chance, below, pick, shuffled


class OnlyRandom:
    """A stream with nothing but the one method that Python keeps stable."""

    def __init__(self, *values):
        self.random = iter(values).__next__


def test_the_same_chance_gives_the_same_stream_and_the_next_one_another():
    first, after = Chance(7).take()
    again, _ = Chance(7).take()
    second, _ = after.take()
    other, _ = Chance(8).take()
    assert first.random() == again.random()
    assert len({Chance(7).take()[0].random(), second.random(), other.random()}) == 3


def test_stored_games_keep_their_shuffle():
    assert shuffled(range(8), Chance(1).take()[0]) == (4, 1, 0, 3, 7, 6, 2, 5)


def test_everything_is_built_on_random_alone():
    assert below(6, OnlyRandom(0.0)) == 0
    assert below(6, OnlyRandom(1 - 2**-53)) == 5
    assert pick("abc", OnlyRandom(0.5)) == "b"
    assert shuffled("abc", OnlyRandom(0.0, 0.0)) == ("b", "c", "a")


def test_every_order_is_equally_likely():
    stream = Random(1)
    orders = Counter(shuffled("abc", stream) for _ in range(12_000))
    assert len(orders) == 6
    assert all(1850 < count < 2150 for count in orders.values())


def test_shuffling_keeps_the_items_and_leaves_its_input_alone():
    items = [1, 1, 2, 3]
    assert sorted(shuffled(items, Random(2))) == items == [1, 1, 2, 3]
    assert shuffled([], Random(2)) == ()
