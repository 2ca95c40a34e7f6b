"""One checked backup for each day (UTC) on which the bot runs, by default beside the database.

The files are the only record of what was done, so restarts and other shards' processes agree.
"""

import logging
import shutil
import sqlite3
import threading
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from filelock import Timeout

from sessions.files.backup import WORK_PREFIX, back_up
from sessions.files.forgotten_list import ForgottenList
from sessions.files.instance_lock import backup_lock
from sessions.files.schema import DatabaseRefused, copy_database

log = logging.getLogger(__name__)

#: A backup must leave this much of the disk to the games.
LEAST_FREE_MB = 100
LOOK_EVERY, RETRY_AFTER = 600.0, 3600.0


class DailyBackups:
    def __init__(self, database: Path, keep: int, folder: Path | None = None) -> None:
        self._database = database.resolve()
        self._keep = keep
        self.folder = folder or self._database.with_name(f"{self._database.name}.backups")
        self._elsewhere = folder not in (None, self._database.parent)
        self._stopped = threading.Event()
        # A daemon, so that stopping the bot never waits for a large copy.
        self._thread = threading.Thread(target=self._run, name="Daily backups", daemon=True)

    def start(self) -> None:
        """The thread has its own connection, which only reads, so no move waits for it."""
        if self._keep and self._thread.ident is None:
            self._thread.start()

    def stop(self) -> None:
        self._stopped.set()

    def stored(self) -> dict[date, Path]:
        """Only files under our own names count, so the host's are never deleted."""
        found = {}
        for path in self.folder.glob("daily-*.sqlite3"):
            with suppress(ValueError):
                day = date.fromisoformat(path.stem.removeprefix("daily-"))
                if path == self._path(day):
                    found[day] = path
        return found

    def take(self, today: date) -> bool:
        """Make today's backup if it is missing, then delete the surplus. False on failure."""
        try:
            # Another shard's process may be taking the backup.
            with suppress(Timeout), backup_lock(self._database):
                self.folder.mkdir(mode=0o700, exist_ok=True)
                for cut_off in self.folder.glob(f"{WORK_PREFIX}*"):
                    shutil.rmtree(cut_off)
                if not self._path(today).exists():
                    self._require_room()
                    log.info("Backed up to %s", back_up(self._database, self._path(today)))
                stored = self.stored()
                # By distance from today, so that a backup dated in the future is deleted too.
                for day in sorted(stored, key=lambda day: abs(today - day))[self._keep :]:
                    stored[day].unlink()
                self._copy_forgotten_list()
        except (DatabaseRefused, OSError, sqlite3.Error) as error:
            log.error("The daily backup failed, and is tried again in an hour: %s", error)
            return False
        return True

    def _copy_forgotten_list(self) -> None:
        """A restore needs it, also when the database's disk is lost."""
        original = ForgottenList(self._database)
        copy = ForgottenList(self.folder / self._database.name)
        if self._elsewhere and original.last() > copy.last():
            copy_database(original.path, copy.path)

    def _run(self) -> None:
        wait = 0.0
        while not self._stopped.wait(wait):
            wait = LOOK_EVERY if self.take(datetime.now(UTC).date()) else RETRY_AFTER

    def _path(self, day: date) -> Path:
        return self.folder / f"daily-{day}.sqlite3"

    def _require_room(self) -> None:
        needed = self._database.stat().st_size // 2**20 + LEAST_FREE_MB
        if (free := shutil.disk_usage(self.folder).free // 2**20) < needed:
            raise DatabaseRefused(
                f"{self.folder} has {free} MB free and needs {needed}; "
                "make room, or lower BARKADE_BACKUPS and delete the oldest."
            )
