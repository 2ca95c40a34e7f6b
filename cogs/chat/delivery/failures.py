"""The one policy for a request that failed: what kind of failure it is, and when to retry."""

from collections.abc import Awaitable

import discord

from sessions.table import DAY, HOUR

UNKNOWN_CHANNEL = 10003
ALREADY_ACKNOWLEDGED, UNKNOWN_INTERACTION, UNKNOWN_WEBHOOK = 40060, 10062, 10015

_AFTER_AN_ERROR = (1, 2, 4, 8, 15, 30, 60, 120, 300, 600, 1800, 3600)
#: Discord bans bots that collect refusals, and an event says when a permission is back.
_AFTER_A_REFUSAL = (60, 600, 3600)
#: Once those are used up. After that only a change, a reconnect or a restart retries.
_THEN_EVERY, _THEN_FOR = 6 * HOUR, 30 * DAY


class NotInServer(Exception):
    """The bot was removed. The job makes no request, and waits for it to be invited again."""


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_gone(error: BaseException) -> bool:
    """Whether the channel no longer exists."""
    return code_of(error) == UNKNOWN_CHANNEL


def is_refusal(error: BaseException) -> bool:
    """Whether asking again soon would get the same answer."""
    # A spent interaction token says nothing about the channel.
    spent = code_of(error) in (ALREADY_ACKNOWLEDGED, UNKNOWN_INTERACTION, UNKNOWN_WEBHOOK)
    refused = isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)
    return refused and not spent


def retry_delay(error: BaseException, failures: int) -> float | None:
    """Seconds until the next try, after this many earlier failures. None gives up."""
    delays = _AFTER_A_REFUSAL if is_refusal(error) else _AFTER_AN_ERROR
    if failures >= len(delays) + _THEN_FOR // _THEN_EVERY:
        return None
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    return delays[failures] if failures < len(delays) else _THEN_EVERY


async def unless_refused(request: Awaitable[object]) -> None:
    """For a request that nothing depends on, such as a deletion: a refusal settles it."""
    try:
        await request
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
