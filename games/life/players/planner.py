"""How `hard` plays: every order of actions in this turn, with every way that its cards can fall."""

from math import fsum
from typing import NamedTuple

from games.life.car import drives
from games.life.model import BLADDER, WELL_FED, View
from games.life.movement import taken_squares
from games.life.moves import (
    Action,
    Attack,
    Bark,
    Beg,
    Bury,
    Deliver,
    Drink,
    Drive,
    Drop,
    EndTurn,
    Mark,
    PickUp,
    Search,
    Walk,
)
from games.life.odds import Chances, Haul, counted_odds, printed_odds
from games.life.players.bones import bones_held, bones_needed
from games.life.players.catcher_risk import reach, risk_of_drive
from games.life.players.choice import Aim, Choice, Purpose
from games.life.players.errands import open_buildings
from games.life.players.points_to_win import UNREAD, Hand, Prospects
from games.life.players.turn_actions import Stop, stops_in_reach
from games.life.players.turn_end_value import Nightfall
from games.life.players.win_chances import points_if_caught, points_to_go, strength
from games.life.town import Square

#: The positions that one decision may look into. Past that, plans end after their next action.
BUDGET = 1500
#: How far later turns go by the cards left, rather than by the whole deck.
_COUNTING = 0.5
#: In action points: a piddle in the bladder, and each point left when a new paper is read.
_A_PIDDLE = 0.15
_AFTER_BARKING = 0.6
#: A step that changes nothing is not worth taking.
_FIDGETING = 1e-9
#: With no rival left every plan would win. Against this strength the quickest is still the best.
_NO_RIVAL = 1.0

_ACTIONS: dict[Purpose, Action] = {
    "bury": Bury(),
    "search": Search(),
    "beg": Beg(),
    "bark": Bark(),
    "deliver": Deliver(),
    "mark": Mark(),
    "drink": Drink(),
}


class Moment(NamedTuple):
    """The active dog at some point of its turn."""

    square: Square
    points: int
    hand: Hand
    hunger: int
    bladder: int
    #: The bits of the stops that it has made.
    done: int


def plan_turn(view: View) -> Choice:
    """The first walk and action of the plan with the best chance of winning the game."""
    return _Planner(view).choose()


def plan_drive(view: View) -> Drive:
    """The drive with the best chance of winning, counting where it leaves the car for others."""
    town, count = view.town, len(view.dogs)

    def chance(drive: Drive) -> float:
        ours = theirs = 0.0
        for index, dog in enumerate(view.dogs):
            breed = view.breed(dog.id)
            value = strength(points_to_go(view, dog), breed)
            if dog.square is not None and dog.square in town.streets:
                caught = counted_odds(view, dog).caught
                now = risk_of_drive(town, drive, dog.square, caught)
                waits = (index - view.active - 1) % count
                risk = now + (1 - now) * reach(town, drive, waits).risk(dog.square, caught)
                value += risk * (strength(points_if_caught(view, dog) + 3, breed) - value)
            if dog.seat == view.dog.seat:
                ours += value
            elif view.is_threat(dog):
                theirs += value
        return ours / (ours + (theirs or _NO_RIVAL))

    return max(drives(view), key=chance)


class _Planner:
    def __init__(self, view: View) -> None:
        self.view, self.town, self.dog = view, view.town, view.dog
        self.odds = counted_odds(view, self.dog)
        self.prospects = Prospects(view, _blend(self.odds, printed_odds(view, self.dog)))
        self.night = Nightfall(view, self.prospects)
        self.taken = taken_squares(view, self.dog)
        self.marked = {at for at, owner in view.marks.items() if owner != self.dog.id}
        self.stops = [at for at in stops_in_reach(view) if at.after or at.square not in self.taken]
        self.beds = (self.town.streets | set(open_buildings(view))) - self.taken
        self.squares = (1 << len(self.town.kinds)) - 1
        others = [
            (dog.seat == self.dog.seat, strength(points_to_go(view, dog), view.breed(dog.id)))
            for dog in view.dogs
            if dog.id != self.dog.id and (dog.seat == self.dog.seat or view.is_threat(dog))
        ]
        self.mates = fsum(value for ours, value in others if ours)
        self.rivals = fsum(value for ours, value in others if not ours) or _NO_RIVAL
        self._values: dict[Moment, float] = {}
        self._nights: dict[tuple[Square, Hand, int, int, int], float] = {}
        self._paths: dict[Square, dict[Square, tuple[Square, ...]]] = {}

    def choose(self) -> Choice:
        view, dog = self.view, self.dog
        assert dog.square is not None
        papers = tuple(item.number for item in dog.mouth if item.number)
        hand = Hand(bones_held(dog), papers, bones_needed(view, dog))
        now = Moment(dog.square, view.points, hand, dog.hunger, dog.bladder, 0)
        resting, bed = self._best_bed(now)
        acting, stop = self._best_stop(now)
        paths = self._paths_from(now.square)
        if stop is None or acting <= self._chance(resting, 0):
            aim = self.prospects.aim(bed, hand) or Aim("rest", bed)
            return Choice((Walk(paths[bed]) if paths[bed] else EndTurn(),), aim)
        walk = (Walk(paths[stop.square]),) if paths[stop.square] else ()
        return Choice((*walk, self._action(stop, hand)), Aim(stop.purpose, stop.square, stop.rival))

    def _action(self, stop: Stop, hand: Hand) -> Action:
        if stop.rival:
            return Attack(stop.rival)
        if stop.purpose != "fetch":
            return _ACTIONS[stop.purpose]
        if not hand.room:
            return Drop(self._worst_paper(stop.square, hand)[0])
        kinds = [item.kind for item in self.view.ground[stop.square]]
        return PickUp(kinds.index("bone" if stop.number else "paper"))

    def _value(self, now: Moment) -> float:
        """The chance of winning the game, with the rest of the turn played as well as can be."""
        value = self._values.get(now)
        if value is None:
            value = self._chance(self._best_bed(now)[0], now.done)
            if now.points and len(self._values) < BUDGET:
                value = max(value, self._best_stop(now)[0])
            self._values[now] = value
        return value

    def _chance(self, own: float, done: int) -> float:
        harms = {stop.bit: stop.harm for stop in self.stops if stop.harm and stop.bit & done}
        rivals = max(self.rivals - fsum(harms.values()), self.rivals / 100)
        return (own + self.mates) / (own + self.mates + rivals)

    def _best_bed(self, now: Moment) -> tuple[float, Square]:
        """The dog's strength on the best square to end its turn on, and that square."""
        square, points, hand, hunger, bladder, done = now
        used, best, bed = done & self.squares, -1.0, square
        for at, path in self._paths_from(square).items():
            if len(path) > points:
                break
            if path or not done:
                left_behind = self.town.kinds[at] == "address" and path
                if at not in self.beds or (left_behind and not self._may_enter(at, hand)):
                    continue
            value = self._nights.get(key := (at, hand, hunger, bladder, used))
            if value is None:
                value = self.night.strength(at, hand, hunger, used, _A_PIDDLE * bladder)
                self._nights[key] = value
            if value > best + _FIDGETING:
                best, bed = value, at
        return best, bed

    def _best_stop(self, now: Moment) -> tuple[float, Stop | None]:
        paths, best, first = self._paths_from(now.square), -1.0, None
        for stop in self.stops:
            path = paths.get(stop.square)
            if path is None or len(path) >= now.points or (path and stop.square in self.marked):
                continue
            if stop.bit & now.done or stop.after & ~now.done:
                continue
            value = self._do(stop, now, now.points - len(path) - 1)
            if value > best + _FIDGETING:
                best, first = value, stop
        return best, first

    def _do(self, stop: Stop, now: Moment, points: int) -> float:
        """The value of making this stop, with `points` left after it; -1 if it cannot be made."""
        _, _, hand, hunger, bladder, done = now
        then = Moment(stop.square, points, hand, hunger, bladder, done | stop.bit)
        match stop.purpose:
            case "search":
                return self._draw(self.odds.trash, then)
            case "beg":
                return self._draw(self.odds.restaurant, then)
            case "deliver" if stop.number in hand.papers:
                return self._draw(self.odds.delivery, then._replace(hand=hand.without(stop.number)))
            case "bury" if hand.bones:
                after = Hand(hand.bones - 1, hand.papers, hand.needed - 1)
                # Of two ways to win, the shorter.
                return self._value(then._replace(hand=after)) if after.needed else 1 + points / 1e6
            case "fetch" if stop.number and hand.room:
                return self._value(then._replace(hand=hand.with_bone()))
            case "fetch" if stop.number and hand.papers and points and self._outdoors(stop):
                swapped = hand.without(self._worst_paper(stop.square, hand)[1]).with_bone()
                return self._value(then._replace(hand=swapped, points=points - 1))
            case "bark" | "fetch" if not stop.number and hand.room:
                return self._read_paper(stop, then)
            case "attack":
                return self._fight(stop, then)
            case "mark" if bladder:
                return self._value(then._replace(bladder=bladder - 1))
            case "drink" if bladder < BLADDER:
                return self._value(then._replace(bladder=bladder + 1))
        return -1.0

    def _draw(self, haul: Haul, then: Moment) -> float:
        square, points, hand, hunger, bladder, done = then
        total = 0.0
        if haul.bone:
            lucky = hand.with_bone() if self.view.bones_left else hand
            total = haul.bone * self._value(Moment(square, points, lucky, hunger, bladder, done))
        for days, chance in enumerate(haul.days):
            if chance:
                fed = min(WELL_FED, hunger + days)
                total += chance * self._value(Moment(square, points, hand, fed, bladder, done))
        return total

    def _read_paper(self, stop: Stop, then: Moment) -> float:
        """The rest of the turn depends on the paper's number, so its points are only credited."""
        then = then._replace(hand=then.hand.with_paper())
        saved = _AFTER_BARKING * then.points + _A_PIDDLE * then.bladder
        used = then.done & self.squares
        own = self.night.strength(then.square, then.hand, then.hunger, used, saved)
        return max(self._chance(own, then.done), self._value(then))

    def _fight(self, stop: Stop, then: Moment) -> float:
        win, loss = stop.duel
        undecided = then._replace(done=then.done & ~stop.bit)
        beaten = undecided._replace(points=0, hand=Hand(0, (), then.hand.needed))
        total = win * self._value(then) + loss * self._value(beaten)
        return total + (1 - win - loss) * self._value(undecided) if win else -1.0

    def _worst_paper(self, square: Square, hand: Hand) -> tuple[int, int]:
        """The slot in the mouth and the number of the paper with the longest way to go."""
        steps, addresses = self.town.distances[square], self.town.addresses
        number = max(hand.papers, key=lambda at: 0 if at == UNREAD else steps[addresses[at].square])
        numbers = [item.number for item in self.dog.mouth]
        return numbers.index(number) if number in numbers else 0, number

    def _outdoors(self, stop: Stop) -> bool:
        return stop.square in self.town.streets

    def _may_enter(self, address: Square, hand: Hand) -> bool:
        return self.town.buildings[address].number in hand.papers

    def _paths_from(self, start: Square) -> dict[Square, tuple[Square, ...]]:
        """The shortest walk to every square in this turn's reach, nearest first."""
        if start not in self._paths:
            paths: dict[Square, tuple[Square, ...]] = {start: ()}
            queue = [start]
            for square in queue:
                for to in self.town.neighbours[square]:
                    if to not in paths and not (to in self.marked and to in self.taken):
                        paths[to] = (*paths[square], to)
                        if to not in self.marked and len(paths[to]) < self.view.points:
                            queue.append(to)
            self._paths[start] = paths
        return self._paths[start]


def _blend(counted: Chances, printed: Chances) -> Chances:
    """The odds for later turns: some of the cards left, some of a fresh deck."""

    def mix(now: Haul, later: Haul) -> Haul:
        return Haul(later.bone + _COUNTING * (now.bone - later.bone), later.days)

    return printed._replace(
        trash=mix(counted.trash, printed.trash),
        restaurant=mix(counted.restaurant, printed.restaurant),
        delivery=mix(counted.delivery, printed.delivery),
    )
