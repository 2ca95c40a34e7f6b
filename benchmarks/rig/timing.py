"""Figures from the times that the rig has noted."""

import math
import time
from collections.abc import Sequence
from statistics import median

from benchmarks.rig.chat import Chat
from benchmarks.rig.routes import ACKNOWLEDGE_WITHIN


def acknowledgements(chat: Chat, start: float, end: float) -> list[float]:
    """The seconds that each press sent in this span took, or has taken so far."""
    sent = (each for each in chat.interactions.values() if start <= each.sent_at < end)
    return [each.acknowledged_after or time.monotonic() - each.sent_at for each in sent]


def late(waits: Sequence[float]) -> int:
    return sum(seconds > ACKNOWLEDGE_WITHIN for seconds in waits)


def p99_ms(waits: Sequence[float]) -> float:
    """Not a number if there are none, as when a swamped bot has not started any race."""
    return round(1000 * sorted(waits)[int(0.99 * len(waits))], 1) if waits else math.nan


def median_ms(waits: Sequence[float]) -> float:
    return round(1000 * median(waits), 1) if waits else math.nan
