"""The value of ending the turn on a square, allowing for hunger, the car and attacks."""

from games.life.model import View
from games.life.odds import Chances, counted_odds, duel, printed_odds
from games.life.players.bones import bones_held
from games.life.players.catcher_risk import risk_of_resting
from games.life.players.points_to_win import Hand, Prospects
from games.life.players.win_chances import shelter_stay, strength
from games.life.town import Square

#: By hunger at the end of the turn: the points spent on looking for food, and the chance of
#: starving soon, which is partly fixed and partly down to there being no food nearby.
_FORAGING = (0.0, 6.0, 3.0, 1.0, 0.0)
_STARVING = ((1.0, 0.0), (0.0, 1.0), (0.08, 0.3), (0.04, 0.08), (0.02, 0.0))
#: The chances that a rival attacks a dog with a bone, when it expects to win and when not.
_BOLD, _TIMID = 0.85, 0.15
#: A lost bone usually ends up with a rival, which leaves this share of one's strength.
_GIFT = 0.85


class Nightfall:
    def __init__(self, view: View, prospects: Prospects) -> None:
        self.view, self.prospects = view, prospects
        self.town, self.breed = view.town, view.breed(view.dog.id)
        self._odds = counted_odds(view, view.dog)
        self._stay = shelter_stay(self.breed)
        self._bullies = self._find_bullies(self._odds)
        self._points: dict[tuple[Square, Hand, int], float] = {}
        self._hazards: dict[Square, tuple[float, float, float]] = {}
        self._famine: dict[tuple[Square, int], float] = {}

    def strength(
        self, square: Square, hand: Hand, hunger: int, used: int, saved: float = 0
    ) -> float:
        """The dog's strength at its next turn. `saved` action points are taken off its way."""
        breed = self.breed
        safe = strength(self._fed_points(square, hand, hunger, used) - saved, breed)
        if square not in self.town.streets:
            return safe
        caught, mugged, stopped = self._hazards_at(square)
        empty, gift = Hand(0, (), hand.needed), _GIFT if hand.bones else 1.0
        if hand.bones and (risk := stopped if hand.bones >= hand.needed else mugged):
            beaten = strength(self._fed_points(square, empty, hunger, used), breed)
            safe += risk * (gift * beaten - safe)
        locked_up = self._points_to_go(self.town.shelter.square, empty, used) + self._stay
        return safe + caught * (gift * strength(locked_up, breed) - safe)

    def _fed_points(self, square: Square, hand: Hand, hunger: int, used: int) -> float:
        each_turn = self.breed.points
        points = self._points_to_go(square, hand, used)
        to_bury = self.prospects.home[square] + min(hand.bones, hand.needed)
        gets_home = to_bury <= hunger * each_turn
        if hand.bones >= hand.needed:
            # Only whole turns count now.
            points = (points - each_turn * (-to_bury // each_turn)) / 2
            if gets_home:
                return points
        needed = hand.needed - hand.bones if gets_home else hand.needed
        freed = self._points_to_go(self.town.shelter.square, Hand(0, (), needed), used)
        starved = freed + each_turn + self._stay + (to_bury if gets_home and hand.bones else 0)
        fixed, local = _STARVING[hunger]
        chance = fixed + (local and local * self._no_food(square, used))
        return points + _FORAGING[hunger] * (1 - chance) + chance * max(0, starved - points)

    def _points_to_go(self, square: Square, hand: Hand, used: int) -> float:
        points = self._points.get((square, hand, used))
        if points is None:
            points = self.prospects.points_to_go(square, hand, used)
            self._points[square, hand, used] = points
        return points

    def _no_food(self, square: Square, used: int) -> float:
        """The chance of finding nothing to eat in a turn that starts here."""
        if (square, used) not in self._famine:
            steps, odds = self.town.distances[square], self._odds
            tries = [(steps[at.square], odds.restaurant.food) for at in self.town.restaurants]
            tries += [
                (steps[can], odds.trash.food)
                for can in self.town.cans
                if steps[can] < self.breed.points
                and not used >> can & 1
                and can not in self.view.searched
            ]
            chance, spent = 1.0, 0
            for away, food in sorted(tries, key=lambda one: (one[0] + 4) / (one[1] + 0.01))[:4]:
                if spent + away < self.breed.points:
                    chance *= 1 - 0.9 * food
                    spent += 1 + (away + 1) // 2
            self._famine[square, used] = chance
        return self._famine[square, used]

    def _hazards_at(self, square: Square) -> tuple[float, float, float]:
        """The chances of being caught; of being robbed; and of that with the winning bone."""
        if square not in self._hazards:
            spared = unstopped = 1.0
            for steps, points, share, presence in self._bullies:
                if (spare := points - steps[square]) >= 0:
                    beats = presence * share * (0.65, 0.8, 0.95)[min(spare, 2)]
                    spared *= 1 - beats * (_BOLD if share >= 0.4 else _TIMID)
                    unstopped *= 1 - beats * _BOLD
            caught = risk_of_resting(self.view, square, self._odds.caught)
            self._hazards[square] = caught, 1 - spared, 1 - unstopped
        return self._hazards[square]

    def _find_bullies(self, odds: Chances) -> list[tuple[tuple[int, ...], int, float, float]]:
        """For each rival: its steps and points, its share of decided fights, its readiness."""
        view, found = self.view, []
        for rival in view.dogs:
            if rival.seat == view.dog.seat or (not rival.hunger and not rival.shelter):
                continue
            theirs = printed_odds(view, rival)
            win, loss = duel(theirs, odds)
            at = self.town.shelter.square if rival.square is None else rival.square
            presence = min(1, theirs.escape * rival.shelter) if rival.shelter else 1.0
            presence *= 0.5 if bones_held(rival) else 1
            share = win / (win + loss) if win else 0.0
            found.append((self.town.distances[at], view.breed(rival.id).points, share, presence))
        return found
