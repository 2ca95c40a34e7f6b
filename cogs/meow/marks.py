"""The ❌ on wrong answers to one card."""

import logging
from collections import deque

from cogs.chat.channels import ChannelClient
from cogs.chat.clock import Background, BotClock
from cogs.chat.press import DISCORD_FAILURES
from games.meow.race import Attempt, Race

log = logging.getLogger(__name__)

_NO_ACCESS = (50001, 50013)
#: After this many, marks keep to the pace that Discord allows reactions anyway.
_BURST, _SECONDS_EACH = 10, 0.25


class Marks:
    """One at a time, so that a crowd cannot spend the whole bot's requests."""

    def __init__(
        self, race: Race, channel: ChannelClient, background: Background, clock: BotClock
    ) -> None:
        self._race = race
        self._channel = channel
        self._background = background
        self._clock = clock
        self._waiting: deque[Attempt] = deque()
        self.working, self.allowed = False, True
        #: The messages whose mark is there or on its way.
        self.given: set[int] = set()

    def add(self, *attempts: Attempt) -> None:
        """Marks those that are misses when their turn comes."""
        self._waiting.extend(attempts)
        if self._waiting and not self.working:
            self.working = True
            self._background.run(self._work(), "Marking wrong answers")

    def stop(self) -> None:
        """The card is gone. Its verdict names those who are still unmarked."""
        self.allowed = False

    async def _work(self) -> None:
        while self._waiting and self.allowed:
            attempt = self._waiting.popleft()
            if attempt.message_id in self.given or not self._race.is_miss(attempt):
                continue
            self.given.add(attempt.message_id)
            try:
                await self._channel.react(attempt.message_id, "❌")
            except DISCORD_FAILURES as error:
                self.given.discard(attempt.message_id)
                self.allowed &= getattr(error, "code", 0) not in _NO_ACCESS
                log.info("A wrong attempt was not marked: %r", error)
            if len(self.given) >= _BURST:
                await self._clock.sleep(_SECONDS_EACH)
        self.working = False
