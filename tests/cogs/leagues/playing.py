"""Signing up for a league, and finding and ending its games."""

from dataclasses import dataclass

from cogs.leagues.controls import is_post_of
from tests.cogs.duelling import win_at_once

NAMES = ("Dana", "Eli", "Fran", "Gus", "Hana")


@dataclass
class Game:
    id: int
    thread: object
    #: The people, by seat.
    players: list
    computers: int
    mover: object

    @property
    def waiter(self):
        return next(each for each in self.players if each is not self.mover)


def club(world, size):
    return [world.alex, world.billie, world.casey, *map(world.person, NAMES[: size - 3])]


def league_id(world):
    return world.sql("SELECT max(id) FROM leagues")[0][0]


async def stored(world):
    return (await world.bot.services.leagues.load(league_id(world))).league


def post(world):
    """Fails unless the league has exactly one."""
    latest = league_id(world)
    (only,) = [each for each in world.public() if is_post_of(each, latest)]
    return only


async def sign_up(world, people, **given):
    await world.slash(people[0], "woof league", **given)
    for person in people[1:]:
        await world.press(person, "join", on=post(world))


async def begin(world, size=3, **given):
    people = club(world, size)
    await sign_up(world, people, **given)
    await world.press(people[0], "start", on=post(world))
    return people


async def games(world, *of):
    """The open ones, in which all these people play."""
    threads, found = {each.id: each for each in world.channel.threads}, []
    for (game_id,) in world.sql("SELECT id FROM games WHERE status = 'playing' ORDER BY id"):
        session = await world.session(game_id)
        seats = [each.person and world.people[each.person.id] for each in session.table.players]
        players = [*filter(None, seats)]
        if all(person in players for person in of):
            thread = threads[session.table.channel_id]
            computers = sum(each.is_computer for each in session.table.players)
            mover = next((seats[seat] for seat in session.to_move if seat >= 0), None)
            found.append(Game(game_id, thread, players, computers, mover))
    return found


async def win(world, game, winner):
    await win_at_once(world, game.players.index(winner), channel=game.thread, game_id=game.id)


async def play_out(world, order):
    """Whoever comes earlier in the order wins."""
    while on := await games(world):
        await win(world, on[0], min(on[0].players, key=order.index))


async def withdraw(world, person):
    question = await world.press(person, "leave", on=post(world))
    return await world.press(person, "leave", on=question)


async def remove(world, by, person):
    panel = await world.press(by, "manage", on=post(world))
    return await world.press(by, "remove", on=await world.choose(by, str(person.id), on=panel))


async def end(world, by):
    panel = await world.press(by, "manage", on=post(world))
    return await world.press(by, "end", on=await world.press(by, "end", on=panel))


async def reason(world, game):
    result = (await world.session(game.id)).table.result
    return result and result.reason
