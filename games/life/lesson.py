"""A first turn in three scenes, arranged on whatever the town and the dogs are now."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from games.life.arranged_positions import BONE, arrange, placed, with_cards
from games.life.breeds import DogId
from games.life.interface.controls import car_ends
from games.life.model import State
from games.life.rules import view
from games.life.town import Square, Town
from games.life.townfile import load_town

PUPIL: DogId = "charlie"
RIVAL: DogId = "romeo"


class Scene(NamedTuple):
    state: State
    #: Whether the task is done in a state that followed.
    achieved: Callable[[State], bool]


@cache
def scenes() -> tuple[Scene, ...]:
    """Find a bone; catch the rival with the car; bury the winning bone."""
    town = load_town()
    den = town.dens[0].square
    finding = arrange(placed(PUPIL), placed(RIVAL))
    finding = _next_card(finding, PUPIL, "trash", "bone")
    near_home = next(_streets_at(town, den, 3))
    burying = arrange(
        placed(PUPIL, near_home, mouth=(BONE,), buried=("trash", "begging")),
        placed(RIVAL, shelter=1),
    )
    return (
        Scene(finding, lambda state: bool(state.searched)),
        Scene(_chase(), _was_caught),
        Scene(burying, lambda state: state.phase == "over"),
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
    return (square for square in sorted(town.streets) if town.distances[start][square] == steps)
