"""Removing the bot and inviting it again, the usual cure for a permission problem."""

import pytest
from simcord.backend import serializers

from tests.cogs.leagues.playing import begin, games, play_out, post
from tests.cogs.racing import next_card
from tests.cogs.world import DAY, HOUR, MINUTE, control


async def remove_the_bot(world):
    """simcord's own `remove_guild` deletes the server. This one stays, without the bot."""
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()


async def invite_the_bot(world):
    backend = world.env.backend
    backend.emit(
        "GUILD_CREATE", serializers.guild_create_payload(backend, backend.guilds[world.guild.id])
    )
    await world.wait(5)


@pytest.mark.parametrize("kind", ["woof", "life"])
async def test_a_game_waits_without_a_request_and_then_calls_its_mover(world, kind):
    await world.seat(kind, world.alex, world.billie, pace="days")
    await remove_the_bot(world)
    requests = len(world.env.http_requests)
    await world.wait(10 * DAY)
    assert len(world.env.http_requests) == requests
    await invite_the_bot(world)
    assert world.pinged(requests) == [(await world.mover()).id]
    await world.wait(3 * DAY - MINUTE)
    assert not (await world.session()).table.overdue


async def test_a_lobby_and_a_race_wait(world):
    other = world.guild.create_text_channel("other")
    await world.slash(world.alex, "life start", other)
    await world.slash(world.alex, "meow quick")
    await next_card(world)
    await remove_the_bot(world)
    await world.wait(2 * DAY)
    await invite_the_bot(world)
    assert control(world.board(other), "join")
    await world.press(world.alex, "resume")
    assert "Card 1 of 5" in (await next_card(world)).content


async def test_a_league_waits_and_nobody_forfeits(world):
    people = await begin(world, days=1)
    await world.wait(DAY + HOUR)
    await remove_the_bot(world)
    await world.wait(5 * DAY)
    await invite_the_bot(world)
    await world.wait(DAY - HOUR)
    assert len(await games(world)) == 3
    await play_out(world, people)
    assert "champion" in post(world).content
