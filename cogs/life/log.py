"""The private Log: every turn since the reader's own last one, and the dogs' panels."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial

from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.life.actions import LifeAction, LifeSession, LifeTables
from cogs.life.board_text import Owners, turn_line
from cogs.life.controls import close_up_button
from cogs.life.snapshots import Snapshots
from cogs.tables.controls import control, rules_button
from cogs.tables.seats import owner_message_names, session_names
from games.life import View
from games.life.interface.missed_turns import all_turns, last_own_turn
from games.life.model import Turn
from games.rules import Seat
from language import Words
from rendering import life as pictures
from sessions.errors import NoSuchGame, Refused

#: With the panels and the buttons, so many characters fill a phone's screen.
_PAGE = 640


def log_button(session: LifeSession, words: Words) -> Button:
    return Button(control(LifeAction.LOG, session), words("life.log.button"))


class Log:
    def __init__(self, tables: LifeTables, snapshots: Snapshots) -> None:
        self._tables = tables
        self._snapshots = snapshots

    @action(LifeAction.LOG)
    async def show(self, press: Press) -> None:
        """A page's button names turns by number, so it stays right while the game goes on."""
        session = await self._tables.find(press)
        if session.table.result is None:
            session.require_playing()
        view = session.view()
        if view.drafting:
            raise Refused("life.my_dog.drafting")
        seat = session.table.seat_of(press.person.id)
        turns, is_whole = await self._turns(session)
        post = _Pages(session, view, turns, is_whole, seat, press.words).post(press.argument)
        if press.argument:
            await press.replace(post)
        else:
            await self._snapshots.tell(press, session, post, lasting=True)

    async def _turns(self, session: LifeSession) -> tuple[Sequence[Turn], bool]:
        """The finished turns, and whether those are all. A state keeps only the last round."""
        state = session.position
        try:
            log = await self._tables.store.history(session)
        except NoSuchGame:
            return state.history, False
        turns = await asyncio.to_thread(all_turns, state, *log)
        return (state.history, False) if turns is None else (turns, True)


class _Pages:
    def __init__(
        self,
        session: LifeSession,
        view: View,
        turns: Sequence[Turn],
        is_whole: bool,
        seat: Seat | None,
        words: Words,
    ) -> None:
        self._session, self._view, self._words, self._is_whole = session, view, words, is_whole
        table, running = session.table, [Turn(view.dog.id, view.events)] * bool(view.events)
        self._owners = Owners(view, owner_message_names(table, words), table.stand_in_turns, words)
        self._turns = dict(enumerate([*turns, *running], view.turn - len(turns)))
        self._first = view.turn - len(turns)
        self._end = self._first + len(self._turns)
        self._own = None if seat is None else last_own_turn(view, turns, seat, table.stand_in_turns)
        #: Somebody who only watches begins with the last round.
        self._opens_at = view.turn - len(view.history) if seat is None else self._first
        if self._own is not None:
            self._opens_at = self._own

    def post(self, argument: str) -> Post:
        """`from N` is the page that begins with turn N, and `before N` the one that ends there."""
        words, session = self._words, self._session
        way, _, number = argument.partition(" ")
        at = min(max(int(number) if number else self._opens_at, self._first), self._end)
        shown = self._filling(range(at - 1, self._first - 1, -1))[::-1] if way == "before" else []
        shown = shown or self._filling(range(at, self._end))
        start, end = (shown[0], shown[-1] + 1) if shown else (at, at)
        lines = [words("life.log.since_own" if start == self._own else "life.log.title")]
        if start == self._first and not self._is_whole:
            lines.append(words("life.log.damaged"))
        for turn in shown:
            if turn == start or self._round(turn) != self._round(turn - 1):
                lines.append(words("life.log.round", round=self._round(turn)))
            lines.append(self._line(turn))
        lines += [] if shown else [words("life.log.empty")]
        flips = [self._flip(f"before {start}", words("life.log.earlier"), "◀️")] * (
            start > self._first
        )
        if end < self._end:
            flips.append(self._flip(f"from {end}", words("life.log.later", count=self._end - end)))
        helps = [close_up_button(session, words)] * session.table.is_open
        helps.append(rules_button("life", words))
        picture = partial(pictures.all_dogs, self._view, session_names(session, words), words)
        return Post("\n".join(lines), picture, [flips, helps])

    def _filling(self, numbers: Iterable[int]) -> list[int]:
        """As many of these turns as fill a page, and at least one."""
        page, room = list[int](), _PAGE
        for number in numbers:
            room -= len(self._line(number))
            if page and room < 0:
                break
            page.append(number)
        return page

    def _line(self, number: int) -> str:
        turn = self._turns[number]
        return turn_line(self._view, turn, self._owners.in_turn(number, turn.dog), self._words)

    def _round(self, number: int) -> int:
        view = self._view
        return view.round + (view.active + number - view.turn) // len(view.dogs)

    def _flip(self, argument: str, label: str, emoji: str = "➡️") -> Button:
        return Button(control(LifeAction.LOG, self._session, argument), label, emoji)
