"""The database file: checking it, copying it and bringing its schema up to date."""

import logging
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from games.own_files import DATA

log = logging.getLogger(__name__)

#: "Bark", in the file's header.
APPLICATION_ID = 0x4261726B
MIGRATIONS = sorted((DATA / "migrations").glob("[0-9]*.sql"))
SCHEMA_VERSION = len(MIGRATIONS)
#: A larger file is read in full only on request, so that start-up does not grow with it.
ALWAYS_CHECKED_BYTES = 16 * 2**20
#: What Debian 11 and RHEL 9 have. Our SQL uses nothing newer, such as RETURNING.
OLDEST_SQLITE = (3, 34, 0)


class DatabaseRefused(Exception):
    """The file cannot be used. The message is one sentence for the host."""


def require_sqlite() -> None:
    """Refuse an SQLite that would open the file, and then fail on some of our SQL."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json('1')")
            lacks = ""
        except sqlite3.OperationalError:
            lacks = " without JSON functions"
    if lacks or sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DatabaseRefused(
            f"This Python has SQLite {sqlite3.sqlite_version}{lacks}, and Barkade needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later with JSON functions; use a Python that "
            "brings its own SQLite, as those from uv and conda-forge do, or the Docker image."
        )


def inspect(path: Path, thorough: bool = False) -> int:
    """The file's schema version, 0 if it is empty. The file is not changed."""
    require_sqlite()
    try:
        with closing(open_to_read(path)) as connection:
            owner = connection.execute("PRAGMA application_id").fetchone()[0]
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
            tables = connection.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]
            if owner != APPLICATION_ID and (owner or tables):
                raise DatabaseRefused(
                    f"{path} is not a Barkade database; point BARKADE_DATABASE at another file."
                )
            if version > SCHEMA_VERSION:
                raise DatabaseRefused(
                    f"{path} comes from a newer Barkade (format {version}, this one reads up to "
                    f"{SCHEMA_VERSION}); upgrade Barkade or restore an older backup."
                )
            if thorough or path.stat().st_size <= ALWAYS_CHECKED_BYTES:
                check = "integrity_check" if thorough else "quick_check"
                if connection.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
                    raise sqlite3.DatabaseError("its pages do not add up")
            return version
    except sqlite3.OperationalError as error:
        raise DatabaseRefused(
            f"The database {path} cannot be read ({error}); check the path and its permissions."
        ) from error
    except sqlite3.DatabaseError as error:
        raise DatabaseRefused(
            f"The database {path} is damaged ({error}) and was left untouched; "
            "bring back a backup with `barkade restore FILE`."
        ) from error


def prepare(path: Path) -> None:
    """Create the database, or migrate it after taking a backup beside it."""
    require_sqlite()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        version = inspect(path) if path.exists() else 0
        # It holds hidden hands and user IDs, so a new file is the owner's alone.
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        if 0 < version < SCHEMA_VERSION:
            backup = path.with_name(f"{path.name}.format-{version}.backup")
            copy_database(path, backup)
            log.info("Upgrading the database; the old one is kept as %s", backup)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
                _migrate(connection, number, script)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise DatabaseRefused(
            f"The database {path} cannot be written ({cause}); "
            "set BARKADE_DATABASE to a file in a folder that Barkade may write to."
        ) from error


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy in one file, even while a bot writes. It appears whole or not at all."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        partial.touch(mode=0o600)
        with closing(open_to_read(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def open_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _migrate(connection: sqlite3.Connection, number: int, script: Path) -> None:
    try:
        connection.executescript(
            f"BEGIN IMMEDIATE; {script.read_text(encoding='utf-8')}\n"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
        )
    except sqlite3.Error:
        connection.rollback()
        # Another shard's process may have got there first.
        if connection.execute("PRAGMA user_version").fetchone()[0] < number:
            raise
