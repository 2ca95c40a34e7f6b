"""What to offer the active player, besides the "Go to…" list. Paper numbers affect nothing."""

from msgspec import Struct

from games.life.breeds import DogId
from games.life.car import dog_under, dogs_beside, drives
from games.life.interface.destinations import destinations
from games.life.interface.letters import label
from games.life.legal import actions, free_dens, refusal
from games.life.model import View
from games.life.movement import steps
from games.life.moves import ChooseDen, Drive, EndTurn, PushTo, Walk
from games.life.rules import public
from games.life.town import Direction, Square

__all__ = [
    "CarEnd",
    "Marker",
    "SquareChoice",
    "actions",
    "arrows",
    "can_end_turn",
    "car_ends",
    "markers",
    "square_choices",
    "will_starve",
]


class CarEnd(Struct, frozen=True):
    label: str
    square: Square
    heading: Direction
    #: From the car's present square on.
    path: tuple[Square, ...]
    catches: DogId | None
    #: The dogs that would have to turn a card.
    threatens: tuple[DogId, ...]
    move: Drive


class SquareChoice(Struct, frozen=True):
    label: str
    square: Square
    move: ChooseDen | PushTo


class Marker(Struct, frozen=True):
    """A label for the picture. Two of the car's ends may share a square, but not a heading."""

    label: str
    square: Square
    heading: Direction | None = None


def arrows(view: View) -> dict[Direction, Walk]:
    """The single steps on offer. Any paper offers every address, since its number is secret."""
    if view.phase != "actions" or not view.points:
        return {}
    view = public(view)
    square = view.dog.square
    assert square is not None
    return {view.town.direction(square, to): Walk((to,)) for to in steps(view)}


def can_end_turn(view: View) -> bool:
    return view.phase == "actions" and refusal(view, view.dog.seat, EndTurn()) is None


def will_starve(view: View) -> bool:
    """Whether ending the turn now means that the dog starts its next one starving."""
    return view.phase == "actions" and view.dog.hunger == 0


def car_ends(view: View) -> list[CarEnd]:
    """Where the car can stop: the safest for one's own dogs first, then the worst for rivals."""

    def rank(drive: Drive) -> tuple[int, int, Square]:
        under = dog_under(view, drive.to)
        risks = [(dog, 1) for dog in dogs_beside(view, drive.to)] + ([(under, 3)] if under else [])
        own = sum(risk for dog, risk in risks if dog.seat == view.dog.seat)
        harm = sum(risk * view.is_threat(dog) for dog, risk in risks if dog.seat != view.dog.seat)
        return own, -harm, drive.to

    ends = []
    paths = drives(view)
    for index, drive in enumerate(sorted(paths, key=rank)):
        under = dog_under(view, drive.to)
        beside = tuple(dog.id for dog in dogs_beside(view, drive.to))
        caught = under.id if under else None
        ends.append(
            CarEnd(label(index), drive.to, drive.heading, paths[drive], caught, beside, drive)
        )
    return ends


def square_choices(view: View) -> list[SquareChoice]:
    """The dens to choose from in the draft, or the squares that a beaten dog may be pushed to."""
    if view.phase == "dens":
        # A den keeps its letter while the others are taken.
        dens, free = [den.square for den in view.town.dens], free_dens(view)
        return [SquareChoice(label(dens.index(at)), at, ChooseDen(at)) for at in free]
    squares = view.push.squares if view.push else ()
    return [SquareChoice(label(index), at, PushTo(at)) for index, at in enumerate(squares)]


def markers(view: View) -> list[Marker]:
    """The labels of whatever menu the present phase has."""
    if view.phase == "car":
        return [Marker(end.label, end.square, end.heading) for end in car_ends(view)]
    offers = destinations(view) if view.phase == "actions" else square_choices(view)
    return [Marker(offer.label, offer.square) for offer in offers]
