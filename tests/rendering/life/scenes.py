"""Positions to draw."""

from games import life
from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.model import Event, Turn
from games.life.townfile import load_town
from rendering.names import Name

NAMES = [Name(name, name.lower()) for name in ("Anna", "Benedikt", "Cleo", "Dario", "Emma")]
NAMES.append(Name("Rex", "rex", computer=True))


def path_between(start, end):
    town, path = load_town(), [start]
    while path[-1] != end:
        path.append(min(town.neighbours[path[-1]], key=lambda at: town.distances[at][end]))
    return tuple(path)


def crowded(number=3, **fields):
    """Six dogs, and something of everything. Bella and Max each hold a paper."""
    town = load_town()
    walk = path_between(town.dens[0].square, town.named("mexican").entrances[0])
    drive = path_between(town.shelter.entrances[0], town.named("pizzeria").entrances[0])
    plain = sorted(square for square in town.streets if town.kinds[square] == "street")
    scene = {
        "points": 4,
        "round": 12,
        "car": drive[-1],
        "heading": town.direction(*drive[-2:]),
        "marks": dict(zip(town.lamps[::2], ("bella", "max", "romeo", "daisy"), strict=False)),
        "searched": town.cans[1::3],
        "ground": {plain[14]: (BONE,), town.cans[-3]: (BONE, BONE, paper(number + 4))},
        "events": (Event("walked", "bella", path=walk),),
        "history": (Turn("romeo", (Event("drove", "romeo", path=drive),)),),
    }
    return arrange(
        placed("bella", walk[-1], mouth=(paper(number), BONE), discards=(0, 3, 4)),
        placed("buddy", town.named("boutique").square, buried=("trash",) * 2, bladder=2),
        placed("charlie", shelter=2, hunger=2),
        placed("daisy", town.named("sushi").square, hunger=0, bladder=0, mouth=(BONE,)),
        placed("max", town.lamps[4], mouth=(paper(number + 2),), buried=("trash",)),
        placed("romeo", town.cans[10], hunger=1),
        **(scene | fields),
    )


def played(setup, players, seed=1):
    """Every state of a game between computer players."""
    state = life.start(setup, players, seed)
    yield state
    while seats := life.to_move(state):
        for move in life.GAME.players["normal"](life.view(state, seats[0]), seed):
            state, _ = life.apply(state, seats[0], move)
            yield state
