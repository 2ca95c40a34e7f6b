"""The ❌ on wrong answers to one card, and the ❓ on typos."""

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
        self._typos: deque[int] = deque()
        self._queried: set[int] = set()
        self.working, self.allowed = False, True
        #: The messages whose mark is there or on its way.
        self.given: set[int] = set()

    def add(self, *attempts: Attempt) -> None:
        """Marks those that are misses when their turn comes."""
        self._waiting.extend(attempts)
        self._start()

    def query(self, message_id: int, user_id: int) -> None:
        """Marks a person's first typo."""
        if user_id not in self._queried:
            self._queried.add(user_id)
            self._typos.append(message_id)
            self._start()

    def _start(self) -> None:
        if (self._waiting or self._typos) and not self.working:
            self.working = True
            self._background.run(self._work(), "Marking wrong answers")

    def stop(self) -> None:
        """The card is gone. Its verdict names those who are still unmarked."""
        self.allowed = False

    async def _work(self) -> None:
        while (self._typos or self._waiting) and self.allowed:
            # A typo goes first, since its author can still win the card.
            if self._typos:
                await self._react(self._typos.popleft(), "❓")
            else:
                attempt = self._waiting.popleft()
                if attempt.message_id in self.given or not self._race.is_miss(attempt):
                    continue
                await self._react(attempt.message_id, "❌")
            if len(self.given) >= _BURST:
                await self._clock.sleep(_SECONDS_EACH)
        self.working = False

    async def _react(self, message_id: int, emoji: str) -> None:
        self.given.add(message_id)
        try:
            await self._channel.react(message_id, emoji)
        except DISCORD_FAILURES as error:
            self.given.discard(message_id)
            self.allowed &= getattr(error, "code", 0) not in _NO_ACCESS
            log.info("A message was not marked: %r", error)
