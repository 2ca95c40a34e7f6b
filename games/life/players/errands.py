"""One errand at a time: how `greedy`, `easy` and `normal` spend their action points."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from games.life.model import BLADDER, MOUTH, WELL_FED, Dog, View
from games.life.moves import (
    Action,
    Attack,
    Bark,
    Beg,
    Bury,
    Deliver,
    Drink,
    Drop,
    EndTurn,
    Mark,
    PickUp,
    Search,
    Walk,
)
from games.life.odds import Haul, duel, printed_odds
from games.life.players.bones import bones_held, bones_needed
from games.life.players.choice import Aim, Choice, Purpose
from games.life.players.last_meal import last_meal
from games.life.routes import Pathfinder
from games.life.town import FAR, Square

#: Added to each errand's cost, so that a trifle nearby does not beat a prize a little way off.
_OVERHEAD = 2
#: The steps that a dog gives up to end its turn indoors: without a bone, and with one.
_DETOUR = (1, 3)
#: A lamp post this near a rival's den is worth an action point.
_NEAR_DEN = 4


@dataclass(frozen=True)
class Habits:
    #: What a day's food is worth, in bones, at hunger 0, 1, 2 and 3.
    appetite: tuple[float, ...]
    #: Each errand looks up to this many times better than it is.
    whim: float
    #: The least share of decided fights that the dog expects to win before it starts one.
    caution: float
    #: How much less a bone is worth for each step that it would have to be carried home.
    homing: float
    #: Whether it marks lamp posts, drinks, ends its turns indoors, and eats before it faints.
    streetwise: bool
    #: The action points that it expects a new paper to add: the only one, and a second one.
    paper_round: tuple[int, int] = (7, 4)
    #: Points left over count this much when the dog could wait, safe indoors, to beg again.
    waiting: float = 0.5
    #: What a card is worth if it cannot be turned before a later turn, against one turned now.
    patience: float = 1.0


GREEDY = Habits((0.0, 0.0, 0.0, 0.0), whim=0.0, caution=0.0, homing=0.0, streetwise=False)
EASY = Habits((0.9, 0.25, 0.1, 0.03), whim=2.0, caution=0.1, homing=0.0, streetwise=False)
NORMAL = Habits(
    (0.45, 0.1, 0.015, 0.005),
    whim=0.0,
    caution=0.4,
    homing=0.1,
    streetwise=True,
    paper_round=(9, 7),
    waiting=0.2,
    patience=0.7,
)


class Errand(NamedTuple):
    #: Bones, or what is as good, for each action point.
    rate: float
    purpose: Purpose
    square: Square
    action: Action


def run_errand(view: View, habits: Habits, stream: Random) -> Choice:
    """The walk and the action that come next."""
    return _Outing(view, habits).choose(stream)


class _Outing:
    def __init__(self, view: View, habits: Habits) -> None:
        self.view, self.habits = view, habits
        self.dog, self.town = view.dog, view.town
        self.ways = Pathfinder(view)
        self.odds = printed_odds(view, self.dog)
        self.each_turn = view.breed(self.dog.id).points
        self.bones = bones_held(self.dog)
        self.enough = self.bones >= bones_needed(view, self.dog)
        self.room = len(self.dog.mouth) < MOUTH
        self.wants_bones = not self.enough and self.bones < MOUTH
        too_far = self._hunger_after(self.ways.cost[self.dog.den] + self.bones) < 0
        self.starves_on_way_home = habits.streetwise and self.bones > 0 and too_far

    def choose(self, stream: Random) -> Choice:
        errands = [*self._homecoming(), *self._scrounging(), *self._papers(), *self._spoils()]
        if whim := self.habits.whim:
            errands = [
                errand._replace(rate=errand.rate * (1 + whim * stream.random()))
                for errand in errands
            ]
        best = max(errands, key=lambda errand: errand.rate, default=None)
        starves = self.habits.streetwise and not self.dog.hunger
        if starves and not self._is_last_chance(best) and (stop := last_meal(self.view, self.ways)):
            best = Errand(1, stop.purpose, stop.square, stop.action)
        return self._follow(best) if best and best.rate > 0 else self._rest()

    def _is_last_chance(self, errand: Errand | None) -> bool:
        """Whether it is an attack on a rival who carries the winning bone."""
        attack = errand.action if errand else None
        return isinstance(attack, Attack) and self._may_win(self.view.dog_named(attack.dog))

    def _may_win(self, rival: Dog) -> bool:
        return self.view.is_threat(rival) and bones_held(rival) >= bones_needed(self.view, rival)

    def _homecoming(self) -> Iterator[Errand]:
        cost = self.ways.cost[self.dog.den] + self.bones
        if self.bones and cost < FAR:
            wins_now = self.enough and cost - self.bones + bones_needed(self.view, self.dog) <= (
                self.view.points
            )
            gain = FAR if wins_now else 2 if self.enough else self.bones
            yield Errand(
                gain * self._survival(cost) / (cost + _OVERHEAD), "bury", self.dog.den, Bury()
            )

    def _scrounging(self) -> Iterator[Errand]:
        view, cost, taken = self.view, self.ways.cost, self.ways.taken
        if cans := [at for at in self.town.cans if at not in view.searched and at not in taken]:
            can = min(cans, key=cost.__getitem__)
            rate = self._rate(self.odds.trash, can, cost[can] + 1, self.room)
            yield Errand(rate, "search", can, Search())
        for restaurant in self.town.restaurants:
            if (at := restaurant.square) not in taken:
                wait = int(self.habits.waiting * view.points) if at in view.begged else 0
                rate = self._rate(self.odds.restaurant, at, max(cost[at], wait) + 1, self.room)
                yield Errand(rate, "beg", at, Beg())

    def _papers(self) -> Iterator[Errand]:
        cost, taken, haul = self.ways.cost, self.ways.taken, self.odds.delivery
        numbers = [item.number for item in self.dog.mouth if item.number is not None]
        for number in numbers:
            if (address := self.town.addresses[number].square) not in taken:
                rate = self._rate(haul, address, cost[address] + 1, True)
                yield Errand(rate, "deliver", address, Deliver())
        if not self.room or not self.wants_bones:
            return
        onward = self.habits.paper_round[len(numbers)]
        stand = self.town.newsstand.square
        if self.view.papers_left and stand not in taken:
            rate = self._rate(haul, stand, cost[stand] + 1 + onward, True)
            yield Errand(rate, "bark", stand, Bark())
        for at, items in sorted(self.view.ground.items()):
            if self._open(at) and all(item.kind == "paper" for item in items):
                rate = self._rate(haul, at, cost[at] + 1 + onward, True)
                yield Errand(rate, "fetch", at, PickUp())

    def _spoils(self) -> Iterator[Errand]:
        """Bones on the ground and in rivals' mouths."""
        view, cost = self.view, self.ways.cost
        for at, items in sorted(view.ground.items()) if self.wants_bones else ():
            kinds = [item.kind for item in items]
            if "bone" in kinds and self._open(at) and (self.room or at in self.town.streets):
                spent = cost[at] + (1 if self.room else 2)
                gain = self._survival(spent) * (1 if spent <= view.points else 0.6)
                action = PickUp(kinds.index("bone")) if self.room else self._drop_paper()
                yield Errand(gain / (spent + _OVERHEAD), "fetch", at, action)
        for rival in view.dogs:
            if rival.seat != self.dog.seat and rival.mouth and bones_held(rival):
                yield from self._attack(rival)

    def _attack(self, rival: Dog) -> Iterator[Errand]:
        view, cost, streets = self.view, self.ways.cost, self.town.streets
        if rival.square is None or rival.square not in streets:
            return
        around = self.town.neighbours[rival.square]
        free = [at for at in around if at in streets and at not in self.ways.taken]
        beside = min(free, key=cost.__getitem__, default=None)
        win, loss = duel(self.odds, printed_odds(view, rival))
        if beside is None or cost[beside] >= view.points or not win:
            return
        share = win / (win + loss)
        last_chance = self._may_win(rival)
        if share >= self.habits.caution or last_chance:
            booty = self.wants_bones * (1 if cost[beside] + 3 <= view.points else 0.6)
            gain = share * (booty + 0.3 + 2 * last_chance) - (1 - share) * self.bones
            yield Errand(gain / (cost[beside] + 3 + _OVERHEAD), "attack", beside, Attack(rival.id))

    def _rate(self, haul: Haul, square: Square, cost: int, room: bool) -> float:
        if cost >= FAR:
            return 0.0
        gain = haul.bone if room and self.wants_bones and self.view.bones_left else 0.0
        gain /= 1 + self.habits.homing * self.town.distances[self.dog.den][square]
        hunger = self._hunger_after(cost)
        if hunger < 0:
            return gain * self._survival(cost) / (cost + _OVERHEAD)
        at_least, appetite = haul.food, self.habits.appetite
        for day in range(hunger, min(WELL_FED, hunger + 3)):
            # Starving costs the bones in the mouth too.
            vital = not day or (day == hunger and self.starves_on_way_home)
            gain += at_least * (appetite[0] * (1 + self.bones) if vital else appetite[day])
            at_least -= haul.days[day - hunger + 1]
        if cost > self.view.points:
            gain *= self.habits.patience
        return gain / (cost + _OVERHEAD)

    def _hunger_after(self, cost: int) -> int:
        return self.dog.hunger + min(0, (self.view.points - cost) // self.each_turn)

    def _survival(self, cost: int) -> float:
        """Marks down an errand that the dog would starve on."""
        return 1.0 if self._hunger_after(cost) >= 0 else 0.1

    def _open(self, square: Square) -> bool:
        """Whether the dog could get at what lies there."""
        foreign_den = self.town.kinds[square] == "den" and square != self.dog.den
        return not foreign_den and square not in self.ways.taken and self.ways.cost[square] < FAR

    def _drop_paper(self) -> Drop:
        return Drop([item.kind for item in self.dog.mouth].index("paper"))

    def _follow(self, errand: Errand) -> Choice:
        here, points = self.ways.start, self.view.points
        path = self.ways.to(errand.square)
        spare = points - self.ways.cost[errand.square] - 1
        if errand.purpose == "beg" and errand.square in self.view.begged:
            spare = min(spare, -1)
        rival = errand.action.dog if isinstance(errand.action, Attack) else None
        aim = Aim(errand.purpose, errand.square, rival)
        unhurried = not self.enough and self.dog.hunger > (spare < 0) and (spare > 2 or spare < -1)
        if unhurried and (chore := self._chore((here, *path), idle=False)):
            return chore
        if spare >= 0:
            return Choice((Walk(path), errand.action) if path else (errand.action,), aim)
        if path and self.habits.streetwise:
            path = self._indoors(path, errand.square)
        return Choice((Walk(path),), aim) if path else self._rest(aim)

    def _indoors(self, path: tuple[Square, ...], goal: Square) -> tuple[Square, ...]:
        """Ends the turn's last walk in a building instead, if that loses only a few steps."""
        ways, steps = self.ways, self.town.distances[goal]
        if path[-1] not in self.town.streets:
            return path
        furthest = steps[path[-1]] + _DETOUR[self.bones > 0]
        # Shelter for a night is not worth fainting for, a step short of the goal.
        actions = self.bones if goal == self.dog.den else 1
        before_fainting = self.dog.hunger * self.each_turn - actions
        if steps[path[-1]] <= before_fainting:
            furthest = min(furthest, before_fainting)
        for cover in sorted(open_buildings(self.view), key=steps.__getitem__):
            in_reach = ways.cost[cover] <= ways.points and cover not in ways.taken
            # A dog that has done nothing yet must get nearer, or it could wait for ever.
            idles = ways.points == self.each_turn and steps[cover] >= steps[ways.start]
            if in_reach and not idles and steps[cover] <= furthest:
                return ways.to(cover)
        return path

    def _chore(self, route: tuple[Square, ...], idle: bool) -> Choice | None:
        """Marking or drinking at the first square of the route that calls for it."""
        view, dog = self.view, self.dog
        for steps, at in enumerate(route) if self.habits.streetwise else ():
            kind = self.town.kinds[at]
            if at in self.ways.taken or self.ways.cost[at] >= view.points:
                continue
            walk = (Walk(route[1 : steps + 1]),) if steps else ()
            if kind == "lamp" and dog.bladder and self._worth_marking(at, idle):
                return Choice((*walk, Mark()), Aim("mark", at))
            thirsty = dog.bladder < (BLADDER if idle else 1)
            if kind == "fountain" and thirsty and view.spare_piddles(dog):
                return Choice((*walk, Drink()), Aim("drink", at))
        return None

    def _worth_marking(self, lamp: Square, idle: bool) -> bool:
        if lamp in self.view.marks:
            return self.view.marks[lamp] != self.dog.id and (
                self.view.dog_named(self.view.marks[lamp]).seat != self.dog.seat
                or self._nearest_den(lamp) is self.dog
            )
        owner = self._nearest_den(lamp)
        if owner.seat == self.dog.seat:
            return owner is self.dog and idle
        return idle or self.town.distances[lamp][owner.den] <= _NEAR_DEN

    def _nearest_den(self, square: Square) -> Dog:
        steps = self.town.distances[square]
        return min(self.view.dogs, key=lambda dog: steps[dog.den])

    def _rest(self, aim: Aim | None = None) -> Choice:
        """Ends the turn, first stepping off a square where the dog may not stay."""
        here, cost = self.ways.start, self.ways.cost
        if here in self.ways.taken or here == self.town.shelter.square:
            stops = [*sorted(self.town.streets), *open_buildings(self.view)]
            free = min((at for at in stops if at not in self.ways.taken), key=cost.__getitem__)
            return Choice((Walk(self.ways.to(free)),), Aim("rest", free))
        return self._chore((here,), idle=True) or Choice((EndTurn(),), aim or Aim("rest", here))


def open_buildings(view: View) -> list[Square]:
    """The buildings that the active dog may enter."""
    town, dog = view.town, view.dog
    addresses = [town.addresses[item.number].square for item in dog.mouth if item.number]
    return [dog.den, town.newsstand.square, *(at.square for at in town.restaurants), *addresses]
