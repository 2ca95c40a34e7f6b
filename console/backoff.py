"""Slowing a crash loop down, because Discord resets a token after 1,000 identifies in a day."""

import logging
from collections.abc import Sequence
from pathlib import Path

import msgspec

log = logging.getLogger("barkade")

FREE_CRASHES = 2
FIRST_WAIT = 5.0
# Each shard identifies once per start. Waiting this long per shard allows 288 identifies a day.
SECONDS_PER_SHARD = 300.0


class _Record(msgspec.Struct):
    crashes: int = 0
    last_start: float = 0.0
    shards: int = 1


class Backoff:
    """Counts each start as a crash until a clean stop or a long run says otherwise."""

    def __init__(self, database: Path, shard_ids: Sequence[int] | None = None) -> None:
        process = f"-{shard_ids[0]}" if shard_ids else ""
        self._path = database.with_name(f"{database.name}.starts{process}.json")
        try:
            self._record = msgspec.json.decode(self._path.read_bytes(), type=_Record)
        except (OSError, msgspec.DecodeError):
            self._record = _Record()

    @property
    def path(self) -> Path:
        return self._path

    @property
    def crashes(self) -> int:
        return self._record.crashes

    @property
    def healthy_seconds(self) -> float:
        """A run this long is no crash loop, and no wait is longer."""
        return SECONDS_PER_SHARD * max(1, self._record.shards)

    def wait(self, now: float) -> float:
        """Seconds until the next start is due."""
        if self.crashes <= FREE_CRASHES:
            return 0.0
        doublings = min(self.crashes - FREE_CRASHES - 1, 30)
        gap = min(FIRST_WAIT * 2.0**doublings, self.healthy_seconds)
        return max(0.0, gap - max(0.0, now - self._record.last_start))

    def started(self, now: float) -> None:
        self._record.crashes += 1
        self._record.last_start = now
        self._save()

    def connected(self, shards: int) -> None:
        """Note the bot's shards in all processes, which share one allowance."""
        if shards != self._record.shards:
            self._record.shards = shards
            self._save()

    def reset(self) -> None:
        self._record.crashes = 0
        self._save()

    def _save(self) -> None:
        draft = self._path.with_suffix(".part")
        try:
            draft.write_bytes(msgspec.json.encode(self._record))
            draft.replace(self._path)
        except OSError as error:
            log.warning("Crashes are not counted: cannot write %s (%s).", draft, error.strerror)
