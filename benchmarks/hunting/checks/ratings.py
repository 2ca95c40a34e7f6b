"""What a game may do to ratings."""

from collections.abc import Iterator
from itertools import permutations

from openskill.models import PlackettLuce

from benchmarks.hunting.checks.snapshot import Snapshot
from benchmarks.hunting.model import Ending

_NEWCOMER, _POINTS_PER_UNIT = 1000, 40


def better_place_gains_no_less(stored: Snapshot) -> Iterator[None]:
    for game, ending, came_with in stored.finished:
        gains, places = _gains(ending), ending.places
        for one, other in permutations(gains, 2):
            same = round(came_with[one] or _NEWCOMER) == round(came_with[other] or _NEWCOMER)
            if same and places[one] < places[other]:
                assert gains[one] >= gains[other], f"{game.kind}: places {places} gain {gains}"
                yield


def winners_lose_nothing_and_the_last_gain_nothing(stored: Snapshot) -> Iterator[None]:
    for game, ending, came_with in stored.finished:
        places = [ending.places[seat] for seat in ending.rated]
        for seat, gain in _gains(ending).items():
            assert ending.ratings[seat][0] == (came_with[seat] or _NEWCOMER), game
            assert gain >= 0 or ending.places[seat] > min(places), game
            assert gain <= 0 or ending.places[seat] < max(places), game
            yield


def newcomers_move_at_most_two_duels(stored: Snapshot) -> Iterator[None]:
    for game, ending, came_with in stored.finished:
        if len(came_with) > 2 and not any(came_with.values()):
            duel = PlackettLuce()
            (won,), (lost,) = duel.rate([[duel.rating()], [duel.rating()]])
            least, most = (2 * _POINTS_PER_UNIT * each.ordinal() for each in (lost, won))
            assert all(least <= gain <= most for gain in _gains(ending).values()), game
            yield


def _gains(ending: Ending) -> dict[int, int]:
    return {seat: round(after) - round(before) for seat, (before, after) in ending.ratings.items()}


CHECKS = (
    better_place_gains_no_less,
    winners_lose_nothing_and_the_last_gain_nothing,
    newcomers_move_at_most_two_duels,
)
