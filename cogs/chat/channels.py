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

UNKNOWN_MEMBER, UNKNOWN_MESSAGE = 10007, 10008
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


def mentioning(user_ids: tuple[int, ...] = ()) -> discord.AllowedMentions:
    mentions = discord.AllowedMentions.none()
    if user_ids:
        mentions.users = [discord.Object(each) for each in user_ids]
    return mentions


class ChannelClient:
    """Works from IDs alone, so it needs no cache and reaches archived threads."""

    def __init__(self, bot: discord.Client, budget: Budget, channel_id: int, priority: Priority):
        self.id = channel_id
        self._bot = bot
        self._budget = budget
        self._channel = bot.get_partial_messageable(channel_id)
        self.priority = priority

    async def send(
        self,
        painted: Painted,
        nonce: str | None = None,
        calls: tuple[int, ...] = (),
        reply_to: int | None = None,
        *,
        silent: bool = False,
    ) -> int:
        """Notifies nobody but the people it `calls`, and with `silent` not even them."""
        message = painted.to_send()
        message["silent"] = silent or not calls
        if reply_to is not None:
            message["reference"] = discord.MessageReference(
                message_id=reply_to, channel_id=self._channel.id, fail_if_not_exists=False
            )
        if nonce is not None:
            message["nonce"] = nonce
        await self._budget.spend(self.priority)
        return (await self._channel.send(allowed_mentions=mentioning(calls), **message)).id

    async def edit(self, message_id: int, painted: Painted) -> bool:
        """False if the message has to be posted anew."""
        try:
            await self._budget.spend(self.priority)
            await self._channel.get_partial_message(message_id).edit(**painted.to_edit())
        except discord.HTTPException as error:
            if error.code not in CANNOT_EDIT:
                raise
            return False
        return True

    async def edit_if_recent(self, message_id: int, painted: Painted) -> bool:
        age = discord.utils.utcnow() - discord.utils.snowflake_time(message_id)
        return age.total_seconds() < EDITABLE_FOR and await self.edit(message_id, painted)

    async def delete(self, message_id: int) -> bool:
        """False if Discord forbids it."""
        try:
            with suppress(discord.NotFound):
                await self._budget.spend(self.priority)
                await self._channel.get_partial_message(message_id).delete()
        except discord.Forbidden:
            return False
        return True

    async def retire(self, message_id: int, ended: EndedBoard) -> None:
        await self._budget.spend(self.priority)
        await self._channel.get_partial_message(message_id).edit(
            content=ended.text or discord.utils.MISSING,
            attachments=discord.utils.MISSING if ended.keeps_picture else [],
            view=None,
        )

    async def reword(self, message_id: int, painted: Painted) -> None:
        """Change the text and the controls, and leave the picture."""
        await self._budget.spend(self.priority)
        message = self._channel.get_partial_message(message_id)
        await message.edit(content=painted.text, view=painted.post.view())

    async def react(self, message_id: int, emoji: str) -> None:
        await self._budget.spend(self.priority)
        await self._channel.get_partial_message(message_id).add_reaction(emoji)

    async def own_messages_after(self, message_id: int, likely_after: int) -> list[discord.Message]:
        """Ours, the newest first: among the channel's last hundred and, if it has been busier than
        that, among the hundred that follow `likely_after`."""
        await self._budget.spend(self.priority)
        found = {each.id: each async for each in self._channel.history(limit=_PAGE)}
        since = max(message_id, likely_after)
        if len(found) == _PAGE and min(found) > since:
            await self._budget.spend(self.priority)
            earlier = self._channel.history(limit=_PAGE, after=discord.Object(since))
            found |= {each.id: each async for each in earlier}
        newer = [found[id_] for id_ in sorted(found, reverse=True) if id_ > message_id]
        return [each for each in newer if self._bot.user and each.author.id == self._bot.user.id]

    async def latest_ids(self, count: int) -> list[int]:
        await self._budget.spend(self.priority)
        return [each.id async for each in self._channel.history(limit=count)]

    async def rename_thread(self, name: str) -> None:
        """A thread's creator may rename and archive it without Manage Threads."""
        thread = await self._thread()
        await self._budget.spend(self.priority)
        await thread.edit(name=name)

    async def archive_thread(self) -> None:
        thread = await self._thread()
        if not thread.archived:
            await self._budget.spend(self.priority)
            await thread.edit(archived=True)

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        if (guild := self._bot.get_guild(guild_id)) is None:
            return False
        with suppress(discord.NotFound):
            return await self.member(guild, user_id) is None
        return False

    async def member(self, guild: discord.Guild, user_id: int) -> discord.Member | None:
        """None if they have left the server."""
        try:
            await self._budget.spend(self.priority)
            return await guild.fetch_member(user_id)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MEMBER:
                raise
            return None

    async def has_access(self) -> bool:
        """Whether Discord shows the bot this channel, as for a private thread only it can say."""
        try:
            await self._budget.spend(self.priority)
            await self._bot.fetch_channel(self.id)
        except DISCORD_FAILURES as error:
            return not isinstance(error, discord.Forbidden)
        return True

    async def fetch(self) -> object:
        """The channel, or None if it is gone or hidden from the bot."""
        with suppress(discord.NotFound, discord.Forbidden):
            await self._budget.spend(self.priority)
            return await self._bot.fetch_channel(self.id)
        return None

    async def is_in_thread(self, thread: discord.Thread, user_id: int) -> bool:
        with suppress(discord.NotFound, discord.Forbidden):
            await self._budget.spend(self.priority)
            await thread.fetch_member(user_id)
            return True
        return False

    async def add_to_thread(self, thread: discord.Thread, user_id: int) -> None:
        await self._budget.spend(self.priority)
        await thread.add_user(discord.Object(user_id))

    async def open_thread(self, parent: discord.TextChannel, name: str) -> discord.Thread:
        public = discord.ChannelType.public_thread
        await self._budget.spend(self.priority)
        return await parent.create_thread(
            name=name, type=public, auto_archive_duration=WEEK_IN_MINUTES
        )

    async def delete_thread(self, thread: discord.Thread) -> None:
        await self._budget.spend(self.priority)
        await thread.delete()

    async def _thread(self) -> discord.Thread:
        thread: object = self._bot.get_channel(self.id)
        if thread is None:
            await self._budget.spend(self.priority)
            thread = await self._bot.fetch_channel(self.id)
        assert isinstance(thread, discord.Thread)
        return thread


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
