"""The active dog's quickest ways through town."""

from heapq import heappop, heappush

from msgspec import Struct

from games.life.model import Table
from games.life.movement import closed_because, taken_squares
from games.life.town import Square


class Route(Struct, frozen=True):
    #: Every square to enter, the goal last, over however many turns it takes.
    path: tuple[Square, ...]
    #: The start of `path` that is legal now and ends on a free square. It may be empty.
    now: tuple[Square, ...]
    #: Action points until the dog can act at the goal, counting those lost to sniffing.
    time: int
    #: The other dog's mark at which `now` ends, if it does.
    mark: Square | None


class Routes:
    """The quickest route to every square. It leads over a mark only if every detour is slower."""

    def __init__(self, table: Table) -> None:
        dog, town = table.dog, table.town
        assert dog.square is not None
        self._points = points = table.points
        self._start = dog.square
        self._taken = taken = taken_squares(table, dog)
        self._marks = marks = {at for at, owner in table.marks.items() if owner != dog.id}
        self._previous: dict[Square, Square] = {}
        #: `Route.time` for each square that the dog can get to.
        self.times: dict[Square, int] = {}
        full, streets = table.breed(dog.id).points, town.streets
        queue = [(0, 0, dog.square, dog.square)]
        while queue:
            time, sniffs, square, previous = heappop(queue)
            if square in self.times:
                continue
            self.times[square], self._previous[square] = time, previous
            for to in town.neighbours[square]:
                if to in self.times or (to not in streets and closed_because(town, dog, to)):
                    continue
                if to not in marks:
                    heappush(queue, (time + 1, sniffs, to, square))
                elif to not in taken or time >= points:
                    rest_of_turn = (points - time - 1) % full
                    heappush(queue, (time + 1 + rest_of_turn, sniffs + 1, to, square))

    def to(self, goal: Square) -> Route | None:
        if goal not in self.times:
            return None
        path, at = [], goal
        while at != self._start:
            path.append(at)
            at = self._previous[at]
        path.reverse()
        now = []
        for square in path[: self._points]:
            now.append(square)
            if square in self._marks:
                break
        while now and now[-1] in self._taken:
            now.pop()
        mark = now[-1] if now and now[-1] in self._marks else None
        return Route(tuple(path), tuple(now), self.times[goal], mark)
