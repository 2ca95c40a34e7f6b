"""Where a dog may step.

These work on views too. A paper whose number is hidden is taken to fit any address, so that what
the public is offered never depends on the number.
"""

from collections.abc import Collection, Sequence

from games.life.model import Dog, Position
from games.life.town import Square, Town
from games.rules import Phrase, phrase


def taken_squares(table: Position, dog: Dog) -> set[Square]:
    """Where the car and the other dogs stand."""
    taken = {other.square for other in table.dogs if other.id != dog.id}
    return {square for square in taken if square is not None} | {table.car}


def must_sniff(table: Position, dog: Dog, square: Square) -> bool:
    return table.marks.get(square, dog.id) != dog.id


def closed_because(town: Town, dog: Dog, square: Square) -> str | None:
    """The `life.illegal` key that keeps this dog out of a building, if one does."""
    kind = town.kinds[square]
    if kind == "address":
        fits = (None, town.buildings[square].number)
        if not any(item.kind == "paper" and item.number in fits for item in dog.mouth):
            return "wrong_address"
    elif kind == "den" and square != dog.den:
        return "not_your_den"
    elif kind == "shelter":
        return "shelter_closed"
    return None


def can_move_on(
    table: Position, dog: Dog, start: Square, points: int, taken: Collection[Square]
) -> bool:
    """Whether a dog that may not stay on `start` can still reach a free square."""
    town = table.town
    seen, edge = {start}, [start]
    for _ in range(points):
        onward = [to for at in edge for to in town.neighbours[at] if to not in seen]
        seen.update(onward)
        onward = [to for to in onward if not closed_because(town, dog, to)]
        if any(to not in taken for to in onward):
            return True
        edge = [to for to in onward if not must_sniff(table, dog, to)]
    return False


def step_refusal(
    table: Position, dog: Dog, to: Square, points: int, taken: Collection[Square]
) -> str | None:
    """The `life.illegal` key that forbids entering a neighbouring square with `points` in hand."""
    if points < 1:
        return "no_points"
    if closed := closed_because(table.town, dog, to):
        return closed
    if to in taken:
        if must_sniff(table, dog, to):
            return "marked_and_taken"
        if not can_move_on(table, dog, to, points - 1, taken):
            return "no_way_on"
    return None


def steps(table: Position) -> list[Square]:
    """The squares that the active dog may enter next."""
    dog = table.dog
    if dog.square is None:
        return []
    taken = taken_squares(table, dog)
    around = table.town.neighbours[dog.square]
    return [to for to in around if not step_refusal(table, dog, to, table.points, taken)]


def walk_refusal(table: Position, path: Sequence[Square]) -> Phrase | None:
    dog, points, neighbours = table.dog, table.points, table.town.neighbours
    if not path:
        return phrase("life.illegal.no_path")
    taken = taken_squares(table, dog)
    at = dog.square
    for to in path:
        if at is None or to not in neighbours[at]:
            return phrase("life.illegal.no_path")
        if key := step_refusal(table, dog, to, points, taken):
            return phrase(f"life.illegal.{key}")
        at, points = to, 0 if must_sniff(table, dog, to) else points - 1
    return None
