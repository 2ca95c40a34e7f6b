"""The lobby that all games share: how it looks, and its buttons and reactions."""

from functools import partial
from typing import TYPE_CHECKING

from discord import ButtonStyle

from cogs.common.posts import Board, Button, Post
from cogs.common.press import Press
from cogs.common.router import action
from cogs.common.seats import message_names, picture_names
from cogs.common.text import plain
from language import Words
from rendering.lobbies import lobby as lobby_picture
from sessions import lobby
from sessions.session import EXPIRE, Session

if TYPE_CHECKING:
    from cogs.common.game_cog import GameCog


class Lobby:
    def __init__(self, cog: "GameCog") -> None:
        self._cog = cog
        self._services = cog.services

    def board(self, session: Session, words: Words) -> Board:
        cog, table = self._cog, session.table
        reactions = {"🐾": "join"} if table.invited else {"🐾": "join", "🤖": "add", "▶️": "begin"}
        if cog.patting_starts:
            reactions["🐕"] = "pat"
        names = picture_names(table, words)
        picture = partial(lobby_picture, cog.kind, names, table.most, words)
        post = Post(self._text(session, words), picture, self._rows(session, words))
        return Board(post, "lobby/", reactions, calls=table.invited.id if table.invited else None)

    @action("join")
    async def join(self, press: Press) -> None:
        await self._services.store.require_room(press.person.id)

        def sit_down(session: Session, _: int) -> None:
            lobby.join(session, press.person)
            if session.table.invited:
                self._cog.begin(session)

        await self._cog.change(press, sit_down)
        await self._cog.offer_lesson(press)

    @action("unjoin")
    async def leave(self, press: Press) -> None:
        await self._cog.change(press, lobby.leave)

    @action("add")
    async def add_computer(self, press: Press) -> None:
        await self._cog.change(press, lobby.add_computer)

    @action("remove")
    async def remove_computer(self, press: Press) -> None:
        await self._cog.change(press, lobby.remove_computer)

    @action("hints")
    async def allow_hints(self, press: Press) -> None:
        await self._cog.change(press, partial(lobby.allow_hints, allowed=press.argument == "on"))

    @action("pat")
    async def pat(self, press: Press) -> None:
        await self._cog.change(press, lobby.claim_first_turn)

    @action("begin")
    async def begin(self, press: Press) -> None:
        def start(session: Session, user_id: int) -> None:
            lobby.require_ready(session, user_id)
            self._cog.begin(session)

        await self._cog.change(press, start)

    def _text(self, session: Session, words: Words) -> str:
        cog, table = self._cog, session.table
        names = message_names(table, words)
        lines = [f"## {cog.title(words)}", words(f"games.{cog.kind}.pitch")]
        if table.invited:
            lines.append(words("lobby.challenge", name=names[0], mention=f"<@{table.invited.id}>"))
        elif len(names) < table.fewest:
            lines.append(words("lobby.waiting", count=table.fewest - len(names)))
        else:
            lines.append(words("lobby.ready"))
        lines.append(
            words("lobby.seated", names=words.join(names), taken=len(names), most=table.most)
        )
        if cog.patting_starts and table.starter_id is None:
            lines.append(words("lobby.pat_to_start"))
        elif cog.patting_starts:
            seat = table.seat_of(table.starter_id or 0)
            guest = plain(table.invited.name) if table.invited else ""
            lines.append(words("lobby.patted", name=guest if seat is None else names[seat]))
        rated = cog.can_be_rated(table.options) and all(player.person for player in table.players)
        facts = [
            *cog.lobby_facts(table, words),
            words("lobby.rated" if rated else "lobby.unrated"),
            words("lobby.expires", when=f"<t:{int(table.deadlines[EXPIRE])}:R>"),
        ]
        return "\n".join([*lines, "-# " + " · ".join(facts)])

    def _rows(self, session: Session, words: Words) -> list[list[Button]]:
        cog, table = self._cog, session.table

        def button(
            name: str, key: str, emoji: str, style: ButtonStyle = ButtonStyle.secondary
        ) -> Button:
            return Button(cog.action(name, session), words(f"lobby.{key}"), emoji, style)

        if table.invited:
            first = [
                button("join", "accept", "🐾", ButtonStyle.success),
                button("unjoin", "decline", "🚪"),
            ]
        else:
            first = [
                button("join", "join", "🐾", ButtonStyle.primary),
                button("add", "add_computer", "🤖"),
                button("begin", "start", "▶️", ButtonStyle.success),
                button("unjoin", "leave", "🚪"),
            ]
        second = [button("pat", "pat", "🐕")] if cog.patting_starts else []
        if any(player.person is None for player in table.players):
            second.append(button("remove", "remove_computer", "➖"))
        elif cog.has_hints:
            switch = "off" if table.options.hints else "on"
            label = words(f"lobby.hints_{switch}")
            second.append(Button(cog.action("hints", session, switch), label, "💡"))
        return [first, [*second, cog.lesson_button(words)]]
