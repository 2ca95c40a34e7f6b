"""Playing Woof Days through its buttons."""

from cogs.chat.posts import Action
from games import woof
from games.woof.players import greedy
from games.woof.typed_plays import play_code
from tests.cogs.world import controls, options


def week(text):
    return [[] if dog == "-" else [dog] for dog in text.split()]


EMPTY = week("- - - - - - -")


PICKERS = ("pick", "plan_pick", "lesson_pick", "practice_pick", "puzzle", "review_try")


def picks(page):
    """The picker's buttons by their codes."""
    actions = (Action.parse(each.custom_id) for each in controls(page))
    return {each.argument.rpartition("/")[2]: each for each in actions if each.name in PICKERS}


async def pick(world, person, page, play):
    """From the cards to the play or its warning: that answer, and the taps since the board."""
    taps, chosen, wanted = 1, "", play_code(play)
    while True:
        buttons = picks(page)
        codes = [*buttons, *(option.value for option in options(page))]
        onward = [each for each in codes if wanted.startswith(each) and len(each) > len(chosen)]
        if not onward:
            assert chosen, f"no {wanted} among {codes}"
            return page, taps
        chosen = max(onward, key=len)
        if button := buttons.get(chosen):
            page = await world.press(person, button.name, button.argument, on=page)
        else:
            page = await world.choose(person, chosen, on=page)
        taps += 1 if button else 2
        # A card with one target is played at once, and a plan then offers the cards again.
        if "Added to your plan" in page.content:
            return page, taps


async def confirm(world, person, page):
    """Say yes to a warning; None if the page is none."""
    for code, button in picks(page).items():
        if "!" in code:
            return await world.press(person, button.name, button.argument, on=page)
    return None


async def first_choices(world, person, page, card=0):
    """A lesson's scene, with this card and then always the first button."""
    while page.content.startswith("**"):
        button = [*picks(page).values()][card]
        page, card = await world.press(person, button.name, button.argument, on=page), 0
    return page


async def take_turn(world, channel=None, game_id=None):
    """The mover's greedy move; returns the taps."""
    session, person = await world.session(game_id), await world.mover(game_id)
    (move,) = greedy(session.view(session.to_move[0]), session.turn)
    if not isinstance(move, woof.Play):
        await world.press(person, "draw", on=world.board(channel))
        return 1
    hand = await world.press(person, "hand", on=world.board(channel))
    answer, taps = await pick(world, person, hand, move)
    return taps + bool(await confirm(world, person, answer))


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
