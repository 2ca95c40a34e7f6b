"""Signing up, calling, and finding the lobby and the call among a channel's messages."""

from tests.cogs.world import control


def having(world, name, channel=None):
    return [message for message in world.public(channel) if control(message, name)]


def lobby(world, channel=None):
    (only,) = having(world, "call_me", channel)
    return only


def calls(world, channel=None):
    return having(world, "answer_call", channel)


async def sign_up(world, *people, channel=None):
    for person in people:
        await world.press(person, "call_me", on=lobby(world, channel))


async def call(world, person=None, channel=None):
    """What the caller is told, and who is notified."""
    since = len(world.env.http_requests)
    told = await world.press(person or world.alex, "call_players", on=lobby(world, channel))
    assert told.flags.ephemeral
    return told.content, sorted(world.pinged(since))


def crowd(world, count, name="Fan"):
    return [world.person(f"{name}{number}") for number in range(count)]


async def fill_seats(world, channel=None):
    """Of the latest lobby."""
    table = (await world.session()).table
    for person in crowd(world, table.most - len(table.players), "Guest"):
        if channel:
            world.env.backend.add_thread_member(channel.id, person.id)
        await world.press(person, "join", on=lobby(world, channel))


def ids(*people):
    return sorted(person.id for person in people)
