"""Who is ahead: each dog's strength, such that its share of all strength is its chance to win."""

from functools import lru_cache

from games.life.breeds import Breed
from games.life.model import Dog, Position
from games.life.odds import odds_of
from games.life.players.bone_rate import effort
from games.life.players.bones import bones_held, bones_needed
from games.life.town import Square

#: Turns added to every dog's estimate, since even one about to win can be stopped.
DOUBT = 1.5
#: A step with a bone in the mouth costs more than its point, since the bone can be lost.
CARRYING = 1.3
#: What each step from home adds for a dog without a bone, and what a newspaper saves it.
_STRAYING = 0.25
_A_PAPER = 3.0
#: A freed dog is well fed, which makes up for this many lost action points.
_FREE_MEALS = 4.0


def strength(points_to_go: float, breed: Breed) -> float:
    turns = DOUBT + max(points_to_go, 0) / breed.points
    return 1 / (turns * turns * turns)


def rough_points(bones: int, needed: int, from_home: float, each_bone: float) -> float:
    """The action points that a dog still needs to win, by rule of thumb."""
    if not bones:
        return needed * each_bone + _STRAYING * from_home
    return max(needed - bones, 0) * each_bone + min(bones, needed) + CARRYING * from_home


def points_to_go(table: Position, dog: Dog, *, robbed: bool = False) -> float:
    """The same for a dog as it stands, or as it would after dropping everything."""
    if dog.square is None:
        return points_if_caught(table, dog)
    bones = 0 if robbed else bones_held(dog)
    papers = 0 if robbed else len(dog.mouth) - bones
    return _from(table, dog, dog.square, bones) - _A_PAPER * papers


def points_if_caught(table: Position, dog: Dog) -> float:
    return _from(table, dog, table.town.shelter.square, 0) + shelter_stay(table.breed(dog.id))


@lru_cache(maxsize=32)
def shelter_stay(breed: Breed) -> float:
    """The action points that a visit to the shelter costs, on average."""
    fails = 1 - odds_of(breed).escape
    return breed.points * (fails + fails * fails * fails) - _FREE_MEALS


def _from(table: Position, dog: Dog, square: Square, bones: int) -> float:
    town = table.town
    each_bone = effort(town, table.breed(dog.id), dog.den)
    return rough_points(bones, bones_needed(table, dog), town.distances[dog.den][square], each_bone)
