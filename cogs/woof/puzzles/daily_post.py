"""One silent post a day in a server's puzzle channel. Trying again never makes a second."""

import asyncio
import logging
from functools import lru_cache, partial

import discord
from discord.ext import commands

from cogs.chat.access import lacking_to_post
from cogs.chat.budget import Priority
from cogs.chat.channels import ChannelClient, Channels, custom_ids, id_before, is_refusal
from cogs.chat.clock import Background, BotClock
from cogs.chat.languages import Languages
from cogs.chat.painter import Painter
from cogs.chat.posts import Post
from cogs.chat.press import DISCORD_FAILURES
from cogs.chat.text import plain
from cogs.tables.publishing.publisher import RETRIES, RETRIES_WHEN_REFUSED
from cogs.tables.seats import practice_names
from cogs.woof.puzzles.parts import Finder, daily_title, play_button
from games.woof.puzzles import puzzle
from language import Words
from rendering import woof as pictures
from rendering.picture import Picture
from sessions.community.puzzle_servers import PuzzleServer, PuzzleServers
from sessions.community.streaks import TRIES, day_of, start_of
from sessions.errors import NotSaved, Refused
from sessions.table import MINUTE, Person
from sessions.tables import Locks

log = logging.getLogger(__name__)

#: Servers posted to at once.
AT_ONCE = 4
#: So many names fit in a message even if each is 32 characters that all need escaping.
MOST_NAMED = 15
_ORIGIN = "post"


class DailyPost(commands.Cog):
    def __init__(
        self,
        bot: discord.Client,
        servers: PuzzleServers,
        channels: Channels,
        painter: Painter,
        languages: Languages,
        clock: BotClock,
        background: Background,
    ) -> None:
        self._bot = bot
        self._servers = servers
        self._channels = channels
        self._painter = painter
        self._languages = languages
        self._clock = clock
        self._background = background
        self._find = Finder(puzzle)
        self._lock = Locks()
        self._places = asyncio.Semaphore(AT_ONCE)
        self._days: asyncio.Task[None] | None = None
        self._retrying: set[int] = set()

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def on_connected(self, _: int = 0) -> None:
        """The machine may have slept, and the wait for midnight with it."""
        if self._days:
            self._days.cancel()
        self._days = self._background.run(self._every_day(), "The daily puzzle posts")

    @commands.Cog.listener()
    async def on_puzzle_post_due(self, guild_id: int) -> None:
        self._background.run(self._serve(guild_id), f"Server {guild_id}: its puzzle post")

    @commands.Cog.listener("on_permissions_changed")
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        if self._days:
            await self.on_puzzle_post_due(guild.id)

    async def _every_day(self) -> None:
        while True:
            day = day_of(self._clock.now())
            again = float(start_of(day + 1))
            try:
                for guild_id in await self._servers.due(day):
                    await self.on_puzzle_post_due(guild_id)
                await self._servers.drop_shares(before=day - 1)
            except Exception as error:
                if not isinstance(error, NotSaved):
                    log.exception("Could not read which puzzle posts are due")
                again = min(again, self._clock.now() + 10 * MINUTE)
            await self._clock.sleep(again - self._clock.now())

    async def _serve(self, guild_id: int, failures: int = 0) -> None:
        try:
            async with self._lock(guild_id), self._places:
                await self._post_if_due(guild_id)
        except (*DISCORD_FAILURES, NotSaved) as error:
            log.warning("Server %d: its puzzle post failed: %r", guild_id, error)
            refused = is_refusal(error)
            delays = RETRIES_WHEN_REFUSED if refused else RETRIES
            if guild_id in self._retrying or (refused and failures >= len(delays)):
                return
            self._retrying.add(guild_id)
            retry = self._retry(guild_id, delays[min(failures, len(delays) - 1)], failures + 1)
            self._background.run(retry, f"Server {guild_id}: its puzzle post")
        except Refused:
            log.warning("Server %d: there is no puzzle to post today", guild_id)

    async def _retry(self, guild_id: int, delay: float, failures: int) -> None:
        await self._clock.sleep(delay)
        self._retrying.discard(guild_id)
        await self._serve(guild_id, failures)

    async def _post_if_due(self, guild_id: int) -> None:
        day, server = day_of(self._clock.now()), await self._servers.of(guild_id)
        channel_id = server.channel_id or 0
        # No request that Discord would refuse: an event says when a permission is back.
        if not server.is_due(day) or lacking_to_post(self._bot.get_channel(channel_id)) != []:
            return
        words = await self._languages.server_words(guild_id)
        channel = self._channels.client(channel_id, Priority.REMINDER)
        # Always, since a database restored from a backup cannot know of today's post.
        if not await _is_posted(channel, server, day):
            post = await self._post(server, day, words)
            painted = await self._painter.paint(post, Priority.REMINDER)
            await self._servers.note_sending(guild_id, self._clock.now())
            await channel.send(painted, nonce=f"p{guild_id:x}.{day:x}")
        await self._servers.note_posted(guild_id, day)

    async def _post(self, server: PuzzleServer, day: int, words: Words) -> Post:
        lines = [daily_title(words, day), words.say((await self._find(day)).goal)]
        solvers = await self._servers.solvers(server.guild_id, day - 1)
        named = [f"**{plain(name)}** ({number}/{TRIES})" for name, number in solvers[:MOST_NAMED]]
        if more := len(solvers) - len(named):
            named.append(words("woof.post.more", count=more))
        if named:
            lines.append(words("woof.post.solvers", names=words.join(named)))
        streak = server.running(day)
        lines.append(words("woof.post.streak" if streak else "woof.post.no_streak", count=streak))
        lines.append(words("woof.post.last" if server.is_idle(day) else "woof.post.footer"))
        rows = [[play_button(words, day, _ORIGIN)]]
        return Post("\n".join(lines), partial(_picture, day, words), rows)


async def _is_posted(channel: ChannelClient, server: PuzzleServer, day: int) -> bool:
    midnight = start_of(day)
    ours = await channel.own_messages_after(
        id_before(midnight), id_before(max(midnight, server.sending_at))
    )
    mark = play_button(Words(), day, _ORIGIN).action.custom_id
    return any(mark in custom_ids(message) for message in ours)


@lru_cache(maxsize=4)
def _picture(day: int, words: Words) -> Picture:
    """The same for every server of a language."""
    you = words("woof.post.you")
    names = practice_names(Person(0, you, you), words)
    return pictures.board_and_hand(puzzle(day).view, names, words)
