"""`/barkade forget-me`, and getting whatever was deleted out of the database's bytes."""

from datetime import UTC, datetime

import discord
from discord import ButtonStyle

from cogs.barkade.actions import BarkadeAction
from cogs.chat.clock import Background, BotClock
from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.declaration import Games
from sessions.community.forgetting import forget
from sessions.community.scrubbing import needs_scrub, scrub
from sessions.errors import NotSaved
from sessions.events import Connected, DataDeleted, PersonForgotten
from sessions.session import Session
from sessions.table import DAY, MINUTE
from sessions.tables import Tables

#: Moves wait while the file is rewritten. A small one takes a moment and is done at once; a large
#: one collects requests for a while.
SMALL_BYTES = 16 * 2**20
COLLECT_FOR = 40 * MINUTE
RETRY_AFTER = 2 * MINUTE


class Privacy:
    def __init__(
        self,
        tables: Tables,
        games: Games,
        clock: BotClock,
        background: Background,
    ) -> None:
        self._tables = tables
        self._database = tables.store.database
        self._games = games
        self._clock = clock
        self._background = background
        self._scrubbing = False
        self._events = events = tables.store.events
        events.on(Connected, lambda _: self._scrub_soon(at_once=True))
        events.on(DataDeleted, self._on_data_deleted)

    async def ask(self, press: Press) -> None:
        words = press.words
        row = [
            Button(BarkadeAction.FORGET(), words("forget.yes"), "🗑️", ButtonStyle.danger),
            Button(BarkadeAction.KEEP(), words("forget.no")),
        ]
        await press.tell(Post(words("forget.question"), rows=[row]))

    @action(BarkadeAction.FORGET)
    async def forget_person(self, press: Press) -> None:
        def leave(session: Session, user_id: int) -> None:
            self._games[session.table.kind].leave_table(session, user_id)

        asked = press.interaction.id if press.interaction else None
        try:
            await forget(self._tables, press.person.id, leave, asked)
        except NotSaved:
            # Not "nothing has changed": some of their games may be done.
            again = Button(
                BarkadeAction.FORGET(), press.words("guide.again"), "🗑️", ButtonStyle.danger
            )
            await press.replace(Post(press.words("forget.unfinished"), rows=[[again]]))
            return
        finally:
            self._events.emit(PersonForgotten())
        await press.replace(press.words("forget.done"))
        self._events.emit(DataDeleted())

    @action(BarkadeAction.KEEP)
    async def keep_person(self, press: Press) -> None:
        await press.replace(press.words("forget.kept"))

    def _on_data_deleted(self, _: DataDeleted) -> None:
        self._scrub_soon(at_once=self._database.path.stat().st_size <= SMALL_BYTES)

    def _scrub_soon(self, *, at_once: bool) -> None:
        if not self._scrubbing:
            self._scrubbing = True
            self._background.run(self._scrub(0 if at_once else COLLECT_FOR), "Scrubbing")

    async def _scrub(self, wait: float) -> None:
        try:
            while await needs_scrub(self._database):
                if wait:
                    await self._clock.sleep(wait)
                yesterday = datetime.fromtimestamp(self._clock.now() - DAY, UTC)
                try:
                    done = await scrub(self._database, discord.utils.time_snowflake(yesterday))
                except NotSaved:
                    done = False
                wait = 0 if done else RETRY_AFTER
        finally:
            self._scrubbing = False
