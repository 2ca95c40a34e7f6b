"""The last line of a party's card: who has answered, but never what."""

import asyncio
from contextlib import suppress

from cogs.chat.clock import Background, BotClock
from cogs.chat.press import DISCORD_FAILURES, Press
from cogs.chat.text import plain
from language import Words

_MOST_NAMED = 3
_SECONDS_BETWEEN_EDITS = 1.0


class AnsweredLine:
    """Edits go one at a time through a press's token, which reaches only the pressed card and
    is outside the rate limit."""

    def __init__(self, words: Words, background: Background, clock: BotClock) -> None:
        self._words = words
        self._background = background
        self._clock = clock
        self._names: dict[int, str] = {}
        self._press: Press | None = None
        self._editing = asyncio.Lock()
        self._outdated = self._working = self._stopped = False

    @property
    def text(self) -> str:
        """The latest come first, so that they find their names."""
        if not self._names:
            return self._words("meow.party.secret")
        names = [plain(name) for name in [*reversed(self._names.values())][:_MOST_NAMED]]
        if more := len(self._names) - len(names):
            names.append(self._words("picture.others", count=more))
        return self._words("meow.party.answered", names=self._words.join(names))

    async def add(self, press: Press) -> None:
        self._names[press.person.id] = press.person.name
        await press.acknowledge()
        if press.holds_message:
            self._press = press
        self.refresh()

    def remove(self, user_id: int) -> None:
        if self._names.pop(user_id, None):
            self.refresh()

    def refresh(self) -> None:
        self._outdated = True
        if self._press and not self._working:
            self._working = True
            self._background.run(self._work(), "Showing who has answered")

    def stop(self) -> None:
        self._stopped = True

    async def wait_for_edit(self) -> None:
        async with self._editing:
            pass

    async def _work(self) -> None:
        while self._outdated and not self._stopped:
            self._outdated = False
            async with self._editing:
                await self._edit()
            await self._clock.sleep(_SECONDS_BETWEEN_EDITS)
        self._working = False

    async def _edit(self) -> None:
        press = self._press
        assert press and press.interaction and press.message
        above = press.message.content.rpartition("\n")[0]
        # The answer counts all the same, and the next press tries again.
        with suppress(*DISCORD_FAILURES):
            await press.interaction.edit_original_response(content=f"{above}\n{self.text}")
