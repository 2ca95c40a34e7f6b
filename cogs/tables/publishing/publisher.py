"""Says which board a game's channel should show, and notes what it then shows."""

import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace
from functools import partial

import discord

from cogs.chat.channels import ChannelClient, id_before
from cogs.chat.clock import Background, BotClock
from cogs.chat.delivery import Attempt, Delivery, Job, Message, Outbox
from cogs.chat.delivery.failures import is_gone, is_refusal
from cogs.chat.languages import Languages
from cogs.chat.painter import Painted
from cogs.chat.posts import Board
from cogs.chat.press import DISCORD_FAILURES, Press
from cogs.chat.shares import working_for
from cogs.tables.declaration import Games
from cogs.tables.finding.vacancies import LOBBY
from cogs.tables.publishing.leftovers import delete_dead, games_of
from cogs.tables.publishing.refusals import Refusals
from cogs.tables.publishing.tidier import Tidier
from sessions.downtime import Downtime, Place
from sessions.events import SeatsChanged
from sessions.files.restored import RESTORED
from sessions.posts import posts_of
from sessions.session import Session
from sessions.table import DAY, Shown
from sessions.tables import Tables

log = logging.getLogger(__name__)

CATCH_UP_SINCE = 30 * DAY


class Publisher:
    def __init__(
        self,
        bot: discord.Client,
        tables: Tables,
        games: Games,
        delivery: Delivery,
        downtime: Downtime,
        languages: Languages,
        clock: BotClock,
        background: Background,
    ) -> None:
        self._tables = tables
        self._store = tables.store
        self._games = games
        self._clock = clock
        self._delivery = delivery
        self._downtime = downtime
        self._languages = languages
        self._background = background
        self._tidier = Tidier(tables.store, games, delivery, languages, background)
        self._refusals = Refusals(bot)

    async def publish(self, game_id: int, press: Press | None = None, repost: bool = False) -> None:
        """Show the latest committed version, through the press if that saves a request."""
        async with press.acknowledging() if press else nullcontext():
            await self._delivery.now(self._job(game_id, repost), press)

    def publish_soon(self, game_id: int) -> None:
        self._delivery.soon(self._job(game_id))

    def watch(self, press: Press) -> None:
        """Keep a press's token, to change its message for free and to tell of a refused board."""
        self._delivery.tokens.hold(press)
        self._refusals.watch(press)

    async def keep_handle(self, press: Press) -> None:
        """Call before a private answer from which a move may follow, to edit the board for free."""
        if press.message and not press.on_private_message:
            await press.acknowledge()

    async def close_unreachable(self, game_id: int) -> None:
        """The channel is gone: end the game, with nowhere to say so."""
        async with self._tables.change(game_id) as session:
            if session.table.is_open:
                session.close("unreachable")
                log.info("Game %d is closed: its channel is gone", game_id)
        await self._store.mark_shown(game_id, Shown(session.version))
        self._store.events.emit(SeatsChanged(LOBBY, game_id))
        await self._tidier.tidy_if_needed(session)

    async def unfinished(self) -> list[Job]:
        """What the last run left undone."""
        behind = await self._store.unshown_ids(self._clock.now() - CATCH_UP_SINCE)
        boards = [self._job(game_id) for game_id in behind]
        self._delivery.doubt(boards)
        return [*boards, *await self._tidier.unfinished()]

    def _job(self, game_id: int, repost: bool = False) -> Job:
        return Job(f"Game {game_id}: its board", partial(self._update, game_id, repost))

    async def _update(self, game_id: int, repost: bool, attempt: Attempt) -> None:
        # Reading inside the job merges quick updates, and keeps an old one off a new.
        session = await self._store.load(game_id)
        # A game that has ended since it was asked for has just posted its end.
        repost = repost and session.table.is_open
        try:
            if repost or session.shown.version < session.version:
                with working_for(session.table.guild_id):
                    session = await self._draw_and_show(session, attempt, repost)
        except discord.HTTPException as error:
            if is_gone(error):
                await self.close_unreachable(game_id)
            elif is_refusal(error):
                await self._refusals.tell(game_id, session.table.channel_id, error.code)
            raise
        await self._tidier.tidy_if_needed(session)

    async def _draw_and_show(self, session: Session, attempt: Attempt, repost: bool) -> Session:
        """Returns the session that it went by, which may be newer than this one."""
        painter, board = self._delivery.painter, await self._board(session)
        if not repost and _can_skip(session, board, attempt):
            return session
        queued = painter.must_queue(board.post)
        async with painter.place_for(board.post, board.priority):
            # A move may have overtaken this picture while it waited for a thread.
            if queued and (latest := await self._store.load(session.id)).version > session.version:
                session, board = latest, await self._board(latest)
                if not repost and _can_skip(session, board, attempt):
                    return session
            painted = await painter.draw(board.post, session.id)
        await self._show(session, board, painted, attempt, repost)
        return session

    async def _board(self, session: Session) -> Board:
        table = session.table
        words = await self._languages.server_words(table.guild_id, table.language)
        game = self._games[table.kind]
        board = game.board(await game.with_past(session), words)
        if _is_restored(session):
            text = f"{words('table.restored')}\n{board.post.text}"
            board = replace(board, post=replace(board.post, text=text))
        return board

    async def _show(
        self, session: Session, board: Board, painted: Painted, attempt: Attempt, repost: bool
    ) -> None:
        table, shown, press, prelude_id = session.table, session.shown, attempt.press, None
        # No message from before a restore may be taken for the board: `delete_dead` finds them.
        attempt.doubt.exists &= not _is_restored(session)
        outbox = attempt.outbox(table.guild_id, table.channel_id, board.priority)
        message = await self._message(session, board, attempt)
        may_edit = board.edits(shown) and not repost
        async with self._noting_downtime(session):
            if board.prelude and not board.edits(shown):
                prelude = _like(message, f"{message.identity}/prelude", board.reply_to)
                prelude_id, press = await outbox.send_once(prelude, board.prelude), None
            message_id, outdated = await outbox.show(
                message, painted, shown.message_id, may_edit=may_edit, press=press
            )
        await self._games[table.kind].on_shown(session, message_id)
        kept = await self._clear_away(session, board, outbox, outdated, [message_id, prelude_id])
        await self._store.mark_shown(
            session.id, Shown(session.version, message_id, board.key), kept
        )
        if shown.key.startswith(LOBBY):
            self._store.events.emit(SeatsChanged(LOBBY, session.id))
        await self._downtime.end(Place(table.guild_id, session.id), self._clock.now())
        if board.previous_becomes and shown.message_id in kept:
            self._tidier.reword(session, shown.message_id, board.previous_becomes)
        if message_id != shown.message_id and board.reactions:
            adding = _add_reactions(outbox.channel, message_id, board.reactions)
            self._background.run(adding, f"Game {session.id}: adding reactions")

    @asynccontextmanager
    async def _noting_downtime(self, session: Session) -> AsyncIterator[None]:
        """A board that Discord does not take begins an outage of its game."""
        try:
            yield
        except DISCORD_FAILURES as error:
            # Players can run a channel into its rate limit, and must gain no time by that.
            limited = isinstance(error, discord.RateLimited) or getattr(error, "status", 0) == 429
            if not limited and not is_gone(error):
                place = Place(session.table.guild_id, session.id)
                await self._downtime.begin(place, session.now)
            raise

    async def _message(self, session: Session, board: Board, attempt: Attempt) -> Message:
        game, shown = self._games[session.table.kind], session.shown
        called = () if board.edits(shown) else board.called
        awake = tuple([each for each in called if not await game.is_hushed(session, each)])
        posts = await posts_of(self._store.database, session.id) if attempt.doubt.exists else ()
        known = {row.message_id for row in posts}
        return Message(
            f"{session.table.created_at}/{session.version}",
            after=shown.message_id or 0,
            likely_after=id_before(session.updated_at),
            is_stray=lambda each: each.id not in known and session.id in games_of(each),
            calls=awake or called,
            silent=board.silent or not awake,
            reply_to=None if board.prelude else board.reply_to,
        )

    async def _clear_away(
        self,
        session: Session,
        board: Board,
        outbox: Outbox,
        outdated: set[int],
        live: list[int | None],
    ) -> set[int]:
        """Returns the messages that stay above the board for now."""
        if _is_restored(session):
            await delete_dead(self._store, outbox, session, live)
            outdated = set()
        if board.keep_previous:
            return {*outdated, *filter(None, live[1:])}
        await outbox.delete(outdated)
        return set()


def _like(board: Message, identity: str, reply_to: int | None) -> Message:
    """A plain message that goes out together with this board."""
    return Message(identity, board.after, board.likely_after, reply_to=reply_to)


def _is_restored(session: Session) -> bool:
    return session.shown.key.startswith(RESTORED)


def _can_skip(session: Session, board: Board, attempt: Attempt) -> bool:
    press = attempt.press
    on_board = press and press.message and press.message.id == session.shown.message_id
    return board.fleeting and board.edits(session.shown) and not (on_board or attempt.doubt.exists)


async def _add_reactions(channel: ChannelClient, message_id: int, emoji: Iterable[str]) -> None:
    try:
        for each in emoji:
            await channel.react(message_id, each)
    except DISCORD_FAILURES as error:
        # The buttons do the same, and the message may well be gone by now.
        log.debug("A reaction could not be added: %r", error)
