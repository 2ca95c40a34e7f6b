"""A thread that the bot opened: its name, its members, its result in the parent, and archiving."""

from collections.abc import Iterable, Sequence
from functools import partial

import discord

from cogs.chat.budget import Priority
from cogs.chat.channels import id_before
from cogs.chat.delivery import Attempt, Delivery, Job, Message
from cogs.chat.delivery.failures import unless_refused
from cogs.chat.languages import Languages
from cogs.chat.posts import Post
from cogs.chat.text import shorten
from cogs.tables import boards
from cogs.tables.declaration import Games
from cogs.tables.seats import owner_names
from language import Words
from rendering.names import spoken_names
from sessions.events import ResultReported
from sessions.posts import RESULT, PostRow, replace_posts, result_post_of
from sessions.session import ARCHIVE, RENAME, REPORT, Session
from sessions.table import Table
from sessions.tables import Tables

DEADLINES = (RENAME, REPORT, ARCHIVE)
_NAME_LIMIT = 100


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
    """All of it runs in the background, so that no game waits for it."""

    def __init__(
        self,
        bot: discord.Client,
        tables: Tables,
        games: Games,
        delivery: Delivery,
        languages: Languages,
    ) -> None:
        self._bot = bot
        self._tables = tables
        self._store = tables.store
        self._games = games
        self._delivery = delivery
        self._languages = languages

    async def serve(self, session: Session) -> None:
        """Hand a deadline that is due to the delivery."""
        name = next(name for name in DEADLINES if session.is_due(name))
        if name == REPORT:
            # The row keeps the report owed through a restart. A league waits for the first try.
            owed = PostRow.on_its_way(session.id, id_before(session.table.deadlines[name]), RESULT)
            await replace_posts(self._store.database, session.id, [], [owed])
            await self._delivery.now(self._report_job(session.id))
        async with self._tables.change(session.id) as session:
            session.table.deadlines.pop(name, None)
        if name == REPORT:
            self._store.events.emit(ResultReported(session))
        else:
            step = self._rename if name == RENAME else self._archive
            job = Job(f"Game {session.id}: {name} its thread", partial(step, session.id))
            self._delivery.soon(job)

    def add_members(self, thread: discord.Thread, user_ids: Iterable[int]) -> None:
        channel, people = self._delivery.channels.client(thread.id, Priority.BOARD), [*user_ids]

        async def add(_: Attempt) -> None:
            while people:
                await unless_refused(channel.add_to_thread(thread, people[0]))
                del people[0]

        self._delivery.soon(Job(f"Thread {thread.id}: adding its players", add))

    async def unfinished(self) -> list[Job]:
        return [self._report_job(each) for each in await self._store.ids_with_posts(RESULT)]

    def _report_job(self, game_id: int) -> Job:
        return Job(f"Game {game_id}: reporting its result", partial(self._report, game_id))

    async def _rename(self, game_id: int, _: Attempt) -> None:
        """Only for its first game: Discord allows few renames, and old results link to it."""
        session = await self._store.load(game_id)
        table, thread = session.table, self._bot.get_channel(session.table.channel_id)
        # An open table has no players yet.
        if not table.fewest or not isinstance(thread, discord.Thread):
            return
        words = await self._languages.server_words(table.guild_id, table.language)
        name = name_after_players(self._games[table.kind].title(words), table, words)
        if name != thread.name and not await self._store.shares_its_channel(session):
            channel = self._delivery.channels.client(thread.id, Priority.REMINDER)
            await unless_refused(channel.rename_thread(name))

    async def _report(self, game_id: int, attempt: Attempt) -> None:
        if (owed := await result_post_of(self._store.database, game_id)) is None:
            return
        session = await self._store.load(game_id)
        table, game = session.table, self._games[session.table.kind]
        words = await self._languages.server_words(table.guild_id, table.language)
        line = words(
            "table.thread_result",
            game=game.title(words),
            thread=f"<#{table.channel_id}>",
            result=boards.standings(game, session, words).brief(),
        )
        ended = -owed.message_id
        message = Message(str(table.created_at), ended, ended, may_exist=True)
        outbox = attempt.outbox(table.guild_id, table.parent_id or 0, Priority.REMINDER)
        # The thread has the result too, so a refused line is not worth waiting for.
        await unless_refused(outbox.send_once(message, Post(line)))
        await replace_posts(self._store.database, game_id, [owed])

    async def _archive(self, game_id: int, _: Attempt) -> None:
        session = await self._store.load(game_id)
        # A later game in the thread, such as a rematch, archives it when its own time comes.
        if not await self._store.is_followed_by_a_game(session):
            channel = self._delivery.channels.client(session.table.channel_id, Priority.TIDYING)
            await unless_refused(channel.archive_thread())
