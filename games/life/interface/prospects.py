"""What an action may bring, and a rule of thumb for the order in which errands are offered.

It reads the public view and looks one action ahead: no plan, no car, and no rival's reply.
"""

from typing import Literal, NamedTuple

from games.life.model import MOUTH, View
from games.life.moves import Action, Attack, Bark, Beg, Bury, Deliver, Drink, Mark, PickUp, Search
from games.life.odds import counted_odds, duel
from games.life.players.bones import bones_held, bones_needed
from games.life.town import Square

#: What a meal is worth, in bones, with 0 to 4 days of food left.
_MEAL = (1.0, 0.2, 0.03, 0.01, 0.0)
#: From this hunger down, a button gives the odds of food instead of a bone.
_HUNGRY = 1
#: The steps that a paper is taken to be from its address, which is a secret.
PAPER_ROUND = 6
#: Added to each errand's steps, so that a trifle nearby does not beat a prize a little way off.
_OVERHEAD = 3
#: What an errand counts if the dog cannot finish it in this turn: fed, and about to faint.
_LATER, _TOO_LATE = 0.7, 0.05
_CHORES = {Mark: 0.03, Drink: 0.01}


class Prospect(NamedTuple):
    result: Literal["bone", "food", "wins", "loses"]
    chance: float


def prospects(view: View, action: Action | None) -> list[Prospect]:
    """The odds of the cards that are left, most telling first. Empty if no card is turned."""
    dog = view.dog
    odds = counted_odds(view, dog)
    if isinstance(action, Attack):
        win, loss = duel(odds, counted_odds(view, view.dog_named(action.dog)))
        return [Prospect("wins", win), Prospect("loses", loss)]
    hauls = {Search(): odds.trash, Beg(): odds.restaurant, Deliver(): odds.delivery}
    if (haul := next((haul for each, haul in hauls.items() if each == action), None)) is None:
        return []
    has_room = len(dog.mouth) < MOUTH or action == Deliver()
    bone = Prospect("bone", haul.bone if has_room and view.bones_left else 0.0)
    food = Prospect("food", haul.food)
    food_first = food.chance and (dog.hunger <= _HUNGRY or not bone.chance)
    return [food, bone] if food_first else [bone, food]


def promise(view: View, action: Action | None, square: Square, steps: int) -> float:
    """Bones, or what is as good, for each point spent on doing this `steps` away.

    With no action, the dog goes indoors.
    """
    worth = _worth(view, action, square)
    if steps >= view.points + (action is None):
        worth *= _LATER if view.dog.hunger else _TOO_LATE
    fetches_paper = action == Bark() or (
        isinstance(action, PickUp) and view.ground[square][action.slot].kind == "paper"
    )
    return worth / (steps + _OVERHEAD + fetches_paper * (PAPER_ROUND + 1))


def _worth(view: View, action: Action | None, square: Square) -> float:
    dog = view.dog
    held = bones_held(dog)
    enough = held >= bones_needed(view, dog)
    chances = dict(prospects(view, action))
    match action:
        case None:
            return 0.02 + 0.1 * held
        case Bury():
            return 4 if enough else 1.5 * held
        case PickUp() if view.ground[square][action.slot].kind == "bone":
            return 0.1 if enough else 1.5
        case Bark() | PickUp():
            return 0 if enough or not dog.hunger else counted_odds(view, dog).delivery.bone
        case Attack():
            rival = view.dog_named(action.dog)
            stake = bones_held(rival) * (3 if bones_held(rival) >= bones_needed(view, rival) else 1)
            return chances["wins"] * 1.5 * stake - chances["loses"] * held
        case Search() | Beg() | Deliver():
            meal = _MEAL[dog.hunger] * (1 if dog.hunger else 1 + 2 * held)
            return chances["bone"] * (not enough) + chances["food"] * meal
    return _CHORES.get(type(action), 0)
