"""A member who asks for the costliest things, as fast as the bot takes presses."""

import asyncio
from itertools import cycle

from benchmarks.rig.server import Discord
from benchmarks.stock import Stored
from cogs.chat.posts import Action

_GUILD, _USER = 99 << 22, 99
_FINISHED, _OPEN = 4, 50
_PRESS_EVERY = 0.5


class Pest:
    def __init__(self, discord: Discord) -> None:
        #: Store these first, so that the finished ones have the IDs from 1.
        self.games = [
            Stored("woof", _GUILD, 9000 + number, (_USER, 100 + number), number < _FINISHED)
            for number in range(_FINISHED + _OPEN)
        ]
        self.presses = 0
        self._discord = discord
        self._channels = [discord.chat.add_channel(_GUILD, game.channel_id) for game in self.games]

    async def play(self) -> None:
        """Goes away, stays longer and comes back, and asks for one replay after another."""
        finished = cycle(range(_FINISHED))
        for days in cycle((7, 7, 14, None, 0, None)):
            if days is None:
                self._replay(next(finished))
            else:
                self._discord.command(self._channels[0], _USER, "barkade away", days=days)
            self.presses += 1
            await asyncio.sleep(_PRESS_EVERY)

    def _replay(self, number: int) -> None:
        channel = self._channels[number]
        button = {
            "type": 2,
            "style": 2,
            "custom_id": Action("woof", "replay", number + 1).custom_id,
        }
        podium = self._discord.chat.post(
            channel, {"components": [{"type": 1, "components": [button]}]}
        )
        self._discord.press(channel, _USER, podium, button)
