"""The errands that are worth a button: the most promising of each kind. They hold no secret."""

from collections.abc import Sequence

from msgspec import Struct

from games.life.interface.control_codes import DELIVER_NEAREST, action_code, go_code
from games.life.interface.destinations import Destination, offers_delivery
from games.life.interface.prospects import PAPER_ROUND, promise, prospects
from games.life.legal import actions
from games.life.model import View
from games.life.moves import Action, Bury, Deliver, PickUp
from games.life.players.bones import bones_held, bones_needed
from games.life.rules import public


class Errand(Struct, frozen=True):
    code: str
    #: None for going indoors.
    action: Action | None
    #: None where the dog stands, and for a paper's address.
    place: Destination | None
    promise: float

    @property
    def acts(self) -> bool:
        """Whether one press is sure to do the action. The way to an address is a secret."""
        return self.place.acts if self.place else self.code != DELIVER_NEAREST


def errands(view: View, places: Sequence[Destination]) -> list[Errand]:
    """Best first, of the view's `places` and what the dog can do where it stands."""
    view = public(view)
    here = view.dog.square
    if view.phase != "actions" or here is None:
        return []
    found = [Errand(action_code(do), do, None, promise(view, do, here, 0)) for do in actions(view)]
    found += [Errand(go_code(place), place.action, place, place.promise) for place in places]
    if offers_delivery(view):
        found.append(
            Errand(DELIVER_NEAREST, Deliver(), None, promise(view, Deliver(), here, PAPER_ROUND))
        )
    found.sort(key=lambda errand: -errand.promise)
    if not view.dog.hunger:
        found = _rescue(view, found) + found
    best: dict[object, Errand] = {}
    for errand in found:
        kind = PickUp if isinstance(errand.action, PickUp) else errand.action
        if errand.promise > 0:
            best.setdefault(kind, errand)
    return list(best.values())


def _rescue(view: View, found: Sequence[Errand]) -> list[Errand]:
    """For a dog about to faint: the win if it is in reach, then the likeliest meal."""

    def food(errand: Errand) -> float:
        return dict(prospects(view, errand.action)).get("food", 0)

    now = [errand for errand in found if errand.acts]
    has_enough = bones_held(view.dog) >= bones_needed(view, view.dog)
    wins = [errand for errand in now if has_enough and errand.action == Bury()]
    return wins + sorted(filter(food, now), key=food, reverse=True)[:1]


def is_stepping(view: View) -> bool:
    """Whether the dog's last move was a single step on the street, so that more may follow."""
    last = view.events[-1] if view.events and view.points else None
    on_street = view.dog.square in view.town.streets
    return last is not None and last.kind == "walked" and len(last.path) == 2 and on_street
