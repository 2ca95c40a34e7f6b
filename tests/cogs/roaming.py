"""Playing A Dog's Life through its controls."""

from benchmarks.presses import fewest_presses, whole_turn
from tests.cogs.world import control


async def do(world, person, code, channel=None):
    """Use the board's own control for this code; returns the presses."""
    board = world.board(channel)
    if code.startswith("deliver ") and not control(board, "do", code):
        ways = await world.choose(person, "deliveries", on=board)
        await world.press(person, "do", code, on=ways)
        return 2
    if not control(board, "do", code):
        await world.choose(person, code, on=board)
        return 1
    answer = await world.press(person, "do", code, on=board)
    if answer and answer.flags.ephemeral and control(answer, "end"):
        await world.press(person, "end", on=answer)
        return 2
    return 1


async def take_turn(world, channel=None, game_id=None):
    """The turn that a `normal` player would take; returns the presses."""
    session, person = await world.session(game_id), await world.mover(game_id)
    expected, codes = fewest_presses(session.state, whole_turn(session.state, session.turn))
    presses = sum([await do(world, person, code, channel) for code in codes])
    assert presses == expected
    return presses
