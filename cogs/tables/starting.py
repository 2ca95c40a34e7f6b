"""From a start command, or a rematch, to a stored game with a board."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

import aiosqlite
import discord
from cachetools import TTLCache
from discord import ButtonStyle, app_commands

from cogs.chat import access
from cogs.chat.budget import Priority
from cogs.chat.channels import mentioning
from cogs.chat.clock import BotClock
from cogs.chat.delivery import Delivery
from cogs.chat.delivery.failures import code_of
from cogs.chat.delivery.threads import TOO_MANY_THREADS
from cogs.chat.languages import Languages
from cogs.chat.painter import Painted
from cogs.chat.posts import Action, Button, Post
from cogs.chat.press import DISCORD_FAILURES, Press
from cogs.chat.router import action
from cogs.chat.text import message_link, plain
from cogs.chat.translation import choices, text
from cogs.tables.controls import TableAction, control
from cogs.tables.declaration import Declaration
from cogs.tables.game_tables import GameTables
from cogs.tables.lobby import Lobby
from cogs.tables.threads import Threads, name_after_players
from games.rules import LEVELS, Level, MoveT, StateT, ViewT
from language import Words
from sessions import absences, lobby
from sessions.community.forgetting import forgotten_since, still_in_game
from sessions.community.preferences import Preferences, ServerSettings
from sessions.errors import ChannelTaken, Refused, Stale
from sessions.session import Session
from sessions.table import HOUR, Options, Person, Player, Table

F = TypeVar("F")


@dataclass(frozen=True)
class Wish:
    options: Options
    thread: bool = False
    invited: Person | None = None
    #: For a rematch: the game, and its seats as they are to be.
    rematch_of: int | None = None
    players: Sequence[Player] = ()
    #: If it waited in an offer: the ID of the press that made it.
    offered: int | None = None


async def _require_nobody_forgotten(
    press: Press, wish: Wish, connection: aiosqlite.Connection
) -> None:
    """A wish holds copies of people, which must not outlive their being forgotten."""
    acts = {press.person.id: press.interaction.id} if press.interaction else {}
    if wish.invited and press.interaction:
        acts[wish.invited.id] = wish.offered or press.interaction.id
    copied = [player.person.id for player in wish.players if player.person]
    gone = wish.rematch_of and not await still_in_game(connection, wish.rematch_of, copied)
    if gone or await forgotten_since(connection, acts):
        raise Refused("start.somebody_gone")


def describe_start(kind: str, *own: str) -> Callable[[F], F]:
    """Describes a start command's own options, and those that every game has."""
    shared = {name: text(f"command.option.{name}") for name in ("computers", "level", "thread")}
    described = app_commands.describe(
        **shared, **{name: text(f"command.{kind}.{name}") for name in own}
    )
    levels = app_commands.choices(level=choices("level", LEVELS))
    return lambda command: described(levels(command))


class Starting(Generic[StateT, MoveT, ViewT]):
    def __init__(
        self,
        game: Declaration[StateT, MoveT, ViewT],
        tables: GameTables[StateT, MoveT, ViewT],
        lobby: Lobby[StateT, MoveT, ViewT],
        bot: discord.Client,
        clock: BotClock,
        delivery: Delivery,
        threads: Threads,
        languages: Languages,
        preferences: Preferences,
    ) -> None:
        self._game = game
        self._tables = tables
        self._lobby = lobby
        self._bot = bot
        self._clock = clock
        self._delivery = delivery
        self._threads = threads
        self._languages = languages
        self._preferences = preferences
        self._store = tables.store
        self._publisher = tables.publisher
        # An offer may name people, so it must not outlast the note that one was forgotten.
        self._offers: TTLCache[int, Wish] = TTLCache(4096, HOUR, clock.now)

    def always_in_thread(self, settings: ServerSettings) -> bool:
        """Whether the server has this game open in a thread unasked."""
        return False

    async def level_for(self, user_id: int) -> Level:
        """Of the computer that a button seats, where no level was asked for."""
        return "normal"

    async def prepare(
        self, session: Session[StateT, MoveT, ViewT], channel: object, *, new_thread: bool
    ) -> None:
        """Adjust a new table to its channel, before it is stored."""

    async def start(self, press: Press, wish: Wish, *, may_thread: bool = True) -> None:
        settings = await self._preferences.server(press.guild_id)
        channel = access.channel_of(press)
        session = self.new_session(press.guild_id, press.channel_id, press.person, wish, settings)
        access.require_allowed(press, channel, settings, self._bot)
        session.table.language = (await self._languages.public_words(press)).language
        await self._store.require_room(press.person.id, press.guild_id)
        by_setting = self.always_in_thread(settings) and not isinstance(channel, discord.Thread)
        parent = (
            access.thread_parent(channel) if wish.thread or (by_setting and may_thread) else None
        )
        await access.require_permissions(
            press, channel, self._delivery.channels, new_thread=parent is not None
        )
        check = partial(_require_nobody_forgotten, press, wish)
        # Before a thread is named after them, and again when the game is stored.
        await check(self._store.database.reader)
        session.checks.append(check)
        called = session.table.awaited
        self._lobby.calls.make(session.table, called, session.now)
        try:
            await self._open(press, wish, session, channel, parent)
        finally:
            if not session.id:
                self._lobby.calls.take_back(session.table, called, session.now)

    async def _open(
        self,
        press: Press,
        wish: Wish,
        session: Session[StateT, MoveT, ViewT],
        channel: object,
        parent: discord.TextChannel | None,
    ) -> None:
        if parent:
            if (thread := await self._open_thread(press, wish, parent, session.table)) is None:
                return
            channel = thread
            session.table.channel_id = thread.id
        if (
            isinstance(channel, discord.Thread)
            and not channel.is_private()
            and self._bot.user
            and channel.owner_id == self._bot.user.id
        ):
            session.table.parent_id = channel.parent_id
        await self.prepare(session, channel, new_thread=parent is not None)
        if not session.table.awaited and (wish.players or self._game.starts_at_once(session.table)):
            self._game.begin(session)
        for user_id in absences.concerned(session.table):
            own = await self._preferences.person(user_id)
            absences.follow(session, user_id, own.absence(session.now))
        try:
            # Reading it first sets a damaged game aside, which frees the channel.
            if await self._store.open_in_channel(session.table.channel_id, self._game.kind):
                raise ChannelTaken
            await self._tables.create(session)
        except ChannelTaken:
            if parent is None and await self._is_second_challenge(press, wish):
                channels = self._delivery.channels
                await access.require_permissions(press, channel, channels, new_thread=True)
                await self._open(press, wish, session, channel, access.thread_parent(channel))
            else:
                await self._offer_a_way_in(press, wish, channel)
            return
        press.game_id = session.id
        self._publisher.watch(press)
        if parent and isinstance(channel, discord.Thread):
            self._threads.add_members(channel, [press.person.id])
            await self._point_to_thread(press, session.table)
        await self._publisher.publish(session.id, press)
        if wish.thread and not parent:
            await press.tell(press.words("start.no_threads"))
        if session.table.status == "lobby" or self._game.can_wait:
            await self._lobby.offer_lesson(press)

    async def _is_second_challenge(self, press: Press, wish: Wish) -> bool:
        """Not if these two have a challenge open here already, and need only be shown it."""
        if wish.invited is None or not access.can_open_thread(press):
            return False
        there = await self._tables.open_in(press.channel_id)
        pair = {press.person.id, wish.invited.id}
        return not (there and there.table.invited and set(there.table.people()) == pair)

    @action(TableAction.OPEN)
    async def start_as_usual(self, press: Press) -> None:
        computers = int(press.argument or 0)
        level = await self.level_for(press.person.id) if computers else "normal"
        await self.start(press, Wish(Options(computers, level)))

    @action(TableAction.THREAD)
    async def start_in_thread(self, press: Press) -> None:
        await self.start(press, replace(self._take_offer(press), thread=True))

    @action(TableAction.HERE)
    async def start_here(self, press: Press) -> None:
        await self.start(press, replace(self._take_offer(press), thread=False), may_thread=False)

    def _offer(self, press: Press, wish: Wish, how: TableAction) -> Action:
        assert press.interaction is not None
        self._offers[press.interaction.id] = replace(
            wish, offered=wish.offered or press.interaction.id
        )
        return Action(self._game.kind, how, argument=str(press.interaction.id))

    def _take_offer(self, press: Press) -> Wish:
        wish = self._offers.pop(int(press.argument), None)
        if wish is None:
            raise Refused("start.offer_gone", command=self._game.kind)
        return wish

    @action(TableAction.REMATCH)
    async def rematch(self, press: Press) -> None:
        old = await self._tables.load(press.game_id)
        if old.table.is_open:
            raise Stale
        wish = Wish(old.table.options)
        # An open table has no seats to keep, and a night's rivals are wanted at their next one.
        rounds_follow = old.table.round and not old.table.round.is_last
        keeps_seats = old.table.fewest and not (rounds_follow and len(old.table.people()) > 1)
        if keeps_seats and old.table.seat_of(press.person.id) is not None:
            began = (
                None
                if old.state is None
                else self._game.first_player(await self._store.opening(old))
            )
            seats = lobby.seats_again(old.table, press.person, began)
            if len(seats) >= old.table.fewest:
                wish = replace(wish, rematch_of=old.id, players=seats)
        await self.start(press, wish)

    def new_session(
        self, guild_id: int, channel_id: int, host: Person, wish: Wish, settings: ServerSettings
    ) -> Session[StateT, MoveT, ViewT]:
        """A table that is not stored yet, with the wish's players or else its host."""
        game, options, now = self._game, wish.options, self._clock.now()
        fewest, most = game.seat_range(options)
        room = most - 1 - (wish.invited is not None)
        if not 0 <= options.computers <= room:
            raise Refused("start.computers", least=0, most=room)
        table = Table(
            kind=game.kind,
            guild_id=guild_id,
            channel_id=channel_id,
            created_at=now,
            host_id=host.id,
            options=options,
            pace=settings.times(options.pace or game.pace_for(options, settings)),
            fewest=fewest,
            most=most,
            invited=wish.invited,
            tidy=settings.tidy,
            rematch_of=wish.rematch_of,
            players=[copy(player) for player in wish.players]
            or [
                Player(host),
                *(Player(level=options.level) for _ in range(options.computers)),
            ],
        )
        session = Session(game.game, table, now)
        lobby.open_lobby(session)
        return session

    async def _open_thread(
        self, press: Press, wish: Wish, parent: discord.TextChannel, table: Table
    ) -> discord.Thread | None:
        """If there is none to be had now, the starter is told why and offered this channel."""
        public, words = await self._languages.public_words(press), press.words
        title = self._game.title(public)
        try:
            names = [name_after_players(title, table, public), title]
            return await self._delivery.threads.open(parent, names, Priority.REPLY)
        except discord.RateLimited as wait:
            when = f"<t:{int(self._clock.now() + wait.retry_after)}:R>"
            why = words("start.thread_wait", when=when)
        except DISCORD_FAILURES as error:
            full = code_of(error) == TOO_MANY_THREADS
            why = words("start.thread_limit" if full else "start.thread_failed")
        if press.interaction and await self._tables.open_in(press.channel_id):
            again = Button(self._offer(press, wish, TableAction.THREAD), words("guide.again"), "🧵")
            await press.tell(
                Post(words("start.nowhere", game=self._game.title(words)), rows=[[again]])
            )
        elif press.interaction:
            here = self._offer(press, wish, TableAction.HERE)
            button = Button(here, words("start.use_channel"), "▶️", ButtonStyle.primary)
            await press.tell(Post(why, rows=[[button]]))
        return None

    async def _point_to_thread(self, press: Press, table: Table) -> None:
        what = "challenge" if table.invited else "table" if table.status == "lobby" else "game"

        def line(key: str, words: Words) -> str:
            return words(
                f"start.{key}.{what}",
                game=self._game.title(words),
                name=plain(press.person.name),
                guest=plain(table.invited.name) if table.invited else "",
                thread=f"<#{table.channel_id}>",
            )

        public = line("announced", await self._languages.public_words(press))
        try:
            announced = await press.announce(Painted(Post(public), None), mentioning())
        except DISCORD_FAILURES:
            return  # Discord lists the new thread in the channel anyway.
        if announced is None:
            await press.tell(line("told", press.words))

    async def _offer_a_way_in(self, press: Press, wish: Wish, channel: object) -> None:
        """The channel has such a game already: join it, go to it, or play in a thread."""
        words, person, buttons = press.words, press.person, []
        there = await self._tables.open_in(press.channel_id)
        if there is None:
            raise ChannelTaken
        table, key = there.table, "start.taken"
        if (
            person.id in (each.id for each in table.awaited)
            and wish.rematch_of == table.rematch_of is not None
        ):
            press.game_id = there.id
            await self._lobby.join(press)
            return
        if table.status == "lobby" and lobby.may_join(table, person.id):
            key, join = "start.lobby_open", control(TableAction.JOIN, there)
            buttons.append(Button(join, words("lobby.join"), "🐾", ButtonStyle.success))
        elif table.status == "playing" and not table.fewest:
            key = "start.open_table"
        elif table.seat_of(person.id) is not None:
            key = "start.your_own"
        if press.interaction and access.thread_parent(channel):
            again = self._offer(press, wish, TableAction.THREAD)
            buttons.append(Button(again, words("start.use_thread"), "🧵", ButtonStyle.primary))
        link = message_link(table.guild_id, table.channel_id, there.shown.message_id)
        await press.tell(Post(words(key, game=self._game.title(words), link=link), rows=[buttons]))
