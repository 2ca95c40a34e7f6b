"""Whether chat has buried a message. Only the IDs of messages are looked at."""

import discord
from cachetools import LRUCache

from cogs.chat.budget import Priority
from cogs.chat.channels import Channels
from cogs.chat.press import DISCORD_FAILURES

#: This many later messages push a lobby off a phone's screen.
BURIED_BY = 4


class Chatter:
    def __init__(self, bot: discord.Client, channels: Channels) -> None:
        self._bot = bot
        self._channels = channels
        self._dug_up: LRUCache[int, bool] = LRUCache(1024)

    async def dig_up(self, channel_id: int, message_id: int | None) -> bool:
        """Whether it is buried. Only the first to ask is told so, and should post it anew.

        Counting takes a request, which is spared if the cache knows of no later message.
        """
        last = getattr(self._bot.get_channel(channel_id), "last_message_id", None) or 0
        if message_id is None or last <= message_id:
            return False
        try:
            latest = await self._channels.client(channel_id, Priority.BOARD).latest_ids(BURIED_BY)
        except DISCORD_FAILURES:
            return False
        if sum(each > message_id for each in latest) < BURIED_BY or message_id in self._dug_up:
            return False
        self._dug_up[message_id] = True
        return True
