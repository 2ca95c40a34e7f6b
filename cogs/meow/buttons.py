"""What can be pressed at a race or a party, besides an answer."""

from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import message_link
from cogs.meow import race_flow
from cogs.meow.actions import MeowAction, MeowSession, MeowTables
from cogs.meow.card_text import how_to_play
from cogs.meow.notes import editing
from cogs.meow.referee import Referee
from cogs.tables.guide import lesson_button
from cogs.tables.next_steps import NextSteps, Way
from games.meow import Move, State
from games.meow.model import View
from sessions.errors import Refused, Stale


class RaceButtons:
    def __init__(
        self, tables: MeowTables, referee: Referee, next_steps: NextSteps[State, Move, View]
    ) -> None:
        self._tables = tables
        self._referee = referee
        self._next_steps = next_steps

    @action(MeowAction.HOW)
    async def explain(self, press: Press) -> None:
        session, words = await self._tables.find(press), press.words
        told = how_to_play(session.view(), words, self._referee.by_chat(session))
        await press.tell(Post(told, rows=[[lesson_button(self._tables.kind, words)]]))

    @action(MeowAction.NOW)
    async def skip_countdown(self, press: Press) -> None:
        def skip(session: MeowSession, user_id: int) -> None:
            session.require_playing()
            if session.turn or race_flow.DEAL not in session.table.deadlines:
                raise Stale
            if user_id != session.table.host_id:
                waits = race_flow.waits_for_ready(session)
                raise Refused("meow.ready.host_only" if waits else "meow.host_only")
            session.table.deadlines[race_flow.DEAL] = session.now

        await self._tables.apply(press, skip)

    @action(MeowAction.BUTTONS)
    async def change_to_buttons(self, press: Press) -> None:
        def switch(session: MeowSession, user_id: int) -> None:
            session.require_playing()
            if session.view().seated:
                session.seat_of(user_id)
            with editing(session.table) as notes:
                notes.buttons = True
            if not session.view().task:
                session.redraw()

        await self._tables.apply(press, switch)
        await press.tell(press.words("meow.on_buttons_now"))

    @action(MeowAction.RESUME)
    async def resume(self, press: Press) -> None:
        if press.on_private_message and not (await self._tables.find(press)).table.paused:
            await self._next_steps.take(Way.BACK, press)
            return
        await self._tables.apply(press, race_flow.resume)
        if press.on_private_message:
            race = await self._tables.find(press)
            link = message_link(race.table.guild_id, race.table.channel_id, race.shown.message_id)
            await press.replace(press.words("meow.lesson.off_you_go", link=link))

    @action(MeowAction.WIN)
    async def take_the_win(self, press: Press) -> None:
        await self._tables.apply(press, race_flow.take_the_win)
