"""Waiting for the bot's process."""

import asyncio


async def until(condition, seconds=60):
    """Gives the condition's first true value."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return found
