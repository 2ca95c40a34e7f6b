import pytest

from tests.cogs.world import MINUTE, open_world


def pointers(world, channel=None):
    return [each for each in world.public(channel) if "/barkade help" in each.content]


async def say(world, text, person=None, channel=None, **more):
    text = text.format(bot=world.bot.user.mention, billie=f"<@{world.billie.id}>")
    return await (person or world.alex).send(channel or world.channel, text, **more)


@pytest.mark.parametrize("message_content", [True, False])
async def test_a_bare_mention_or_a_call_for_help_gets_a_silent_pointer(tmp_path, message_content):
    async with open_world(tmp_path / "games.sqlite3", message_content) as world:
        texts = ["{bot}", " {bot} ?", "{bot} HELP!", "can you help me {bot}", "{bot} Hilfe"]
        for count, text in enumerate(texts, start=1):
            await say(world, text)
            assert len(pointers(world)) == count, text
            await world.wait(10 * MINUTE)
        posts = [call.json for call in world.limited_calls() if call.path.endswith("/messages")]
        assert [post["flags"] & 4096 for post in posts] == [4096] * len(texts)
        assert not world.pinged()


async def test_other_messages_get_none(world):
    await world.slash(world.alex, "meow quick")
    for text in (
        "help",
        "{bot} dog",
        "{bot} 🐶",
        "{bot} is helpful",
        "@everyone {bot} help",
        "{billie} ask {bot} for help",
        "{billie}",
    ):
        await say(world, text)
    await say(world, "{bot} help", reply_to=world.board())
    other_bot = world.guild.add_member(world.env.create_user("robot", bot=True))
    await say(world, "{bot}", other_bot)
    assert not pointers(world)


async def test_pointers_are_limited_for_each_channel_person_and_server(world):
    channels = [world.guild.create_text_channel(f"room-{number}") for number in range(8)]
    for person in (world.alex, world.billie, world.casey):
        await say(world, "{bot}", person)
    assert len(pointers(world)) == 1
    for channel in channels[:3]:
        await say(world, "{bot}", channel=channel)
    assert [len(pointers(world, channel)) for channel in channels[:3]] == [1, 0, 0]
    for number, channel in enumerate(channels[3:]):
        await say(world, "{bot}", world.person(f"Guest{number}"), channel)
    assert [len(pointers(world, channel)) for channel in channels[3:]] == [1, 1, 1, 0, 0]


async def test_no_request_is_made_where_the_bot_may_not_post(world):
    await world.deny(send_messages=True)
    before = len(world.limited_calls())
    await say(world, "{bot}")
    assert len(world.limited_calls()) == before
