"""Drops repeated events, and limits how fast one person can press."""

from collections.abc import Hashable

from cachetools import LRUCache

#: Presses, commands and reactions that one person may make in a burst, and regains each second.
PRESS_BURST = 60
PRESSES_PER_SECOND = 2


class PressLimits:
    def __init__(self) -> None:
        self._seen: LRUCache[Hashable, None] = LRUCache(4096)
        self._allowance: LRUCache[int, tuple[float, float]] = LRUCache(4096)

    def is_repeat(self, event: Hashable) -> bool:
        repeat = event in self._seen
        self._seen[event] = None
        return repeat

    def forget(self, event: Hashable) -> None:
        self._seen.pop(event, None)

    def allows(self, user_id: int, now: float) -> bool:
        left, then = self._allowance.get(user_id, (PRESS_BURST, now))
        left = min(PRESS_BURST, left + max(0, now - then) * PRESSES_PER_SECOND)
        self._allowance[user_id] = (left - 1 if left >= 1 else left, now)
        return left >= 1

    def refill(self, user_id: int) -> None:
        """Someone who finishes turns is playing, however fast."""
        self._allowance.pop(user_id, None)
