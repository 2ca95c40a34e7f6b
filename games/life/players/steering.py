"""Steering the car and pushing a beaten dog, by rule of thumb."""

from random import Random

from games.life.car import drives
from games.life.model import Dog, View
from games.life.moves import Drive, PushTo
from games.life.odds import printed_odds
from games.life.players.bones import bones_held, bones_needed

#: A dog of one's own counts this many times a rival in the same position.
_SELF_LOVE = 2.0
#: Leaving the car near a dog is worth this share of catching it.
_MENACE = 0.1


def steer(view: View, stream: Random, attention: float = 1.0) -> Drive:
    """The drive that hurts rivals most. Each rival is noticed with the chance `attention`."""
    town, seat = view.town, view.dog.seat
    targets = [
        (
            town.distances[dog.square],
            printed_odds(view, dog).caught,
            _stake(view, dog) * (-_SELF_LOVE if dog.seat == seat else 1),
        )
        for dog in view.dogs
        if dog.square is not None
        and dog.square in town.streets
        and (dog.seat == seat or (view.is_threat(dog) and stream.random() < attention))
    ]

    def harm(drive: Drive) -> float:
        total = 0.0
        for steps, caught, stake in targets:
            away = steps[drive.to]
            total += stake * (1 if away == 0 else caught if away == 1 else _MENACE / away)
        return total

    return max(drives(view), key=harm)


def push(view: View) -> PushTo:
    """Sends a rival away from its den, and one's own dog towards it."""
    assert view.push is not None
    dog = view.dog_named(view.push.dog)
    choose = min if dog.seat == view.dog.seat else max
    return PushTo(choose(view.push.squares, key=view.town.distances[dog.den].__getitem__))


def _stake(view: View, dog: Dog) -> float:
    bones = bones_held(dog)
    winning = bones >= bones_needed(view, dog)
    return 1 + 0.5 * len(dog.buried) + 0.3 * len(dog.mouth) + 1.5 * bones + 4 * winning
