"""The active dog's quickest ways through town, over as many turns as they take."""

from collections import defaultdict

from games.life.model import Table
from games.life.movement import taken_squares
from games.life.town import FAR, Square


class Ways:
    """`cost[square]` is in action points, counting those lost by sniffing other dogs' marks."""

    def __init__(self, table: Table) -> None:
        dog, neighbours = table.dog, table.town.neighbours
        assert dog.square is not None
        self.start = dog.square
        self.points = table.points
        self.taken = taken_squares(table, dog)
        self.marked = {square for square, owner in table.marks.items() if owner != dog.id}
        self.cost = cost = [FAR] * len(neighbours)
        self._before = before = [self.start] * len(neighbours)
        each_turn = table.breed(dog.id).points
        cost[self.start] = spent = 0
        reached: defaultdict[int, list[Square]] = defaultdict(list, {0: [self.start]})
        while reached:
            edge = reached.pop(spent, ())
            spent += 1
            for square in edge:
                for to in neighbours[square]:
                    if cost[to] != FAR:
                        continue
                    if to not in self.marked:
                        cost[to] = spent
                    elif to not in self.taken:
                        cost[to] = spent + (self.points - spent) % each_turn
                    else:
                        continue
                    before[to] = square
                    reached[cost[to]].append(to)

    def to(self, goal: Square) -> tuple[Square, ...]:
        """The squares to enter this turn: as far towards `goal` as the dog can get and rest."""
        path: list[Square] = []
        while goal != self.start:
            if path or (self.cost[goal] <= self.points and goal not in self.taken):
                path.append(goal)
            goal = self._before[goal]
        return tuple(reversed(path))
