"""The moves. One move is one choice; whatever follows by itself is part of it."""

from typing import TypeAlias

from msgspec import Struct

from games.life.breeds import DogId
from games.life.town import Direction, Square


class ChooseDog(Struct, frozen=True, tag="choose_dog"):
    dog: DogId


class ChooseDen(Struct, frozen=True, tag="choose_den"):
    den: Square


class Walk(Struct, frozen=True, tag="walk"):
    """Enter these squares in turn. `legal_moves` lists single steps; a longer walk is one undo."""

    path: tuple[Square, ...]


class Search(Struct, frozen=True, tag="search"):
    pass


class Beg(Struct, frozen=True, tag="beg"):
    pass


class Bark(Struct, frozen=True, tag="bark"):
    pass


class Deliver(Struct, frozen=True, tag="deliver"):
    pass


class Drink(Struct, frozen=True, tag="drink"):
    pass


class Mark(Struct, frozen=True, tag="mark"):
    pass


class Bury(Struct, frozen=True, tag="bury"):
    pass


class PickUp(Struct, frozen=True, tag="pick_up"):
    #: An index into the items on the dog's square.
    slot: int = 0


class Drop(Struct, frozen=True, tag="drop"):
    #: An index into the dog's mouth.
    slot: int = 0


class Attack(Struct, frozen=True, tag="attack"):
    dog: DogId


class PushTo(Struct, frozen=True, tag="push_to"):
    square: Square


class Undo(Struct, frozen=True, tag="undo"):
    pass


class EndTurn(Struct, frozen=True, tag="end_turn"):
    """Give up the remaining action points and roll for the car."""


class Drive(Struct, frozen=True, tag="drive"):
    """Where the car stops, and which way it then faces."""

    to: Square
    heading: Direction


#: What a dog does for one action point without leaving its square.
Action: TypeAlias = Search | Beg | Bark | Deliver | Drink | Mark | Bury | PickUp | Drop | Attack
Move: TypeAlias = ChooseDog | ChooseDen | Walk | Action | PushTo | Undo | EndTurn | Drive
