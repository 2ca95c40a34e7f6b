"""Telling whoever pressed why Discord will not take a game's board. Their token still works."""

import discord
from cachetools import LRUCache

from cogs.chat import access
from cogs.chat.press import Press


class Refusals:
    def __init__(self, bot: discord.Client) -> None:
        self._bot = bot
        #: By game: its latest press, which may also have to hear about a card or a computer's turn.
        self._latest: LRUCache[int, Press] = LRUCache(512)

    def watch(self, press: Press) -> None:
        if press.interaction:
            self._latest[press.game_id] = press

    async def tell(self, game_id: int, channel_id: int, code: int) -> None:
        """Each press is told once."""
        press = self._latest.pop(game_id, None)
        if press is None or not press.has_token:
            return
        channel: object = self._bot.get_channel(channel_id)
        words = press.words
        if press.channel_id == channel_id:
            channel = channel or access.channel_of(press)
        missing = access.lacking([*access.needed_to_post(channel), "attach_files"], channel)
        mend = access.how_to_mend(code, missing, channel, words)
        line = f"{words('access.board_waits')}\n{mend}" if mend else words("table.cannot_post")
        await press.tell(line)
