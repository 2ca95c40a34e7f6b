"""The active dog's quickest ways through town, over as many turns as they take."""

from collections import defaultdict

from msgspec import Struct

from games.life.model import Position
from games.life.movement import closed_because, taken_squares
from games.life.town import FAR, Square


class Route(Struct, frozen=True):
    #: Every square to enter, the goal last, over however many turns it takes.
    path: tuple[Square, ...]
    #: The start of `path` that is legal now and ends on a free square. It may be empty.
    now: tuple[Square, ...]
    #: Action points until the dog can act at the goal, counting those lost to sniffing.
    time: int
    #: The other dog's mark at which `now` ends, if it does.
    mark: Square | None


class Pathfinder:
    """`cost[square]` is in action points, counting those lost by sniffing other dogs' marks.

    `thorough` is for the routes that people are shown. It keeps out of closed buildings, expects a
    dog on a mark to be gone by the next turn, and of equally quick ways takes the least marked.
    """

    def __init__(self, table: Position, *, thorough: bool = False) -> None:
        dog, town, neighbours = table.dog, table.town, table.town.neighbours
        assert dog.square is not None
        self.start = dog.square
        self.points = points = table.points
        self.taken = taken = taken_squares(table, dog)
        self.marked = marked = {at for at, owner in table.marks.items() if owner != dog.id}
        self.cost = cost = [FAR] * len(neighbours)
        #: How many marks lie on the way to each square; counted only if `thorough`.
        self.sniffs = sniffs = [0] * len(neighbours)
        self._before = before = [self.start] * len(neighbours)
        each_turn, streets = table.breed(dog.id).points, town.streets
        cost[self.start] = spent = 0
        reached: defaultdict[int, list[Square]] = defaultdict(list, {0: [self.start]})
        while reached:
            edge = reached.pop(spent, ())
            spent += 1
            if not edge:
                continue
            onward = reached[spent]
            for square in edge:
                for to in neighbours[square]:
                    if cost[to] != FAR:
                        if not thorough or cost[to] < spent:
                            continue
                        if (sniffs[square], square) > (sniffs[before[to]], before[to]):
                            continue
                    elif thorough and to not in streets and closed_because(town, dog, to):
                        continue
                    elif to not in marked:
                        cost[to] = spent
                        onward.append(to)
                    elif to not in taken or (thorough and spent > points):
                        cost[to] = spent + (points - spent) % each_turn
                        reached[cost[to]].append(to)
                    else:
                        continue
                    before[to] = square
                    if thorough:
                        sniffs[to] = sniffs[square] + (to in marked)

    def path(self, goal: Square) -> list[Square]:
        """Every square to enter, the goal last."""
        path = []
        while goal != self.start:
            path.append(goal)
            goal = self._before[goal]
        return path[::-1]

    def to(self, goal: Square) -> tuple[Square, ...]:
        """The squares to enter this turn: as far towards `goal` as the dog can get and rest."""
        path = self.path(goal)
        while path and (self.cost[path[-1]] > self.points or path[-1] in self.taken):
            path.pop()
        return tuple(path)


class Routes:
    """The quickest route to every square. It leads over a mark only if every detour is slower."""

    def __init__(self, table: Position) -> None:
        self._found = found = Pathfinder(table, thorough=True)
        nearest_first = sorted(zip(found.cost, found.sniffs, range(len(found.cost)), strict=True))
        #: `Route.time` for each square that the dog can get to.
        self.times = {square: time for time, _, square in nearest_first if time != FAR}

    def to(self, goal: Square) -> Route | None:
        if goal not in self.times:
            return None
        found = self._found
        path = found.path(goal)
        now = []
        for square in path[: found.points]:
            now.append(square)
            if square in found.marked:
                break
        while now and now[-1] in found.taken:
            now.pop()
        mark = now[-1] if now and now[-1] in found.marked else None
        return Route(tuple(path), tuple(now), self.times[goal], mark)
