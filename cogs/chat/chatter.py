"""Whether chat has buried a message, from the IDs of the messages that Discord announces."""

from collections import deque

import discord
from cachetools import LRUCache

#: This many later messages push a lobby off a phone's screen.
BURIED_BY = 4


class Chatter:
    def __init__(self, bot: discord.Client) -> None:
        self._bot = bot
        self._latest: LRUCache[int, deque[int]] = LRUCache(16384)
        self._dug_up: LRUCache[int, bool] = LRUCache(1024)

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self._latest.setdefault(message.channel.id, deque(maxlen=BURIED_BY)).append(message.id)

    def dig_up(self, channel_id: int, message_id: int | None) -> bool:
        """Whether it is buried. Only the first to ask is told so, and should post it anew.

        Of a message from before a restart, all that is known is whether anything has followed it.
        """
        if message_id is None or message_id in self._dug_up:
            return False
        last = getattr(self._bot.get_channel(channel_id), "last_message_id", None) or 0
        if last <= message_id or message_id in self._latest.get(channel_id, ()):
            return False
        self._dug_up[message_id] = True
        return True
