"""How near a dog is to winning, in bones."""

from games.life.model import Dog, Position


def bones_held(dog: Dog) -> int:
    return [item.kind for item in dog.mouth].count("bone")


def bones_needed(table: Position, dog: Dog) -> int:
    return table.setup.goal - len(dog.buried)
