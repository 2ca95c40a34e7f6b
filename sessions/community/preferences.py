"""What servers and people have chosen. Each is one JSON row, so a new setting needs a default."""

from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta, tzinfo
from heapq import nlargest
from typing import TypeVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sessions.community.stored_rows import decode_row
from sessions.database import Database, Row
from sessions.store import note_server
from sessions.table import DAY, MINUTE, PACES, Pace, PaceName, Span

T = TypeVar("T")

#: A person has this many days away in any such window.
AWAY_DAYS, AWAY_WINDOW = 30, 90 * DAY
#: How many past absences a row keeps apart.
MOST_ABSENCES = 30


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    language: str | None = None
    #: Where games may start, threads included; anywhere if empty.
    channels: tuple[int, ...] = ()
    #: Instead of each game's own default.
    pace: PaceName | None = None
    live: Pace = PACES["live"]
    days: Pace = PACES["days"]
    #: Whether a race deletes its earlier cards and verdicts.
    tidy: bool = True
    races_in_threads: bool = False

    def times(self, pace: PaceName) -> Pace:
        return self.live if pace == "live" else self.days


class PersonalSettings(Struct, frozen=True, omit_defaults=True):
    language: str | None = None
    muted: bool = False
    #: An IANA name, and the hours there from and until which games over days stay silent.
    time_zone: str | None = None
    quiet_hours: tuple[int, int] | None = None
    #: From when to when the person was away lately, or still is.
    absences: tuple[tuple[float, float], ...] = ()

    def absence(self, now: float) -> Span | None:
        return next((each for each in self.absences if each[0] <= now < each[1]), None)

    def away_until(self, now: float) -> float | None:
        return absence[1] if (absence := self.absence(now)) else None

    def hushed_until(self, now: float) -> float | None:
        """When a call may notify again; None if it may now."""
        free = self.away_until(now) or now
        if self.quiet_hours:
            start, end = self.quiet_hours
            local = datetime.fromtimestamp(free, self.zone)
            if (local.hour - start) % 24 < (end - start) % 24:
                day = local.date() + timedelta(days=local.hour >= end)
                free = datetime.combine(day, time(end), self.zone).timestamp()
        return free if free > now else None

    @property
    def zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.time_zone) if self.time_zone else UTC
        except (ValueError, ZoneInfoNotFoundError):
            return UTC

    def days_left(self, now: float) -> int:
        """The longest absence from now on that keeps to the limit in every stretch of 90 days."""

        def fits(days: int) -> bool:
            opens = now + days * DAY - AWAY_WINDOW
            spent = sum(
                max(0, min(until, now) - max(since, opens)) for since, until in self.absences
            )
            return spent + days * DAY <= AWAY_DAYS * DAY + MINUTE

        return next(days for days in range(AWAY_DAYS, -1, -1) if not days or fits(days))

    def going_away(self, now: float, days: int) -> "PersonalSettings":
        """Away for this many days from now, in place of any absence that is running."""
        past = [
            (since, min(until, now))
            for since, until in self.absences
            if since < min(until, now) and until > now - AWAY_WINDOW
        ]
        ahead = [(now, now + days * DAY)] if days else []
        return replace(self, absences=(*_condensed(past), *ahead))


def _condensed(absences: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Only the longest gaps stay. The others close by moving an absence up to the next one, so
    the total is the same and no day comes back early."""
    gaps = {at: absences[at][0] - absences[at - 1][1] for at in range(1, len(absences))}
    kept = {at for at in nlargest(MOST_ABSENCES - 1, gaps, gaps.__getitem__) if gaps[at] > 0}
    joined: list[tuple[float, float]] = []
    for at, (since, until) in enumerate(absences):
        start = joined.pop()[0] + gaps[at] if at and at not in kept else since
        joined.append((start, until))
    return joined


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def server(self, guild_id: int) -> ServerSettings:
        query = "SELECT settings FROM server_settings WHERE guild_id = ?"
        return _decode(await self._database.lookup(query, [guild_id]), ServerSettings)

    async def person(self, user_id: int) -> PersonalSettings:
        query = "SELECT settings FROM personal_settings WHERE user_id = ?"
        return _decode(await self._database.lookup(query, [user_id]), PersonalSettings)

    async def set_server(self, guild_id: int, settings: ServerSettings) -> None:
        query = "INSERT OR REPLACE INTO server_settings VALUES (?, ?)"
        async with self._database.transaction() as connection:
            await connection.execute(query, [guild_id, msgspec.json.encode(settings)])
            await note_server(connection, guild_id)

    async def change_person(
        self, user_id: int, change: Callable[[PersonalSettings], PersonalSettings]
    ) -> PersonalSettings:
        """Read and written in one transaction, so that what was forgotten meanwhile stays so."""
        query = "INSERT OR REPLACE INTO personal_settings VALUES (?, ?)"
        async with self._database.transaction() as connection:
            before = await self.person(user_id)
            if (settings := change(before)) != before:
                await connection.execute(query, [user_id, msgspec.json.encode(settings)])
        return settings


def _decode(rows: list[Row], shape: type[T]) -> T:
    return decode_row(rows[0][0] if rows else None, shape) or shape()
