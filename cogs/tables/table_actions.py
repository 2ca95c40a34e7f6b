"""What can be done at any table: see it again, hear it described, leave it, stop it."""

from typing import Generic

from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import plain, split_message
from cogs.chat.uptime import Uptime
from cogs.tables import boards
from cogs.tables.controls import TableAction
from cogs.tables.declaration import Declaration
from cogs.tables.game_tables import GameTables
from cogs.tables.threads import DEADLINES as THREAD_DEADLINES
from cogs.tables.threads import Threads
from games.rules import MoveT, StateT, ViewT
from sessions import clocks, lobby, stopping
from sessions.clocks import CALL, REMIND
from sessions.community.preferences import Preferences
from sessions.session import EXPIRE, PUBLISH, Session


class TableActions(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self,
        game: Declaration[StateT, MoveT, ViewT],
        tables: GameTables[StateT, MoveT, ViewT],
        uptime: Uptime,
        threads: Threads,
        preferences: Preferences,
    ) -> None:
        self._game = game
        self._tables = tables
        self._publisher = tables.publisher
        self._uptime = uptime
        self._threads = threads
        self._preferences = preferences

    async def show_board(self, press: Press) -> None:
        async with self._tables.change((await self._tables.find(press)).id) as session:
            session.redraw()
        await self._publisher.publish(session.id, press, repost=True)

    @action(TableAction.STOP)
    async def stop(self, press: Press) -> None:
        moderator = press.permissions.manage_messages
        async with self._tables.change((await self._tables.find(press)).id) as session:
            missing = stopping.ask_to_stop(session, press.person.id, moderator=moderator)
        if missing:
            await press.tell(press.words("stop.counted", count=missing, command=self._game.kind))
        await self._publisher.publish(session.id, None if missing else press)

    async def leave(self, press: Press) -> None:
        async with self._tables.change((await self._tables.find(press)).id) as session:
            self._game.leave_table(session, press.person.id)
        table, lines = session.table, [press.words("table.you_left")]
        seat, racing = table.seat_of(press.person.id), table.contenders
        counts = table.status in ("playing", "finished") and len(racing) > 1
        if counts and seat is not None and seat in racing:
            lines += self._game.cost_of_leaving(session, seat, press.words)
        if stopping.is_nobodys(table):
            lines.append(press.words("table.nobody_left", command=table.kind))
        await press.tell(" ".join(lines))
        await self._publisher.publish(session.id)

    @action(TableAction.DESCRIBE)
    async def tell_in_words(self, press: Press) -> None:
        session = await self._tables.find(press)
        table, words = session.table, press.words
        if table.result is None:
            session.require_playing()
        told = self._game.describe(session, session.view(table.seat_of(press.person.id)), words)
        if table.result and len(table.contenders) > 1:
            told = f"{boards.standings(self._game, session, words).spoken()}\n{told}"
        *parts, last = split_message(plain(told))
        for part in parts:
            await press.tell(part)
        await press.tell(Post(last, rows=[self._game.describe_buttons(session, words)]))

    async def on_due(self, game_id: int) -> None:
        session = await self._tables.load(game_id)
        if session.is_due(EXPIRE) or session.is_due(PUBLISH):
            async with self._tables.change(game_id) as session:
                session.table.deadlines.pop(PUBLISH, None)
                if session.is_due(EXPIRE):
                    self._expire(session)
            await self._publisher.publish(game_id)
        elif any(map(session.is_due, THREAD_DEADLINES)):
            await self._threads.serve(session)
        elif session.table.status == "lobby":
            await self._remind_the_awaited(session)
        else:
            await self._game.serve_deadline(session)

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

    def _expire(self, session: Session[StateT, MoveT, ViewT]) -> None:
        table, shown = session.table, session.shown
        unseen = shown.message_id is not None and shown.version < session.version
        if not unseen and not self._uptime.missed(table.guild_id, table.deadlines[EXPIRE]):
            session.close("expired" if table.status == "lobby" else "untouched")
        elif table.status == "lobby":
            lobby.open_lobby(session)
            session.redraw()
        else:
            self._game.put_off_closing(session)
