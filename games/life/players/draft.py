"""Choosing a dog and a den."""

from math import fsum
from random import Random

from games.life.breeds import DogId
from games.life.legal import free_dens, free_dogs
from games.life.model import View
from games.life.moves import ChooseDen, ChooseDog
from games.life.players.bone_rate import effort, knack

#: Team-mates that are after the same cans or restaurants get in each other's way.
_CROWDING = 1.25
#: The dogs are close to equal, so a random preference outweighs the rule of thumb.
_LIKING = 0.5


def choose_dog(view: View, stream: Random) -> ChooseDog:
    town = view.town
    dens = [den.square for den in town.dens]
    team = [pick.dog for pick in view.picks if pick.seat == view.seat_to_move]
    knacks = [knack(town, view.breed(mate), dens[0]) for mate in team]

    def slowness(name: DogId) -> float:
        breed = view.breed(name)
        turns = fsum(effort(town, breed, den) for den in dens) / breed.points
        crowding = _CROWDING if knack(town, breed, dens[0]) in knacks else 1
        return turns * crowding * (1 + _LIKING * stream.random())

    return ChooseDog(min(free_dogs(view), key=slowness))


def choose_den(view: View) -> ChooseDen:
    breed = view.breed(dog_without_den(view))
    return ChooseDen(min(free_dens(view), key=lambda den: effort(view.town, breed, den)))


def dog_without_den(view: View) -> DogId:
    """The dog whose den is being chosen."""
    return next(pick.dog for pick in reversed(view.picks) if pick.den is None)
