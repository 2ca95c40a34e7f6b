"""Players who do not move: reminders, stand-ins, and the last person at the table."""

import logging
from functools import partial
from typing import Generic

from cogs.chat.budget import Priority
from cogs.chat.channels import Channels
from cogs.chat.press import DISCORD_FAILURES, Press
from cogs.chat.router import action
from cogs.tables.game_tables import GameTables
from cogs.turns.declaration import TurnAction
from games.rules import MoveT, StateT, ViewT
from sessions import turns
from sessions.community.preferences import Preferences
from sessions.errors import Stale
from sessions.session import Session

log = logging.getLogger(__name__)


class Absences(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self, tables: GameTables[StateT, MoveT, ViewT], channels: Channels, preferences: Preferences
    ) -> None:
        self._tables = tables
        self._channels = channels
        self._preferences = preferences

    @action(TurnAction.STAND_IN)
    async def hand_to_computer(self, press: Press) -> None:
        await self._tables.apply(press, turns.hand_to_computer, press.step)

    @action(TurnAction.GIVE_UP)
    async def end_overdue(self, press: Press) -> None:
        await self._tables.apply(press, turns.end_overdue, press.step)

    @action(TurnAction.TAKE_BACK)
    async def take_back(self, press: Press) -> None:
        await self._tables.apply(press, turns.take_back)

    @action(TurnAction.ALONE)
    async def decide_alone(self, press: Press) -> None:
        await self._tables.apply(press, partial(turns.decide_alone, play_on=press.argument == "on"))

    async def nudge(self, before: Session) -> None:
        table = before.table
        person = table.players[turns.mover(before)].person
        assert person is not None
        muted = (await self._preferences.person(person.id)).muted
        try:
            channel = self._channels.client(table.channel_id, Priority.REMINDER)
            gone = await channel.has_left(table.guild_id, person.id)
        except DISCORD_FAILURES as error:
            log.warning("Game %d: could not look a player up: %r", before.id, error)
            gone = False
        async with self._tables.change(before.id) as session:
            if session.revision != before.revision:
                raise Stale
            if gone:
                turns.leave(session, person.id)
            else:
                turns.nudge(session, muted=muted)
        await self._tables.publisher.publish(session.id)
