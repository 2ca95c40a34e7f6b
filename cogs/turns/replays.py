"""The animated replay of a finished game."""

import asyncio
from collections.abc import Hashable
from typing import Generic

from cachetools import LRUCache

from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.shares import REPLAYS, Admissions, Allowance, Places
from cogs.tables.game_tables import GameTables
from cogs.tables.seats import past_names, session_names
from cogs.turns.declaration import TurnAction, TurnDeclaration
from games.rules import MoveT, Seat, StateT, ViewT
from language import Words
from rendering.picture import Picture
from rendering.replay import animate
from sessions.errors import Refused
from sessions.replays import frames
from sessions.session import Session

#: A replay takes seconds, so one is drawn at a time, and only a few wait.
MOST_WAITING = 12


def _key(session: Session, words: Words) -> Hashable:
    people = tuple(player.person for player in session.table.players)
    return session.id, session.table.step, people, words.language


class Replays(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self, game: TurnDeclaration[StateT, MoveT, ViewT], tables: GameTables[StateT, MoveT, ViewT]
    ) -> None:
        self._game = game
        self._tables = tables
        self._drawing = Places(1)
        self._admissions = Admissions("replay.under_way", "replay.busy")
        self._allowance = Allowance(REPLAYS)
        self._made: LRUCache[Hashable, Picture] = LRUCache(2)

    @action(TurnAction.REPLAY)
    async def watch(self, press: Press) -> None:
        session, words = await self._tables.find(press), press.words
        if (picture := self._made.get(_key(session, words))) is None:
            user_id, now = press.person.id, session.now
            with self._admissions.admit(MOST_WAITING):
                if not self._allowance.take(user_id, now):
                    when = f"<t:{int(self._allowance.next_at(user_id, now))}:R>"
                    raise Refused("replay.too_often", when=when)
                await press.acknowledge(thinking=True)
                async with self._drawing.take():
                    picture = await self._make(session.id, words)
        await press.tell(Post(words("replay.title", game=self._game.title(words)), lambda: picture))

    async def _make(self, game_id: int, words: Words) -> Picture:
        """Somebody may be forgotten while it waits or is drawn, and must then not be in it."""
        session = await self._tables.load(game_id)
        while (key := _key(session, words)) not in self._made:
            history = await self._tables.store.history(session)
            self._made[key] = await asyncio.to_thread(self._draw, session, *history, words)
            session = await self._tables.load(game_id)
        return self._made[key]

    def _draw(
        self,
        session: Session[StateT, MoveT, ViewT],
        opening: StateT,
        moves: list[tuple[Seat, MoveT]],
        words: Words,
    ) -> Picture:
        *earlier, _ = frames(session, opening, moves)
        shown = [(each.view, past_names(session.table, words, each.stood_in)) for each in earlier]
        shown.append((session.view(), session_names(session, words)))
        alt = words("replay.alt", game=self._game.title(words), count=len(earlier))
        game = self._game
        highlights = [at for at, (view, _) in enumerate(shown) if game.is_highlight(view)]
        return animate(
            shown,
            len(shown),
            lambda each: game.replay_frame(*each, words),
            alt,
            highlights=highlights,
        )
