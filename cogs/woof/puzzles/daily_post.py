"""One silent post a day in a server's puzzle channel. Trying again never makes a second."""

from functools import lru_cache, partial

import discord

from cogs.chat.access import lacking_to_post
from cogs.chat.budget import Priority
from cogs.chat.channels import custom_ids, id_before
from cogs.chat.clock import BotClock
from cogs.chat.delivery import Attempt, Delivery, Job, Message
from cogs.chat.languages import Languages
from cogs.chat.posts import Post
from cogs.chat.text import plain
from cogs.tables.seats import practice_names
from cogs.woof.puzzles.parts import Finder, daily_title, play_button
from games.own_files import follows_data
from games.woof.puzzles import puzzle
from language import Words
from rendering import woof as pictures
from rendering.picture import Picture
from sessions.events import Connected, Events, ServerChanged
from sessions.table import Person
from sessions.woof.puzzle_servers import PuzzleServer, PuzzleServers
from sessions.woof.streaks import TRIES, day_of, start_of

#: So many names fit in a message even if each is 32 characters that all need escaping.
MOST_NAMED = 15
_ORIGIN = "post"


class DailyPost:
    def __init__(
        self,
        bot: discord.Client,
        servers: PuzzleServers,
        delivery: Delivery,
        events: Events,
        languages: Languages,
        clock: BotClock,
    ) -> None:
        self._bot = bot
        self._servers = servers
        self._delivery = delivery
        self._languages = languages
        self._clock = clock
        self._find = Finder(puzzle)
        # After a reconnect too: the machine may have slept, and the wait for midnight with it.
        events.on(Connected, lambda _: delivery.soon(Job("The daily puzzle", self._begin_day)))
        events.on(ServerChanged, lambda event: self.post_if_due(event.guild_id))

    def post_if_due(self, guild_id: int) -> None:
        if self._bot.is_ready():
            self._delivery.soon(self._job(guild_id))

    def _job(self, guild_id: int) -> Job:
        return Job(f"Server {guild_id}: its puzzle post", partial(self._send, guild_id))

    async def _begin_day(self, attempt: Attempt) -> None:
        day = day_of(self._clock.now())
        self._delivery.catch_up(map(self._job, await self._servers.due(day)))
        await self._servers.drop_shares(before=day - 1)
        attempt.again_at = start_of(day + 1)

    async def _send(self, guild_id: int, attempt: Attempt) -> None:
        day, server = day_of(self._clock.now()), await self._servers.of(guild_id)
        channel_id = server.channel_id or 0
        # No request that Discord would refuse: an event says when a permission is back.
        if not server.is_due(day) or lacking_to_post(self._bot.get_channel(channel_id)) != []:
            return
        post = await self._post(server, day, await self._languages.server_words(guild_id))
        mark, midnight = play_button(Words(), day, _ORIGIN).action.custom_id, start_of(day)
        message = Message(
            str(day),
            after=id_before(midnight),
            likely_after=id_before(max(midnight, server.sending_at)),
            is_stray=lambda each: mark in custom_ids(each),
            # A database that was restored from a backup cannot know of today's post.
            may_exist=True,
        )
        outbox = attempt.outbox(guild_id, channel_id, Priority.REMINDER)
        if not await outbox.strays(message):
            await self._servers.note_sending(guild_id, self._clock.now())
            await outbox.send_once(message, post)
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


@follows_data
@lru_cache(maxsize=4)
def _picture(day: int, words: Words) -> Picture:
    """The same for every server of a language."""
    you = words("woof.post.you")
    names = practice_names(Person(0, you, you), words)
    return pictures.board_and_hand(puzzle(day).view, names, words)
