"""Copying the database out, and putting a copy back."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from sessions.files.instance_lock import DatabaseInUse, claim
from sessions.files.restored import mark_restored
from sessions.files.schema import DatabaseRefused, copy_database, inspect

#: Begins the name of the folder in which a copy is made and checked.
WORK_PREFIX = ".barkade-"
# SQLite would replay these into whichever file has the database's name.
_COMPANIONS = ("-wal", "-shm", "-journal")


def back_up(database: Path, target: Path, *, replace: bool = False) -> Path:
    """Write a checked copy as one file, whole or not at all. A folder gets a dated file."""
    with _plain_errors(f"The backup {target} cannot be written"):
        if not database.exists() or not inspect(database):
            raise DatabaseRefused(
                f"There is no database at {database} yet; if the bot keeps its games elsewhere, "
                "set BARKADE_DATABASE as it does."
            )
        if target.is_dir():
            target = _dated(target / database.name, "")
        if target.resolve() in (database.resolve(), *_companions(database.resolve())):
            raise DatabaseRefused(f"{target} is the database itself; give the backup another name.")
        if target.exists() and not replace:
            raise DatabaseRefused(f"{target} already exists; give another name, or add --force.")
        if target.exists() and not target.is_file():
            raise DatabaseRefused(f"{target} is not an ordinary file; give another name.")
        if not target.parent.is_dir():
            raise DatabaseRefused(f"There is no folder {target.parent}; create it first.")
        with _checked_copy(database, beside=target.resolve()) as copy:
            _put_in_place(copy, target.resolve())
    return target


def restore(backup: Path, database: Path) -> Path | None:
    """Put a sound backup in the database's place. Returns where the old database is kept."""
    with _plain_errors(f"The database {database} cannot be restored"):
        if not backup.is_file():
            raise DatabaseRefused(f"There is no file {backup}; name one made by barkade backup.")
        if database.exists() and backup.samefile(database):
            raise DatabaseRefused(f"{backup} is the database itself; name a backup of it.")
        _vet(backup)
        # A link stays a link, and SQLite keeps its log beside the file that is linked to.
        database = database.resolve()
        try:
            with claim(database), _checked_copy(backup, beside=database) as copy:
                kept = _keep(database) if database.exists() else None
                mark_restored(copy, replaced=database)
                _hand_over(copy, like=database)
                _put_in_place(copy, database)
        except DatabaseInUse:
            raise DatabaseInUse(
                f"Barkade is running on {database}; stop it, then restore."
            ) from None
    return kept


def _vet(backup: Path) -> None:
    try:
        if not inspect(backup, thorough=True):
            raise DatabaseRefused(f"{backup} is empty")
    except DatabaseRefused as refusal:
        # The advice after the semicolon is meant for the live database.
        cause = str(refusal).rsplit("; ", 1)[0]
        raise DatabaseRefused(f"{cause}; nothing was restored, so try another backup.") from None


@contextmanager
def _checked_copy(source: Path, beside: Path) -> Iterator[Path]:
    """A copy that only this user may read, on the same disk as `beside`, so a rename moves it."""
    with tempfile.TemporaryDirectory(prefix=WORK_PREFIX, dir=beside.parent) as folder:
        copy = Path(folder) / beside.name
        copy_database(source, copy)
        with closing(sqlite3.connect(copy)) as connection:
            if connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise DatabaseRefused(f"{source} is damaged; restore an earlier backup.")
        yield copy


def _put_in_place(copy: Path, target: Path) -> None:
    with copy.open("r+b") as file:
        os.fsync(file.fileno())
    for companion in _companions(target):
        companion.unlink(missing_ok=True)
    copy.replace(target)


def _keep(database: Path) -> Path:
    """Copy byte for byte, with the moves still in its log: the file may well be damaged."""
    kept = _dated(database, "before-restore-")
    for source, target in zip(
        (database, *_companions(database)), (kept, *_companions(kept)), strict=True
    ):
        if source.exists() and not source.name.endswith("-shm"):
            shutil.copyfile(source, target)
            target.chmod(0o600)
            with target.open("r+b") as file:
                os.fsync(file.fileno())
    return kept


def _hand_over(copy: Path, like: Path) -> None:
    """After a restore by root, the bot's own user must still be able to write the database."""
    if hasattr(os, "chown") and like.exists():
        owner = like.stat()
        with suppress(PermissionError):
            os.chown(copy, owner.st_uid, owner.st_gid)


def _dated(path: Path, label: str) -> Path:
    stem = f"{path.stem}-{label}{datetime.now(UTC):%Y%m%d-%H%M%S}"
    dated, number = path.with_stem(stem), 1
    while dated.exists():
        number += 1
        dated = path.with_stem(f"{stem}-{number}")
    return dated


def _companions(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in _COMPANIONS]


@contextmanager
def _plain_errors(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise DatabaseRefused(
            f"{what} ({reason}); check the free space and this user's rights there."
        ) from None
