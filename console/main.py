"""The `barkade` command. Each command imports what it needs when it runs, so `--help` is quick."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from console.logs import redact
from console.problems import NEEDS_THE_HOST, Problem
from console.simulate import simulate

if TYPE_CHECKING:
    from console.settings import Settings

app = typer.Typer(
    help="Three dog games for Discord. No token yet? Try: barkade demo",
    no_args_is_help=True,
    add_completion=False,
    # Its tracebacks would bypass the log's redaction, and can show local variables.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"Barkade {version('barkade')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the release.")
    ] = False,
) -> None:
    pass


@app.command()
def run() -> None:
    """Connect to Discord. Settings come from the environment, else from .env in this folder."""
    with _stoppable(), _plain_endings():
        settings = _settings()
        from console.first_token import ask_for_token, can_ask
        from console.run import run_bot

        if "DISCORD_TOKEN" not in settings.values and can_ask():
            settings = ask_for_token(settings)
        run_bot(settings)


@app.command()
def demo(
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    language: Annotated[str, typer.Option(help="The server's language, such as de.")] = "en",
) -> None:
    """Play in your browser, on a simulated Discord. Needs no token and keeps nothing."""
    with _stoppable(), _plain_endings():
        from importlib.util import find_spec

        if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it"))):
            raise Problem(
                'The demo needs extra packages: run pip install ".[demo]" in Barkade\'s folder.'
            )
        from console.demo import run_demo

        run_demo(language, _settings().own_files, open_browser=browser)


@app.command()
def doctor(
    offline: Annotated[bool, typer.Option("--offline", help="Do not contact Discord.")] = False,
) -> None:
    """Check the settings, the token, the database and the artwork, and say how to mend faults."""
    from console.doctor import examine

    if not examine(offline=offline):
        raise typer.Exit(1)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The copy to write, or a folder for a dated one.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database, also while the bot runs."""
    with _stoppable(exit_code=1), _plain_endings():
        from sessions.files.backup import back_up

        database = _settings().database
        typer.echo(f"Copied {database} to {back_up(database, file.expanduser(), replace=force)}")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A copy made by barkade backup.")]) -> None:
    """Check a backup and put it in the database's place. Stop the bot first."""
    with _stoppable(exit_code=1), _plain_endings():
        from sessions.files.backup import restore as restore_backup

        database = _settings().database
        kept = restore_backup(file.expanduser(), database)
        typer.echo(f"Restored {database} from {file}")
        typer.echo("Open games get a new board at the next start.")
        if kept:
            typer.echo(f"The database that was there is kept as {kept}")


@app.command()
def files(
    name: Annotated[str, typer.Argument(help="The file to copy, such as woof/deck.toml.")] = "",
) -> None:
    """List what you can change, or copy a file to where upgrades leave it alone."""
    with _plain_endings():
        from console.files import copy_file, list_files

        if name.rstrip("/") in ("", "art"):
            typer.echo(list_files(_settings(), with_art=bool(name)))
        else:
            typer.echo(copy_file(_settings(), name))


app.command()(simulate)


def _settings() -> "Settings":
    from console.settings import load_settings

    settings = load_settings()
    for warning in settings.warnings:
        typer.echo(redact(warning), err=True)
    return settings


@contextmanager
def _plain_endings() -> Iterator[None]:
    from games.datafiles import DataError
    from sessions.files.schema import DatabaseRefused

    try:
        yield
    except (Problem, DatabaseRefused, DataError) as error:
        typer.echo(redact(str(error)), err=True)
        raise typer.Exit(getattr(error, "exit_code", NEEDS_THE_HOST)) from None


@contextmanager
def _stoppable(exit_code: int = 0) -> Iterator[None]:
    """Until an event loop takes the signals over, they unwind the command without a traceback."""
    numbers = (signal.SIGINT, signal.SIGTERM)
    before = [signal.signal(number, lambda *_: sys.exit(exit_code)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)


if __name__ == "__main__":
    app(prog_name="barkade")
