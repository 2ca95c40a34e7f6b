"""Every rate-limited call to Discord, each paid for from the budget."""

import logging
from contextlib import suppress
from datetime import UTC, datetime
from typing import Final

import discord

from cogs.chat.budget import Budget, Priority
from cogs.chat.painter import Painted, Painter
from cogs.chat.posts import EndedBoard, Post
from cogs.chat.press import DISCORD_FAILURES
from sessions.table import HOUR

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL, UNKNOWN_GUILD, UNKNOWN_MEMBER, UNKNOWN_MESSAGE = 10003, 10004, 10007, 10008
#: The message is gone, not ours to edit, too old, or in an archived thread.
CANNOT_EDIT = {UNKNOWN_MESSAGE, 50005, 30046, 50083}
WEEK_IN_MINUTES: Final = 10080
#: Discord throttles edits to older messages.
EDITABLE_FOR = HOUR
#: Seconds by which our clock may be ahead of Discord's.
_LEEWAY = 5
_PAGE = 100


def id_before(moment: float) -> int:
    """Lower than the ID of any message that was posted from this moment on."""
    return discord.utils.time_snowflake(datetime.fromtimestamp(moment - _LEEWAY, UTC))


def custom_ids(message: discord.Message) -> set[str]:
    controls = (item for row in message.components for item in getattr(row, "children", ()))
    return {custom_id for item in controls if (custom_id := getattr(item, "custom_id", None))}


def twin_of(painted: Painted, messages: list[discord.Message]) -> int | None:
    return next((message.id for message in messages if message.content == painted.text), None)


def is_refusal(error: Exception) -> bool:
    """Whether asking again soon would get the same answer."""
    return getattr(error, "status", 0) in (400, 401, 403, 404)


def people_in(calls: int | tuple[int, ...] | None) -> tuple[int, ...]:
    return (calls,) if isinstance(calls, int) else calls or ()


def mentioning(user_id: int | tuple[int, ...] | None) -> discord.AllowedMentions:
    mentions = discord.AllowedMentions.none()
    if user_id:
        mentions.users = [discord.Object(each) for each in people_in(user_id)]
    return mentions


class ChannelClient:
    """Works from IDs alone, so it needs no cache and reaches archived threads."""

    def __init__(self, bot: discord.Client, budget: Budget, channel_id: int, priority: Priority):
        self._bot = bot
        self._budget = budget
        self._channel = bot.get_partial_messageable(channel_id)
        self._priority = priority

    async def send(
        self,
        painted: Painted,
        nonce: str | None = None,
        calls: int | tuple[int, ...] | None = None,
        reply_to: int | None = None,
        *,
        silent: bool = False,
    ) -> int:
        """Notifies nobody but the person it `calls`, and with `silent` not even them.

        Discord drops a second message with the same nonce, for a few minutes.
        """
        message = painted.to_send()
        message["silent"] = silent or not calls
        if reply_to is not None:
            message["reference"] = discord.MessageReference(
                message_id=reply_to, channel_id=self._channel.id, fail_if_not_exists=False
            )
        if nonce is not None:
            message["nonce"] = nonce
        await self._budget.spend(self._priority)
        return (await self._channel.send(allowed_mentions=mentioning(calls), **message)).id

    async def edit(self, message_id: int, painted: Painted) -> bool:
        """False if the message has to be posted anew."""
        try:
            await self._budget.spend(self._priority)
            await self._channel.get_partial_message(message_id).edit(**painted.to_edit())
        except discord.HTTPException as error:
            if error.code not in CANNOT_EDIT:
                raise
            return False
        return True

    async def edit_if_recent(self, message_id: int, painted: Painted, now: float) -> bool:
        age = now - discord.utils.snowflake_time(message_id).timestamp()
        return age < EDITABLE_FOR and await self.edit(message_id, painted)

    async def adopt(self, strays: list[discord.Message], painted: Painted) -> int | None:
        """The stray that has this text already, made whole in case it lacks the picture."""
        twin = twin_of(painted, strays)
        return twin if twin and await self.edit(twin, painted) else None

    async def delete(self, message_id: int) -> bool:
        """False if Discord forbids it."""
        try:
            with suppress(discord.NotFound):
                await self._budget.spend(self._priority)
                await self._channel.get_partial_message(message_id).delete()
        except discord.Forbidden:
            return False
        return True

    async def retire(self, message_id: int, remains: EndedBoard) -> None:
        with suppress(discord.NotFound, discord.Forbidden):
            await self._budget.spend(self._priority)
            await self._channel.get_partial_message(message_id).edit(
                content=remains.text or discord.utils.MISSING,
                attachments=discord.utils.MISSING if remains.keeps_picture else [],
                view=None,
            )

    async def reword(self, message_id: int, painted: Painted) -> None:
        """Change the text and the controls, and leave the picture."""
        await self._budget.spend(self._priority)
        message = self._channel.get_partial_message(message_id)
        await message.edit(content=painted.text, view=painted.post.view())

    async def react(self, message_id: int, emoji: str) -> None:
        await self._budget.spend(self._priority)
        await self._channel.get_partial_message(message_id).add_reaction(emoji)

    async def own_messages_after(self, message_id: int, likely_after: int) -> list[discord.Message]:
        """Ours, the newest first: among the channel's last hundred and, if it has been busier than
        that, among the hundred that follow `likely_after`."""
        await self._budget.spend(self._priority)
        found = {each.id: each async for each in self._channel.history(limit=_PAGE)}
        since = max(message_id, likely_after)
        if len(found) == _PAGE and min(found) > since:
            await self._budget.spend(self._priority)
            earlier = self._channel.history(limit=_PAGE, after=discord.Object(since))
            found |= {each.id: each async for each in earlier}
        newer = [found[id_] for id_ in sorted(found, reverse=True) if id_ > message_id]
        return [each for each in newer if self._bot.user and each.author.id == self._bot.user.id]

    async def rename_thread(self, name: str) -> None:
        """A thread's creator may rename and archive it without Manage Threads."""
        await self._budget.spend(self._priority)
        await self._bot.http.edit_channel(self._channel.id, name=name)

    async def archive_thread(self) -> None:
        await self._budget.spend(self._priority)
        await self._bot.http.edit_channel(self._channel.id, archived=True)

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        try:
            await self._budget.spend(self._priority)
            await self._bot.http.get_member(guild_id, user_id)
        except discord.NotFound as error:
            return error.code == UNKNOWN_MEMBER
        return False

    async def has_access(self) -> bool:
        """Whether Discord shows the bot this channel, as for a private thread only it can say."""
        try:
            await self._budget.spend(self._priority)
            await self._bot.http.get_channel(self._channel.id)
        except DISCORD_FAILURES as error:
            return not isinstance(error, discord.Forbidden)
        return True

    async def add_to_thread(self, user_id: int) -> None:
        """Tried once: whoever is left out can still open a public thread."""
        try:
            await self._budget.spend(self._priority)
            await self._bot.http.add_user_to_thread(self._channel.id, user_id)
        except DISCORD_FAILURES as error:
            log.info("Somebody could not be added to thread %d: %r", self._channel.id, error)

    async def open_thread(self, parent: discord.TextChannel, name: str) -> discord.Thread:
        public = discord.ChannelType.public_thread
        await self._budget.spend(self._priority)
        return await parent.create_thread(
            name=name, type=public, auto_archive_duration=WEEK_IN_MINUTES
        )

    async def delete_thread(self) -> None:
        await self._budget.spend(self._priority)
        await self._bot.http.delete_channel(self._channel.id)


class Channels:
    def __init__(self, bot: discord.Client, budget: Budget, painter: Painter) -> None:
        self._bot = bot
        self._budget = budget
        self._painter = painter

    def client(self, channel_id: int, priority: Priority) -> ChannelClient:
        return ChannelClient(self._bot, self._budget, channel_id, priority)

    async def notify(self, channel_id: int, post: Post, priority: Priority) -> None:
        """A public note that no game depends on, so it is tried once."""
        try:
            await self.client(channel_id, priority).send(await self._painter.paint(post, priority))
        except DISCORD_FAILURES as error:
            log.warning("A note did not reach channel %d: %r", channel_id, error)
