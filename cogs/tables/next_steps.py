"""From a lesson's last page to a game: one's own, the lobby here, a thread, or a new one."""

from dataclasses import replace
from enum import StrEnum
from typing import Generic

from discord import ButtonStyle

from cogs.chat.access import can_open_thread
from cogs.chat.posts import Action, Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import message_link
from cogs.tables.controls import LAST_PAGE, TableAction
from cogs.tables.guide import play_buttons
from cogs.tables.lobby import Lobby
from cogs.tables.starting import Starting, Wish
from cogs.tables.table_actions import TableActions
from games.rules import MoveT, StateT, ViewT
from sessions.lobby import may_join
from sessions.session import Session
from sessions.store import Store
from sessions.table import Options


class Way(StrEnum):
    """The values travel in posted buttons, so they never change."""

    BACK = "back"
    JOIN = "join"
    THREAD = "thread"
    WATCH = "watch"


_EMOJI = {Way.BACK: "↩️", Way.JOIN: "🐾", Way.THREAD: "🧵", Way.WATCH: "👀"}


async def next_step_buttons(kind: str, store: Store, press: Press) -> list[Button]:
    """What this person can do here now."""
    ways = await _ways(kind, store, press)
    buttons: list[Button] = []
    for way in ways:
        style = ButtonStyle.secondary if buttons else ButtonStyle.success
        go = Action(kind, TableAction.WAY_ON, argument=way, page=LAST_PAGE)
        buttons.append(Button(go, press.words(f"guide.way.{way}"), _EMOJI[way], style))
    if all(session.table.channel_id != press.channel_id for session in ways.values()):
        for start in play_buttons(kind, press.words):
            buttons.append(replace(start, action=start.action._replace(page=LAST_PAGE)))
    return buttons


async def _ways(kind: str, store: Store, press: Press) -> dict[Way, Session]:
    """Each way that is open, the best first, with the game that it is about."""
    person, here = press.person.id, await store.open_in_channel(press.channel_id, kind)
    own = [s for s in await store.open_for_person(person, press.guild_id) if s.table.kind == kind]
    ways = {}
    if here and here.table.status == "lobby" and may_join(here.table, person):
        ways[Way.JOIN] = here
        own = [each for each in own if each.id != here.id]
    elif here and (here.table.host_id == person or any(each.id == here.id for each in own)):
        return {Way.BACK: here}
    # A game that opened in a thread offers its lesson in the channel.
    if own:
        ways[Way.BACK] = max(own, key=lambda session: session.id)
    if here and can_open_thread(press):
        ways[Way.THREAD] = here
    if here and Way.JOIN not in ways:
        ways[Way.WATCH] = here
    return ways


class NextSteps(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self,
        kind: str,
        store: Store,
        lobby: Lobby[StateT, MoveT, ViewT],
        starting: Starting[StateT, MoveT, ViewT],
        table_actions: TableActions[StateT, MoveT, ViewT],
    ) -> None:
        self._kind = kind
        self._store = store
        self._lobby = lobby
        self._starting = starting
        self._table_actions = table_actions

    @action(TableAction.WAY_ON)
    async def go_on(self, press: Press) -> None:
        await self.take(Way(press.argument), press)

    async def take(self, way: Way, press: Press) -> None:
        """If that way has closed since its button was shown, the open ones take its place."""
        if way == Way.THREAD:
            await self._starting.start(press, Wish(Options(), thread=True))
            return
        session = (await _ways(self._kind, self._store, press)).get(way)
        if session is None:
            row = await next_step_buttons(self._kind, self._store, press)
            await press.replace(Post(press.words("guide.way.changed"), rows=[row]))
            return
        press.game_id, table = session.id, session.table
        if way == Way.JOIN:
            await self._lobby.join(press)
            return
        if table.channel_id == press.channel_id:
            await self._table_actions.show_board(press)
        board = (await self._store.load(session.id)).shown.message_id
        link = message_link(table.guild_id, table.channel_id, board)
        await press.replace(press.words("guide.way.there", link=link))
