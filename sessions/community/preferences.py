"""What servers and people have chosen. Each is one JSON row, so a new setting needs a default."""

import logging
from typing import TypeVar

import msgspec
from msgspec import Struct

from sessions.database import Database
from sessions.store import note_server
from sessions.table import PACES, Pace, PaceName

log = logging.getLogger(__name__)

T = TypeVar("T")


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


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def server(self, guild_id: int) -> ServerSettings:
        query = "SELECT settings FROM server_settings WHERE guild_id = ?"
        return _decode(await self._database.value(query, [guild_id]), ServerSettings)

    async def person(self, user_id: int) -> PersonalSettings:
        query = "SELECT settings FROM personal_settings WHERE user_id = ?"
        return _decode(await self._database.value(query, [user_id]), PersonalSettings)

    async def set_server(self, guild_id: int, settings: ServerSettings) -> None:
        query = "INSERT OR REPLACE INTO server_settings VALUES (?, ?)"
        async with self._database.transaction() as connection:
            await connection.execute(query, [guild_id, msgspec.json.encode(settings)])
            await note_server(connection, guild_id)

    async def set_person(self, user_id: int, settings: PersonalSettings) -> None:
        query = "INSERT OR REPLACE INTO personal_settings VALUES (?, ?)"
        await self._database.write(query, [user_id, msgspec.json.encode(settings)])


def _decode(stored: bytes | None, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(stored or b"{}", type=shape)
    except msgspec.DecodeError as error:
        log.error("A row of %s cannot be read, so the defaults apply: %s", shape.__name__, error)
        return shape()
