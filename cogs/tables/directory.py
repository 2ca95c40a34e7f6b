"""Answers the router's questions about stored games."""

from contextlib import suppress

from cogs.chat.posts import Action
from cogs.chat.press import Press
from cogs.chat.router import bare
from cogs.chat.text import message_link
from cogs.tables import boards
from cogs.tables.controls import control
from cogs.tables.declaration import Games
from cogs.tables.publishing.nicknames import Nicknames
from cogs.tables.publishing.publisher import Publisher
from language import Words, language_for
from sessions.errors import NoSuchGame, Stale
from sessions.store import Store


class Directory:
    def __init__(
        self, store: Store, games: Games, publisher: Publisher, nicknames: Nicknames
    ) -> None:
        self._store = store
        self._games = games
        self._publisher = publisher
        self._nicknames = nicknames

    async def require_here(self, press: Press) -> None:
        first = await self._store.controls_from(press.game_id, press.guild_id)
        if first is None:
            raise NoSuchGame("refused.gone")
        # A restored game passes through the same steps again, but with other positions.
        if press.message and press.message.id < first:
            await self._store.load(press.game_id)  # If it is set aside, that is the reason.
            raise Stale
        self._publisher.watch(press)

    async def note_names(self, press: Press) -> None:
        await self._nicknames.refresh(press)

    async def reaction_on(self, press: Press, message_id: int, emoji: str) -> Action | None:
        session = await self._store.with_board(message_id)
        if session is None:
            return None
        # A reaction has no locale, so a game that it starts keeps this one's language.
        press.words = Words(language_for(session.table.language or ""))
        board = self._games[session.table.kind].board(session, Words())
        names = {bare(shown): name for shown, name in board.reactions.items()}
        current = emoji in names and board.key == session.shown.key
        return control(names[emoji], session) if current else None

    async def explain_stale(self, press: Press, refusal: Stale) -> None:
        lines = [press.words.say(refusal.reason)]
        with suppress(NoSuchGame):
            session = await self._store.load(press.game_id)
            table = session.table
            lines.append(boards.status(self._games[table.kind], session, press.words))
            lines.append(message_link(table.guild_id, table.channel_id, session.shown.message_id))
        await press.tell("\n".join(lines))
        # They may have pressed it because the board fell behind.
        await self._publisher.publish(press.game_id)
