"""Says which other messages of a game should stand: its side posts, and few earlier boards."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from zlib import crc32

import discord

from cogs.chat.budget import Priority
from cogs.chat.channels import id_before
from cogs.chat.clock import Background
from cogs.chat.delivery import Attempt, Delivery, Job, Message, Outbox
from cogs.chat.delivery.failures import is_gone
from cogs.chat.languages import Languages
from cogs.chat.painter import Painted
from cogs.chat.posts import Post, SidePost
from cogs.chat.press import DISCORD_FAILURES
from cogs.tables import boards
from cogs.tables.declaration import Games
from cogs.tables.publishing.leftovers import games_of
from language import Words
from sessions.posts import PostRow, posts_of, replace_posts
from sessions.session import Session
from sessions.store import Store

#: Messages that may stay beside the board. With the last verdict and the recap on their way, a
#: race then never has more than four.
KEPT = 1


class Tidier:
    def __init__(
        self,
        store: Store,
        games: Games,
        delivery: Delivery,
        languages: Languages,
        background: Background,
    ) -> None:
        self._store = store
        self._database = store.database
        self._games = games
        self._delivery = delivery
        self._languages = languages
        self._background = background

    async def unfinished(self) -> list[Job]:
        return [self._job(game_id) for game_id in await self._store.ids_with_posts()]

    async def tidy_if_needed(self, session: Session) -> None:
        """In the background, so that no board waits for it."""
        wanted = boards.side_posts(self._games[session.table.kind], session, Words())
        if wanted or await posts_of(self._database, session.id):
            self._delivery.soon(self._job(session.id))

    def reword(self, session: Session, message_id: int, post: Post) -> None:
        """Tried once: the earlier board is soon gone, and its old controls explain themselves."""
        channel = self._delivery.channels.client(session.table.channel_id, Priority.TIDYING)

        async def edit() -> None:
            with suppress(*DISCORD_FAILURES):
                await channel.reword(message_id, Painted(post, None))

        self._background.run(edit(), f"Game {session.id}: rewording")

    def _job(self, game_id: int) -> Job:
        return Job(f"Game {game_id}: tidying", partial(self._tidy, game_id))

    async def _tidy(self, game_id: int, attempt: Attempt) -> None:
        session = await self._store.load(game_id)
        try:
            if session.table.closed_because != "unreachable":
                await self._update(session, attempt)
                return
        except discord.HTTPException as error:
            if not is_gone(error):
                raise
        await replace_posts(self._database, game_id, await posts_of(self._database, game_id))

    async def _update(self, session: Session, attempt: Attempt) -> None:
        table, game = session.table, self._games[session.table.kind]
        words = await self._languages.server_words(table.guild_id, table.language)
        wanted = boards.side_posts(game, session, words)
        posted = await posts_of(self._database, session.id)
        outbox = partial(attempt.outbox, table.guild_id, table.channel_id)
        await self._show_side_posts(session, wanted, posted, outbox(Priority.BOARD))

        tidying, earlier = outbox(Priority.TIDYING), [row for row in posted if row.name is None]
        surplus = earlier[: max(0, len(earlier) - max(0, KEPT - len(wanted)))]
        done = [row for row in posted if row.name and row.name not in wanted]
        for row in done + surplus if table.tidy else done:
            await tidying.delete(await _standing(tidying, session, row))
        over = not table.is_open and session.shown.version == session.version
        if over and (ended := game.board(session, words).previous_ends_as):
            for row in earlier[len(surplus) :]:
                await tidying.retire(row.message_id, ended)
        await replace_posts(self._database, session.id, posted if over else done + surplus)

    async def _show_side_posts(
        self,
        session: Session,
        wanted: Mapping[str, SidePost],
        posted: list[PostRow],
        outbox: Outbox,
    ) -> None:
        rows = {row.name: row for row in posted}
        for name, (post, reply_to, calls) in wanted.items():
            painted, row = Painted(post, None), rows.get(name)
            digest = crc32(painted.text.encode())
            if row and row.digest == digest and not row.is_on_its_way:
                continue
            noted = row or PostRow.on_its_way(session.id, id_before(session.now), name, digest)
            if row is None:
                await replace_posts(self._database, session.id, [], [noted])
                # The game may have changed before this row was there to be seen.
                self._delivery.soon(self._job(session.id))
            message = Message(
                f"{noted.message_id}/{digest}",
                after=abs(noted.message_id),
                likely_after=abs(noted.message_id),
                is_stray=partial(_is_copy, session, {digest, noted.digest}),
                may_exist=row is not None,
                calls=(calls,) if calls else (),
                reply_to=reply_to,
            )
            current = None if noted.is_on_its_way else noted.message_id
            message_id, outdated = await outbox.show(message, painted, current, may_edit=True)
            await outbox.delete(outdated)
            shown = PostRow(message_id, name, digest)
            await replace_posts(self._database, session.id, [noted], [shown])


async def _standing(outbox: Outbox, session: Session, row: PostRow) -> list[int]:
    """The row's message or, if its sending was cut short, whatever came of that."""
    if not row.is_on_its_way:
        return [row.message_id]
    since, is_copy = -row.message_id, partial(_is_copy, session, {row.digest})
    strays = await outbox.strays(Message("", since, since, is_copy, may_exist=True))
    return [stray.id for stray in strays]


def _is_copy(session: Session, digests: set[int | None], message: discord.Message) -> bool:
    return crc32(message.content.encode()) in digests and games_of(message) <= {session.id}
