"""A first game in seven scenes, arranged on whatever the town and the dogs are now."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from games.life.arranged_positions import BONE, arrange, paper, placed, with_cards
from games.life.breeds import DogId
from games.life.interface.controls import car_ends
from games.life.model import State
from games.life.rules import view
from games.life.town import Square, Town
from games.life.townfile import load_town
from games.own_files import follows_data

PUPIL: DogId = "charlie"
RIVAL: DogId = "romeo"


class Scene(NamedTuple):
    state: State
    #: Whether the task is done in a state that followed.
    achieved: Callable[[State], bool]


@follows_data
@cache
def scenes() -> tuple[Scene, ...]:
    """Find a bone; catch the rival; bury the winning bone; fetch a paper; deliver it; eat; end.

    Posted buttons know a scene by its place here.
    """
    town = load_town()
    den = town.dens[0].square
    finding = arrange(placed(PUPIL), placed(RIVAL))
    finding = _next_card(finding, PUPIL, "trash", "bone")
    near_home = next(_streets_at(town, den, 3))
    burying = arrange(
        placed(PUPIL, near_home, mouth=(BONE,), buried=("trash", "begging")),
        placed(RIVAL, shelter=1),
    )
    newsstand = town.newsstand.square
    address = min(town.addresses.values(), key=lambda at: town.distances[newsstand][at.square])
    barking = arrange(placed(PUPIL, next(_streets_at(town, newsstand, 2))), placed(RIVAL))
    stack = sorted(barking.stack, key=lambda number: number != address.number)
    near_address = next(_streets_at(town, address.square, 2))
    delivering = arrange(placed(PUPIL, near_address, mouth=(paper(address.number),)), placed(RIVAL))
    can = min(town.cans, key=town.distances[den].__getitem__)
    starving = arrange(placed(PUPIL, next(_streets_at(town, can, 1)), hunger=0), placed(RIVAL))
    diner = town.restaurants[0].square
    resting = arrange(placed(PUPIL, diner), placed(RIVAL), points=2, begged=(diner,))
    return (
        Scene(finding, lambda state: bool(state.searched)),
        Scene(_chase(), _was_caught),
        Scene(burying, lambda state: state.phase == "over"),
        Scene(
            replace(barking, stack=tuple(stack)), lambda state: address.number not in state.stack
        ),
        Scene(
            _next_card(delivering, PUPIL, "delivery", "bone"),
            lambda state: address.number in state.stack,
        ),
        Scene(_next_card(starving, PUPIL, "trash", 2), lambda state: state.dogs[0].hunger > 0),
        Scene(resting, lambda state: state.turn > resting.turn),
    )


def _chase() -> State:
    rolled = arrange(placed(PUPIL), placed(RIVAL), phase="car", roll=3, points=0)
    stop = car_ends(view(rolled))[-1].square
    rival = replace(rolled.dogs[1], square=stop, mouth=(BONE,))
    return _next_card(replace(rolled, dogs=(rolled.dogs[0], rival)), RIVAL, "escape", False)


def _next_card(state: State, name: DogId, section: str, face: object) -> State:
    """A host's own dogs may lack the card, and the lesson then takes what comes."""
    has_it = face in getattr(state.breed(name), section)
    return with_cards(state, name, (section, face)) if has_it else state


def _was_caught(state: State) -> bool:
    events = (event for turn in state.history for event in turn.events)
    return any(event.kind == "caught" for event in events)


def _streets_at(town: Town, start: Square, steps: int) -> Iterator[Square]:
    free = town.streets - {town.shelter.entrances[0]}
    return (square for square in sorted(free) if town.distances[start][square] == steps)
