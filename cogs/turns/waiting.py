"""Waiting for a player who does not move: reminders, stand-ins, and the last person left."""

import logging
from functools import partial
from typing import Generic

import discord

from cogs.chat.budget import Priority
from cogs.chat.channels import Channels
from cogs.chat.posts import Post
from cogs.chat.press import DISCORD_FAILURES, Press
from cogs.chat.router import action
from cogs.tables.game_tables import GameTables
from cogs.tables.questions import Question, answer, asking, is_confirmed
from cogs.tables.seats import owner_message_names
from cogs.turns.declaration import TurnAction, TurnDeclaration
from games.rules import MoveT, StateT, ViewT
from sessions import absences, deadlines, overdue, turns
from sessions.clocks import CALL, OVERDUE
from sessions.community.preferences import Preferences
from sessions.downtime import Downtime
from sessions.session import PUBLISH, Session

log = logging.getLogger(__name__)


class Waiting(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self,
        game: TurnDeclaration[StateT, MoveT, ViewT],
        tables: GameTables[StateT, MoveT, ViewT],
        channels: Channels,
        preferences: Preferences,
        downtime: Downtime,
    ) -> None:
        self._game = game
        self._tables = tables
        self._channels = channels
        self._preferences = preferences
        self._downtime = downtime
        #: By game, between posting a board silently and noting when to make its call.
        self._held_calls: dict[int, float] = {}

    @action(TurnAction.STAND_IN)
    async def hand_to_computer(self, press: Press) -> None:
        await self._tables.apply(press, overdue.hand_to_computer, press.step)

    @action(TurnAction.GIVE_UP)
    async def vote_to_end(self, press: Press) -> None:
        async with asking(press):
            async with self._tables.change(press.game_id, _step_of(press)) as session:
                overdue.vote_to_end(session, press.person.id)
                missing = overdue.votes_missing(session) if session.table.is_open else 0
                if not is_confirmed(press):
                    key = "turns.ask.vote" if missing else "turns.ask.end"
                    question = press.words(key, count=missing)
                    raise Question(session, TurnAction.GIVE_UP, question, "turns.end_game")
            await answer(press, press.words("turns.voted" if missing else "table.done"))
            await self._tables.publisher.publish(session.id)

    @action(TurnAction.MORE_TIME)
    async def give_more_time(self, press: Press) -> None:
        async with asking(press):
            async with self._tables.change(press.game_id, _step_of(press)) as session:
                overdue.give_more_time(session, press.person.id)
                table, seat = session.table, turns.mover(session)
                # The new clock waits for their return, which may be weeks off.
                if table.players[seat].away_until(session.now) and not is_confirmed(press):
                    name = owner_message_names(table, press.words)[seat]
                    when = f"<t:{int(table.deadlines[OVERDUE])}:f>"
                    question = press.words("turns.ask.more_time", name=name, when=when)
                    raise Question(session, TurnAction.MORE_TIME, question, "turns.more_time")
            if is_confirmed(press):
                await press.replace(press.words("table.done"))
            await self._tables.publisher.publish(session.id, None if is_confirmed(press) else press)

    @action(TurnAction.CLAIM)
    async def claim_win(self, press: Press) -> None:
        async with asking(press):
            async with self._tables.change(press.game_id, _step_of(press)) as session:
                name = owner_message_names(session.table, press.words)[turns.mover(session)]
                overdue.claim_win(session, press.person.id)
                if not is_confirmed(press):
                    rated = session.table.result and session.table.result.rated
                    question = press.words(f"turns.ask.claim{'_rated' * bool(rated)}", name=name)
                    raise Question(session, TurnAction.CLAIM, question, "turns.claim")
            await answer(press, press.words("table.done"))
            await self._tables.publisher.publish(session.id)

    @action(TurnAction.TAKE_BACK)
    async def take_back(self, press: Press) -> None:
        await self._tables.apply(press, turns.take_back)
        session, words = await self._tables.load(press.game_id), press.words
        lost = session.table.players[session.seat_of(press.person.id)].forfeited
        text = words("turns.took_back_last" if lost else "turns.took_back")
        await press.tell(Post(text, rows=[self._game.catch_up_buttons(session, words)]))

    @action(TurnAction.ALONE)
    async def decide_alone(self, press: Press) -> None:
        await self._tables.apply(press, partial(turns.decide_alone, play_on=press.argument == "on"))

    async def serve_clock(self, before: Session) -> None:
        person = before.table.players[turns.mover(before)].person
        await deadlines.serve_clock(
            self._tables.change,
            self._downtime,
            self._preferences,
            before,
            left_server=person is not None and await self._has_left(before, person.id),
            posted_at=discord.utils.snowflake_time(before.shown.message_id or 0).timestamp(),
        )
        await self._tables.publisher.publish(before.id)

    async def holds_call(self, session: Session, user_id: int) -> bool:
        """Whether a call must wait for the end of the person's absence or quiet hours."""
        own, begun = await self._preferences.person(user_id), session.state is not None
        if session.table.pace.name == "days":
            until = own.hushed_until(session.now)
        else:
            until = None if begun else own.away_until(session.now)
        # What is held is the mover's call, or a lobby's.
        if until and (not begun or session.table.seat_of(user_id) in session.to_move):
            self._held_calls[session.id] = until
        return until is not None

    async def on_shown(self, shown: Session) -> None:
        """Note a call that was held back, and absences that the game has not heard of."""
        table, call_at = shown.table, self._held_calls.pop(shown.id, None)
        away = await absences.unheard_of(self._preferences, shown)
        # Format 3 dropped the deadlines of a game whose board was refused, and had no forced moves.
        stopped = table.status == "playing" and (table.turn_clock is None or turns.is_stuck(shown))
        if not (away or call_at or stopped):
            return
        async with self._tables.change(shown.id) as session:
            if session.version != shown.version:
                return
            if stopped:
                turns.wait_for_mover(session)
            for user_id, absence in away.items():
                absences.follow(session, user_id, absence)
                session.table.deadlines[PUBLISH] = session.now
            if call_at:
                session.table.deadlines[CALL] = call_at

    async def _has_left(self, session: Session, user_id: int) -> bool:
        try:
            channel = self._channels.client(session.table.channel_id, Priority.REMINDER)
            return await channel.has_left(session.table.guild_id, user_id)
        except DISCORD_FAILURES as error:
            log.warning("Game %d: could not look a player up: %r", session.id, error)
            return False


def _step_of(press: Press) -> int | None:
    """A step within the overdue turn must not void an answer that is on its way."""
    return None if is_confirmed(press) else press.step
