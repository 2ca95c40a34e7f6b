"""Making a channel show what the store holds. It may fail, and is safe to repeat."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace

import discord

from cogs.chat.channels import (
    UNKNOWN_CHANNEL,
    UNKNOWN_GUILD,
    ChannelClient,
    Channels,
    id_before,
    mentioning,
    people_in,
    twin_of,
)
from cogs.chat.clock import Background, BotClock
from cogs.chat.languages import Languages
from cogs.chat.painter import Painted, Painter
from cogs.chat.posts import Board
from cogs.chat.press import DISCORD_FAILURES, Press
from cogs.tables import boards
from cogs.tables.declaration import Games
from cogs.tables.publishing.handles import Handles
from cogs.tables.publishing.leftovers import delete_dead, games_of
from cogs.tables.publishing.refusals import Refusals
from cogs.tables.publishing.tidier import Tidier
from language import Words
from sessions.errors import NoSuchGame, NotSaved
from sessions.files.restored import RESTORED
from sessions.posts import posts_of
from sessions.session import Session
from sessions.table import DAY, Shown
from sessions.tables import Locks, Tables

log = logging.getLogger(__name__)

#: Seconds between tries. After the last, the next move, reconnect or restart tries again.
RETRIES = (1, 2, 4, 8, 15, 30, 60, 120, 300, 600, 1800, 3600)
#: Discord bans bots that collect refusals, and a returned permission sends an event anyway.
RETRIES_WHEN_REFUSED = (60, 600, 3600)
CATCH_UP_WORKERS = 8
CATCH_UP_SINCE = 30 * DAY


class Publisher:
    def __init__(
        self,
        bot: discord.Client,
        tables: Tables,
        games: Games,
        painter: Painter,
        channels: Channels,
        languages: Languages,
        clock: BotClock,
        background: Background,
        tidier: Tidier,
    ) -> None:
        self._bot = bot
        self._tables = tables
        self._games = games
        self._painter = painter
        self._channels = channels
        self._languages = languages
        self._clock = clock
        self._background = background
        self._tidier = tidier
        self._store = tables.store
        self._lock = Locks()
        #: Games for which Discord may hold a message that the store has not heard of.
        self._unsure: set[int] = set()
        self._failures: dict[int, int] = {}
        self._retries: dict[int, asyncio.Task[None]] = {}
        self._handles = Handles()
        self._refusals = Refusals(bot)
        #: The games that Discord refuses to show, and their servers.
        self.refused: dict[int, int] = {}

    async def publish(self, game_id: int, press: Press | None = None, repost: bool = False) -> None:
        """Show the latest committed version, through the press if that saves a call."""
        async with press.acknowledging() if press else nullcontext(), self._lock(game_id):
            session = None
            try:
                # Reading inside the lock merges quick updates, and keeps an old one off a new.
                session = await self._store.load(game_id)
                # A game that has ended since it was asked for has just posted its end.
                repost = repost and session.table.is_open
                if repost or session.shown.version < session.version:
                    session = await self._draw_and_show(session, press, repost)
                await self._tidy_if_needed(session)
            except NoSuchGame:
                self._settled(game_id)
            except Exception as error:
                await self._failed(game_id, session, error)
            else:
                self._settled(game_id)

    def watch(self, press: Press) -> None:
        """Keep a press's token, to change its message for free and to tell of a refused board."""
        self._handles.hold(press)
        self._refusals.watch(press)

    async def keep_handle(self, press: Press) -> None:
        """Call before a private answer from which a move may follow, to edit the board for free."""
        if press.message and not press.on_private_message:
            await press.acknowledge()

    async def close_unreachable(self, game_id: int) -> None:
        """The channel or the server is gone: end the game, with nowhere to say so."""
        async with self._tables.change(game_id) as session:
            if session.table.is_open:
                session.close("unreachable")
                log.info("Game %d is closed: its channel is gone", game_id)
        await self._store.mark_shown(game_id, Shown(session.version))
        await self._tidy_if_needed(session)
        self._settled(game_id)

    async def find_unshown(self) -> list[int]:
        since = self._clock.now() - CATCH_UP_SINCE
        behind = await self._store.unshown_ids(since)
        self._unsure.update(behind)
        return sorted({*behind, *await self._tidier.find_untidy()})

    def retry_failed(self) -> None:
        """Discord is back: try the boards whose own retries have run out."""
        self.catch_up(self._unsure - self._retries.keys() if self._bot.is_ready() else ())

    def catch_up(self, game_ids: Iterable[int]) -> None:
        async def work(queue: Iterator[int]) -> None:
            for game_id in queue:
                await self.publish(game_id)

        waiting = list(game_ids)
        queue = iter(waiting)
        for _ in waiting[:CATCH_UP_WORKERS]:
            self._background.run(work(queue), "Catching up")

    async def _draw_and_show(self, session: Session, press: Press | None, repost: bool) -> Session:
        """Gives the session that it went by, which may be newer than this one."""
        board = await self._board(session)
        if not repost and self._can_skip(session, board, press):
            return session
        queued = self._painter.must_queue(board.post)
        async with self._painter.place_for(board.post, board.priority):
            # A move may have overtaken this picture while it waited for a thread.
            if queued and (latest := await self._store.load(session.id)).version > session.version:
                session, board = latest, await self._board(latest)
                if not repost and self._can_skip(session, board, press):
                    return session
            painted = await self._painter.draw(board.post, session.id)
        await self._show(session, board, painted, press, repost)
        return session

    async def _board(self, session: Session) -> Board:
        table = session.table
        words = await self._languages.server_words(table.guild_id, table.language)
        game = self._games[table.kind]
        board = boards.board(game, await game.with_past(session), words)
        if session.shown.key.startswith(RESTORED):
            text = f"{words('table.restored')}\n{board.post.text}"
            board = replace(board, post=replace(board.post, text=text))
        return board

    def _can_skip(self, session: Session, board: Board, press: Press | None) -> bool:
        on_board = press and press.message and press.message.id == session.shown.message_id
        needed = on_board or session.id in self._unsure
        return board.fleeting and _is_same_moment(session, board) and not needed

    async def _show(
        self, session: Session, board: Board, painted: Painted, press: Press | None, repost: bool
    ) -> None:
        shown, game = session.shown, self._games[session.table.kind]
        channel = self._channels.client(session.table.channel_id, board.priority)
        same_moment, restored = _is_same_moment(session, board), shown.key.startswith(RESTORED)
        recent = []
        # No message from before a restore may be taken for the board.
        if session.id in self._unsure and not restored:
            saved = id_before(session.updated_at)
            recent = await channel.own_messages_after(shown.message_id or 0, saved)
            known = {row.message_id for row in await posts_of(self._store.database, session.id)}
            recent = [message for message in recent if message.id not in known]
        strays = [message for message in recent if session.id in games_of(message)]
        prelude_id = None
        message_id = await channel.adopt(strays, painted)
        if message_id is None and same_moment and not strays and not repost:
            message_id = await self._edit(session, painted, channel)
        if message_id is None:
            prelude_id = await self._send_prelude(session, board, channel, recent)
            called = () if same_moment else people_in(board.calls)
            awake = tuple([each for each in called if not await game.is_hushed(session, each)])
            calls, silent = awake or called, board.silent or not awake
            here = press and press.is_command and press.channel_id == session.table.channel_id
            if press and here and not board.prelude:
                # Its words may stand in the channel even if its picture is refused.
                self._unsure.add(session.id)
                message_id = await press.announce(painted, mentioning(calls), silent=silent)
            reply_to = None if board.prelude else board.reply_to
            message_id = message_id or await channel.send(
                painted, _nonce(session), calls, reply_to, silent=silent
            )
        elif board.prelude and strays:
            prelude_id = twin_of(Painted(board.prelude, None), recent)

        await game.on_shown(session, message_id)
        earlier = {shown.message_id or 0, *(stray.id for stray in strays)} - {message_id, 0}
        if restored:
            await delete_dead(self._store, channel, session, live={message_id, prelude_id})
            earlier.clear()
        for old in earlier:
            handle = self._handles.take(old)
            if not board.keep_previous and not (handle and await handle.delete_pressed()):
                await channel.delete(old)
        kept = {*earlier, prelude_id or 0} - {0} if board.keep_previous else set()
        now_shown = Shown(session.version, message_id, board.key)
        await self._store.mark_shown(session.id, now_shown, kept)
        if kept:
            self._tidier.tidy(session.id)
        if board.previous_becomes and shown.message_id in kept:
            self._tidier.reword(session, shown.message_id, board.previous_becomes)
        if message_id != shown.message_id and board.reactions:
            name = f"Game {session.id}: adding reactions"
            self._background.run(_add_reactions(channel, message_id, board), name)

    async def _edit(self, session: Session, painted: Painted, channel: ChannelClient) -> int | None:
        message_id = session.shown.message_id or 0
        if handle := self._handles.best(message_id):
            if await handle.rewrite(painted):
                return message_id
            self._handles.take(message_id)
        edited = await channel.edit_if_recent(message_id, painted, session.now)
        return message_id if edited else None

    async def _send_prelude(
        self, session: Session, board: Board, channel: ChannelClient, recent: list[discord.Message]
    ) -> int | None:
        if board.prelude is None:
            return None
        painted = await self._painter.paint(board.prelude, board.priority, session.id)
        return twin_of(painted, recent) or await channel.send(
            painted, _nonce(session) + "p", reply_to=board.reply_to
        )

    async def _tidy_if_needed(self, session: Session) -> None:
        game = self._games[session.table.kind]
        if self._tidier.has_posts(session.id) or boards.side_posts(game, session, Words()):
            self._tidier.tidy(session.id)

    def _settled(self, game_id: int) -> None:
        self._unsure.discard(game_id)
        self._failures.pop(game_id, None)
        self.refused.pop(game_id, None)
        if retry := self._retries.pop(game_id, None):
            retry.cancel()

    async def _failed(self, game_id: int, session: Session | None, error: Exception) -> None:
        status, code = getattr(error, "status", 0), getattr(error, "code", 0)
        if code in (UNKNOWN_CHANNEL, UNKNOWN_GUILD):
            try:
                await self.close_unreachable(game_id)
                return
            except NotSaved:
                pass
        if isinstance(error, (*DISCORD_FAILURES, NotSaved)):
            log.warning("Game %d: its board could not be shown: %r", game_id, error)
        else:
            log.error("Game %d: its board could not be made", game_id, exc_info=error)
        # A refused token for one interaction says nothing about the channel.
        refused = status in (400, 401, 403) and code != 40060
        if refused and session:
            self.refused[game_id] = session.table.guild_id
            await self._refusals.tell(game_id, session.table.channel_id, code)
        else:
            self._unsure.add(game_id)
        if game_id not in self._retries:
            failures = self._failures.get(game_id, 0)
            delays = RETRIES_WHEN_REFUSED if refused else RETRIES
            if failures < len(delays):
                self._failures[game_id] = failures + 1
                retry = self._retry(game_id, delays[failures])
                self._retries[game_id] = self._background.run(retry, f"Game {game_id}")
            else:
                self._failures.pop(game_id, None)

    async def _retry(self, game_id: int, delay: float) -> None:
        await self._clock.sleep(delay)
        del self._retries[game_id]
        await self.publish(game_id)


def _is_same_moment(session: Session, board: Board) -> bool:
    return session.shown.message_id is not None and session.shown.key.startswith(board.key)


def _nonce(session: Session) -> str:
    return f"{session.id:x}.{session.version:x}.{int(session.table.created_at) & 0xFFFFF:x}"


async def _add_reactions(channel: ChannelClient, message_id: int, board: Board) -> None:
    try:
        for emoji in board.reactions:
            await channel.react(message_id, emoji)
    except DISCORD_FAILURES as error:
        # The buttons do the same, and the message may well be gone by now.
        log.debug("A reaction could not be added: %r", error)
