"""Recent presses on public messages. Their tokens edit and delete those outside the rate limit."""

from cachetools import LRUCache

from cogs.chat.press import Press


class Tokens:
    def __init__(self) -> None:
        #: By message: an earlier press that is acknowledged already, and the latest.
        self._presses: LRUCache[int, list[Press]] = LRUCache(512)

    def hold(self, press: Press) -> None:
        if press.message and not press.on_private_message:
            ready = [each for each in self._usable(press.message.id) if each.holds_message]
            self._presses[press.message.id] = [*ready[-1:], press]

    def best(self, message_id: int) -> Press | None:
        """The earlier one if possible, so that an upload waits for no acknowledgement."""
        return next(iter(self._usable(message_id)), None)

    def take(self, message_id: int) -> Press | None:
        press = self.best(message_id)
        self._presses.pop(message_id, None)
        return press

    def _usable(self, message_id: int) -> list[Press]:
        return [press for press in self._presses.get(message_id, ()) if press.can_rewrite]
