"""One game's way to its sessions, with its types: find one, change it, show it."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Generic, cast

from cogs.chat.press import Press
from cogs.chat.text import message_link
from cogs.tables.publishing.publisher import Publisher
from games.rules import Game, MoveT, SetupT, StateT, ViewT
from sessions.errors import Refused
from sessions.session import Session
from sessions.tables import Tables


class GameTables(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self, game: Game[SetupT, StateT, MoveT, ViewT], tables: Tables, publisher: Publisher
    ) -> None:
        self.kind = game.name
        self.store = tables.store
        self.publisher = publisher
        self._tables = tables
        self._typed: Callable[[Session], Session[StateT, MoveT, ViewT]] = lambda s: s.of(game)

    async def load(self, game_id: int) -> Session[StateT, MoveT, ViewT]:
        return self._typed(await self.store.load(game_id))

    async def open_in(self, channel_id: int) -> Session[StateT, MoveT, ViewT] | None:
        session = await self.store.open_in_channel(channel_id, self.kind)
        return self._typed(session) if session else None

    async def find(self, press: Press) -> Session[StateT, MoveT, ViewT]:
        """The game that a control belongs to, or for a command the one open in its channel."""
        if press.game_id:
            return await self.load(press.game_id)
        session = await self.open_in(press.channel_id)
        if session is None:
            title = press.words(f"games.{self.kind}.title")
            if link := await self._link_to_own_thread(press):
                raise Refused("refused.in_thread", game=title, link=link)
            raise Refused("refused.no_game", game=title, command=self.kind)
        press.game_id = session.id
        self.publisher.watch(press)
        return session

    async def _link_to_own_thread(self, press: Press) -> str | None:
        """To the person's latest game in a thread of this channel."""
        own = await self.store.open_for_person(press.person.id, press.guild_id)
        below = (
            s for s in own if (s.table.kind, s.table.parent_id) == (self.kind, press.channel_id)
        )
        latest = max(below, key=lambda session: session.id, default=None)
        if latest is None:
            return None
        return message_link(press.guild_id, latest.table.channel_id, latest.shown.message_id)

    async def create(self, session: Session[StateT, MoveT, ViewT]) -> None:
        await self._tables.create(session)

    def change(
        self, game_id: int, step: int | None = None
    ) -> AbstractAsyncContextManager[Session[StateT, MoveT, ViewT]]:
        """`Tables.change`."""
        changing = self._tables.change(game_id, step, kind=self.kind)
        return cast(AbstractAsyncContextManager[Session[StateT, MoveT, ViewT]], changing)

    async def apply(
        self,
        press: Press,
        change: Callable[[Session[StateT, MoveT, ViewT], int], None],
        step: int | None = None,
    ) -> None:
        """Commit `change(session, user_id)`, and show the board."""
        async with self.change(press.game_id, step) as session:
            change(session, press.person.id)
        await self.publisher.publish(session.id, press)
