"""Serving a game's stored deadlines: those of every table here, and the others by its cog."""

from functools import partial
from typing import Generic

import discord

from cogs.chat import access
from cogs.tables.declaration import Declaration
from cogs.tables.game_tables import GameTables
from cogs.tables.threads import DEADLINES as THREAD_DEADLINES
from cogs.tables.threads import Threads
from games.rules import MoveT, StateT, ViewT
from sessions import absences, clocks, lobby
from sessions.clocks import CALL, RECHECK, REMIND
from sessions.community.preferences import Preferences
from sessions.downtime import Downtime, Place
from sessions.session import EXPIRE, PUBLISH, RETURN, Session


class Deadlines(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self,
        game: Declaration[StateT, MoveT, ViewT],
        tables: GameTables[StateT, MoveT, ViewT],
        bot: discord.Client,
        downtime: Downtime,
        threads: Threads,
        preferences: Preferences,
    ) -> None:
        self._game = game
        self._tables = tables
        self._publisher = tables.publisher
        self._bot = bot
        self._downtime = downtime
        self._threads = threads
        self._preferences = preferences

    async def serve(self, game_id: int) -> None:
        session = await self._tables.load(game_id)
        if (outage := await self._outage_since(session)) is not None:
            async with self._tables.change(game_id) as session:
                if session.table.is_open:
                    clocks.hold(session, outage)
        elif any(map(session.is_due, (EXPIRE, RECHECK, RETURN, PUBLISH))):
            await self._keep_current(session)
        elif any(map(session.is_due, THREAD_DEADLINES)):
            await self._threads.serve(session)
        elif session.table.status == "lobby":
            await self._remind_the_awaited(session)
        else:
            await self._game.serve_deadline(session)

    async def _outage_since(self, session: Session) -> float | None:
        """The start of an outage that lasts, if a deadline is due that must wait for its end."""
        table = session.table
        due = [table.deadlines[name] for name in clocks.NEED_THE_CHANNEL if session.is_due(name)]
        if not due:
            return None
        lasts = partial(self._downtime.lasts_since, table.guild_id, session.id)
        if lasts() is None and not access.may_post(self._bot.get_channel(table.channel_id)):
            # The board that Discord will refuse is the one whose delivery ends the outage.
            async with self._tables.change(session.id) as changed:
                changed.redraw()
            await self._downtime.begin(Place(table.guild_id, session.id), min(due) - 1)
            await self._publisher.publish(session.id)
        return lasts()

    async def _keep_current(self, before: Session) -> None:
        closes_at = before.table.deadlines[EXPIRE] if before.is_due(EXPIRE) else before.now
        missed = await self._downtime.covers(
            before.table.guild_id, before.id, closes_at, before.now
        )
        async with self._tables.change(before.id) as session:
            table = session.table
            table.deadlines.pop(PUBLISH, None)
            if session.is_due(RETURN):
                absences.welcome_back(session)
            if session.is_due(RECHECK) or (session.is_due(EXPIRE) and missed):
                table.deadlines.pop(RECHECK, None)
                self._go_on_after_outage(session)
            elif session.is_due(EXPIRE) and before.is_due(EXPIRE):
                session.close("expired" if table.status == "lobby" else "untouched")
        # A call that is due too brings the board with it.
        if not any(map(session.is_due, (CALL, *clocks.ON_THE_CLOCK))):
            await self._publisher.publish(session.id)

    def _go_on_after_outage(self, session: Session[StateT, MoveT, ViewT]) -> None:
        if session.table.status == "lobby":
            lobby.open_lobby(session)
            session.redraw()
        else:
            self._game.go_on_after_outage(session)

    async def _remind_the_awaited(self, before: Session) -> None:
        muted = [(await self._preferences.person(each.id)).muted for each in before.table.awaited]
        async with self._tables.change(before.id) as session:
            due = [name for name in (REMIND, CALL) if session.is_due(name)]
            if session.table.status != "lobby" or not due:
                return
            for name in due:
                del session.table.deadlines[name]
            if session.table.awaited and (CALL in due or not all(muted)):
                clocks.remind(session)
        await self._publisher.publish(before.id)
