"""What befalls the bot."""

import math

from benchmarks.hunting.host import GUILD
from benchmarks.hunting.world import World
from sessions.downtime import Place
from sessions.table import DAY, HOUR, MINUTE

_LENGTHS = (20, 4 * MINUTE, 5 * HOUR, 30 * HOUR, 4 * DAY)


async def restart(world: World) -> None:
    await world.host.restart(_note_outage(world))


async def lose_the_server(world: World) -> None:
    await world.host.downtime.begin(Place(GUILD), world.host.now)
    await world.host.wait(_note_outage(world))
    await world.host.end_outage(Place(GUILD))


async def lose_a_channel(world: World) -> None:
    """No board can be posted, but the buttons of the last one still work."""
    game = world.pick([game for game in world.model.open_games if not game.is_cut_off])
    await world.host.downtime.begin(Place(GUILD, game.id), world.host.now)
    game.outages.append((world.host.now, math.inf))


async def regain_a_channel(world: World) -> None:
    game, now = world.pick([g for g in world.model.open_games if g.is_cut_off]), world.host.now
    await world.host.end_outage(Place(GUILD, game.id))
    game.outages = [(since, min(until, now)) for since, until in game.outages]


def _note_outage(world: World) -> float:
    length, now = world.pick(_LENGTHS), world.host.now
    for game in world.model.open_games:
        game.outages.append((now, now + length))
    return length


ACTIONS = {restart: 2, lose_the_server: 1, lose_a_channel: 2, regain_a_channel: 3}
