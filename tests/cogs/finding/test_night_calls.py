"""A night's sign-up has the same two buttons as a lobby, and a list of its own."""

import pytest

from tests.cogs.finding.calling import call, calls, crowd, ids, lobby, sign_up
from tests.cogs.world import DAY, MINUTE, labels


@pytest.fixture
async def night(world):
    await world.slash(world.alex, "barkade night")
    await sign_up(world, world.alex, world.billie, world.casey)
    return world


async def test_a_night_calls_its_own_list_and_the_call_signs_people_up(night):
    world, other = night, night.guild.create_text_channel("other")
    await world.slash(world.alex, "woof start", other)
    await sign_up(world, world.moderator, channel=other)
    assert not (await call(world, world.moderator))[1]
    assert await call(world) == ("📣 Called 2 people.", ids(world.billie, world.casey))
    await world.restart()
    (post,) = calls(world)
    assert "Game night" in post.content
    assert "have joined" in (await world.press(world.billie, "answer_call", on=post)).content
    assert "Billie" in lobby(world).content
    assert "Game night" in (await world.press(world.casey, "stop_calls", on=post)).content
    assert world.public() == [lobby(world), post]


@pytest.mark.parametrize("how", ["starts", "starts by itself", "fills", "expires", "is deleted"])
async def test_the_call_goes_with_the_sign_up(night, how):
    world = night
    await call(world)
    for person in crowd(world, 29 if how == "fills" else 2):
        assert calls(world)
        await world.press(person, "join", on=lobby(world))
    if how == "starts":
        await world.press(world.alex, "start", on=lobby(world))
    elif how == "starts by itself":
        await world.slash(world.alex, "barkade night", start="in 20 minutes")
        await world.wait(20 * MINUTE + 5)
    elif how == "fills":
        assert "Call players" not in labels(lobby(world))
    elif how == "expires":
        await world.wait(DAY + MINUTE)
    else:
        world.env.backend.delete_channel(world.channel.id)
        await world.env.settle()
    assert not world.sql("SELECT * FROM calls")
    assert how == "is deleted" or not calls(world)


async def test_a_league_has_no_call_list(world):
    await world.slash(world.alex, "woof league")
    assert "Call me" not in labels(world.board())
