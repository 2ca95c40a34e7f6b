"""Limits on how long a request may hang or wait, so that no game stands still for minutes.

A timeout around discord.py's call will not do: cancelled while it sleeps off a global 429, it never
lets another request through. So the limit covers only the time on the wire.
"""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

import aiohttp
import discord

GIVE_UP_SECONDS = 15.0


def request_timeout(seconds: float = GIVE_UP_SECONDS) -> aiohttp.TraceConfig:
    """Raises `TimeoutError` from a request that makes no progress for this long."""

    async def begin(_: object, request: SimpleNamespace, __: object) -> None:
        request.limit = await asyncio.timeout(seconds).__aenter__()

    async def progress(_: object, request: SimpleNamespace, __: object) -> None:
        later = asyncio.get_running_loop().time() + seconds
        # Chunks come in bursts, and a new timer for each would be wasted.
        if later - request.limit.when() > seconds / 100:
            # An upload can go on after its answer has come.
            with suppress(RuntimeError):
                request.limit.reschedule(later)

    async def end(_: object, request: SimpleNamespace, outcome: object) -> None:
        error = getattr(outcome, "exception", None)
        # A long wait raises after the request has ended, which then ends a second time.
        if not isinstance(error, discord.RateLimited):
            await request.limit.__aexit__(error and type(error), error, None)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(begin)
    trace.on_request_chunk_sent.append(progress)
    trace.on_request_end.append(end)
    trace.on_request_end.append(_refuse_a_long_wait)
    trace.on_request_exception.append(end)
    return trace


async def _refuse_a_long_wait(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
    """Raises `RateLimited` from a 429 that discord.py would sleep off for long.

    Its own `max_ratelimit_timeout` also refuses every request to a route whose limit resets that
    late, however many are left: a league could open one thread in five minutes.
    """
    response = end.response
    own_limit = "/channels/" in end.url.path and "X-RateLimit-Global" not in response.headers
    if response.status == 429 and own_limit and "Via" in response.headers:
        seconds = float((await response.json())["retry_after"])
        if seconds > GIVE_UP_SECONDS:
            raise discord.RateLimited(seconds)
