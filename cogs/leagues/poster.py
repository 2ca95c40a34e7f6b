"""Keeps a league's one post in its channel current. It may fail, and is safe to repeat."""

from contextlib import suppress

import discord

from cogs.chat.budget import Priority
from cogs.chat.channels import ChannelClient, Channels, id_before, mentioning, people_in
from cogs.chat.clock import BotClock
from cogs.chat.languages import Languages
from cogs.chat.painter import Painter
from cogs.chat.posts import Board
from cogs.chat.press import Press
from cogs.leagues import boards
from cogs.leagues.controls import is_post_of
from cogs.tables.declaration import Games
from sessions.community.preferences import Preferences
from sessions.leagues.store import Leagues, Stored
from sessions.table import DAY, Shown
from sessions.tables import Locks


class Poster:
    def __init__(
        self,
        leagues: Leagues,
        games: Games,
        painter: Painter,
        channels: Channels,
        languages: Languages,
        preferences: Preferences,
        clock: BotClock,
    ) -> None:
        self._leagues = leagues
        self._games = games
        self._painter = painter
        self._channels = channels
        self._languages = languages
        self._preferences = preferences
        self._clock = clock
        self._lock = Locks()

    async def show(self, league_id: int, press: Press | None = None) -> None:
        """Show the latest committed version, through the press if that saves a call."""
        async with self._lock(league_id):
            stored = await self._leagues.load(league_id)
            league, version, shown = stored
            if shown.version >= version:
                return
            key, post_id = "", None
            if league.closed_because != "unreachable":
                words = await self._languages.server_words(league.guild_id, league.language)
                board = boards.board(self._games[league.kind], league, words)
                key, post_id = board.key, await self._put(stored, board, press)
            await self._leagues.mark_shown(league_id, Shown(version, post_id, key))

    async def _put(self, stored: Stored, board: Board, press: Press | None) -> int:
        league, version, shown = stored
        priority = Priority.REPLY if press else Priority.REMINDER
        channel = self._channels.client(league.channel_id, priority)
        painted = await self._painter.paint(board.post, priority)
        if shown.message_id and shown.key.startswith(board.key):
            pressed = press and press.message and press.message.id == shown.message_id
            if press and pressed and await press.rewrite(painted):
                return shown.message_id
            if await channel.edit_if_recent(shown.message_id, painted, self._clock.now()):
                return shown.message_id

        post_id = await press.announce(painted, mentioning(None)) if press else None
        brand_new = post_id is not None and shown.message_id is None
        strays = [] if brand_new else await self._strays(channel, stored)
        post_id = post_id or await channel.adopt(strays, painted)
        if post_id is None:
            calls = () if shown.key.startswith(board.key) else people_in(board.calls)
            settings = [await self._preferences.person(user_id) for user_id in calls]
            hushed = any(each.hushed_until(self._clock.now()) for each in settings)
            nonce = f"{league.id:x}.{version:x}"
            post_id = await channel.send(painted, nonce, calls, silent=hushed)
        for old in {shown.message_id or post_id, *(stray.id for stray in strays)} - {post_id}:
            await channel.delete(old)
        return post_id

    async def _strays(self, channel: ChannelClient, stored: Stored) -> list[discord.Message]:
        """Its posts that the store has not heard of, after a crash, a timeout or a restore."""
        lately = id_before(self._clock.now() - DAY)
        with suppress(discord.Forbidden):
            recent = await channel.own_messages_after(stored.shown.message_id or 0, lately)
            return [message for message in recent if is_post_of(message, stored.league.id)]
        return []
