"""Signing up for a game night, and finding and playing its tables."""

from sessions.leagues.points import night_standings
from tests.cogs import duelling, roaming
from tests.cogs.leagues.playing import games, post, stored, win
from tests.cogs.racing import next_card, right_answer, wrong_answer


def crowd(world, size):
    guests = [world.person(f"Guest{number}") for number in range(4, size + 1)]
    return [world.alex, world.billie, world.casey, *guests]


async def sign_up(world, people, **given):
    answer = await world.slash(people[0], "barkade night", **given)
    for person in people[1:]:
        await world.press(person, "join", on=post(world))
    return answer


async def begin(world, size=3, **given):
    people = crowd(world, size)
    await sign_up(world, people, **given)
    await world.press(people[0], "start", on=post(world))
    return people


async def duel(world):
    """The first table without a computer."""
    return next(each for each in await games(world) if not each.computers)


async def is_on(world, table):
    return (await world.session(table.id)).table.is_open


async def move(world, table, but=()):
    """The mover's turn, if that is a person who plays. Returns whether it was."""
    session = await world.session(table.id)
    player = session.to_move and session.table.players[session.to_move[0]]
    if not player or player.level or world.people[player.person.id] in but:
        return False
    playing = duelling if session.table.kind == "woof" else roaming
    await playing.take_turn(world, table.thread, table.id)
    return True


async def play_duels(world, order):
    """One round. Whoever comes earlier in the order wins, and everybody beats a computer."""
    for table in await games(world):
        await win(world, table, min(table.players, key=order.index))


async def answer_card(world, table, right, wrong=()):
    card = await next_card(world, table.thread)
    await world.wait(1)
    for people, answer in ((right, right_answer), (wrong, wrong_answer)):
        for person in people:
            await person.click(card, label=answer(card))
    session = await world.session(table.id)
    await world.wait(session.table.deadlines["settle"] - world.env.now().timestamp() + 0.05)


async def points(world):
    """By name, the best first."""
    league = await stored(world)
    people = [each.person.name if each.person else None for each in league.entrants]
    return {people[line.number]: line.points for line in night_standings(league)}
