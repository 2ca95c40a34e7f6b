"""`barkade doctor`: looks at everything that `barkade run` needs, and changes no game."""

import asyncio
import os
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import typer

from console.application import (
    fetch_application,
    has_message_content,
    invite_link,
    message_content_advice,
    portal_page,
)
from console.backoff import FREE_CRASHES, Backoff
from console.logs import redact
from console.problems import Problem
from console.settings import Settings, load_settings
from console.shipped_files import check_artwork, check_font, check_game_data, check_wording
from games.datafiles import DataError
from sessions.files.instance_lock import in_use
from sessions.files.schema import SCHEMA_VERSION, DatabaseRefused, inspect

LEAST_FREE_MB = 100
_COLOURS = {"ok": "green", "note": "yellow", "FAULT": "red"}


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FAULT"]
    text: str


Check = Callable[[], Iterator[Finding]]


def examine(*, offline: bool = False) -> bool:
    """Print every finding. True if none is a fault."""
    checks: dict[str, Check] = {
        "Settings": _settings,
        "Discord": _not_asked if offline else lambda: _discord(load_settings()),
        "Database": lambda: _database(load_settings()),
        "Game data": partial(_files, check_game_data),
        "Wording": partial(_files, check_wording),
        "Font": partial(_files, check_font),
        "Artwork": partial(_files, check_artwork),
    }
    faults: set[str] = set()
    for topic, check in checks.items():
        for finding in _findings(check):
            text = "Not checked: see above." if finding.text in faults else redact(finding.text)
            verdict = typer.style(f"{finding.verdict:<6}", fg=_COLOURS[finding.verdict], bold=True)
            typer.echo(f"{verdict}{topic:<10} {text}")
            if finding.verdict == "FAULT":
                faults.add(finding.text)
    count = f"{len(faults)} fault{'s' * (len(faults) > 1)} to mend."
    typer.echo(f"\n{count if faults else 'No faults found.'}")
    return not faults


def _findings(check: Check) -> Iterator[Finding]:
    try:
        yield from check()
    except (Problem, DatabaseRefused) as error:
        yield Finding("FAULT", str(error))


def _settings() -> Iterator[Finding]:
    settings = load_settings()
    yield from (Finding("FAULT", warning) for warning in settings.warnings)
    shown = []
    readers: dict[str, Callable[[], object]] = {
        "Log level": lambda: settings.log_level,
        "Shards in all": lambda: settings.shard_count or "as Discord recommends",
        "Served here": lambda: ", ".join(map(str, settings.shard_ids or ["all"])),
    }
    for label, read in readers.items():
        try:
            shown.append(f"{label}: {read()}.")
        except Problem as problem:
            yield Finding("FAULT", str(problem))
    if shown:
        yield Finding("ok", " ".join(shown))


def _not_asked() -> Iterator[Finding]:
    yield Finding("note", "The token and Message Content are not checked with --offline.")


def _discord(settings: Settings) -> Iterator[Finding]:
    application = asyncio.run(fetch_application(settings.token))
    yield Finding("ok", f"The token belongs to {application.name}.")
    yield Finding("ok", f"Invite link: {invite_link(application)}")
    if has_message_content(application):
        yield Finding("ok", "Message Content is on.")
    else:
        yield Finding("note", message_content_advice(application))
    if application.interactions_endpoint_url:
        yield Finding(
            "FAULT",
            "Commands and buttons go to a web address instead of Barkade; empty the field "
            f"Interactions Endpoint URL at {portal_page(application, 'information')}.",
        )
    if application.bot_require_code_grant:
        yield Finding(
            "FAULT",
            "The invite link will not work; switch off Requires OAuth2 Code Grant "
            f"at {portal_page(application, 'bot')}.",
        )


def _database(settings: Settings) -> Iterator[Finding]:
    path = settings.database
    nearest = next(folder for folder in path.parents if folder.exists())
    exists = path.exists()
    for needed in (nearest, path) if exists else (nearest,):
        if not nearest.is_dir() or not os.access(needed, os.W_OK):
            raise Problem(
                f"The database {path} cannot be written, because of {needed}; "
                "set BARKADE_DATABASE to a file in a folder that this user may write to."
            )
    version = inspect(path, thorough=True) if exists else 0
    if version == 0:
        yield Finding("ok", f"{path} will be created at the first start.")
    elif version < SCHEMA_VERSION:
        yield Finding("ok", f"{path} is sound, and will be copied and upgraded at the next start.")
    else:
        yield Finding("ok", f"{path} is sound ({path.stat().st_size / 2**20:.1f} MB).")
    if (free := shutil.disk_usage(nearest).free // 2**20) < LEAST_FREE_MB:
        yield Finding("FAULT", f"Only {free} MB are free on its disk; make room.")
    if in_use(path):
        yield Finding("ok", "A bot is running on it.")
    elif (crashes := Backoff(path, settings.shard_ids).crashes) > FREE_CRASHES:
        yield Finding("note", f"The last {crashes} runs ended badly; the bot's log says why.")


def _files(check: Callable[[], str]) -> Iterator[Finding]:
    try:
        yield Finding("ok", check())
    except (DataError, OSError, ImportError) as error:
        yield Finding("FAULT", f"{error}. Undo any edit of yours, or install Barkade again.")
