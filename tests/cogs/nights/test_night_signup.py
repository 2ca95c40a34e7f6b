"""A night's sign-up, and its start time."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cogs.chat.chatter import BURIED_BY
from tests.cogs.leagues import playing as leagues
from tests.cogs.leagues.playing import games, post, stored
from tests.cogs.nights.playing import crowd, sign_up
from tests.cogs.world import DAY, MINUTE, labels


def starts_at(world):
    return int(re.search(r"<t:(\d+):F>", post(world).content)[1])


@pytest.mark.parametrize("command", ["barkade night", "woof league"])
async def test_a_buried_sign_up_moves_to_the_foot_when_somebody_joins(world, command):
    await world.slash(world.alex, command)
    first = post(world)
    await world.press(world.billie, "join", on=first)
    assert post(world).id == first.id
    for _ in range(BURIED_BY):
        last = await world.casey.send(world.channel, "so, anyway")
    await world.press(world.casey, "join", on=first)
    assert post(world).id > last.id
    assert "Alex, Billie, and Casey" in post(world).content


async def test_the_sign_up_has_its_organiser_its_rounds_and_its_points(world):
    await world.slash(world.alex, "barkade night")
    text = post(world).content
    assert re.search("Meow.*party.*Woof Days.*12 minutes.*Life.*3 or 4.*30 minutes", text, re.S)
    assert "(1/30):** Alex" in text and "100 points" in text and "Ties go by" in text
    assert {"Join", "Start"} <= set(labels(post(world)))
    assert "2 more players" in (await world.press(world.alex, "start", on=post(world))).content
    await world.wait(DAY)
    assert "never started" in post(world).content


async def test_a_night_and_a_league_share_a_channel_and_the_inbox(world):
    await leagues.sign_up(world, [world.alex])
    await sign_up(world, [world.alex], start="in 1 hour")
    assert "game night already" in (await world.slash(world.billie, "barkade night")).content
    inbox = (await world.slash(world.alex, "barkade games")).content
    assert (
        "**Woof Days league**" in inbox and "**Game night**: you are signed up. It starts" in inbox
    )


async def test_a_time_is_read_in_the_organisers_zone_which_is_named(world):
    answer = await sign_up(world, [world.alex], start="8:30pm")
    assert "in UTC" in answer.content and answer.flags.ephemeral
    await world.slash(world.alex, "barkade me", city="Tokyo")
    answer = await world.slash(world.alex, "barkade night", start="8:30pm")
    assert "Tokyo (UTC+09:00)" in answer.content
    assert f"{datetime.fromtimestamp(starts_at(world), ZoneInfo('Asia/Tokyo')):%H:%M}" == "20:30"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("8", "morning or"),
        ("@everyone", "cannot read"),
        ("<t:5>", "still to come"),
        ("in 999 hours", "too far"),
    ],
)
async def test_an_unclear_time_opens_nothing(world, typed, why):
    assert why in (await world.slash(world.alex, "barkade night", start=typed)).content
    assert not world.sql("SELECT id FROM leagues")


async def test_it_starts_on_time_after_a_restart_and_without_its_first_organiser(world):
    people = crowd(world, 4)
    await sign_up(world, people, start="in 20 minutes")
    assert "Start it now?" in (await world.press(people[0], "start", on=post(world))).content
    await world.press(people[0], "leave", on=post(world))
    await world.restart(away=MINUTE)
    await world.wait(18 * MINUTE)
    assert not await games(world)
    await world.wait(MINUTE)
    assert [set(each.players) for each in await games(world)] == [set(people[1:])]


@pytest.mark.parametrize(("late", "status"), [(5, "playing"), (20, "signup")])
async def test_with_too_few_on_time_it_starts_with_the_third_unless_that_takes_long(
    world, late, status
):
    await sign_up(world, [world.alex, world.billie], start="in 5 min")
    await world.wait((5 + late) * MINUTE)
    await world.press(world.casey, "join", on=post(world))
    assert (await stored(world)).status == status
    assert ("**Alex** starts the night" in post(world).content) == (status == "signup")
