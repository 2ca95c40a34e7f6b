"""What can be done at any table: see it again, hear it described, leave it, stop it."""

from typing import Generic

from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import plain, split_message
from cogs.tables import boards
from cogs.tables.controls import TableAction
from cogs.tables.declaration import Declaration
from cogs.tables.game_tables import GameTables
from cogs.tables.questions import Question, answer, asking, is_confirmed
from games.rules import MoveT, StateT, ViewT
from sessions import stopping
from sessions.session import Session
from sessions.table import Table


class TableActions(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self, game: Declaration[StateT, MoveT, ViewT], tables: GameTables[StateT, MoveT, ViewT]
    ) -> None:
        self._game = game
        self._tables = tables
        self._publisher = tables.publisher

    async def show_board(self, press: Press) -> None:
        async with self._tables.change((await self._tables.find(press)).id) as session:
            session.redraw()
        await self._publisher.publish(session.id, press, repost=True)

    @action(TableAction.STOP)
    async def stop(self, press: Press) -> None:
        moderator, user_id, words = press.permissions.manage_messages, press.person.id, press.words
        async with asking(press):
            async with self._tables.change((await self._tables.find(press)).id) as session:
                missing = stopping.ask_to_stop(session, user_id, moderator=moderator)
                others = stopping.others_in(session.table, user_id)
                if others and not missing and not is_confirmed(press):
                    question = words("stop.ask", count=len(others))
                    raise Question(session, TableAction.STOP, question, "stop.agree")
            if missing:
                await press.tell(words("stop.counted", count=missing, command=self._game.kind))
            elif press.on_private_message:
                await press.replace(words("table.done"))
            await self._publisher.publish(session.id, None if missing else press)

    @action(TableAction.LEAVE)
    async def leave(self, press: Press) -> None:
        async with asking(press):
            async with self._tables.change((await self._tables.find(press)).id) as session:
                stake = _at_stake(session.table, press.person.id, self._game.can_wait)
                # The question comes first: a race's open card is in memory, and is not rolled back.
                if stake and not is_confirmed(press):
                    question = press.words(f"table.ask_leave.{stake}")
                    raise Question(session, TableAction.LEAVE, question, "table.leave")
                self._game.leave_table(session, press.person.id)
            await answer(press, self._after_leaving(session, press))
            await self._publisher.publish(session.id)

    @action(TableAction.CANCEL)
    async def cancel(self, press: Press) -> None:
        await press.replace(press.words("table.cancelled"))

    def _after_leaving(self, session: Session[StateT, MoveT, ViewT], press: Press) -> str:
        table, lines = session.table, [press.words("table.you_left")]
        seat, racing = table.seat_of(press.person.id), table.contenders
        counts = table.status in ("playing", "finished") and len(racing) > 1
        if counts and seat is not None and seat in racing:
            lines += self._game.cost_of_leaving(session, seat, press.words)
        if stopping.is_nobodys(table):
            lines.append(press.words("table.nobody_left", command=table.kind))
        return " ".join(lines)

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
        post = Post(last, rows=[self._game.describe_buttons(session, words)])
        await self._game.tell_in_private(press, session, post)


def _at_stake(table: Table, user_id: int, in_turns: bool) -> str | None:
    """What leaving would cost this person: a `league` game, a `night` table or a `rated` game."""
    seat = table.seat_of(user_id)
    if table.status != "playing" or seat is None or seat not in table.contenders:
        return None
    if table.players[seat].left:
        return None
    if table.league_id:
        return "night" if table.round else "league"
    took_part = table.players[seat].moved or not in_turns
    return "rated" if table.rated and took_part and len(table.contenders) > 1 else None
