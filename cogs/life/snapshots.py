"""Private messages that would push the board off the screen. A person has one at a time.

Close-ups, hints and ways go with the next move, after which their letters mean other places. The
Log, My dog and Describe last until their own reader moves.
"""

import asyncio
from dataclasses import dataclass

from cachetools import LRUCache

from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.life.actions import LifeSession, LifeTables


@dataclass
class _Snapshot:
    step: int
    #: Its token can delete the message.
    press: Press
    lasting: bool


class Snapshots:
    def __init__(self, tables: LifeTables) -> None:
        self._tables = tables
        #: By game, and then by person.
        self._told: LRUCache[int, dict[int, _Snapshot]] = LRUCache(512)

    async def tell(
        self, press: Press, session: LifeSession, post: Post, *, lasting: bool = False
    ) -> None:
        if await press.tell(post):
            told = self._told.setdefault(session.id, {})
            before = told.get(press.person.id)
            told[press.person.id] = _Snapshot(session.table.step, press, lasting)
            if before:
                await before.press.delete_private()
            # A move may have overtaken the picture.
            await self.remove_outdated(await self._tables.load(session.id))

    def spare_pressed(self, press: Press) -> None:
        """This person moves. If from their snapshot, the move's answer will take its place."""
        told = self._told.get(press.game_id, {})
        if own := told.get(press.person.id):
            own.lasting = False
            if press.message and own.press.private_id == press.message.id:
                del told[press.person.id]

    def has_any(self, game_id: int) -> bool:
        return game_id in self._told

    async def remove_outdated(self, session: LifeSession) -> None:
        table, outdated = session.table, []
        for person, each in self._told.pop(session.id, {}).items():
            if each.lasting or (each.step >= table.step and table.is_open):
                self._told.setdefault(session.id, {})[person] = each
            else:
                outdated.append(each.press)
        await asyncio.gather(*(press.delete_private() for press in outdated))
