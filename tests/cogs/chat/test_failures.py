from itertools import count, takewhile
from types import SimpleNamespace

import discord
import pytest

from cogs.chat.delivery.failures import is_refusal, retry_delay
from tests.cogs.world import DAY, HOUR


def answer(status, code=0):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})


def delays(error):
    return list(takewhile(bool, (retry_delay(error, failures) for failures in count())))


@pytest.mark.parametrize("error", [answer(403), answer(404), answer(503), TimeoutError()])
def test_retries_slow_down_and_end_after_a_month(error):
    waits = delays(error)
    assert waits == sorted(waits)
    assert 30 * DAY < sum(waits) < 30 * DAY + 3 * HOUR


def test_a_spent_token_is_no_refusal_of_the_channel():
    assert is_refusal(answer(400, 50035))
    assert not is_refusal(answer(400, 40060))
    assert not is_refusal(answer(404, 10062))


def test_a_long_wait_is_kept_to():
    assert retry_delay(discord.RateLimited(312.5), 0) == 312.5
