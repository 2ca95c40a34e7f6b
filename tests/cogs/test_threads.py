"""Threads that Discord refuses, delays or limits. The rig's tests add real rate limits."""

import discord
import pytest

from cogs.chat.channels import ChannelClient
from tests.cogs.duelling import win_at_once
from tests.cogs.leagues.playing import begin, club, games, post, sign_up
from tests.cogs.world import DAY, HOUR, MINUTE, control


def renames(world):
    return [
        call for call in world.limited_calls() if call.method == "PATCH" and "name" in call.json
    ]


def openings(world):
    return [call for call in world.limited_calls() if call.path.endswith("/threads")]


async def test_only_a_threads_first_game_renames_it(world):
    await world.slash(world.alex, "woof start", thread=True)
    (thread,) = world.channel.threads
    await world.press(world.billie, "join", on=world.board(thread))
    await world.press(world.alex, "begin", on=world.board(thread))
    for rival in (world.casey, world.moderator):
        await win_at_once(world, channel=thread)
        await world.seat("woof", world.alex, rival, channel=thread)
    assert len(renames(world)) == 1
    assert world.env.backend.channels[thread.id].name == "Woof Days: Alex vs Billie"


async def test_a_refused_rename_is_not_repeated_and_the_game_goes_on(world):
    await world.slash(world.alex, "woof start", thread=True)
    (thread,) = world.channel.threads
    world.env.inject_error("PATCH", f"/channels/{thread.id}", status=400, code=20031, times=None)
    await world.press(world.billie, "join", on=world.board(thread))
    await world.press(world.alex, "begin", on=world.board(thread))
    await world.press(await world.mover(), "draw", on=world.board(thread))
    await world.wait(DAY)
    assert (len(renames(world)), (await world.session()).table.step) == (1, 1)


@pytest.mark.parametrize("code", [50035, 20031, 200001])
async def test_a_refused_name_gives_way_to_a_neutral_one(world, code):
    world.env.inject_error("POST", "/channels/*/threads", status=400, code=code)
    await world.slash(world.alex, "woof start", thread=True)
    assert [thread.name for thread in world.channel.threads] == ["Woof Days"]


async def test_a_league_opens_a_refused_name_under_a_neutral_one(world):
    await sign_up(world, club(world, 3))
    world.env.inject_error("POST", "/channels/*/threads", status=400, code=20031)
    await world.press(world.alex, "start")
    assert len(await games(world)) == 3
    assert world.channel.threads[0].name == "Woof Days, game 1"
    assert "⚠️" not in post(world).content


async def test_a_pairing_that_fails_holds_up_no_other_and_blames_no_permission(world):
    await sign_up(world, club(world, 3))
    world.env.inject_error("POST", "/channels/*/threads", status=400, code=20031, times=2)
    await world.press(world.alex, "start")
    assert len(await games(world)) == 2
    assert "holding back" in post(world).content
    await world.wait(MINUTE)
    assert len(await games(world)) == 3
    assert "holding back" not in post(world).content


async def test_both_players_of_a_leagues_game_are_in_its_thread(world):
    await begin(world)
    for game in await games(world):
        members = world.env.backend.channels[game.thread.id].thread_members
        assert {each.id for each in game.players} <= set(members)


@pytest.fixture
def long_wait(monkeypatch):
    """Discord asks the first request for a thread to wait five minutes."""
    open_thread = ChannelClient.open_thread

    async def refuse(*_):
        monkeypatch.setattr(ChannelClient, "open_thread", open_thread)
        raise discord.RateLimited(5 * MINUTE)

    monkeypatch.setattr(ChannelClient, "open_thread", refuse)


@pytest.mark.parametrize("kind", ["meow", "woof", "life"])
async def test_a_starter_is_told_of_a_long_wait_and_offered_the_channel(world, long_wait, kind):
    told = await world.slash(world.alex, f"{kind} start", thread=True, computers=1)
    assert told.flags.ephemeral
    assert "holding back" in told.content
    again = await world.slash(world.billie, f"{kind} start", thread=True)
    assert control(again, "here")
    assert openings(world) == []
    screen = world.screen(told)
    await world.press(world.alex, "here", on=told)
    table = (await world.session()).table
    assert (table.channel_id, table.options.computers) == (world.channel.id, 1)
    assert "used up" in (await world.press_old(world.alex, screen, "here")).content


async def test_a_league_waits_as_long_as_discord_asks_and_calls_nobody(world, long_wait):
    await begin(world)
    assert "holding back" in post(world).content
    await world.wait(5 * MINUTE - 1)
    assert (await games(world), world.pinged()) == ([], [])
    await world.wait(2)
    assert len(await games(world)) == 3


async def test_a_thread_that_comes_after_its_starter_gave_up_is_archived(world, monkeypatch):
    open_thread = ChannelClient.open_thread

    async def late(*arguments):
        await world.bot.services.clock.sleep(5 * MINUTE)
        return await open_thread(*arguments)

    monkeypatch.setattr("cogs.chat.delivery.threads.PATIENCE", 0)
    monkeypatch.setattr(ChannelClient, "open_thread", late)
    assert control(await world.slash(world.alex, "woof start", thread=True), "here")
    await world.wait(HOUR)
    assert [call.json for call in world.limited_calls()][-1] == {"archived": True}
    assert world.sql("SELECT * FROM games") == []
