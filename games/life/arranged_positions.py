"""Arranged positions, for the lesson."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from games.chance import Chance, shuffled
from games.life.breeds import CARDS, DogId, load_breeds
from games.life.model import BONES, WELL_FED, Dog, Item, Setup, State
from games.life.town import Square
from games.life.townfile import load_town
from games.rules import Seat

BONE = Item("bone", source="trash")


def paper(number: int) -> Item:
    return Item("paper", number)


def placed(name: DogId, at: Square | None = None, *, seat: Seat = -1, **fields: Any) -> Dog:
    """A dog for `arrange`, with any field of `Dog`.

    Unless told otherwise it gets the next seat and the next den, stands in that den, and has had
    its first day's hunger.
    """
    return Dog(name, seat, square=at, **{"den": -1, "hunger": WELL_FED - 1, **fields})


def arrange(*dogs: Dog, seed: int = 0, **fields: Any) -> State:
    """A game in the action phase of the first of these dogs, with any field of `State`.

    The supplies hold whatever is not in a mouth, on the ground or buried.
    """
    town = load_town()
    stream, chance = Chance(seed).take()
    dens = (den.square for den in town.dens if all(dog.den != den.square for dog in dogs))
    seated = []
    for index, dog in enumerate(dogs):
        den = dog.den if dog.den >= 0 else next(dens)
        square = den if dog.square is None and not dog.shelter else dog.square
        seated.append(
            replace(dog, seat=dog.seat if dog.seat >= 0 else index, den=den, square=square)
        )
    items = [item for dog in dogs for item in dog.mouth]
    items += [item for pile in fields.get("ground", {}).values() for item in pile]
    bones = sum(item.kind == "bone" for item in items) + sum(len(dog.buried) for dog in dogs)
    held = {item.number for item in items}
    state = State(
        setup=Setup(),
        plan=town.plan,
        breeds=load_breeds(),
        players=1 + max(dog.seat for dog in seated),
        first=seated[0].seat,
        phase="actions",
        dogs=tuple(seated),
        car=town.shelter.entrances[0],
        bones_left=BONES - bones,
        chance=chance,
        decks=tuple(
            shuffled((card for card in range(CARDS) if card not in dog.discards), stream)
            for dog in dogs
        ),
        stack=shuffled((number for number in town.addresses if number not in held), stream),
    )
    state = replace(state, **fields)
    return replace(state, points=fields.get("points", state.breed(state.dog.id).points))


def with_cards(state: State, name: DogId, *wanted: tuple[str, object]) -> State:
    """Moves fitting cards to the top of a dog's deck: `("trash", "bone"), ("fight", 3)`."""
    index = [dog.id for dog in state.dogs].index(name)
    rest, top = list(state.decks[index]), []
    for section, face in wanted:
        faces: Sequence[object] = getattr(state.breed(name), section)
        card = next((card for card in rest if faces[card] == face), None)
        if card is None:
            raise ValueError(f"{name} has no card left with {face!r} for {section}")
        rest.remove(card)
        top.append(card)
    return replace(state, decks=(*state.decks[:index], (*top, *rest), *state.decks[index + 1 :]))
