"""One bot for each database and shard.

A process holds a lock file for each shard that it serves, in a folder beside the database. The
operating system lets go of them when the process ends, however it ends, so a file that is merely
there means nothing.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from sessions.files.schema import DatabaseRefused

GATE_SECONDS = 120
_EVERYTHING = "serving-all.lock"
_SHARD = re.compile(r"serving-(?P<shard>\d+)-of-(?P<count>\d+)\.lock")


class DatabaseInUse(DatabaseRefused):
    """Another process serves the same games."""


@contextmanager
def claim(
    database: Path, shard_count: int | None = None, shard_ids: Sequence[int] | None = None
) -> Iterator[None]:
    """Hold these shards of the database, or all of it if none are named."""
    names = [f"serving-{shard}-of-{shard_count}.lock" for shard in shard_ids or ()]
    with ExitStack() as held:
        with gate(database), _plain_errors(database):
            for other in _held_by_others(database):
                _refuse_overlap(database, other, shard_count, shard_ids)
            for name in names or [_EVERYTHING]:
                held.enter_context(_lock(_folder(database) / name))
        yield


@contextmanager
def gate(database: Path) -> Iterator[None]:
    """Let one process at a time look at the locks, or change the database's schema."""
    with ExitStack() as held:
        with _plain_errors(database):
            _folder(database).mkdir(parents=True, exist_ok=True)
            held.enter_context(_lock(_folder(database) / "gate.lock", GATE_SECONDS))
        yield


def backup_lock(database: Path) -> BaseFileLock:
    """Entering it raises `Timeout` at once if another process is taking the daily backup."""
    return _lock(_folder(database) / "backup.lock")


def write_lock(database: Path) -> BaseFileLock:
    """Held around each write and checkpoint by processes that share the database."""
    return _lock(_folder(database) / "write.lock")


def in_use(database: Path) -> bool:
    if not _folder(database).is_dir():
        return False
    with gate(database), _plain_errors(database):
        return bool(_held_by_others(database))


def _folder(database: Path) -> Path:
    database = database.resolve()
    return database.with_name(f"{database.name}.locks")


def _lock(path: Path, timeout: float = 0) -> BaseFileLock:
    # A soft lock would outlive a crash. A kept file keeps its owner when root runs a command.
    return FileLock(
        path, timeout, thread_local=False, fallback_to_soft=False, preserve_lock_file=True
    )


def _held_by_others(database: Path) -> list[str]:
    held = []
    for path in sorted(_folder(database).glob("serving-*.lock")):
        try:
            with _lock(path):
                pass
        except Timeout:
            held.append(path.name)
    return held


def _refuse_overlap(
    database: Path, other: str, shard_count: int | None, shard_ids: Sequence[int] | None
) -> None:
    theirs = _SHARD.fullmatch(other)
    if theirs is None or not shard_ids:
        raise DatabaseInUse(
            f"Another Barkade is already running on {database}; stop it first, "
            "or give this one its own BARKADE_DATABASE."
        )
    if int(theirs["count"]) != shard_count:
        raise DatabaseInUse(
            f"Another Barkade is already running on {database} with "
            f"BARKADE_SHARD_COUNT={theirs['count']}; stop them all before you change the count."
        )
    if int(theirs["shard"]) in shard_ids:
        raise DatabaseInUse(
            f"Another Barkade is already running shard {theirs['shard']} on {database}; "
            "stop it first, or give this one other BARKADE_SHARD_IDS."
        )


@contextmanager
def _plain_errors(database: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise DatabaseInUse(
            f"Another Barkade is still upgrading {database}; try again when it is done."
        ) from None
    except OSError as error:
        raise DatabaseRefused(
            f"The database {database} cannot be written ({error.strerror}); "
            "set BARKADE_DATABASE to a file in a local folder that this user may write to."
        ) from None
