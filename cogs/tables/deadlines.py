"""Serving a game's stored deadlines: those of every table here, and the others by its cog."""

from typing import Generic

import discord

from cogs.chat import access
from cogs.tables.declaration import Declaration
from cogs.tables.game_tables import GameTables
from cogs.tables.threads import DEADLINES as THREAD_DEADLINES
from cogs.tables.threads import Threads
from games.rules import MoveT, StateT, ViewT
from sessions import clocks, deadlines
from sessions.clocks import CALL, REMIND
from sessions.community.preferences import Preferences
from sessions.downtime import Downtime, Place
from sessions.session import ROUND, Session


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
        await self._notice_a_closed_channel(session)
        if await deadlines.hold_for_outage(self._tables.change, self._downtime, session):
            return
        if deadlines.needs_upkeep(session):
            await self._keep_up(session)
        elif session.is_due(ROUND):
            end = self._game.end_if_round_is_over
            await deadlines.serve_round(self._tables.change, self._downtime, session, end)
            await self._publisher.publish(game_id)
        elif any(map(session.is_due, THREAD_DEADLINES)):
            await self._threads.serve(session)
        elif session.table.status == "lobby":
            await self._remind_the_awaited(session)
        else:
            await self._game.serve_deadline(session)

    async def _notice_a_closed_channel(self, session: Session) -> None:
        table, due = session.table, deadlines.needing_the_channel(session)
        if not due or self._downtime.lasts_since(table.guild_id, session.id) is not None:
            return
        if not access.may_post(self._bot.get_channel(table.channel_id)):
            # The board that Discord will refuse is the one whose delivery ends the outage.
            async with self._tables.change(session.id) as changed:
                changed.redraw()
            await self._downtime.begin(Place(table.guild_id, session.id), min(due) - 1)
            # Anew, since an edit needs no right to post.
            await self._publisher.publish(session.id, repost=True)

    async def _keep_up(self, before: Session) -> None:
        go_on = self._game.go_on_after_outage
        session = await deadlines.keep_up(self._tables.change, self._downtime, before, go_on)
        # A call that is due too brings the board with it.
        if not any(map(session.is_due, (CALL, *clocks.ON_THE_CLOCK))):
            await self._publisher.publish(session.id)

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
