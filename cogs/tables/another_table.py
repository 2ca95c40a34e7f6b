"""From a full table to one with the same options, in a thread."""

from typing import Generic

from msgspec.structs import replace

from cogs.chat.access import channel_of, thread_parent
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.controls import TableAction
from cogs.tables.game_tables import GameTables
from cogs.tables.lobby import Lobby
from cogs.tables.starting import Starting, Wish
from cogs.tables.threads import Threads
from games.rules import MoveT, StateT, ViewT
from sessions.errors import Refused
from sessions.lobby import has_free_seat
from sessions.session import Session
from sessions.tables import Locks


class AnotherTable(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self,
        tables: GameTables[StateT, MoveT, ViewT],
        lobby: Lobby[StateT, MoveT, ViewT],
        starting: Starting[StateT, MoveT, ViewT],
        threads: Threads,
    ) -> None:
        self._tables = tables
        self._lobby = lobby
        self._starting = starting
        self._threads = threads
        self._lock = Locks()

    @action(TableAction.ANOTHER)
    async def open(self, press: Press) -> None:
        """Whoever presses next joins that table, so that they do not each wait alone."""
        if (parent := thread_parent(channel_of(press))) is None:
            raise Refused("lobby.no_other_table", command=self._tables.kind)
        async with self._lock(parent.id):
            full = await self._tables.load(press.game_id)
            lobbies = await self._tables.store.lobbies_in(press.guild_id)
            spare = next((each for each in lobbies if _takes_overflow(each, full, parent.id)), None)
            if spare is None:
                options = replace(full.table.options, computers=0)
                await self._starting.start(press, Wish(options, thread=True))
                return
            thread_id, press.game_id = spare.table.channel_id, spare.id
            if spare.table.seat_of(press.person.id) is None:
                await self._lobby.take_a_seat(press)
                if thread := parent.get_thread(thread_id):
                    self._threads.add_members(thread, [press.person.id])
        await press.replace(press.words("lobby.other_table", thread=f"<#{thread_id}>"))
        await self._lobby.offer_lesson(press)


def _takes_overflow(other: Session, full: Session, parent_id: int) -> bool:
    table = other.table
    return (
        other.id > full.id
        and (table.kind, table.parent_id) == (full.table.kind, parent_id)
        and table.options == replace(full.table.options, computers=0)
        and has_free_seat(table)
    )
