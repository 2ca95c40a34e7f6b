"""The line between the bot and Discord: a round trip, and an uplink that all requests share."""

import asyncio
import time
from dataclasses import dataclass

#: Requests take turns in pieces of this many bytes, as TCP connections roughly do.
_PIECE = 6000


@dataclass
class Line:
    #: Seconds.
    round_trip: float = 0
    #: Bits a second; None for no limit.
    uplink: float | None = None
    _free_at: float = 0

    @property
    def one_way(self) -> float:
        return self.round_trip / 2

    async def carry_up(self, size: int) -> None:
        """Returns when the last of `size` bytes has reached Discord."""
        sent_at = time.monotonic()
        while self.uplink and size > 0:
            # From the planned time, so that a late wake-up does not slow the line.
            sent_at = max(sent_at, self._free_at) + 8 * min(size, _PIECE) / self.uplink
            self._free_at, size = sent_at, size - _PIECE
            await asyncio.sleep(sent_at - time.monotonic())
        await asyncio.sleep(sent_at + self.one_way - time.monotonic())
