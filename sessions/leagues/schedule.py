"""Who plays whom, who moves first, and which games may be opened now."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

from sessions.leagues.league import Pairing

#: Games of one league that a person has at a time.
AT_A_TIME = 3


def round_robin(entrants: int, seed: int) -> list[Pairing]:
    """Every pair once, round by round. Nobody moves first in two games more than second."""
    stream = Random(seed)
    circle = sorted(range(entrants), key=lambda _: stream.random())
    rounds = entrants - 1 + entrants % 2

    def round_of(pair: tuple[int, int]) -> int:
        # With an even number, the last one meets whoever would sit the round out.
        return (2 * pair[0] if pair[1] == rounds else sum(pair)) % rounds

    pairings = []
    for a, b in sorted(combinations(range(entrants), 2), key=round_of):
        # Each moves first against the half of the circle that follows them.
        first, second = (a, b) if b - a <= entrants // 2 else (b, a)
        pairings.append(Pairing((circle[first], circle[second])))
    return pairings


def to_open(pairings: Sequence[Pairing]) -> list[int]:
    """The indexes of the pairings that need a thread now."""
    busy = Counter(number for each in pairings if each.under_way for number in each.players)
    chosen = []
    for index, pairing in enumerate(pairings):
        if pairing.under_way:
            chosen += [index] * pairing.thread_lost
        elif pairing.score is None and all(busy[each] < AT_A_TIME for each in pairing.players):
            busy.update(pairing.players)
            chosen.append(index)
    return chosen
