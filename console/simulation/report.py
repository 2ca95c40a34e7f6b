"""The figures, laid out for a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table as Grid

from console.simulation.figures import wilson
from games.catalog import GAMES
from games.rules import AnyGame

_SHARE_HEADS = ("Share", "95% interval")


def report(figures: Mapping[str, Any], game: AnyGame | None = None) -> Iterator[RenderableType]:
    simulation = (game or GAMES[figures["game"]]).simulation
    games, decided = figures["games"], sum(figures["wins"])
    yield f"{figures['game']}, seed {figures['seed']}. Games: {games}."
    yield (
        f"Ended by the rulebook: {figures['finished']}. Decided: {decided}. "
        f"Ties: {figures['ties']}. No winner: {figures['no_winner']}."
    )
    medians = (key.removesuffix("_median") for key in figures if key.endswith("_median"))
    yield " ".join(f"Median {name}: {figures[f'{name}_median']:g}." for name in medians)

    players = _grid("Player", "Wins", "Of decided", "95% interval", "CPU s/turn", "Max")
    for name, wins, cpu in zip(
        figures["players"], figures["wins"], figures["cpu_seconds_per_turn"], strict=True
    ):
        players.add_row(name, *_share(wins, decided), f"{cpu['mean']:.3f}", f"{cpu['max']:.3f}")
    yield players

    if decided and simulation.has_first_player:
        _, share, interval = _share(figures["wins_by_seat"][0], decided)
        par = 1 / len(figures["players"])
        yield f"The first player wins {share} of decided games ({interval}); par is {par:.1%}."

    for each in simulation.breakdowns(figures) if simulation.breakdowns else ():
        totals = [each.out_of] if each.out_of else []
        grid = _grid(each.title, *totals, each.counted, *_SHARE_HEADS)
        for name, (count, total) in each.rows.items():
            grid.add_row(name, *(str(total) for _ in totals), *_share(count, total))
        yield grid


def _grid(label: str, *numbers: str) -> Grid:
    grid = Grid(label, box=box.SIMPLE_HEAD)
    for head in numbers:
        grid.add_column(head, justify="right")
    return grid


def _share(count: int, total: int) -> tuple[str, str, str]:
    if not total:
        return str(count), "-", "-"
    low, high = wilson(count, total)
    return str(count), f"{count / total:.1%}", f"{low:.1%} to {high:.1%}"
