"""Making moves: a person's, a computer's, and the ones that a hint suggests."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Generic, TypeVar

from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.chat.press_limits import PressLimits
from cogs.chat.shares import SEARCHED_HINTS, Allowance
from cogs.tables.game_tables import GameTables
from cogs.tables.inbox import Inbox
from cogs.turns.declaration import TurnDeclaration
from games.rules import MoveT, Seat, StateT, ViewT
from sessions import turns
from sessions.computers import Computers
from sessions.errors import Refused, Stale
from sessions.session import Session

T = TypeVar("T")

#: Seconds for which a private picture leaves the uplink and the drawing threads to the board.
BOARDS_HEAD_START = 0.5


class Moves(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self,
        game: TurnDeclaration[StateT, MoveT, ViewT],
        tables: GameTables[StateT, MoveT, ViewT],
        computers: Computers,
        limits: PressLimits,
        inbox: Inbox,
    ) -> None:
        self._game = game
        self._tables = tables
        self._computers = computers
        self._limits = limits
        self._inbox = inbox
        self._searches = Allowance(SEARCHED_HINTS)

    async def move(
        self,
        press: Press,
        choose: Callable[[ViewT], Sequence[MoveT]],
        private: Callable[[Session[StateT, MoveT, ViewT], Seat], Post | str] | None = None,
        before: Callable[[Session[StateT, MoveT, ViewT], Seat], None] | None = None,
    ) -> Session[StateT, MoveT, ViewT]:
        """Make the moves that `choose` picks from the presser's view, and show the board.

        `before` and then `choose` run under the game's lock, and may refuse. What `private` makes
        of the result replaces the private message that was pressed, or is told to the presser.
        """
        # The board's upload may need this press's token, so that goes first.
        async with nullcontext() if press.on_private_message else press.acknowledging():
            game_id = press.game_id or (await self._tables.find(press)).id
            async with self._tables.change(game_id, press.step) as session:
                seat, turn = turns.own_turn(session, press.person.id), session.turn
                if before:
                    before(session, seat)
                moves, pause = choose(session.view(seat)), self._game.pause_after_person
                turns.play(session, seat, moves, pause, unseen=press.interaction is None)
                self._game.end_if_round_is_over(session)
            passed = session.turn != turn or not session.table.is_open
            if passed:
                self._limits.refill(press.person.id)
            answer = private(session, seat) if private else None
            publishing = asyncio.ensure_future(
                self._tables.publisher.publish(game_id, None if private else press)
            )

            async def answer_after_the_board() -> None:
                if answer is None:
                    await publishing
                elif isinstance(answer, Post) and answer.picture:
                    await asyncio.wait([publishing], timeout=BOARDS_HEAD_START)
                await self._answer(press, session, answer, passed)

            await asyncio.gather(publishing, answer_after_the_board())
        return session

    async def _answer(
        self, press: Press, session: Session, answer: Post | str | None, passed: bool
    ) -> None:
        """Once the turn has passed, with the way to the next game that waits."""
        row = (
            await self._inbox.next_game_buttons(press, session.id)
            if passed and press.interaction
            else []
        )
        if answer is None and not row:
            return
        post = answer if isinstance(answer, Post) else Post(answer or "")
        if row:
            text = f"{post.text}\n{press.words('my_games.another')}".strip()
            post = replace(post, text=text, rows=[*post.rows, row])
        await press.replace(post)

    async def at_turn(self, press: Press) -> tuple[Session[StateT, MoveT, ViewT], Seat]:
        """The game and the presser's seat, if it is their turn and the control is current."""
        session = await self._tables.find(press)
        session.require_playing()
        if press.step not in (None, session.table.step):
            raise Stale
        return session, turns.own_turn(session, press.person.id)

    async def think_of_hint(
        self, press: Press, thorough: Callable[[ViewT, int], T], quick: Callable[[ViewT, int], T]
    ) -> tuple[Session[StateT, MoveT, ViewT], ViewT, T]:
        """The game, the presser's view, and a hint: the quick one if no worker is free."""
        press.step = None
        session, seat = await self.at_turn(press)
        if not session.table.allows_hints:
            raise Refused("turns.no_hints")
        question = (session.view(seat), session.computer_seed)
        may_search = self._searches.take(press.person.id, session.now)
        hint = await self._computers.search(thorough, *question) if may_search else None
        return session, question[0], hint or await asyncio.to_thread(quick, *question)

    async def autoplay(self, before: Session[StateT, MoveT, ViewT]) -> None:
        """A computer's turn, or a forced or planned move that no other move has set off."""
        seat = turns.mover(before)
        player = before.table.players[seat]
        moves = await self._computers.whole_turn(before) if player.level else None
        async with self._tables.change(before.id) as session:
            # Its owner may have taken the seat back while the computer thought.
            if not session.is_due(turns.AUTOPLAY) or session.table.step != before.table.step:
                raise Stale
            if session.table.players[seat] != player:
                raise Stale
            # The move was chosen by who could win then.
            if session.table.ranked_last != before.table.ranked_last:
                raise Stale
            if moves is None:
                turns.follow_plans(session, self._game.pause_after_person)
                if session.table.step == before.table.step:
                    turns.wait_for_mover(session)
                    session.redraw()
            else:
                turns.play(session, seat, moves, self._game.pause_after_computer)
            self._game.end_if_round_is_over(session)
        await self._tables.publisher.publish(session.id)
