"""Playing Meow as a person does: from the picture's alt text, by the rulebook's own table."""

import re

from cogs.chat.posts import Action
from tests.cogs.world import alt, control, labels

ANSWERS = {
    "dog": ("meow", "cat"),
    "cat": ("woof", "dog"),
    "drum": ("didelim", "piano"),
    "piano": ("boom", "drum"),
    "rooster": ("quack", "duck"),
    "duck": ("cock-a-doodle-doo", "rooster"),
    "alarm clock": ("honk", "horn"),
    "horn": ("ring-ring", "alarm clock"),
}
_LOOK = {"up": "bottom", "down": "top", "left": "right", "right": "left"}


def right_answer(card):
    return answer_to(alt(card))


def answer_to(text):
    colour, direction, question = re.search(r"Task: (\w+), (\w+), (\w+)\.", text).groups()
    cross = "Blue" if colour == "red" and "Blue cross" in text else "Red"
    item = re.search(rf"{cross} cross:[^.]*?{_LOOK[direction]} ([a-z ]+)", text)[1]
    return ANSWERS[item][question == "sound"]


def wrong_answer(card):
    return "cat" if right_answer(card) == "dog" else "dog"


def cards(world, channel=None):
    return [message for message in world.public(channel) if "Task:" in alt(message)]


async def say_ready(world, post):
    session = await world.session(Action.parse(control(post, "now").custom_id).game_id)
    await world.press(world.people[session.table.host_id], "now", on=post)


async def have_raced(world, person):
    """After this, the person's races do not wait for Ready."""
    elsewhere = world.guild.create_text_channel("earlier")
    await world.slash(person, "meow quick", elsewhere)
    await win_card(world, person, channel=elsewhere)
    await world.slash(person, "meow stop", elsewhere)


async def next_card(world, channel=None):
    for _ in range(40):
        latest = [message for message in world.public(channel) if message.attachments][-1]
        if "Task:" in alt(latest):
            return latest
        if {"Ready", "Bereit"} & set(labels(latest)):
            await say_ready(world, latest)
        else:
            await world.wait(1)
    raise AssertionError(f"no card came after: {world.board(channel).content}")


async def win_card(world, person, after=1, channel=None):
    card = await next_card(world, channel)
    await world.wait(after)
    message = await person.send(channel or world.channel, right_answer(card))
    await world.wait(0.31)
    return message


async def turn(world, switch):
    """A moderator presses one of the server's settings for races."""
    panel = await world.slash(world.moderator, "barkade settings")
    panel = await world.press(world.moderator, "settings_part", "races", on=panel)
    await world.press(world.moderator, "races", switch, on=panel)
