"""`barkade simulate`. It imports the games only when it runs, so that `--help` stays quick."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from console.logs import redact
from console.problems import Problem

MAX_GAMES = 1_000_000
#: The most worker processes that every operating system allows in one pool.
MAX_JOBS = 61


def _show_help(context: typer.Context, wanted: bool) -> None:
    """Help that lists what the games offer, which only this command's own `--help` waits for."""
    if not wanted:
        return
    from console.simulation.plan import VARIANTS
    from games.catalog import GAMES

    players = dict.fromkeys(player for game in GAMES.values() for player in game.players)
    extended = {name: game.simulation.extended for name, game in GAMES.items()}
    offered = {
        "game": f"{', '.join(GAMES)}.",
        "players": f"Choose from: {', '.join(players)}.",
        "variant": " ".join(f"{name}: {', '.join(each)}." for name, each in VARIANTS.items()),
        "extended": " ".join(f"{name}: {what}." for name, what in extended.items() if what),
    }
    for parameter in context.command.params:
        if parameter.name in offered:
            told = vars(parameter)
            told["help"] = f"{told['help']} {offered[parameter.name]}"
    typer.echo(context.get_help())
    raise typer.Exit


def simulate(
    game: Annotated[str, typer.Argument(help="The game:")],
    players: Annotated[
        str | None,
        typer.Option(
            help="One for each seat, such as hard,normal.",
            show_default="normal,normal; more if the game needs more",
        ),
    ] = None,
    games: Annotated[int, typer.Option(help="How many to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    variant: Annotated[
        str | None,
        typer.Option(help="Which rules."),
    ] = None,
    extended: Annotated[bool, typer.Option("--extended", help="The longer game.")] = False,
    jobs: Annotated[
        int | None,
        typer.Option(help="Processes to use.", show_default="all cores"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    timing: Annotated[
        bool, typer.Option("--timing", help="Add CPU times, which vary by run, to the JSON.")
    ] = False,
    show_help: Annotated[
        bool,
        typer.Option(
            "--help", "-h", callback=_show_help, is_eager=True, help="Show this message and exit."
        ),
    ] = False,
) -> None:
    """Let computer players play each other, with seats rotating, and count who wins."""
    from rich.console import Console
    from rich.progress import track

    from console.settings import load_settings
    from console.simulation.figures import add_up
    from console.simulation.plan import check_count, make_plan
    from console.simulation.play import play_all
    from console.simulation.report import report
    from games.own_files import use_own_files
    from games.own_folder import unused_files

    with _plain_failures():
        check_count("--games", games, MAX_GAMES)
        if jobs is not None:
            check_count("--jobs", jobs, MAX_JOBS)
        settings = load_settings()
        use_own_files(own := settings.own_files)
        for warning in (*map(redact, settings.warnings), *unused_files(own)):
            typer.echo(warning, err=True)
        plan = make_plan(game, players, games, seed, variant, extended)
        for path in own.contents:
            if path.parent.parent == own.folder and path.parent.name == plan.name:
                typer.echo(f"Using {path}", err=True)
        errors = Console(stderr=True)
        records = track(
            play_all(plan, jobs or _cores()),
            f"Playing {plan.name}",
            total=games,
            console=errors,
            transient=True,
            disable=not errors.is_terminal,
        )
        figures = add_up(plan, records)
    if as_json:
        if not timing:
            del figures["cpu_seconds_per_turn"]
        typer.echo(json.dumps(figures))
    else:
        Console(highlight=False).print(*report(figures, plan.game), sep="\n")


def _cores() -> int:
    # A container may allow fewer cores than the machine has.
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MAX_JOBS)


@contextmanager
def _plain_failures() -> Iterator[None]:
    from concurrent.futures import BrokenExecutor

    from console.simulation.plan import BadPlan
    from games.datafiles import DataError

    try:
        yield
    except (BadPlan, DataError, Problem) as error:
        typer.echo(redact(str(error)), err=True)
        raise typer.Exit(2 if isinstance(error, BadPlan) else 1) from None
    except BrokenExecutor:
        typer.echo("A worker process died, perhaps for lack of memory. Try --jobs 1.", err=True)
        raise typer.Exit(1) from None
