"""`barkade doctor`: looks at everything that `barkade run` needs, and changes no game."""

import asyncio
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Literal

import discord
import typer

from cogs.data_checks import CHECKS, letters_lacking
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
from console.proxy import proxy_name, proxy_of
from console.settings import Settings, load_settings
from games.datafiles import DataError
from games.locale_files import own_locales
from games.own_files import use_own_files
from games.own_folder import unused_files
from language.checks import translated, unfit_messages, unknown_messages
from language.words import by_language, own_messages, shipped_catalog
from sessions.files.daily_backups import LEAST_FREE_MB, DailyBackups
from sessions.files.instance_lock import in_use
from sessions.files.schema import (
    SCHEMA_VERSION,
    DatabaseRefused,
    inspect,
    open_to_read,
    require_sqlite,
)
from sessions.table import DAY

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
        "Backups": lambda: _backups(load_settings()),
        "Your files": lambda: _own_files(load_settings()),
        "Languages": _own_languages,
        **{topic: partial(_files, check) for topic, check in CHECKS.items()},
    }
    faults: set[str] = set()
    for topic, check in checks.items():
        for finding in _findings(check):
            if finding.text in faults:
                finding = Finding("note", "Not checked: see above.")
            verdict = typer.style(f"{finding.verdict:<6}", fg=_COLOURS[finding.verdict], bold=True)
            typer.echo(f"{verdict}{topic:<10} {redact(finding.text)}")
            if finding.verdict == "FAULT":
                faults.add(finding.text)
    count = f"{len(faults)} fault{'s' * (len(faults) > 1)} to mend."
    typer.echo(f"\n{count if faults else 'No faults found.'}")
    return not faults


def _findings(check: Check) -> Iterator[Finding]:
    try:
        yield from check()
    except (Problem, DatabaseRefused, DataError) as error:
        yield Finding("FAULT", str(error))
    except OSError as error:
        place = error.filename or "The current folder"
        yield Finding(
            "FAULT",
            f"{place} cannot be reached ({error.strerror}); check this user's rights there.",
        )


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
    proxy_of(settings)


def _not_asked() -> Iterator[Finding]:
    yield Finding("note", "The token and the portal's switches are not checked with --offline.")


def _discord(settings: Settings) -> Iterator[Finding]:
    if proxy := proxy_of(settings):
        yield Finding("note", f"HTTPS_PROXY is set, so the way leads through {proxy_name(proxy)}.")
    application = asyncio.run(fetch_application(settings.token, proxy))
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
    yield from _installation(application)


def _installation(application: discord.AppInfo) -> Iterator[Finding]:
    page = portal_page(application, "installation")
    for_servers = application.guild_integration_config
    if application.user_integration_config and for_servers:
        yield Finding("note", f"Barkade plays in servers only; untick User Install at {page}.")
    elif application.user_integration_config:
        yield Finding("FAULT", f"No server can add the bot; tick Guild Install at {page}.")
    if not application.bot_public:
        yield Finding("ok", "Public Bot is off, so only you can add the bot to a server.")
        return
    yield Finding(
        "note",
        "Public Bot is on, so anyone can add the bot to their server. To keep it to yourself, set "
        f"Install Link to None at {page}, then switch off Public Bot at "
        f"{portal_page(application, 'bot')}.",
    )
    defaults = (for_servers and for_servers.oauth2_install_params) or application.install_params
    if defaults and not application.custom_install_url and (lacking := _lacking(defaults)):
        yield Finding(
            # Only `install_params` says that the link is on; the defaults may be left over.
            "FAULT" if application.install_params else "note",
            f"The Add App button's settings lack {lacking}; change that under Default Install "
            f"Settings, Guild Install, or set Install Link to None, at {page}.",
        )


def _lacking(defaults: discord.AppInstallParams) -> str:
    from cogs.chat.access import INVITE_PERMISSIONS

    if "bot" not in defaults.scopes:
        return "the scope bot"
    granted = defaults.permissions
    missing = (name for name, needed in INVITE_PERMISSIONS & ~granted if needed)
    names = ("view_channel" if name == "read_messages" else name for name in missing)
    return "" if granted.administrator else ", ".join(n.replace("_", " ").title() for n in names)


def _database(settings: Settings) -> Iterator[Finding]:
    require_sqlite()
    path = settings.database
    # Path.exists raises inside a folder that cannot be entered.
    nearest = next(folder for folder in path.parents if os.access(folder, os.F_OK))
    exists = os.access(path, os.F_OK)
    for needed, rights in ((nearest, os.W_OK | os.X_OK), (path, os.W_OK))[: 1 + exists]:
        if not nearest.is_dir() or not os.access(needed, rights):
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
    if version:
        yield from _games(path)
    if (free := shutil.disk_usage(nearest).free // 2**20) < LEAST_FREE_MB:
        yield Finding("FAULT", f"Only {free} MB are free on its disk; make room.")
    if in_use(path):
        yield Finding("ok", "A bot is running on it.")
    elif (crashes := Backoff(path, settings.shard_ids).crashes) > FREE_CRASHES:
        yield Finding("note", f"The last {crashes} runs ended badly; the bot's log says why.")


def _games(path: Path) -> Iterator[Finding]:
    query = (
        "SELECT total(status IN ('lobby', 'playing')), total(status = 'damaged'),"
        " total(status = 'finished' AND updated_at > ?) FROM games"
    )
    try:
        with closing(open_to_read(path)) as connection:
            counts = connection.execute(query, [time.time() - 7 * DAY]).fetchone()
    except sqlite3.Error as error:
        raise Problem(f"The games in {path} cannot be read ({error}); restore a backup.") from None
    under_way, damaged, finished = map(int, counts)
    yield Finding("ok", f"Open games: {under_way}. Finished in the last 7 days: {finished}.")
    if damaged:
        yield Finding(
            "note", f"Games set aside as damaged: {damaged}. Each start tries them again."
        )


def _backups(settings: Settings) -> Iterator[Finding]:
    backups = DailyBackups(settings.database, settings.backups, settings.backup_folder)
    if settings.backups and (folder := settings.backup_folder):
        needed = folder if folder.exists() else folder.parent
        if not needed.is_dir() or not os.access(needed, os.W_OK | os.X_OK):
            raise Problem(
                f"No backup can be written to {folder}; create it for this user, mount its disk, "
                "or change BARKADE_BACKUP_FOLDER."
            )
    if not settings.backups:
        yield Finding("note", "Daily backups are off, because BARKADE_BACKUPS is 0.")
    stored = backups.stored() if os.access(backups.folder, os.F_OK) else {}
    if stored:
        last = stored[max(stored)]
        taken = datetime.fromtimestamp(last.stat().st_mtime, UTC)
        text = f"Last backup: {taken:%Y-%m-%d %H:%M} UTC, {last}. Stored: {len(stored)}."
        if settings.backups and (datetime.now(UTC).date() - max(stored)).days > 1:
            yield Finding("note", f"{text} If the bot has run since, its log says what failed.")
        else:
            yield Finding("ok", text)
    elif settings.backups:
        yield Finding(
            "ok", f"Last backup: none yet. The running bot puts one a day in {backups.folder}."
        )


def _own_files(settings: Settings) -> Iterator[Finding]:
    """The checks that follow see the files that this puts to use."""
    use_own_files(files := settings.own_files)
    names = [path.relative_to(str(files.folder)).as_posix() for path in files.contents]
    if names:
        yield Finding("ok", f"In {files.folder}: {', '.join(names)}.")
    else:
        yield Finding("ok", f"None in {files.folder}; barkade files lists what you can change.")
    yield from (Finding("note", note) for note in unused_files(files))


def _own_languages() -> Iterator[Finding]:
    for language in by_language(own_locales()):
        if shipped_catalog(language):
            yield Finding("ok", f"{language}: messages of your own: {len(own_messages(language))}.")
        else:
            done, every = translated(language)
            share = f"{done} of {every} messages are translated ({100 * done // every}%)"
            yield Finding("ok", f"{language}: {share}. Any others are said in English.")
    yield from (Finding("FAULT", fault) for fault in unfit_messages())
    yield from (Finding("note", note) for note in (*unknown_messages(), *letters_lacking()))


def _files(check: Callable[[], str]) -> Iterator[Finding]:
    try:
        yield Finding("ok", check())
    except ImportError as error:
        yield Finding("FAULT", f"{error}. Undo any edit of yours, or install Barkade again.")
