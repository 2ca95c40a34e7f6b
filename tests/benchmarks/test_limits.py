"""The rig is no kinder than Discord: its rate limits, and the line to it."""

import asyncio
import time

import aiohttp
import pytest

from benchmarks.__main__ import main
from benchmarks.people.party import Party, playing
from benchmarks.rig.limits import REQUESTS_PER_SECOND, GlobalLimit, RouteLimits
from benchmarks.rig.line import Line
from benchmarks.rig.server import TOKEN, serve

POSTS = ["channels", "7", "messages"]


def test_a_route_has_its_own_bucket_in_each_channel():
    limits = RouteLimits()
    rulings = [limits.rule("POST", POSTS, now) for now in (0, 0, 0, 1, 1, 2)]
    assert [each.headers["X-RateLimit-Remaining"] for each in rulings] == list("432100")
    assert [each.retry_after for each in rulings] == [None] * 5 + [3]
    assert limits.rule("POST", ["channels", "8", "messages"], 2).retry_after is None
    assert limits.rule("DELETE", [*POSTS, "1"], 2).retry_after is None
    assert limits.rule("POST", POSTS, 5).retry_after is None


def test_the_global_limit_counts_the_last_second():
    limit = GlobalLimit()
    assert {limit.rule(0).retry_after for _ in range(REQUESTS_PER_SECOND)} == {None}
    assert limit.rule(0.75).retry_after == 0.25
    assert limit.rule(1).retry_after is None


async def test_a_refused_request_has_discords_headers_and_no_effect():
    async with serve(route_limits=True) as discord, aiohttp.ClientSession() as client:
        channel = discord.chat.add_channel(1 << 22, 7)
        url = f"http://127.0.0.1:{discord.port}/api/{'/'.join(POSTS)}"
        sent = {"json": {"content": "woof"}, "headers": {"Authorization": f"Bot {TOKEN}"}}
        answers = await asyncio.gather(*(client.post(url, **sent) for _ in range(6)))
        (refused,) = (each for each in answers if each.status == 429)
        assert refused.headers["X-RateLimit-Scope"] == "user"
        assert (await refused.json())["retry_after"] > 0
        assert len(channel.messages) == 5


async def test_uploads_share_the_uplink():
    line, start = Line(round_trip=0.02, uplink=8e6), time.monotonic()
    await asyncio.gather(line.carry_up(20_000), line.carry_up(20_000))
    assert time.monotonic() - start >= 0.01 + 0.04


async def test_no_table_is_due_before_its_first_look_which_would_put_such_tables_in_step():
    async with serve() as discord:
        tables = [Party(discord, discord.chat.add_channel(1 << 22, n), "woof") for n in range(200)]
        for table in tables:
            table.turn_every, table.press_every = 20, 1
        first_look = time.monotonic() + 1
        async with playing(tables):
            await asyncio.sleep(0)
    assert min(table._next_turn for table in tables) >= first_look


def test_load_refuses_a_folder_that_is_no_checkout(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["load", "--checkout", str(tmp_path)])
    assert "not a checkout" in capsys.readouterr().err
