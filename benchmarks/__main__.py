"""`python -m benchmarks NAME [--json] [--quick] [--checkout FOLDER]`."""

import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path

NAMES = (
    "pictures",
    "presses",
    "records",
    "crashes",
    "faults",
    "load",
    "growth",
    "crowds",
    "nights",
    "latency",
    "review",
    "hunt",
)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description="Run one benchmark.")
    parser.add_argument("name", choices=NAMES, type=str.lower)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--quick", action="store_true", help="a shorter run, under 45 seconds")
    parser.add_argument("--checkout", type=Path, help="for load: run the bot in this folder")
    options = parser.parse_args(arguments)
    extra = {}
    if options.checkout:
        if options.name != "load":
            parser.error("only load takes --checkout")
        # Python would fall back on the installed bot, and measure that.
        if not (options.checkout / "benchmarks" / "rig" / "launch.py").is_file():
            parser.error(f"{options.checkout} is not a checkout of Barkade")
        extra["checkout"] = options.checkout.resolve()
    with _output_to_stderr():
        figures = import_module(f"benchmarks.{options.name}").run(options.quick, **extra)
    # JSON has no NaN.
    figures = json.loads(json.dumps(figures), parse_constant=lambda _: None)
    print(json.dumps(figures) if options.json else "\n".join(_lines(figures)))


@contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Keeps stdout for the figures, whatever a benchmark or its child processes print."""
    sys.stdout.flush()
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)


def _lines(figures: Mapping[str, object], indent: str = "") -> Iterator[str]:
    for name, value in figures.items():
        if isinstance(value, Mapping):
            yield f"{indent}{name}"
            yield from _lines(value, indent + "  ")
        else:
            yield f"{indent}{name}: {value}"


if __name__ == "__main__":
    main()
