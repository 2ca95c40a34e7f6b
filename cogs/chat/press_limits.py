"""Drops repeated events, and limits how fast one person can press."""

from collections.abc import Hashable

from cachetools import LRUCache

from cogs.chat.shares import PRESSES, Allowance


class PressLimits:
    def __init__(self) -> None:
        self._seen: LRUCache[Hashable, None] = LRUCache(4096)
        self._allowance = Allowance(PRESSES)

    def is_repeat(self, event: Hashable) -> bool:
        repeat = event in self._seen
        self._seen[event] = None
        return repeat

    def forget(self, event: Hashable) -> None:
        self._seen.pop(event, None)

    def allows(self, user_id: int, now: float) -> bool:
        return self._allowance.take(user_id, now)

    def refill(self, user_id: int) -> None:
        """Someone who finishes turns is playing, however fast."""
        self._allowance.refill(user_id)
