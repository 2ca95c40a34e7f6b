"""What games played in turns share: moves, computers, reminders, stand-ins, hints and replays."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from discord import ButtonStyle
from PIL.Image import Image

from cogs.common.budget import Priority
from cogs.common.game_cog import GameCog
from cogs.common.guide import Guide
from cogs.common.posts import Board, Button, Post
from cogs.common.press import DISCORD_FAILURES, Press
from cogs.common.replays import Replays
from cogs.common.router import action
from cogs.common.seats import message_names
from cogs.common.services import Services
from cogs.common.text import shorten
from games.rules import Seat
from language import Words
from rendering.names import Name
from sessions import turns
from sessions.errors import Refused, Stale
from sessions.preferences import ServerSettings
from sessions.session import Session
from sessions.table import Options, PaceName, Table

log = logging.getLogger(__name__)

T = TypeVar("T")

#: Leaves room in a message for the lines that call a player.
_ROOM_FOR_NEWS = 1600


class TurnCog(GameCog):
    has_hints = True
    can_wait = True
    #: Between people. Against computers alone it is always `live`.
    default_pace: ClassVar[PaceName]
    #: Seconds before a computer moves, so that the move before it can be seen.
    pause_after_person: ClassVar[float]
    pause_after_computer: ClassVar[float]

    def __init__(self, services: Services, guide: Guide) -> None:
        super().__init__(services, guide)
        services.router.add(self.kind, Replays(self))

    async def move(
        self,
        press: Press,
        choose: Callable[[Any], Sequence[Any]],
        private: Callable[[Session, Seat], Post | str] | None = None,
    ) -> Session:
        """Make the moves that `choose` picks from the presser's view, and show the board.

        `choose` runs under the game's lock and may refuse. What `private` makes of the result
        replaces the private message that was pressed, or is told to the presser.
        """
        game_id = press.game_id or (await self.find(press)).id
        async with self.services.tables.change(game_id, press.step) as session:
            seat, turn = turns.own_turn(session, press.person.id), session.turn
            turns.play(session, seat, choose(session.view(seat)), self.pause_after_person)
        if session.turn != turn:
            self.services.router.gate.refill(press.person.id)
        if private is None:
            await self.services.publisher.publish(game_id, press)
        else:
            await asyncio.gather(
                press.replace(private(session, seat)), self.services.publisher.publish(game_id)
            )
        return session

    async def at_turn(self, press: Press) -> tuple[Session, Seat]:
        """The game and the presser's seat, if it is their turn and the control is current."""
        session = await self.find(press)
        session.require_playing()
        if press.step not in (None, session.table.step):
            raise Stale
        return session, turns.own_turn(session, press.person.id)

    async def think_of_hint(
        self, press: Press, thorough: Callable[[Any, int], T], quick: Callable[[Any, int], T]
    ) -> tuple[Session, Any, T]:
        """The game, the presser's view, and a hint: the quick one if no worker is free."""
        press.step = None
        session, seat = await self.at_turn(press)
        if not session.table.allows_hints:
            raise Refused("turns.no_hints")
        question = (session.view(seat), session.computer_seed)
        hint = await self.services.computers.search(thorough, *question)
        return session, question[0], hint or await asyncio.to_thread(quick, *question)

    def hint_buttons(self, session: Session, words: Words) -> list[Button]:
        button = Button(self.action("hint", session), words("turns.hint"), "💡")
        return [button] if session.table.allows_hints else []

    @action("stand_in")
    async def hand_to_computer(self, press: Press) -> None:
        await self.change(press, turns.hand_to_computer, press.step)

    @action("give_up")
    async def end_overdue(self, press: Press) -> None:
        await self.change(press, turns.end_overdue, press.step)

    @action("take_back")
    async def take_back(self, press: Press) -> None:
        await self.change(press, turns.take_back)

    @action("alone")
    async def decide_alone(self, press: Press) -> None:
        await self.change(press, partial(turns.decide_alone, play_on=press.argument == "on"))

    def pace_for(self, options: Options, settings: ServerSettings) -> PaceName:
        return "live" if options.computers else settings.pace or self.default_pace

    def lobby_facts(self, table: Table, words: Words) -> list[str]:
        wait = words.duration(table.pace.remind_after)
        return [words(f"turns.pace_{table.pace.name}", wait=wait)]

    def begin(self, session: Session) -> None:
        session.begin(self.setup(session.table), self.services.tables.new_seed())
        turns.restart_clocks(session, self.pause_after_person)

    def leave_game(self, session: Session, user_id: int) -> None:
        turns.leave(session, user_id)

    def waits_for(self, session: Session, seat: Seat | None) -> bool:
        if session.table.paused:
            return session.table.present == [seat]
        return seat in session.to_move and not turns.moves_itself(session)

    def playing_status(self, session: Session, words: Words) -> str:
        names = message_names(session.table, words)
        if session.table.paused:
            return words("turns.waiting_for_choice", name=names[session.table.present[0]])
        return words("turns.whose", name=names[turns.mover(session)])

    def playing_board(self, session: Session, words: Words) -> Board:
        table, post = session.table, self.turn_post(session, words)
        extra = self._seat_buttons(session, words)
        if table.paused:
            last = table.players[table.present[0]].person
            assert last is not None
            line = words("turns.last_person", mention=f"<@{last.id}>")
            return Board(Post(line, post.picture, [extra]), "play/alone/", calls=last.id)
        seat = turns.mover(session)
        person, name = table.players[seat].person, message_names(table, words)[seat]
        if person is None or turns.moves_itself(session):
            line = words("turns.whose", name=name)
            post = replace(post, text=f"{post.text}\n{line}", rows=[*post.rows, extra])
            return Board(post, "play/", fleeting=session.is_due(turns.AUTOPLAY))
        key, mention = f"play/{session.turn}/", f"<@{person.id}>"
        lines = [shorten(post.text, _ROOM_FOR_NEWS), words("turns.your_turn", mention=mention)]
        # Someone alone with computers has just moved, and needs no call.
        calls = person.id if len(table.present) > 1 else None
        if table.reminded:
            key += "reminded/"
            lines[-1] = words("turns.reminder", mention=mention)
            calls = None if session.shown.key.startswith(key) else person.id
        if table.overdue:
            key += "overdue/"
            waited = words.duration(table.pace.stand_in_after)
            lines.append(words("turns.overdue", name=name, waited=waited))
            calls = calls if table.reminded else None
        post = replace(post, text="\n".join(lines), rows=[*post.rows, extra])
        priority = Priority.REMINDER if table.reminded or table.overdue else Priority.BOARD
        return Board(post, key, self.turn_reactions(session), calls, priority)

    def finished_board(self, session: Session, words: Words) -> Board:
        result = session.table.result
        assert result is not None
        walkover = result.reason == "walkover"
        why = words("turns.walkover") if walkover else self.ending(session, words)
        replay = Button(self.action("replay", session), words("replay.watch"), "🎞️")
        post = self.podium_post(session, words, why, replay, self.describe_button(session, words))
        last = replace(self.turn_post(session, words), rows=())
        return Board(post, "finished/", {"🔁": "rematch"}, prelude=None if walkover else last)

    async def serve_deadline(self, session: Session) -> None:
        try:
            if session.is_due(turns.AUTOPLAY):
                await self._autoplay(session)
            elif session.is_due(turns.REMIND) or session.is_due(turns.OVERDUE):
                await self._nudge(session)
        except Stale:
            return

    async def _autoplay(self, before: Session) -> None:
        seat = turns.mover(before)
        player = before.table.players[seat]
        moves = await self.services.computers.whole_turn(before) if player.level else None
        async with self.services.tables.change(before.id) as session:
            # Its owner may have taken the seat back while the computer thought.
            if not session.is_due(turns.AUTOPLAY) or session.table.step != before.table.step:
                raise Stale
            if session.table.players[seat] != player:
                raise Stale
            if moves is None:
                turns.play_queued(session, self.pause_after_person)
            else:
                turns.play(session, seat, moves, self.pause_after_computer)
        await self.services.publisher.publish(session.id)

    async def _nudge(self, before: Session) -> None:
        services, table = self.services, before.table
        person = table.players[turns.mover(before)].person
        assert person is not None
        muted = (await services.preferences.person(person.id)).muted
        try:
            courier = services.courier(table.channel_id, Priority.REMINDER)
            gone = await courier.has_left(table.guild_id, person.id)
        except DISCORD_FAILURES as error:
            log.warning("Game %d: could not look a player up: %r", before.id, error)
            gone = False
        async with services.tables.change(before.id) as session:
            if session.revision != before.revision:
                raise Stale
            if gone:
                turns.leave(session, person.id)
            else:
                turns.nudge(session, muted=muted)
        await services.publisher.publish(session.id)

    def _seat_buttons(self, session: Session, words: Words) -> list[Button]:
        table, buttons = session.table, []
        if table.paused:
            on, win = self.action("alone", session, "on"), self.action("alone", session, "win")
            buttons.append(Button(on, words("turns.play_on"), "🤖", ButtonStyle.primary))
            buttons.append(Button(win, words("turns.take_win"), "🏆", ButtonStyle.success))
        if table.overdue:
            stand_in, end = self.action("stand_in", session), self.action("give_up", session)
            buttons.append(Button(stand_in, words("turns.hand_over"), "🤖", ButtonStyle.primary))
            buttons.append(Button(end, words("turns.end_game"), "🛑", ButtonStyle.danger))
        if any(player.person and player.level for player in table.players):
            buttons.append(
                Button(self.action("take_back", session), words("turns.take_back"), "🪑")
            )
        return buttons

    # What each game fills in.

    def setup(self, table: Table) -> Any:
        raise NotImplementedError

    def turn_post(self, session: Session, words: Words) -> Post:
        """From the public view alone: the picture, the last moves in words, and up to four rows.

        The line that says whose turn it is gets added. For a finished game, only the picture and
        the text are used.
        """
        raise NotImplementedError

    def turn_reactions(self, session: Session) -> dict[str, str]:
        """The reaction that makes a move, and its action."""
        raise NotImplementedError

    def ending(self, session: Session, words: Words) -> str:
        """One line on how the rules ended the game."""
        raise NotImplementedError

    def replay_frame(self, view: Any, names: Sequence[Name], words: Words) -> Image:
        raise NotImplementedError
