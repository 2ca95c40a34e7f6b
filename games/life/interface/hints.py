"""Good next moves, in the menus' words, and a reason for them.

A hint may give away where a newspaper goes, so show it privately.
"""

from msgspec import Struct
from msgspec.structs import replace

from games.life.interface.controls import CarEnd, car_ends, square_choices
from games.life.interface.destinations import Destination, destinations
from games.life.interface.phrases import (
    action_phrase,
    and_phrase,
    car_end_phrase,
    destination_phrase,
    dog_phrase,
    place_phrase,
    route_phrase,
)
from games.life.model import View
from games.life.moves import Action, ChooseDen, ChooseDog, Drive, Drop, Move, PushTo, Walk
from games.life.odds import cards_left, counted_odds, duel
from games.life.players.bones import bones_held, bones_needed
from games.life.players.choice import Aim, Choice
from games.life.players.draft import dog_without_den
from games.life.players.levels import hard_choice, normal_choice
from games.life.town import Square
from games.rules import Phrase, phrase

#: From this hunger down, food is the better reason for turning a card.
_HUNGRY = 1


class Hint(Struct, frozen=True):
    #: Legal in this order, and none past one that reveals something.
    moves: tuple[Move, ...]
    advice: Phrase
    reason: Phrase


def hint(view: View, seed: int) -> Hint:
    """What `hard` would do in the seat to move. It searches, so keep it off the event loop."""
    _check_turn(view)
    return _explain(view, hard_choice(view, seed))


def quick_hint(view: View, seed: int) -> Hint:
    """What `normal` would do, which takes about a millisecond."""
    _check_turn(view)
    return _explain(view, normal_choice(view, seed))


def _check_turn(view: View) -> None:
    if view.seat is None or view.seat != view.seat_to_move:
        raise ValueError("it is not this seat's turn")


def _explain(view: View, choice: Choice) -> Hint:
    match choice.moves[0]:
        case ChooseDog(name):
            advice = phrase("life.hint.choose", what=dog_phrase(name))
            reason = phrase(f"life.dog.{name}.about")
        case ChooseDen(den):
            advice = phrase("life.hint.choose", what=_square_choice(view, den))
            reason = phrase("life.hint.why.den", dog=dog_phrase(dog_without_den(view)))
        case PushTo(square):
            assert view.push is not None
            dog = dog_phrase(view.push.dog)
            own = view.dog_named(view.push.dog).seat == view.seat
            advice = phrase("life.hint.push", dog=dog, place=_square_choice(view, square))
            reason = phrase(f"life.hint.why.push_{'own' if own else 'rival'}", dog=dog)
        case Drive() as drive:
            end = next(end for end in car_ends(view) if end.move == drive)
            place = _lettered(end.label, car_end_phrase(view.town, end))
            advice, reason = phrase("life.hint.drive", place=place), _for_drive(view, end)
        case _:
            advice, reason = _outing(view, choice)
    return Hint(choice.moves, advice, reason)


def _outing(view: View, choice: Choice) -> tuple[Phrase, Phrase]:
    """The advice and the reason for a walk, an action, both, or the end of the turn."""
    first, last = choice.moves[0], choice.moves[-1]
    path = first.path if isinstance(first, Walk) else ()
    action = last if isinstance(last, Action) else None
    start = view.dog.square
    assert start is not None and choice.aim is not None
    square = path[-1] if path else start
    values, key = {}, "end_turn"
    if path:
        entry = _menu_entry(view, square, action, choice.aim)
        key = "go_towards" if entry and not entry.arrives else "go"
        values["way"], values["place"] = (
            route_phrase(view.town, (start, *path)),
            _place(view, square),
        )
        if entry:
            values["place"] = _lettered(entry.label, destination_phrase(view, entry))
    if action is None:
        return phrase(f"life.hint.{key}", **values), _for_waiting(view, square, choice.aim)
    dogs = tuple(replace(dog, square=square) if dog is view.dog else dog for dog in view.dogs)
    values["action"] = action_phrase(replace(view, dogs=dogs), action)
    advice = phrase("life.hint.go_and_act" if path else "life.hint.act", **values)
    return advice, _for_action(view, action, choice.aim)


def _lettered(label: str, place: Phrase) -> Phrase:
    return phrase("life.hint.lettered", label=label, place=place)


def _square_choice(view: View, square: Square) -> Phrase:
    label = next(choice.label for choice in square_choices(view) if choice.square == square)
    return _lettered(label, place_phrase(view.town, square))


def _menu_entry(view: View, square: Square, action: Action | None, aim: Aim) -> Destination | None:
    """The entry of the "Go to…" list that does the same, if there is one."""
    for place in destinations(view):
        same = place.path[-1] == square and (place.action if place.acts else None) == action
        if same and place.square in (square, aim.square):
            return place
    return None


def _place(view: View, square: Square) -> Phrase:
    return phrase("life.goal.home") if square == view.dog.den else place_phrase(view.town, square)


def _for_action(view: View, action: Action, aim: Aim) -> Phrase:
    dog = view.dog
    odds = cards_left(view, dog.id)
    draws = {"search": odds.trash, "beg": odds.restaurant, "deliver": odds.delivery}
    if aim.purpose in draws:
        rewards = draws[aim.purpose]
        key = "hungry" if dog.hunger <= _HUNGRY and rewards.food else "odds"
        if not rewards.bone and not rewards.food:
            key = "blanks"
        return phrase(
            f"life.hint.why.{key}", bone=rewards.bone, food=rewards.food, cards=odds.cards
        )
    if aim.rival:
        rival = view.dog_named(aim.rival)
        win, loss = duel(counted_odds(view, dog), counted_odds(view, rival))
        could_win = rival.seat not in view.last and bones_held(rival) >= bones_needed(view, rival)
        key = "attack_leader" if could_win else "attack"
        percent = {"win": round(100 * win), "loss": round(100 * loss)}
        return phrase(f"life.hint.why.{key}", dog=dog_phrase(rival.id), **percent)
    if aim.purpose == "bury":
        left = bones_needed(view, dog) - 1
        if dog.seat in view.last:
            return phrase("life.hint.why.bury_last" if left else "life.hint.why.ends")
        return phrase("life.hint.why.bury", count=left) if left else phrase("life.hint.why.wins")
    if aim.purpose == "bark":
        return phrase("life.hint.why.bark", bone=odds.delivery.bone, cards=odds.cards)
    return phrase(f"life.hint.why.{'make_room' if isinstance(action, Drop) else aim.purpose}")


def _for_waiting(view: View, square: Square, aim: Aim) -> Phrase:
    """Why the dog should be on `square` with nothing more to do there."""
    if square == view.dog.square and not view.points:
        return phrase("life.hint.why.no_points")
    if not view.dog.hunger:
        return phrase("life.hint.why.starving", dog=dog_phrase(view.dog.id))
    key = "street" if square in view.town.streets else "indoors"
    if aim.purpose == "rest":
        return phrase(f"life.hint.why.rest_{key}")
    goal = phrase(f"life.hint.goal.{aim.purpose}", place=_place(view, aim.square))
    return phrase(f"life.hint.why.{key}", goal=goal)


def _for_drive(view: View, end: CarEnd) -> Phrase:
    if end.catches and view.dog_named(end.catches).seat != view.seat:
        return phrase("life.hint.why.catches", dog=dog_phrase(end.catches))
    rivals = [dog_phrase(name) for name in end.threatens if view.dog_named(name).seat != view.seat]
    if rivals:
        return phrase("life.hint.why.threatens", dogs=and_phrase(rivals))
    return phrase(f"life.hint.why.{'least_bad' if end.catches or end.threatens else 'parks'}")
