"""The animated replay of a finished game."""

import asyncio
from typing import Generic

from cachetools import LRUCache

from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.game_tables import GameTables
from cogs.tables.seats import owner_names
from cogs.turns.declaration import TurnAction, TurnDeclaration
from games.rules import MoveT, Seat, StateT, ViewT
from language import Words
from rendering.picture import Picture
from rendering.replay import animate
from sessions.errors import Refused
from sessions.replays import public_views
from sessions.session import Session

#: A replay takes seconds, so one is drawn at a time, and only a few wait.
MOST_WAITING = 6


class Replays(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self, game: TurnDeclaration[StateT, MoveT, ViewT], tables: GameTables[StateT, MoveT, ViewT]
    ) -> None:
        self._game = game
        self._tables = tables
        self._drawing = asyncio.Lock()
        self._waiting = 0
        self._made: LRUCache[tuple[int, int, str], Picture] = LRUCache(2)

    @action(TurnAction.REPLAY)
    async def watch(self, press: Press) -> None:
        session, words = await self._tables.find(press), press.words
        if self._waiting >= MOST_WAITING:
            raise Refused("replay.busy")
        key = (session.id, session.revision, words.language)
        self._waiting += 1
        try:
            await press.acknowledge(thinking=True)
            async with self._drawing:
                if key not in self._made:
                    history = await self._tables.store.history(session)
                    self._made[key] = await asyncio.to_thread(self._draw, session, *history, words)
                picture = self._made[key]
        finally:
            self._waiting -= 1
        await press.tell(Post(words("replay.title", game=self._game.title(words)), lambda: picture))

    def _draw(
        self,
        session: Session[StateT, MoveT, ViewT],
        opening: StateT,
        moves: list[tuple[Seat, MoveT]],
        words: Words,
    ) -> Picture:
        views = public_views(session.game, opening, moves, session.position)
        views[-1] = session.view()
        names = owner_names(session.table, words)
        alt = words("replay.alt", game=self._game.title(words), count=len(views) - 1)
        return animate(
            views, len(views), lambda view: self._game.replay_frame(view, names, words), alt
        )
