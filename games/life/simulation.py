"""What `barkade simulate` reports about the balance of the dogs and the town."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any, get_args

from games.life.model import Source, State
from games.life.rules import tally
from games.rules import Breakdown, Outcome, Simulation


@dataclass(frozen=True)
class TownRecord:
    """What a game of A Dog's Life adds to its record."""

    rounds: int
    #: Each dog in play, and its den.
    dens: dict[str, str]
    winning_dog: str | None
    bones: Mapping[str, int]


def _record(state: State, outcome: Outcome) -> TownRecord:
    counted = tally(state)
    return TownRecord(
        rounds=counted.rounds,
        dens={dog.id: state.town.buildings[dog.den].name for dog in state.dogs},
        winning_dog=counted.dogs[outcome.winners[0]] if len(outcome.winners) == 1 else None,
        bones=counted.bones_by_source,
    )


def _add_up(towns: Sequence[TownRecord]) -> dict[str, Any]:
    dogs = Counter(dog for town in towns for dog in town.dens)
    dens = Counter(den for town in towns for den in town.dens.values())
    dog_wins = Counter(town.winning_dog for town in towns)
    den_wins = Counter(town.dens[town.winning_dog] for town in towns if town.winning_dog)
    return {
        "rounds_median": median(town.rounds for town in towns),
        "wins_by_dog": {dog: dog_wins[dog] for dog in sorted(dogs)},
        "games_by_dog": dict(sorted(dogs.items())),
        "wins_by_den": {den: den_wins[den] for den in sorted(dens)},
        "games_by_den": dict(sorted(dens.items())),
        "bones_by_source": {
            source: sum(town.bones[source] for town in towns) for source in get_args(Source)
        },
    }


def _breakdowns(figures: Mapping[str, Any]) -> Iterator[Breakdown]:
    if "bones_by_source" not in figures:
        return
    for kind in ("dog", "den"):
        wins, games = figures[f"wins_by_{kind}"], figures[f"games_by_{kind}"]
        rows = {name: (wins[name], played) for name, played in games.items()}
        yield Breakdown(kind.title(), "Wins", rows, out_of="Games")
    bones = figures["bones_by_source"]
    rows = {source: (count, sum(bones.values())) for source, count in bones.items()}
    yield Breakdown("Buried bones from", "Bones", rows)


SIMULATION = Simulation(
    extended="play to four bones", record=_record, add_up=_add_up, breakdowns=_breakdowns
)
