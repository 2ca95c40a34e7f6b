"""Keeps a person's stored names up to date. Only their presses tell the bot of a new nickname."""

from contextlib import suppress

from cachetools import LRUCache

from cogs.chat.press import Press
from cogs.tables.declaration import Games
from sessions.community.records import Records
from sessions.errors import NoSuchGame, NotSaved
from sessions.leagues.store import Leagues
from sessions.session import PUBLISH, Session
from sessions.table import Person
from sessions.tables import Tables


class Nicknames:
    def __init__(self, tables: Tables, records: Records, leagues: Leagues, games: Games) -> None:
        self._tables = tables
        self._records = records
        self._leagues = leagues
        self._games = games
        #: By server and user: a hash of the names last stored, which spares most presses a query.
        self._stored: LRUCache[tuple[int, int], int] = LRUCache(16384)

    async def refresh(self, press: Press) -> None:
        person, key = press.person, (press.guild_id, press.person.id)
        if self._stored.get(key) == hash(person):
            return
        # The press goes on without it, and the next one tries again.
        with suppress(NotSaved, NoSuchGame):
            for found in await self._tables.store.open_for_person(person.id, press.guild_id):
                if _rename(found, person):
                    await self._rename_at(found.id, press)
            await self._records.rename(press.guild_id, person)
            await self._leagues.rename(press.guild_id, person)
            self._stored[key] = hash(person)

    async def _rename_at(self, game_id: int, press: Press) -> None:
        async with self._tables.change(game_id) as session:
            table = session.table
            # Other channels, and a race with its clock running, get the name with their next board.
            at_rest = table.status == "lobby" or self._games[table.kind].can_wait
            here = table.is_open and table.channel_id == press.channel_id
            if _rename(session, press.person) and at_rest and here:
                session.redraw()
                table.deadlines[PUBLISH] = session.now


def _rename(session: Session, person: Person) -> bool:
    seat = session.table.seat_of(person.id)
    if seat is None or session.table.players[seat].person == person:
        return False
    session.table.players[seat].person = person
    return True
