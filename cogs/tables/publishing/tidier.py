"""Keeps a game's other messages in order: its side posts true, and its earlier boards few.

It compares what the game declares with what the store says is posted, so it is safe to repeat.
"""

import logging
from collections.abc import Mapping
from contextlib import suppress
from zlib import crc32

import discord

from cogs.chat.budget import Priority
from cogs.chat.channels import Channels, id_before, is_refusal
from cogs.chat.clock import Background, BotClock
from cogs.chat.languages import Languages
from cogs.chat.painter import Painted
from cogs.chat.posts import Post, SidePost
from cogs.chat.press import DISCORD_FAILURES
from cogs.tables import boards
from cogs.tables.declaration import Games
from cogs.tables.publishing.leftovers import games_of
from sessions.errors import NoSuchGame, NotSaved
from sessions.posts import PostRow, posts_of, replace_posts
from sessions.session import Session
from sessions.store import Store

log = logging.getLogger(__name__)

#: Messages that may stay beside the board. With the last verdict and the recap on their way, a
#: race then never has more than four.
KEPT = 1
#: Seconds between tries. After the last, the game's next board or a restart tries again.
RETRIES = (2, 15, 120, 900)


class Tidier:
    def __init__(
        self,
        store: Store,
        games: Games,
        channels: Channels,
        languages: Languages,
        clock: BotClock,
        background: Background,
    ) -> None:
        self._store = store
        self._games = games
        self._channels = channels
        self._languages = languages
        self._clock = clock
        self._background = background
        self._database = store.database
        #: The games being tidied, and whether each has changed again meanwhile.
        self._changed: dict[int, bool] = {}
        self._has_posts: set[int] = set()

    async def find_untidy(self) -> list[int]:
        found = await self._store.ids("id IN (SELECT game_id FROM posts)")
        self._has_posts.update(found)
        return found

    def has_posts(self, game_id: int) -> bool:
        return game_id in self._has_posts

    def tidy(self, game_id: int) -> None:
        """In the background, so that no board waits for it."""
        self._has_posts.add(game_id)
        if game_id not in self._changed:
            self._background.run(self._work(game_id), f"Game {game_id}: tidying")
        self._changed[game_id] = True

    def reword(self, session: Session, message_id: int, post: Post) -> None:
        """Tried once: the earlier board is soon gone, and its old controls explain themselves."""
        channel = self._channels.client(session.table.channel_id, Priority.TIDYING)

        async def edit() -> None:
            with suppress(*DISCORD_FAILURES):
                await channel.reword(message_id, Painted(post, None))

        self._background.run(edit(), f"Game {session.id}: rewording")

    async def _work(self, game_id: int) -> None:
        retries = iter(RETRIES)
        try:
            while self._changed[game_id]:
                self._changed[game_id] = False
                try:
                    await self._tidy(await self._store.load(game_id))
                except NoSuchGame:
                    self._has_posts.discard(game_id)
                except (*DISCORD_FAILURES, NotSaved) as error:
                    log.info("Game %d: its messages could not be tidied: %r", game_id, error)
                    if not is_refusal(error) and (delay := next(retries, None)):
                        await self._clock.sleep(delay)
                        self._changed[game_id] = True
        finally:
            del self._changed[game_id]

    async def _tidy(self, session: Session) -> None:
        table = session.table
        words = await self._languages.server_words(table.guild_id, table.language)
        wanted = boards.side_posts(self._games[table.kind], session, words)
        posted = await posts_of(self._database, session.id)
        if unsure := [row for row in posted if row.is_on_its_way]:
            await self._look_for(session, unsure)
            posted = await posts_of(self._database, session.id)
        await self._show_side_posts(session, wanted, posted)
        earlier = [row for row in posted if row.name is None]
        surplus = earlier[: max(0, len(earlier) - max(0, KEPT - len(wanted)))]
        done = [row for row in posted if row.name and row.name not in wanted]
        over = not table.is_open and session.shown.version == session.version
        if table.closed_because != "unreachable":
            channel = self._channels.client(table.channel_id, Priority.TIDYING)
            try:
                for row in done + surplus if table.tidy else done:
                    await channel.delete(row.message_id)
                for row in earlier[len(surplus) :] if over else ():
                    if remains := self._games[table.kind].remains(session, words):
                        await channel.retire(row.message_id, remains)
            except discord.HTTPException as error:
                # Such as an archived thread: asking again would change nothing.
                if error.status != 400:
                    raise
        await replace_posts(self._database, session.id, posted if over else done + surplus)
        if (over or not (wanted or earlier)) and not self._changed[session.id]:
            self._has_posts.discard(session.id)

    async def _show_side_posts(
        self, session: Session, wanted: Mapping[str, SidePost], posted: list[PostRow]
    ) -> None:
        channel = self._channels.client(session.table.channel_id, Priority.BOARD)
        rows = {row.name: row for row in posted}
        for name, (post, reply_to, calls) in wanted.items():
            painted, row = Painted(post, None), rows.get(name)
            digest = crc32(painted.text.encode())
            if row and row.digest == digest:
                continue
            if not row or not await channel.edit(row.message_id, painted):
                if row:
                    await channel.delete(row.message_id)
                # The game's ID keeps the rows of two games apart.
                coming = PostRow(-id_before(session.now) - session.id % 2**22, name, digest)
                await replace_posts(self._database, session.id, [row] if row else [], [coming])
                nonce = f"{session.id:x}.{session.revision:x}.{digest:x}"
                message_id = await channel.send(painted, nonce, calls, reply_to)
                row = coming
            else:
                message_id = row.message_id
            shown = PostRow(message_id, name, digest)
            await replace_posts(self._database, session.id, [row], [shown])

    async def _look_for(self, session: Session, unsure: list[PostRow]) -> None:
        """Side posts whose sending was cut short by a crash or a failure may have gone out."""
        since = min(-row.message_id for row in unsure)
        recent = []
        if session.table.closed_because != "unreachable":
            channel = self._channels.client(session.table.channel_id, Priority.BOARD)
            with suppress(discord.Forbidden):
                recent = await channel.own_messages_after(since, since)
        by_digest = {
            crc32(message.content.encode()): message.id
            for message in recent
            if games_of(message) <= {session.id}
        }
        found = [
            row._replace(message_id=by_digest[row.digest])
            for row in unsure
            if row.digest in by_digest
        ]
        await replace_posts(self._database, session.id, unsure, found)
