"""The car goes by itself when no stop would put a rival's dog in danger."""

from games.life.car import dog_under, dogs_beside, drives
from games.life.model import Position
from games.life.moves import Drive
from games.life.odds import counted_odds
from games.life.players.catcher_risk import reach, risk_of_drive


def parking(table: Position) -> Drive | None:
    """The stop that is safest for the mover's dogs; None if there is a choice that matters.

    Safest is the least chance of a catch now, then in the next drives, then the furthest away.
    """
    if table.phase != "car":
        return None
    town, seat, stops = table.town, table.dog.seat, drives(table)
    for stop in stops:
        in_danger = (dog_under(table, stop.to), *dogs_beside(table, stop.to))
        if any(dog and dog.seat != seat for dog in in_danger):
            return None
    own = [
        (dog.square, counted_odds(table, dog).caught)
        for dog in table.dogs
        if dog.seat == seat and dog.square is not None
    ]
    outdoors = [(square, caught) for square, caught in own if square in town.streets]

    def danger(stop: Drive) -> tuple[float, float, int]:
        return (
            sum(risk_of_drive(town, stop, *dog) for dog in outdoors),
            sum(reach(town, stop, len(table.dogs) - 1).risk(*dog) for dog in outdoors),
            -sum(town.distances[square][stop.to] for square, _ in own),
        )

    return min(stops, key=danger)
