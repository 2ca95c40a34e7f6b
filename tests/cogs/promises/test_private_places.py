"""What happens in one channel is shown only to those who can see it."""

import pytest

from tests.cogs.duelling import win_at_once
from tests.cogs.leagues.playing import league_id
from tests.cogs.world import MINUTE, alt, control


def private_thread(world, *members):
    thread = world.private_thread(members[0])
    for each in (*members, world.bot.user):
        world.env.backend.add_thread_member(thread.id, each.id)
    return thread


async def test_nothing_leaves_a_private_thread(world):
    thread = private_thread(world, world.alex, world.billie, world.casey, world.moderator)
    await world.seat("woof", world.alex, world.billie, channel=thread, thread=True)
    offer = await world.slash(world.casey, "woof start", thread, thread=True)
    assert control(offer, "thread") is None
    await world.slash(world.casey, "barkade check", thread)
    await win_at_once(world, channel=thread)
    await world.press(world.alex, "rematch", on=world.board(thread))
    await world.wait(2 * MINUTE)
    assert world.sql("SELECT channel_id FROM games") == [(thread.id,)] * 2
    assert [each.id for each in world.channel.threads] == [thread.id]
    assert world.public() == []


async def inbox(world, person, channel=None):
    return (await world.slash(person, "barkade games", channel)).content


@pytest.mark.parametrize("what", ["game", "challenge", "league"])
async def test_the_inbox_leaves_out_a_channel_that_the_reader_cannot_see(world, what):
    staff = world.guild.create_text_channel("staff")
    if what == "game":
        await world.seat("woof", world.alex, world.billie, channel=staff)
    elif what == "challenge":
        await world.slash(world.alex, "woof start", staff, opponent=world.billie)
    else:
        await world.slash(world.billie, "woof league", staff)
    assert str(staff.id) in await inbox(world, world.billie)
    await world.deny(world.billie, staff, view_channel=True)
    assert str(staff.id) not in await inbox(world, world.billie)
    assert str(staff.id) not in (await world.slash(world.billie, "woof hand")).content


async def test_a_private_threads_challenge_is_listed_for_its_members_only(world):
    thread = private_thread(world, world.alex, world.billie)
    await world.slash(world.alex, "woof start", thread, opponent=world.billie)
    assert str(thread.id) in await inbox(world, world.billie)
    world.env.backend.remove_thread_member(thread.id, world.billie.id)
    await world.wait(2 * MINUTE)
    assert str(thread.id) not in await inbox(world, world.billie)
    assert str(thread.id) in await inbox(world, world.alex)


async def test_a_title_is_shown_only_to_those_who_can_see_its_league(world):
    staff = world.guild.create_text_channel("staff")
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    await world.slash(world.alex, "woof league", staff, name="Staff Cup")
    world.sql(
        "INSERT INTO titles VALUES (?, ?, ?)", league_id(world), world.alex.id, world.guild.id
    )

    async def card(reader):
        return alt(await world.slash(reader, "barkade stats", member=world.alex))

    async def shared(channel):
        own = await world.slash(world.alex, "barkade stats", channel)
        await world.press(world.alex, "share", on=own)
        return alt(world.board(channel))

    assert "Staff Cup" in await card(world.casey)
    assert "Staff Cup" in await shared(world.channel)
    await world.deny(world.casey, staff, view_channel=True)
    assert "Staff Cup" not in await card(world.casey)
    assert "Staff Cup" not in await shared(world.channel)
    assert "Staff Cup" in await card(world.billie)
    assert "Staff Cup" in await shared(staff)


async def test_a_game_in_a_thread_that_has_left_the_cache_is_still_listed(world):
    thread = private_thread(world, world.alex, world.billie)
    await world.seat("woof", world.alex, world.billie, channel=thread)
    guild = world.bot.get_guild(world.guild.id)
    guild._remove_thread(thread)  # As discord.py does when it is archived.
    assert str(thread.id) in await inbox(world, world.billie)
    requests = len(world.limited_calls())
    await inbox(world, world.billie)
    assert len(world.limited_calls()) == requests
