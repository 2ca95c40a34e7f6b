"""Ending cleanly on Ctrl+C or SIGTERM."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable, Coroutine
from typing import Any

log = logging.getLogger("barkade")

GRACE_SECONDS = 15
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run_until_stopped(
    work: Coroutine[Any, Any, None], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None
) -> None:
    """Run `work`. The first signal cancels it, once, so that its clean-up is not cut short."""
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_supervise(work))


async def until_cancelled(work: Coroutine[Any, Any, None]) -> None:
    """Await `work`, and cancel it again if it carries on.

    Python 3.11's `wait_for` swallows a cancellation that comes together with its result, and
    discord.py connects inside one.
    """
    task = asyncio.create_task(work)
    try:
        await asyncio.shield(task)
    finally:
        while task.cancel():
            await asyncio.wait([task], timeout=1)


async def _supervise(work: Coroutine[Any, Any, None]) -> None:
    loop = asyncio.get_running_loop()
    task = loop.create_task(work)

    def stop() -> None:
        # A terminal's Ctrl+C can arrive twice: directly, and passed on by a parent.
        if task.cancelling() or task.done():
            return
        log.info("Stopping.")
        watchdog = threading.Timer(GRACE_SECONDS, _give_up)
        watchdog.daemon = True
        watchdog.start()
        task.cancel()

    for number in _SIGNALS:
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    await asyncio.wait([task])
    if not task.cancelled():
        task.result()


def _give_up() -> None:
    log.error("Still busy after %d seconds, so leaving now. Saved moves are safe.", GRACE_SECONDS)
    os._exit(1)
