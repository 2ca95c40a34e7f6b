"""Private messages about one position: close-ups, hints and ways. The next move removes them.

Left standing, they would push the board off the screen and show letters that now mean other places.
"""

import asyncio

from cachetools import LRUCache

from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.life.actions import LifeSession, LifeTables


class Snapshots:
    def __init__(self, tables: LifeTables) -> None:
        self._tables = tables
        #: By game: the step that each shows, and the press whose token can delete it.
        self._told: LRUCache[int, list[tuple[int, Press]]] = LRUCache(512)

    async def tell(self, press: Press, session: LifeSession, post: Post) -> None:
        if await press.tell(post):
            self._told.setdefault(session.id, []).append((session.table.step, press))
            # A move may have overtaken the picture.
            await self.remove_outdated(await self._tables.load(session.id))

    def spare_pressed(self, press: Press) -> None:
        """A move is made from this one, and its answer will take the message's place."""
        if press.message and (told := self._told.get(press.game_id)):
            told[:] = [(step, each) for step, each in told if each.told_id != press.message.id]

    def has_any(self, game_id: int) -> bool:
        return game_id in self._told

    async def remove_outdated(self, session: LifeSession) -> None:
        table, outdated = session.table, []
        for step, press in self._told.pop(session.id, []):
            if step < table.step or not table.is_open:
                outdated.append(press)
            else:
                self._told.setdefault(session.id, []).append((step, press))
        await asyncio.gather(*(press.delete_told() for press in outdated))
