"""Playing Woof Days through its menus."""

from games import woof
from games.woof.players import greedy
from games.woof.typed_plays import code, play_code
from tests.cogs.world import control, options


def week(text):
    return [[] if dog == "-" else [dog] for dog in text.split()]


EMPTY = week("- - - - - - -")


async def pick(world, person, menu, play):
    """From the card menu to the play; the last answer, and the presses that it took."""
    menu, presses = await world.choose(person, code(play.card), on=menu), 2
    if all(option.value != play_code(play) for option in options(menu)):
        menu, presses = await world.choose(person, code(play.card, play.at), on=menu), 3
    return await world.choose(person, play_code(play), on=menu), presses


async def take_turn(world, channel=None, game_id=None):
    """The mover's greedy move; returns the presses."""
    session, person = await world.session(game_id), await world.mover(game_id)
    (move,) = greedy(session.view(session.to_move[0]), session.turn)
    if not isinstance(move, woof.Play):
        await world.press(person, "draw", on=world.board(channel))
        return 1
    hand = await world.press(person, "hand", on=world.board(channel))
    answer, presses = await pick(world, person, hand, move)
    sure = play_code(move) + "!" + "".join(map(str, session.table.ranked_last))
    if control(answer, "pick", sure):
        await world.press(person, "pick", sure, on=answer)
    return presses + 1


async def both_move(world, channel=None, game_id=None):
    """Two draws, which make it a played game."""
    for _ in range(2):
        await world.press(await world.mover(game_id), "draw", on=world.board(channel))


async def win_at_once(world, winner=0, seats=2, channel=None, game_id=None, played=True):
    """End the latest game with one Westie, as if everybody had `played` up to there."""
    boards = [EMPTY] * seats
    boards[winner] = week("poodle poodle poodle collie collie collie -")
    position = woof.position(boards, [["westie"]] * seats, winner, decider=True)
    await world.arrange(position, game_id, channel, played=played)
    await take_turn(world, channel, game_id)
