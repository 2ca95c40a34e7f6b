"""`/barkade check`: really doing, in one channel, each thing that the games need."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from cogs.chat import access
from cogs.chat.budget import Priority
from cogs.chat.clock import Background, BotClock
from cogs.chat.delivery import Delivery
from cogs.chat.languages import Languages
from cogs.chat.painter import Painted
from cogs.chat.posts import Post
from cogs.chat.press import DISCORD_FAILURES, Press
from cogs.chat.text import message_link
from cogs.tables.declaration import Games
from rendering.covers import cover
from sessions.community.preferences import Preferences
from sessions.errors import Refused

TYPING_SECONDS = 60


class Check:
    def __init__(
        self,
        bot: discord.Client,
        games: Games,
        delivery: Delivery,
        languages: Languages,
        preferences: Preferences,
        clock: BotClock,
        background: Background,
    ) -> None:
        self._bot = bot
        self._games = games
        self._delivery = delivery
        self._languages = languages
        self._preferences = preferences
        self._clock = clock
        self._background = background

    async def run(self, press: Press) -> None:
        """The typed word comes last, so that a restart during the wait leaves nothing behind."""
        if not press.permissions.manage_guild:
            raise Refused("check.not_allowed")
        access.require_bot_in_server(press, self._bot)
        await press.acknowledge()
        words, public = press.words, await self._languages.public_words(press)
        game = next(iter(self._games.values()))
        sample = Post(public("check.sample"), partial(cover, game.kind, public, game.look))
        trial = _Trial(press, self._delivery)
        await trial.run(
            await self._delivery.painter.paint(sample, Priority.REPLY), public("check.thread")
        )
        try:
            settings = await self._preferences.server(press.guild_id)
            access.require_allowed(press, trial.channel, settings, self._bot)
        except Refused as elsewhere:
            trial.notes.append(words.say(elsewhere.reason))
        if not self._bot.intents.message_content:
            portal = f"https://discord.com/developers/applications/{self._bot.application_id}/bot"
            trial.fail("word", words("check.no_message_content", link=portal))
            await press.tell(trial.report())
            return
        until = f"<t:{int(self._clock.now()) + TYPING_SECONDS}:T>"
        await press.tell(trial.report(words("check.type_now", when=until)))
        self._background.run(self._read_word(press, trial), "Waiting for a typed word")

    async def _read_word(self, press: Press, trial: "_Trial") -> None:
        def is_theirs(message: discord.Message) -> bool:
            theirs = (message.author.id, message.channel.id) == (press.person.id, press.channel_id)
            return theirs and bool(message.content) and not message.is_system()

        if message := await self._clock.next_message(is_theirs, TYPING_SECONDS):
            trial.succeed("word", self._clock.now() - message.created_at.timestamp())
            trial.notes.append(press.words("check.word_stays"))
        else:
            trial.fail("word", press.words("check.no_word", count=TYPING_SECONDS))
        await press.update(trial.report())


class _Trial:
    """The requests of one check, and what came of each."""

    def __init__(self, press: Press, delivery: Delivery) -> None:
        channels = delivery.channels
        self._threads = delivery.threads
        self._press = press
        self._words = press.words
        self._channels = channels
        self._client = channels.client(press.channel_id, Priority.REPLY)
        self.channel = access.channel_of(press)
        self._parent = access.thread_parent(self.channel)
        self._lines: list[str] = []
        #: Each way to mend a failure, once, however many steps it would mend.
        self._mends: dict[str, None] = {}
        self.notes: list[str] = []
        #: The channel and ID of each message that is still to be deleted.
        self._made: list[tuple[int, int]] = []
        self._thread: discord.Thread | None = None

    async def run(self, sample: Painted, thread_name: str) -> None:
        text = Painted(sample.post, None)
        posted = await self._step("post", partial(self._post, self._press.channel_id, text))
        if posted:
            attach = partial(self._post, self._press.channel_id, sample)
            attached = await self._step("attach", attach, "attach_files")
            last = self._made[-1][1]
            edited = Painted(Post(f"{text.text} ✏️"), sample.picture if attached else None)
            await self._step("edit", partial(self._client.edit, last, edited))
            await self._step(
                "react", partial(self._react, last), "add_reactions", "read_message_history"
            )
            await self._step("history", partial(self._find, last), "read_message_history")
        else:
            self._skip("needs_post", "attach", "edit", "react", "history")
        if self._parent:
            opening = partial(self._open_thread, self._parent, thread_name, text)
            await self._step("thread", opening, "create_public_threads", "send_messages_in_threads")
        else:
            self._skip("no_threads", "thread")
        await self._clean_up()

    def succeed(self, step: str, seconds: float) -> None:
        millis = self._words.number(max(0, seconds) * 1000)
        self._lines.append(f"✅ {self._words(f'check.step.{step}')} · {millis} ms")

    def fail(self, step: str, mend: str, seconds: float | None = None) -> None:
        took = "" if seconds is None else f" · {self._words.number(seconds * 1000)} ms"
        self._lines.append(f"❌ {self._words(f'check.step.{step}')}{took}")
        self._mends[mend] = None

    def report(self, prompt: str | None = None) -> str:
        words = self._words
        verdict = prompt or words("check.failed" if self._mends else "check.passed")
        mends = [f"🔧 {mend}" for mend in self._mends]
        notes = [f"-# {note}" for note in self.notes]
        return "\n".join([words("check.title"), *self._lines, verdict, *mends, *notes])

    async def _step(self, step: str, attempt: Callable[[], Awaitable[bool]], *needs: str) -> bool:
        began, code, why = time.perf_counter(), 0, self._words("check.no_effect")
        try:
            if await attempt():
                self.succeed(step, time.perf_counter() - began)
                return True
        except discord.HTTPException as error:
            code, why = error.code, self._words("check.error", status=error.status, code=error.code)
        except DISCORD_FAILURES:
            why = self._words("check.no_answer")
        needed = needs or access.needed_to_post(self.channel)
        missing = access.lacking(needed, self.channel, self._press)
        mend = access.how_to_mend(code, missing, self.channel, self._words)
        self.fail(step, mend or why, time.perf_counter() - began)
        return False

    def _skip(self, why: str, *steps: str) -> None:
        for step in steps:
            name = self._words(f"check.step.{step}")
            self._lines.append(f"➖ {name} · {self._words(f'check.{why}')}")

    async def _post(self, channel_id: int, painted: Painted) -> bool:
        client = self._channels.client(channel_id, Priority.REPLY)
        self._made.append((channel_id, await client.send(painted)))
        return True

    async def _react(self, message_id: int) -> bool:
        await self._client.react(message_id, "🐾")
        return True

    async def _find(self, message_id: int) -> bool:
        # Without the permission, Discord answers with an empty list.
        found = await self._client.own_messages_after(message_id - 1, 0)
        return any(message.id == message_id for message in found)

    async def _open_thread(self, parent: discord.TextChannel, name: str, text: Painted) -> bool:
        self._thread = await self._threads.open(parent, [name], Priority.REPLY)
        return await self._post(self._thread.id, text)

    async def _clean_up(self) -> None:
        words, thread = self._words, self._thread
        if thread:
            await self._find_notice(thread)
        if self._made:
            await self._step("delete", self._delete)
        else:
            self._skip("needs_post", "delete")
        for channel_id, message_id in self._made:
            link = message_link(self._press.guild_id, channel_id, message_id)
            self.notes.append(words("check.message_stays", link=link))
        if thread and (state := await self._remove_thread(thread)):
            self.notes.append(words(f"check.thread_{state}", thread=thread.mention))

    async def _find_notice(self, thread: discord.Thread) -> None:
        """Discord announces a new thread in its parent, in the name of whoever opened it."""
        parent = self._channels.client(thread.parent_id, Priority.REPLY)
        assert self._press.interaction is not None
        try:
            ours = await parent.own_messages_after(self._press.interaction.id, 0)
        except DISCORD_FAILURES:
            ours = None
        if ours is None or access.lacking(["read_message_history"], self.channel, self._press):
            self.notes.append(self._words("check.notice_stays"))
        for message in ours or ():
            if (
                message.type is discord.MessageType.thread_created
                and message.content == thread.name
            ):
                self._made.append((thread.parent_id, message.id))

    async def _delete(self) -> bool:
        failure = None
        for channel_id, message_id in list(self._made):
            try:
                if await self._channels.client(channel_id, Priority.REPLY).delete(message_id):
                    self._made.remove((channel_id, message_id))
            except DISCORD_FAILURES as error:
                failure = error
        if failure:
            raise failure
        return not self._made

    async def _remove_thread(self, thread: discord.Thread) -> str | None:
        """How it stays, if it does. Deleting takes Manage Threads, which the invite leaves out."""
        client = self._channels.client(thread.id, Priority.REPLY)
        try:
            if access.lacking(["manage_threads"], self.channel, self._press):
                await client.archive_thread()
                return "closed"
            await client.delete_thread(thread)
        except DISCORD_FAILURES:
            return "open"
        return None
