"""A thread that the bot opened: its name, its result in the parent channel, and archiving it."""

import logging
from collections.abc import Callable, Sequence

import discord

from cogs.chat.budget import Priority
from cogs.chat.channels import Channels, id_before, is_refusal, twin_of
from cogs.chat.languages import Languages
from cogs.chat.painter import Painted
from cogs.chat.posts import Post
from cogs.chat.press import DISCORD_FAILURES
from cogs.chat.text import shorten
from cogs.chat.uptime import Uptime
from cogs.tables import boards
from cogs.tables.declaration import Games
from cogs.tables.seats import owner_names
from language import Words
from rendering.names import spoken_names
from sessions.session import ARCHIVE, RENAME, REPORT, Session
from sessions.store import IS_OPEN
from sessions.table import HOUR, MINUTE, Table
from sessions.tables import Tables

log = logging.getLogger(__name__)

DEADLINES = (RENAME, REPORT, ARCHIVE)
_NAME_LIMIT = 100
#: After a failure that may pass, and for how long after the game's last change.
_RETRY_AFTER, _RETRY_FOR = MINUTE, 6 * HOUR


def thread_name(title: str, names: Sequence[str], words: Words) -> str:
    if len(names) == 1:
        name = words("start.thread_name", game=title, name=names[0])
    elif len(names) == 2:
        name = words("start.thread_duel", game=title, one=names[0], other=names[1])
    else:
        room = (_NAME_LIMIT - len(title)) // len(names) - 3
        name = f"{title}: {', '.join(shorten(each, room) for each in names)}"
    return shorten(name, _NAME_LIMIT)


def name_after_players(title: str, table: Table, words: Words) -> str:
    guest = [table.invited.name] if table.invited else []
    return thread_name(title, [*spoken_names(owner_names(table, words), words), *guest], words)


class Threads:
    """Each step is a deadline of the game, which goes only once the step is done."""

    def __init__(
        self,
        bot: discord.Client,
        tables: Tables,
        games: Games,
        channels: Channels,
        languages: Languages,
        uptime: Uptime,
    ) -> None:
        self._bot = bot
        self._tables = tables
        self._games = games
        self._channels = channels
        self._languages = languages
        self._uptime = uptime
        #: Told of each game once posting its result in the parent channel has been tried.
        self.on_report: list[Callable[[Session], None]] = []

    async def serve(self, session: Session) -> None:
        name = next(name for name in DEADLINES if session.is_due(name))
        step = {RENAME: self._rename, REPORT: self._report, ARCHIVE: self._archive}[name]
        again = False
        try:
            await step(session)
        except DISCORD_FAILURES as error:
            log.warning("Game %d: could not %s its thread: %r", session.id, name, error)
            passing = not is_refusal(error)
            again = passing and self._is_recent(session)
        async with self._tables.change(session.id) as changed:
            if changed.table.deadlines.pop(name, None) is not None and again:
                changed.table.deadlines[name] = changed.now + _RETRY_AFTER
        for tell in self.on_report if name == REPORT else ():
            tell(changed)

    def _is_recent(self, session: Session) -> bool:
        board = session.shown.message_id
        shown_at = (
            discord.utils.snowflake_time(board).timestamp() if board else session.table.created_at
        )
        return session.now - shown_at < _RETRY_FOR

    async def _rename(self, session: Session) -> None:
        table = session.table
        thread = self._bot.get_channel(table.channel_id)
        # An open table has no players yet.
        if table.fewest and isinstance(thread, discord.Thread):
            words = await self._languages.server_words(table.guild_id, table.language)
            name = name_after_players(self._games[table.kind].title(words), table, words)
            if name != thread.name:
                await self._channels.client(thread.id, Priority.REMINDER).rename_thread(name)

    async def _report(self, session: Session) -> None:
        table, game = session.table, self._games[session.table.kind]
        words = await self._languages.server_words(table.guild_id, table.language)
        result = boards.standings(game, session, words).brief()
        line = words(
            "table.thread_result",
            game=game.title(words),
            thread=f"<#{table.channel_id}>",
            result=result,
        )
        painted = Painted(Post(line), None)
        parent = self._channels.client(table.parent_id or 0, Priority.REMINDER)
        if self._uptime.missed(table.guild_id, table.deadlines[REPORT]):
            # It may have gone out before a crash, too long ago for its nonce to help.
            ended = id_before(table.deadlines[REPORT])
            if twin_of(painted, await parent.own_messages_after(ended, ended)):
                return
        await parent.send(painted, f"{session.id:x}.{int(table.created_at):x}.result")

    async def _archive(self, session: Session) -> None:
        table = session.table
        # A later game in the thread, such as a rematch, archives it when its own time comes.
        later = f"guild_id = ? AND channel_id = ? AND (id > ? OR {IS_OPEN})"
        if not await self._tables.store.ids(later, [table.guild_id, table.channel_id, session.id]):
            await self._channels.client(table.channel_id, Priority.TIDYING).archive_thread()
