"""The computer players. Each takes its own seat's view and a seed, and gives its next moves."""

from random import Random

from games.chance import pick
from games.life.legal import free_dens, free_dogs, legal_moves
from games.life.model import View
from games.life.moves import ChooseDen, ChooseDog, EndTurn, Move, Undo
from games.life.players import draft, steering
from games.life.players.choice import Aim, Choice
from games.life.players.errands import EASY, GREEDY, NORMAL, run_errand
from games.life.players.planner import plan_drive, plan_turn

#: The chance that `easy` notices any one rival when it steers the car.
_EASY_ATTENTION = 0.5


def at_random(view: View, seed: int) -> tuple[Move, ...]:
    assert view.seat_to_move is not None
    moves = [move for move in legal_moves(view, view.seat_to_move) if not isinstance(move, Undo)]
    return (pick(moves, Random(seed)),)


def greedy(view: View, seed: int) -> tuple[Move, ...]:
    """A yardstick: goes for the nearest chance of a bone, whatever its hunger or the danger."""
    if view.phase == "actions" and view.points:
        return run_errand(view, GREEDY, Random(seed)).moves
    return normal(view, seed)


def easy(view: View, seed: int) -> tuple[Move, ...]:
    """Follows its nose, thinks mostly of food, picks bad fights and never marks."""
    stream = Random(seed)
    if view.phase == "dogs":
        return (ChooseDog(pick(free_dogs(view), stream)),)
    if view.phase == "dens":
        return (ChooseDen(pick(free_dens(view), stream)),)
    if view.phase == "car":
        return (steering.steer(view, stream, _EASY_ATTENTION),)
    if view.phase == "actions" and view.points:
        return run_errand(view, EASY, stream).moves
    return normal(view, seed)


def normal(view: View, seed: int) -> tuple[Move, ...]:
    return normal_choice(view, seed).moves


def hard(view: View, seed: int) -> tuple[Move, ...]:
    return hard_choice(view, seed).moves


def normal_choice(view: View, seed: int) -> Choice:
    """Runs whichever errand promises the most for its action points."""
    if view.phase == "dogs":
        return Choice((draft.choose_dog(view, Random(seed)),))
    if view.phase == "dens":
        return Choice((draft.choose_den(view),))
    if view.phase == "push":
        return Choice((steering.push(view),))
    if view.phase == "car":
        return Choice((steering.steer(view, Random(seed)),))
    if not view.points:
        assert view.dog.square is not None
        return Choice((EndTurn(),), Aim("rest", view.dog.square))
    return run_errand(view, NORMAL, Random(seed))


def hard_choice(view: View, seed: int) -> Choice:
    """Plans the whole turn, and the drive, for the best chance of winning."""
    if view.phase == "actions" and view.points:
        return plan_turn(view)
    if view.phase == "car":
        return Choice((plan_drive(view),))
    return normal_choice(view, seed)
