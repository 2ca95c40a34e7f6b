"""Playing A Dog's Life through its controls."""

from benchmarks.presses import fewest_taps, whole_turn
from tests.cogs.world import control


async def do(world, person, code, channel=None):
    """Use the board's own control for this code; returns the taps, of which a menu takes two."""
    board = world.board(channel)
    if control(board, "do", code):
        answer = await world.press(person, "do", code, on=board)
        for confirm in ("end", "do"):
            if answer and answer.flags.ephemeral and control(answer, confirm):
                await world.press(person, confirm, on=answer)
                return 2
        return 1
    if code.startswith("deliver "):
        ways = await world.choose(person, "deliveries", on=board)
        await world.press(person, "do", code, on=ways)
        return 3
    await world.choose(person, code, on=board)
    return 2


async def take_turn(world, channel=None, game_id=None):
    """The turn that a `normal` player would take; returns the taps."""
    session, person = await world.session(game_id), await world.mover(game_id)
    way = fewest_taps(session.state, whole_turn(session.state, session.turn))
    taps = sum([await do(world, person, code, channel) for code in way.codes])
    assert taps == way.taps
    return taps


async def steer(world, person, when="always"):
    return await world.press(person, "steer", when, on=await world.press(person, "my_dog"))
