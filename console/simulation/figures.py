"""Adding games up."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, median
from typing import Any

from console.simulation.plan import Plan
from console.simulation.play import Record

_Z_95 = NormalDist().inv_cdf(0.975)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a share, sound also near 0% and 100%."""
    centre = wins + _Z_95**2 / 2
    margin = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


@dataclass
class _Thinking:
    turns: int = 0
    total: float = 0.0
    longest: float = 0.0


def add_up(plan: Plan, records: Iterable[Record]) -> dict[str, Any]:
    """The figures as `--json --timing` prints them. Only `cpu_seconds_per_turn` varies by run."""
    wins, by_seat = [0] * len(plan.players), [0] * len(plan.players)
    thinking = [_Thinking() for _ in plan.players]
    finished = ties = 0
    turns, extras = [], []
    for record in records:
        winners = record.outcome.winners
        finished += record.outcome.by_rulebook
        ties += len(winners) > 1
        if len(winners) == 1:
            wins[record.seating[winners[0]]] += 1
            by_seat[winners[0]] += 1
        turns.append(record.turns)
        for player, seconds in zip(record.seating, record.thinking, strict=True):
            spent = thinking[player]
            spent.turns += len(seconds)
            spent.total += sum(seconds)
            spent.longest = max((spent.longest, *seconds))
        if record.extra is not None:
            extras.append(record.extra)
    own_figures = plan.game.simulation.add_up
    return {
        "game": plan.name,
        "players": plan.players,
        "seed": plan.seed,
        "games": len(turns),
        "finished": finished,
        "wins": wins,
        "ties": ties,
        "no_winner": len(turns) - sum(wins) - ties,
        "wins_by_seat": by_seat,
        "turns_median": median(turns),
        **(own_figures(extras) if own_figures and extras else {}),
        "cpu_seconds_per_turn": [
            {"mean": round(spent.total / max(spent.turns, 1), 6), "max": round(spent.longest, 6)}
            for spent in thinking
        ],
    }
