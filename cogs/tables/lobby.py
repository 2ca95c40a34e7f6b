"""What can be pressed in a lobby."""

from functools import partial
from typing import Generic

from discord import ButtonStyle

from cogs.chat.access import channel_of, require_may_write
from cogs.chat.chatter import Chatter
from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.calls import Calls
from cogs.tables.controls import LAST_PAGE, TableAction, another_table_button
from cogs.tables.declaration import Declaration
from cogs.tables.game_tables import GameTables
from games.rules import MoveT, StateT, ViewT
from sessions import lobby
from sessions.community.forgetting import require_not_forgotten
from sessions.errors import Refused
from sessions.session import Session

#: The refusals of a seat after which another table is the way on.
_NO_SEAT = ("lobby.full", "lobby.begun", "lobby.not_invited", "lobby.seats_kept")


class Lobby(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self,
        game: Declaration[StateT, MoveT, ViewT],
        tables: GameTables[StateT, MoveT, ViewT],
        chatter: Chatter,
    ) -> None:
        self._game = game
        self._tables = tables
        self._chatter = chatter
        self.calls = Calls()

    @action(TableAction.JOIN)
    async def join(self, press: Press) -> None:
        try:
            await self.take_a_seat(press)
        except Refused as refusal:
            if refusal.reason.key not in _NO_SEAT:
                raise
            session = await self._tables.load(press.game_id)
            if session.table.seat_of(press.person.id) is not None:
                raise
            another = another_table_button(session, press.words)
            await press.tell(Post(press.words.say(refusal.reason), rows=[[another]]))
            return
        if press.on_private_message:
            await press.replace(press.words("lobby.you_are_in"))
        await self.offer_lesson(press)

    async def take_a_seat(self, press: Press) -> None:
        require_may_write(press, channel_of(press))
        await self._tables.store.require_room(press.person.id, besides=press.game_id)

        def sit_down(session: Session[StateT, MoveT, ViewT]) -> None:
            table = session.table
            answers_a_call = bool(table.awaited)
            lobby.join(session, press.person)
            if press.interaction:
                acts = {press.person.id: press.interaction.id}
                session.checks.append(partial(require_not_forgotten, acts=acts))
            if answers_a_call:
                self.calls.take_back(table, [press.person], session.now)
            if answers_a_call and (table.invited or not table.awaited):
                lobby.settle_first_turn(session)
                self._game.begin(session)

        async with self._tables.change(press.game_id) as session:
            sit_down(session)
        table = session.table
        buried = table.status == "lobby" and await self._chatter.dig_up(
            table.channel_id, session.shown.message_id
        )
        await self._tables.publisher.publish(session.id, press, repost=buried)

    @action(TableAction.UNJOIN)
    async def leave(self, press: Press) -> None:
        await self._tables.apply(press, lobby.leave)

    @action(TableAction.ADD)
    async def add_computer(self, press: Press) -> None:
        await self._tables.apply(press, lobby.add_computer)

    @action(TableAction.REMOVE)
    async def remove_computer(self, press: Press) -> None:
        await self._tables.apply(press, lobby.remove_computer)

    @action(TableAction.HINTS)
    async def allow_hints(self, press: Press) -> None:
        await self._tables.apply(press, partial(lobby.allow_hints, allowed=press.argument == "on"))

    @action(TableAction.OPEN_SEATS)
    async def open_seats(self, press: Press) -> None:
        await self._tables.apply(press, lobby.open_seats)

    @action(TableAction.PAT)
    async def pat(self, press: Press) -> None:
        await self._tables.apply(press, lobby.claim_first_turn)

    @action(TableAction.BEGIN)
    async def begin(self, press: Press) -> None:
        def start(session: Session[StateT, MoveT, ViewT], user_id: int) -> None:
            lobby.open_seats(session, user_id)
            lobby.require_ready(session, user_id)
            self._game.begin(session)

        await self._tables.apply(press, start)

    async def offer_lesson(self, press: Press) -> None:
        if press.page == LAST_PAGE:
            return
        game, words, store = self._game, press.words, self._tables.store
        if game.has_lesson and await store.is_newcomer(press.person.id, game.kind, press.game_id):
            button = game.lesson_button(words, ButtonStyle.primary)
            await press.tell(Post(words("guide.offer", game=game.title(words)), rows=[[button]]))
