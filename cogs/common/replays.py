"""The animated replay of a finished game."""

import asyncio
from typing import TYPE_CHECKING, Any

from cogs.common.gate import Recent
from cogs.common.posts import Post
from cogs.common.press import Press
from cogs.common.router import action
from cogs.common.seats import picture_names
from games.rules import Seat
from language import Words
from rendering.picture import Picture
from rendering.replay import animate
from sessions.errors import Refused
from sessions.replays import public_views
from sessions.session import Session

if TYPE_CHECKING:
    from cogs.common.turn_cog import TurnCog

#: A replay takes seconds, so one is drawn at a time, and only a few wait.
MOST_WAITING = 6


class Replays:
    def __init__(self, cog: "TurnCog") -> None:
        self._cog = cog
        self._drawing = asyncio.Lock()
        self._waiting = 0
        self._made: Recent[tuple[int, int, str], Picture] = Recent(2)

    @action("replay")
    async def watch(self, press: Press) -> None:
        session, words = await self._cog.find(press), press.words
        if self._waiting >= MOST_WAITING:
            raise Refused("replay.busy")
        key = (session.id, session.revision, words.language)
        self._waiting += 1
        try:
            await press.acknowledge(thinking=True)
            async with self._drawing:
                if key not in self._made:
                    history = await self._cog.services.store.history(session)
                    self._made[key] = await asyncio.to_thread(self._draw, session, *history, words)
                picture = self._made[key]
        finally:
            self._waiting -= 1
        await press.tell(Post(words("replay.title", game=self._cog.title(words)), lambda: picture))

    def _draw(
        self, session: Session, opening: Any, moves: list[tuple[Seat, Any]], words: Words
    ) -> Picture:
        views = public_views(session.game, opening, moves)
        names = picture_names(session.table, words)
        alt = words("replay.alt", game=self._cog.title(words), count=len(views) - 1)
        return animate(
            views, len(views), lambda view: self._cog.replay_frame(view, names, words), alt
        )
