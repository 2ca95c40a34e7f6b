"""Discord's rate limits: for the whole bot, for each route in each channel, and for renames."""

import math
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

REQUESTS_PER_SECOND = 50
_RENAMES, _RENAME_SECONDS = 2, 600


class Bucket(NamedTuple):
    name: str
    requests: int
    seconds: float


class Ruling(NamedTuple):
    headers: dict[str, str]
    #: None if the request may go ahead.
    retry_after: float | None = None


def bucket_of(method: str, path: Sequence[str]) -> tuple[Bucket, str] | None:
    """With the channel or token that it is counted for.

    Discord documents the headers but not the sizes, which are those that bots commonly see.
    """
    match path:
        case "channels", channel_id, "messages", _, "reactions", *_:
            return Bucket("reactions", 1, 0.25), channel_id
        case "channels", channel_id, *rest:
            route = "-".join(part for part in rest if not part.isdigit()) or "channel"
            return Bucket(f"{method.lower()}-{route}", 5, 5), channel_id
        case "webhooks", _, token, *_:
            return Bucket("webhook", 5, 2), token
    return None


class GlobalLimit:
    def __init__(self) -> None:
        self.refused = 0
        self._last_second: deque[float] = deque()

    def rule(self, now: float) -> Ruling:
        recent = self._last_second
        while recent and recent[0] <= now - 1:
            recent.popleft()
        if len(recent) < REQUESTS_PER_SECOND:
            recent.append(now)
            return Ruling({})
        self.refused += 1
        return _too_many({"X-RateLimit-Global": "true"}, "global", recent[0] + 1 - now)


class RouteLimits:
    """A bucket's window opens with its first request, and all of it comes back at once."""

    def __init__(self) -> None:
        self.refused = 0
        #: When each window ends, and how many requests it has seen.
        self._windows: dict[tuple[Bucket, str], tuple[float, int]] = {}

    def rule(self, method: str, path: Sequence[str], now: float) -> Ruling:
        if (key := bucket_of(method, path)) is None:
            return Ruling({})
        bucket, (ends_at, used) = key[0], self._windows.get(key, (now, 0))
        if ends_at <= now:
            ends_at, used = now + bucket.seconds, 0
        self._windows[key] = ends_at, used + 1
        left = math.ceil(1000 * (ends_at - now)) / 1000
        headers = {
            "X-RateLimit-Limit": str(bucket.requests),
            "X-RateLimit-Remaining": str(max(0, bucket.requests - used - 1)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left:.3f}",
            "X-RateLimit-Bucket": bucket.name,
        }
        if used < bucket.requests:
            return Ruling(headers)
        self.refused += 1
        return _too_many(headers, "user", left)


class RenameLimit:
    """Two renames of a thread in ten minutes. Discord does not document it."""

    def __init__(self) -> None:
        self._renamed_at: defaultdict[int, list[float]] = defaultdict(list)

    def rule(self, thread_id: int, now: float) -> Ruling:
        recent = self._renamed_at[thread_id]
        recent[:] = [at for at in recent if at > now - _RENAME_SECONDS]
        if len(recent) < _RENAMES:
            recent.append(now)
            return Ruling({})
        return unannounced_wait(recent[0] + _RENAME_SECONDS - now)


def unannounced_wait(seconds: float) -> Ruling:
    """A limit within a route: the route's own headers still say that requests remain."""
    return _too_many({}, "shared", seconds)


def _too_many(headers: dict[str, str], scope: str, wait: float) -> Ruling:
    # Without `Via`, discord.py takes a 429 for a ban.
    added = {"X-RateLimit-Scope": scope, "Retry-After": str(math.ceil(wait)), "Via": "1.1 google"}
    return Ruling(headers | added, wait)
