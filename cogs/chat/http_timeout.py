"""A time limit for requests that hang. aiohttp would wait five minutes, and a game's board with it.

A timeout around discord.py's call will not do: cancelled while it sleeps off a global 429, it never
lets another request through. So the limit covers only the time on the wire.
"""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

import aiohttp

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
        await request.limit.__aexit__(error and type(error), error, None)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(begin)
    trace.on_request_chunk_sent.append(progress)
    trace.on_request_end.append(end)
    trace.on_request_exception.append(end)
    return trace
