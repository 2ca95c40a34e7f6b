"""Players who do not move: reminders, stand-ins, and the last person at the table."""

import logging
from functools import partial
from typing import Generic

from cogs.chat.budget import Priority
from cogs.chat.channels import Channels
from cogs.chat.press import DISCORD_FAILURES, Press
from cogs.chat.router import action
from cogs.chat.uptime import Uptime
from cogs.tables.game_tables import GameTables
from cogs.turns.declaration import TurnAction
from games.rules import MoveT, Seat, StateT, ViewT
from sessions import clocks, stopping, turns
from sessions.clocks import CALL, CALL_OTHERS, FORFEIT, OVERDUE, REMIND
from sessions.community.preferences import Preferences
from sessions.errors import Stale
from sessions.session import PUBLISH, Session

log = logging.getLogger(__name__)

#: A board that comes later than this starts its turn's clock again.
_LATE_BOARD_SECONDS = 30
DEADLINES = (REMIND, OVERDUE, CALL, CALL_OTHERS, FORFEIT)


class Absences(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self,
        tables: GameTables[StateT, MoveT, ViewT],
        channels: Channels,
        preferences: Preferences,
        uptime: Uptime,
    ) -> None:
        self._tables = tables
        self._channels = channels
        self._preferences = preferences
        self._uptime = uptime
        #: By game, between posting a board silently and noting when to make its call.
        self._held_calls: dict[int, float] = {}

    @action(TurnAction.STAND_IN)
    async def hand_to_computer(self, press: Press) -> None:
        await self._tables.apply(press, turns.hand_to_computer, press.step)

    @action(TurnAction.GIVE_UP)
    async def end_overdue(self, press: Press) -> None:
        await self._tables.apply(press, turns.end_overdue, press.step)

    @action(TurnAction.MORE_TIME)
    async def give_more_time(self, press: Press) -> None:
        await self._tables.apply(press, turns.give_more_time, press.step)

    @action(TurnAction.CLAIM)
    async def claim_win(self, press: Press) -> None:
        await self._tables.apply(press, turns.claim_win, press.step)

    @action(TurnAction.TAKE_BACK)
    async def take_back(self, press: Press) -> None:
        await self._tables.apply(press, turns.take_back)
        await press.tell(press.words("turns.took_back"))

    @action(TurnAction.ALONE)
    async def decide_alone(self, press: Press) -> None:
        await self._tables.apply(press, partial(turns.decide_alone, play_on=press.argument == "on"))

    async def nudge(self, before: Session) -> None:
        table = before.table
        person = table.players[turns.mover(before)].person
        if person is None or table.paused:
            # They were forgotten while the game could not be read, so nothing restarted its clocks.
            async with self._tables.change(before.id) as session:
                turns.restart_clocks(session)
            return
        unseen = before.shown.version < before.version
        due = [table.deadlines[name] for name in DEADLINES if before.is_due(name)]
        missed = self._uptime.missed(table.guild_id, min(due))
        own = await self._preferences.person(person.id)
        muted, away = own.muted, own.away_until(before.now) if table.pace.name == "days" else None
        calls_others = before.is_due(OVERDUE) or before.is_due(CALL_OTHERS)
        others = await self._others_awake_at(before) if calls_others else {}
        gone = not unseen and await self._has_left(before, person.id)
        async with self._tables.change(before.id) as session:
            if session.revision != before.revision:
                raise Stale
            if gone:
                turns.leave(session, person.id, turns.Forfeit.LEFT_SERVER)
                stopping.recount(session)
            elif unseen:
                clocks.hold(session)
            elif session.is_due(FORFEIT) and (missed or away):
                if away:
                    clocks.set_away(session, turns.mover(session), away)
                clocks.last_call(session)
            elif away and not table.overdue and CALL not in table.deadlines:
                # Their absence had not reached this game.
                clocks.set_away(session, turns.mover(session), away)
                clocks.start(session, afresh=True)
                session.table.deadlines[CALL] = away
            elif missed and not table.overdue:
                can_answer = self._uptime.hears(table.guild_id)
                clocks.start_again_with_a_call(session, call=can_answer and not muted)
            else:
                turns.nudge(session, muted=muted)
                if calls_others:
                    clocks.call_others(session, others)
        await self._tables.publisher.publish(session.id)

    async def holds_call(self, session: Session, user_id: int) -> bool:
        """Whether a call must wait for the end of the person's absence or quiet hours."""
        if session.table.pace.name != "days":
            return False
        until = (await self._preferences.person(user_id)).hushed_until(session.now)
        # What is held is the mover's call, or a lobby's.
        if until and (session.state is None or session.table.seat_of(user_id) in session.to_move):
            self._held_calls[session.id] = until
        return until is not None

    async def on_shown(self, shown: Session) -> None:
        """The mover can see the board: start a clock that waited, and allow for their absence."""
        table, call_at = shown.table, self._held_calls.pop(shown.id, None)
        if table.status == "lobby" and call_at:
            async with self._tables.change(shown.id) as session:
                if session.table.status == "lobby":
                    session.table.deadlines[CALL] = call_at
        if table.status != "playing" or table.paused or turns.moves_itself(shown):
            return
        seat = turns.mover(shown)
        player, away = table.players[seat], None
        late = shown.now - shown.updated_at > _LATE_BOARD_SECONDS
        delayed, late_last_call = late and not table.overdue, late and FORFEIT in table.deadlines
        if table.pace.name == "days" and player.person:
            away = (await self._preferences.person(player.person.id)).away_until(shown.now)
            away = None if player.away and player.away[1] == away else away
        if table.clock_held or delayed or late_last_call or away or call_at:
            async with self._tables.change(shown.id) as session:
                if session.version != shown.version:
                    return
                if table.clock_held or delayed:
                    clocks.start(session, afresh=True)
                if late_last_call:
                    clocks.allow_for_last_call(session)
                    session.redraw()
                    session.table.deadlines[PUBLISH] = session.now
                if away:
                    clocks.set_away(session, seat, away)
                    session.table.deadlines[PUBLISH] = session.now
                if call_at:
                    session.table.deadlines[CALL] = call_at

    async def _others_awake_at(self, session: Session) -> dict[Seat, float]:
        """Whom to tell that the mover is overdue, and from when. At a live table they see it."""
        table, awake_at = session.table, {}
        for seat in turns.may_decide(session) if table.pace.name == "days" else ():
            person = table.players[seat].person
            assert person is not None
            own = await self._preferences.person(person.id)
            if not own.muted:
                awake_at[seat] = own.hushed_until(session.now) or 0
        return awake_at

    async def _has_left(self, session: Session, user_id: int) -> bool:
        try:
            channel = self._channels.client(session.table.channel_id, Priority.REMINDER)
            return await channel.has_left(session.table.guild_id, user_id)
        except DISCORD_FAILURES as error:
            log.warning("Game %d: could not look a player up: %r", session.id, error)
            return False
