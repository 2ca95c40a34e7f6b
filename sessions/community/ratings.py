"""What a game does to its players' ratings.

openskill rates duels. A larger game counts as one duel against the average opponent, won by the
share of the others that a player beat and lost by the share that beat them. A tie says nothing.
openskill's own ways with many players let a lower place gain more, or swing by thousands.
"""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
_NEWCOMER, _SCALE, _CAUTION = 1000, 40, 3


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> float:
        """openskill's cautious estimate, scaled. Equal ratings stay equal in floating point."""
        return round(_NEWCOMER + _SCALE * (self.mu - _CAUTION * self.sigma), 6)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The skills of two or more players after a game. Ratings move by whole points, as shown."""
    others = len(skills) - 1
    mu, sigma = fsum(each.mu for each in skills), fsum(each.sigma for each in skills)
    gains, sigmas = [], []
    for own, place in zip(skills, places, strict=True):
        field = Skill((mu - own.mu) / others, (sigma - own.sigma) / others)
        (won, _), (_, lost) = _duel(own, field), _duel(field, own)
        wins = sum(place < other for other in places) / others
        losses = sum(place > other for other in places) / others
        # A change in certainty can outweigh the result, but must not reverse it.
        gain = wins * max(0, won.rating - own.rating) + losses * min(0, lost.rating - own.rating)
        gains.append(round(gain))
        sigmas.append(
            own.sigma + wins * (won.sigma - own.sigma) + losses * (lost.sigma - own.sigma)
        )
    gains = _in_order_of_place([round(each.rating) for each in skills], places, gains)
    return [_moved(*each) for each in zip(skills, gains, sigmas, strict=True)]


def _duel(winner: Skill, loser: Skill) -> tuple[Skill, Skill]:
    (first,), (second,) = _MODEL.rate([[_MODEL.rating(*winner)], [_MODEL.rating(*loser)]])
    return Skill(first.mu, first.sigma), Skill(second.mu, second.sigma)


def _in_order_of_place(
    ratings: Sequence[int], places: Sequence[int], gains: Sequence[int]
) -> list[int]:
    """Of two equal ratings, the less certain moves further. It is held back where that would
    put their gains in another order than their places."""
    players, held = list(zip(ratings, places, gains, strict=True)), []
    for rating, place, gain in players:
        peers = [(at, change) for other, at, change in players if other == rating]
        most = min((max(0, change) for at, change in peers if at < place), default=gain)
        least = max((min(0, change) for at, change in peers if at > place), default=gain)
        held.append(min(gain, most) if gain > 0 else max(gain, least))
    return held


def _moved(skill: Skill, gain: int, sigma: float) -> Skill:
    if not gain and sigma == skill.sigma:
        return skill
    rating = round(skill.rating) + gain if gain else skill.rating
    return Skill((rating - _NEWCOMER) / _SCALE + _CAUTION * sigma, sigma)
