"""The state and the events of a move while it is being applied."""

from random import Random
from typing import Any

from msgspec.structs import replace

from games.chance import shuffled
from games.life.breeds import CARDS, DogId
from games.life.model import Dog, Event, Item, State
from games.life.town import Square


class Play:
    """Holds the state as one move changes it, and the events so far. States stay immutable."""

    __slots__ = ("events", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def tell(self, event: Event) -> None:
        self.events.append(event)
        self.state = replace(self.state, events=(*self.state.events, event))

    def dog(self, name: DogId) -> Dog:
        return self.state.dogs[self._index(name)]

    def change(self, name: DogId, **changes: Any) -> None:
        dogs = list(self.state.dogs)
        index = self._index(name)
        dogs[index] = replace(dogs[index], **changes)
        self.state = replace(self.state, dogs=tuple(dogs))

    def stream(self) -> Random:
        stream, chance = self.state.chance.take()
        self.set(chance=chance)
        return stream

    def turn_card(self, name: DogId) -> int:
        """The dog's top card. After the last one, all its cards are shuffled into a new deck."""
        index = self._index(name)
        decks = list(self.state.decks)
        card, decks[index] = decks[index][0], decks[index][1:]
        discards = (*self.state.dogs[index].discards, card)
        if not decks[index]:
            decks[index], discards = shuffled(range(CARDS), self.stream()), ()
        self.set(decks=tuple(decks))
        self.change(name, discards=discards)
        return card

    def lay_down(self, square: Square, items: tuple[Item, ...]) -> None:
        if items:
            ground = self.state.ground
            self.set(ground={**ground, square: ground.get(square, ()) + items})

    def _index(self, name: DogId) -> int:
        for index, dog in enumerate(self.state.dogs):
            if dog.id == name:
                return index
        raise KeyError(name)
