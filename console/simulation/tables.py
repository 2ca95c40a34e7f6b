"""The figures, laid out for a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table

from console.simulation.figures import wilson

_SHARE_HEADS = ("Share", "95% interval")


def report(figures: Mapping[str, Any]) -> Iterator[RenderableType]:
    games, decided = figures["games"], sum(figures["wins"])
    yield f"{figures['game']}, seed {figures['seed']}. Games: {games}."
    yield (
        f"Ended by the rulebook: {figures['finished']}. Decided: {decided}. "
        f"Ties: {figures['ties']}. No winner: {figures['no_winner']}."
    )
    rounds = f" Median rounds: {figures['rounds_median']:g}." if "rounds_median" in figures else ""
    yield f"Median turns: {figures['turns_median']:g}.{rounds}"

    players = _table("Player", "Wins", "Of decided", "95% interval", "CPU s/turn", "Max")
    for name, wins, cpu in zip(
        figures["players"], figures["wins"], figures["cpu_seconds_per_turn"], strict=True
    ):
        players.add_row(name, *_share(wins, decided), f"{cpu['mean']:.3f}", f"{cpu['max']:.3f}")
    yield players

    # In Meow everybody plays at once, so nobody is first.
    if decided and figures["game"] != "meow":
        _, share, interval = _share(figures["wins_by_seat"][0], decided)
        par = 1 / len(figures["players"])
        yield f"The first player wins {share} of decided games ({interval}); par is {par:.1%}."

    if "bones_by_source" in figures:
        for kind in ("dog", "den"):
            table = _table(kind.title(), "Games", "Wins", *_SHARE_HEADS)
            for name, played in figures[f"games_by_{kind}"].items():
                table.add_row(name, str(played), *_share(figures[f"wins_by_{kind}"][name], played))
            yield table
        bones = _table("Buried bones from", "Bones", *_SHARE_HEADS)
        for source, count in figures["bones_by_source"].items():
            bones.add_row(source, *_share(count, sum(figures["bones_by_source"].values())))
        yield bones


def _table(label: str, *numbers: str) -> Table:
    table = Table(label, box=box.SIMPLE_HEAD)
    for head in numbers:
        table.add_column(head, justify="right")
    return table


def _share(count: int, total: int) -> tuple[str, str, str]:
    if not total:
        return str(count), "-", "-"
    low, high = wilson(count, total)
    return str(count), f"{count / total:.1%}", f"{low:.1%} to {high:.1%}"
