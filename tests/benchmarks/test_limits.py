"""The rig is no kinder than Discord: its rate limits, its threads, and the line to it."""

import asyncio
import time
from contextlib import asynccontextmanager

import aiohttp
import discord as library
import pytest

from benchmarks.__main__ import main
from benchmarks.people.party import Party, playing
from benchmarks.rig.faults import Faults
from benchmarks.rig.limits import REQUESTS_PER_SECOND, GlobalLimit, RenameLimit, RouteLimits
from benchmarks.rig.line import Line
from benchmarks.rig.payloads import BOT_ID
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


@pytest.fixture
def in_a_thread(monkeypatch):
    """The rig, discord.py logged in to it, and a thread that it has opened in channel 7."""

    @asynccontextmanager
    async def opened():
        client = library.Client(intents=library.Intents.none(), max_ratelimit_timeout=30)
        async with serve(route_limits=True) as discord, client:
            monkeypatch.setattr(library.http.Route, "BASE", f"http://127.0.0.1:{discord.port}/api")
            discord.chat.add_channel(1 << 22, 7)
            await client.login(TOKEN)
            parent = await client.fetch_channel(7)
            yield discord, parent, await open_thread(parent, "Walkies")

    return opened()


async def open_thread(parent, name):
    return await parent.create_thread(name=name, type=library.ChannelType.public_thread)


def test_each_thread_has_two_renames_in_any_ten_minutes():
    limit = RenameLimit()
    waits = [limit.rule(1, now).retry_after for now in (0, 100, 200, 600, 650)]
    assert waits == [None, None, 400, None, 50]
    assert limit.rule(2, 650).retry_after is None


async def test_a_third_rename_must_wait_but_archiving_need_not(in_a_thread):
    async with in_a_thread as (discord, _, thread):
        for name in ("One", "Two"):
            await thread.edit(name=name)
        with pytest.raises(library.RateLimited) as limited:
            await thread.edit(name="Three")
        assert 500 < limited.value.retry_after <= 600
        await thread.edit(archived=True)
        stored = discord.chat.channels[thread.id].thread
        assert (stored.name, stored.archived) == ("Two", True)


async def test_creating_a_thread_can_meet_a_wait(in_a_thread):
    async with in_a_thread as (discord, parent, thread):
        discord.faults = Faults(thread_wait=240)
        with pytest.raises(library.RateLimited) as limited:
            await open_thread(parent, "Later")
        assert limited.value.retry_after == 240
        assert set(discord.chat.channels) == {parent.id, thread.id}


@pytest.mark.parametrize("code", [50035, 20031, 200001])
async def test_a_word_is_refused_in_a_new_name_and_in_a_rename(in_a_thread, code):
    async with in_a_thread as (discord, parent, thread):
        discord.faults = Faults(refused_word="vet", refusal_code=code)
        with pytest.raises(library.HTTPException) as created:
            await open_thread(parent, "At the Vet")
        with pytest.raises(library.HTTPException) as renamed:
            await thread.edit(name="At the Vet")
        assert {(each.value.status, each.value.code) for each in (created, renamed)} == {
            (400, code)
        }
        assert ("In name" in created.value.text) == (code == 50035)
        assert (await thread.edit(name="In the park")).name == "In the park"


async def test_a_threads_members_are_those_added_or_mentioned_with_permission(in_a_thread):
    async with in_a_thread as (discord, _, thread):
        await thread.add_user(library.Object(1))
        only = library.AllowedMentions(users=[library.Object(2), library.Object(4)])
        await thread.send("<@2> and <@3>", allowed_mentions=only)
        assert discord.chat.channels[thread.id].thread.members == {BOT_ID, 1, 2}


async def test_adding_and_renaming_leave_notices_that_cannot_be_deleted(in_a_thread):
    async with in_a_thread as (_, _, thread):
        for _ in range(2):
            await thread.add_user(library.Object(1))
        await thread.send("woof")
        await thread.edit(name="Fetch")
        renamed, posted, added = [each async for each in thread.history()]
        assert posted.content == "woof"
        assert added.type is library.MessageType.recipient_add
        assert renamed.type is library.MessageType.channel_name_change
        for notice in (added, renamed):
            assert notice.author.id == BOT_ID
            with pytest.raises(library.Forbidden, match="50021"):
                await notice.delete()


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
