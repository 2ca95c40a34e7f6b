"""`/barkade forget-me`, and getting whatever was deleted out of the database's bytes."""

from datetime import UTC, datetime

import discord
from discord import ButtonStyle

from cogs.barkade.actions import BarkadeAction
from cogs.chat.clock import Background, BotClock
from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.shares import PROMPT_REWRITES, Allowance
from cogs.tables.declaration import Games
from sessions.community.forgetting import forget
from sessions.community.scrubbing import needs_scrub, scrub
from sessions.errors import NotSaved
from sessions.events import Connected, DataDeleted, PersonForgotten
from sessions.session import Session
from sessions.table import DAY, MINUTE
from sessions.tables import Tables

#: Moves wait while the file is rewritten. A small one takes a moment and is done at once, unless
#: that keeps happening; a large one collects requests for a while.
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
        self._prompt = Allowance(PROMPT_REWRITES)
        self._events = events = tables.store.events
        events.on(Connected, lambda _: self._scrub_soon(at_once=True))
        events.on(DataDeleted, lambda _: self._scrub_soon())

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

    def _scrub_soon(self, *, at_once: bool = False) -> None:
        if not self._scrubbing:
            self._scrubbing = True
            self._background.run(self._scrub(0 if at_once else None), "Scrubbing")

    def _time_to_collect(self) -> float:
        small = self._database.path.stat().st_size <= SMALL_BYTES
        return 0 if small and self._prompt.take(None, self._clock.now()) else COLLECT_FOR

    async def _scrub(self, wait: float | None) -> None:
        try:
            while await needs_scrub(self._database):
                if wait := self._time_to_collect() if wait is None else wait:
                    await self._clock.sleep(wait)
                yesterday = datetime.fromtimestamp(self._clock.now() - DAY, UTC)
                try:
                    done = await scrub(self._database, discord.utils.time_snowflake(yesterday))
                except NotSaved:
                    done = False
                wait = None if done else RETRY_AFTER
        finally:
            self._scrubbing = False
