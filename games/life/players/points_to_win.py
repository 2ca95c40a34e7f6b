"""The action points that the active dog still needs after this turn in order to win.

It follows the best chain of a few errands, weighing both ways that each card can fall.
"""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import fsum, inf
from typing import NamedTuple

from games.life.model import MOUTH, View
from games.life.odds import Chances, Haul
from games.life.players.bone_rate import effort
from games.life.players.choice import Aim, Purpose
from games.life.players.win_chances import CARRYING, rough_points
from games.life.town import FAR, Square, Town

#: The errands in a chain, and the trash cans and restaurants that are considered for one.
DEPTH = 3
_CANS = 9
_RESTAURANTS = 4
#: In action points: sniffing a mark, on average, and a day's food.
_SNIFFING = 3.5
_A_DAY = 1.0
#: The share of a turn that is lost by waiting to beg in the same restaurant again.
_WAITING = 0.5
#: The chance that a dropped bone is still there next turn, with and without a rival in reach.
_CONTESTED, _UNCONTESTED = 0.25, 0.8
#: A newspaper that has yet to be fetched. Its address is the average of all addresses.
UNREAD = 0


class Hand(NamedTuple):
    bones: int
    papers: tuple[int, ...]
    #: The bones still to bury.
    needed: int

    @property
    def room(self) -> bool:
        return self.bones + len(self.papers) < MOUTH

    def with_bone(self) -> "Hand":
        return Hand(self.bones + 1, self.papers, self.needed) if self.room else self

    def with_paper(self) -> "Hand":
        return Hand(self.bones, (*self.papers, UNREAD), self.needed)

    def without(self, paper: int) -> "Hand":
        at = self.papers.index(paper)
        return Hand(self.bones, self.papers[:at] + self.papers[at + 1 :], self.needed)


class _Lead(NamedTuple):
    """A way to go on."""

    #: The points to get there, from each square.
    way: Sequence[float]
    #: The points to win from there.
    points: float
    #: The squares that it uses up, as bits.
    uses: int
    aim: Aim


class Prospects:
    def __init__(self, view: View, odds: Chances) -> None:
        self.view, self.odds = view, odds
        self.town, self.dog = town, dog = view.town, view.dog
        breed = view.breed(dog.id)
        self._marked = frozenset(at for at, owner in view.marks.items() if owner != dog.id)
        self._each_bone = effort(town, breed, dog.den)
        self._wait = _WAITING * breed.points
        #: Stands for the address of an unread paper; each way has one more entry for it.
        self._somewhere = len(town.kinds)
        self.home = self._way(dog.den)
        self._careful_home = [CARRYING * points for points in self.home]
        self._finds = self._places_to_look()
        self._leads: dict[tuple[Hand, int], list[_Lead]] = {}

    def points_to_go(self, square: Square, hand: Hand, used: int) -> float:
        """From the start of a turn on `square`. `used` has a bit for each square already used."""
        return self._best(square, hand, DEPTH, used)[0]

    def aim(self, square: Square, hand: Hand) -> Aim | None:
        """The errand that would come first from there."""
        leads = self._leads_for(hand, DEPTH)
        return min(leads, key=lambda lead: lead.way[square] + lead.points).aim if leads else None

    def _best(
        self, square: Square, hand: Hand, depth: int, used: int, begged: bool = False
    ) -> tuple[float, int]:
        if not depth:
            return self._rough(square, hand), 0
        best, uses = inf, 0
        for way, points, needs, _ in self._leads_for(hand, depth):
            total = points + (way[square] or begged * self._wait)
            if total < best and not needs & used:
                best, uses = total, needs
        return (best, uses) if best < FAR else (self._rough(square, hand), 0)

    def _rough(self, square: Square, hand: Hand) -> float:
        points = rough_points(hand.bones, hand.needed, self.home[square], self._each_bone)
        for paper in hand.papers if hand.bones < hand.needed else ():
            prize = self.odds.delivery.bone * 0.7 * self._each_bone
            points -= max(0, prize - 0.8 * self._way(self._address(paper))[square] - 1)
        return points

    def _leads_for(self, hand: Hand, depth: int) -> list[_Lead]:
        leads = self._leads.get((hand, depth))
        if leads is None:
            leads = self._leads[hand, depth] = self._find_leads(hand, depth)
        return leads

    def _find_leads(self, hand: Hand, depth: int) -> list[_Lead]:
        leads = []
        den, stand = self.dog.den, self.town.newsstand.square
        if hand.bones >= hand.needed:
            return [_Lead(self._careful_home, hand.needed, 0, Aim("bury", den))]
        if hand.bones:
            rest, uses = self._best(
                den, Hand(0, hand.papers, hand.needed - hand.bones), depth - 1, 0
            )
            leads.append(_Lead(self._careful_home, hand.bones + rest, uses, Aim("bury", den)))
        for paper in hand.papers:
            address = self._address(paper)
            leads.append(
                self._try("deliver", address, self.odds.delivery, hand.without(paper), depth)
            )
        if hand.room:
            leads += [self._try(*find, hand, depth) for find in self._finds]
            if self.view.papers_left:
                rest, uses = self._best(stand, hand.with_paper(), depth, 0)
                leads.append(_Lead(self._way(stand), 1 + rest, uses, Aim("bark", stand)))
        return leads

    def _try(self, purpose: Purpose, square: Square, haul: Haul, hand: Hand, depth: int) -> _Lead:
        used = 1 << square if purpose in ("search", "fetch") else 0
        begged = purpose == "beg"
        lucky, _ = self._best(square, hand.with_bone(), depth - 1, used, begged)
        unlucky, uses = self._best(square, hand, depth - 1, used, begged)
        days = haul.days[1] + 2 * (haul.days[2] + haul.days[3])
        points = 1 + unlucky + haul.bone * (lucky - unlucky) - _A_DAY * days
        return _Lead(self._way(square), points, uses | used, Aim(purpose, square))

    def _places_to_look(self) -> list[tuple[Purpose, Square, Haul]]:
        view, town = self.view, self.town
        assert self.dog.square is not None
        from_here = town.distances[self.dog.square]

        def nearest(squares: list[Square], count: int) -> list[Square]:
            return sorted(squares, key=lambda at: 2 * from_here[at] + self.home[at])[:count]

        cans = nearest([at for at in town.cans if at not in view.searched], _CANS)
        restaurants = nearest([place.square for place in town.restaurants], _RESTAURANTS)
        finds: list[tuple[Purpose, Square, Haul]] = []
        finds += [("search", at, self.odds.trash) for at in cans]
        finds += [("beg", at, self.odds.restaurant) for at in restaurants]
        for at, items in sorted(view.ground.items()):
            open_to_dog = town.kinds[at] != "den" or at == self.dog.den
            if open_to_dog and any(item.kind == "bone" for item in items):
                chance = _CONTESTED if self._contested(at) else _UNCONTESTED
                finds.append(("fetch", at, Haul(chance, (1 - chance, 0, 0, 0))))
        return finds

    def _contested(self, square: Square) -> bool:
        steps = self.town.distances[square]
        return square != self.dog.den and any(
            steps[dog.square] < self.view.breed(dog.id).points
            for dog in self.view.dogs
            if dog.id != self.dog.id and dog.square is not None
        )

    def _address(self, paper: int) -> Square:
        return self._somewhere if paper == UNREAD else self.town.addresses[paper].square

    def _way(self, goal: Square) -> Sequence[float]:
        return _way_to(self.town, self._marked, goal)


@lru_cache(maxsize=512)
def _way_to(town: Town, marked: frozenset[Square], goal: Square) -> Sequence[float]:
    """The points from each square to `goal`. The square past the last is the average address."""
    addresses = [place.square for place in town.addresses.values()]
    if goal == len(town.kinds):
        ways = [town.distances[address] for address in addresses]
        points = [fsum(steps) / len(addresses) for steps in zip(*ways, strict=True)]
    else:
        points = [float(FAR)] * len(town.kinds)
        points[goal] = 0.0
        edge = [(0.0, goal)]
        while edge:
            spent, square = heappop(edge)
            spent += 1 + _SNIFFING * (square in marked)
            for before in town.neighbours[square]:
                if spent < points[before]:
                    points[before] = spent
                    heappush(edge, (spent, before))
    return (*points, fsum(points[address] for address in addresses) / len(addresses))
