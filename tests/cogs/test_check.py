"""`/barkade check`."""

import re

import pytest

from tests.cogs.world import MINUTE, open_world


def marks(report):
    return "".join(re.findall(r"^[✅❌➖]", report.content, re.MULTILINE))


async def check(world, channel=None):
    """The whole report, after the moderator has typed a word."""
    report = await world.slash(world.moderator, "barkade check", channel)
    await world.moderator.send(channel or world.channel, "woof")
    return world.fresh(report)


def left_behind(world):
    places = (world.channel, *world.channel.threads)
    return [message for place in places for message in world.public(place)]


async def test_every_step_is_really_done_timed_and_removed(world):
    report = await world.slash(world.moderator, "barkade check")
    assert report.flags.ephemeral
    assert marks(report) == "✅" * 7
    assert "type any word" in report.content
    assert {call.method for call in world.limited_calls()} >= {"POST", "PATCH", "PUT", "DELETE"}
    assert left_behind(world) == []
    (thread,) = world.channel.threads
    assert world.env.backend.channels[thread.id].thread_metadata.archived
    assert thread.mention in report.content

    await world.alex.send(world.channel, "not the moderator")
    assert "type any word" in world.fresh(report).content
    await world.moderator.send(world.channel, "biscuit")
    text = world.fresh(report).content
    assert len(re.findall(r"^✅ .+ · [\d,]+ ms$", text, re.MULTILINE)) == 8
    assert "Everything works" in text
    assert "biscuit" not in text
    assert world.pinged() == []


async def test_with_manage_threads_the_thread_goes_too(world):
    role = world.guild.me.top_role
    wider = role.permissions
    wider.manage_threads = True
    world.env.backend.edit_role(world.guild.id, role.id, {"permissions": wider.value})
    assert "Everything works" in (await check(world)).content
    assert world.channel.threads == []


async def test_it_takes_manage_server(world):
    calls = len(world.limited_calls())
    assert "Manage Server" in (await world.slash(world.alex, "barkade check")).content
    assert len(world.limited_calls()) == calls


@pytest.mark.parametrize(
    ("permission", "named", "expected"),
    [
        ("send_messages", "Send Messages", "❌➖➖➖➖✅✅✅"),
        ("attach_files", "Attach Files", "✅❌✅✅✅✅✅✅"),
        ("add_reactions", "Add Reactions", "✅✅✅❌✅✅✅✅"),
        ("read_message_history", "Read Message History", "✅✅✅❌❌✅✅✅"),
        ("create_public_threads", "Create Public Threads", "✅✅✅✅✅❌✅✅"),
        ("send_messages_in_threads", "Send Messages in Threads", "✅✅✅✅✅❌✅✅"),
    ],
)
async def test_a_missing_permission_is_named_once(world, permission, named, expected):
    await world.deny(**{permission: True})
    report = await check(world)
    assert marks(report) == expected
    assert report.content.count(f"**{named}**") == 1
    assert "Not everything works" in report.content
    assert not [message for message in left_behind(world) if not message.is_system()]


async def test_a_private_thread_says_how_to_add_the_bot(world):
    report = await check(world, world.private_thread(world.moderator))
    assert marks(report).startswith("❌")
    assert f"Mention {world.bot.user.mention}" in report.content


async def test_a_message_that_cannot_be_deleted_is_linked(world):
    world.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    report = await check(world)
    (stays,) = left_behind(world)
    assert "status 503" in report.content
    assert stays.jump_url in report.content


async def test_a_word_that_never_comes_ends_the_check(world):
    report = await world.slash(world.moderator, "barkade check")
    await world.wait(MINUTE + 1)
    assert marks(world.fresh(report)) == "✅" * 7 + "❌"
    assert "No word from you" in world.fresh(report).content


async def test_without_message_content_it_points_to_the_portal(tmp_path):
    async with open_world(tmp_path / "games.sqlite3", message_content=False) as world:
        report = await world.slash(world.moderator, "barkade check")
        assert marks(report) == "✅" * 7 + "❌"
        assert "Message Content Intent" in report.content
