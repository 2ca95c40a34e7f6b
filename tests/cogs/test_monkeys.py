"""People who press whatever they can see. Nothing may fail, or break one of Discord's limits."""

from random import Random

import discord
import pytest

from cogs.chat.posts import Action
from tests.cogs.world import controls

RARE = {"forget", "replay", "review", "give_up", "stop", "unjoin", "open", "rematch", "thread"}
COMMANDS = ["board", "rules", "leave", "stop"]
STARTS = {
    "meow": [{"answers": "buttons", "seconds": 4}, {"table": "seated", "answers": "buttons"}],
    "woof": [{"pace": "live"}, {"computers": 3}],
    "life": [{"variant": "master"}, {"variant": "pairs"}, {"computers": 2}],
}


async def monkey_about(world, kind, seed, presses):
    stream, people = Random(seed), [world.alex, world.billie, world.casey]
    world.seed, pressed = seed, 0
    await world.choose(world.billie, "de", on=await world.slash(world.billie, "barkade me"))
    for _ in range(presses):
        person, chance = stream.choice(people), stream.random()
        if not world.sql("SELECT 1 FROM games WHERE status IN ('lobby', 'playing')"):
            await world.slash(person, f"{kind} start", **stream.choice(STARTS[kind]))
        elif chance < 0.02:
            await world.slash(person, f"{kind} {stream.choice(COMMANDS)}")
        elif chance < 0.025:
            await world.slash(person, "barkade forget-me")
        elif chance < 0.035:
            await world.restart(away=stream.choice([0, 400]))
        elif chance < 0.12:
            await world.wait(stream.choice([1, 3, 3, 3, 310]))
        else:
            shown = [each for each in world.channel.history(viewer=person) if each.components]
            message = stream.choice([world.board(), world.board(), *shown[-2:]])
            pressed += await press_anything(world, person, message, stream)
    return pressed


async def press_anything(world, person, message, stream):
    for item in stream.sample(controls(message), len(controls(message))):
        if Action.parse(item.custom_id).name not in RARE or stream.random() < 0.1:
            if isinstance(item, discord.Button):
                result = await person.click(message, custom_id=item.custom_id)
            else:
                value = stream.choice(item.options).value
                result = await person.select(message, [value], custom_id=item.custom_id)
            assert result.acknowledged
            return True
    return False


@pytest.mark.parametrize("kind", STARTS)
async def test_random_presses_meet_no_error(world, kind, caplog):
    assert await monkey_about(world, kind, seed=1, presses=120) > 60
    assert "did not reach Discord" not in caplog.text
    assert "could not be shown" not in caplog.text
