"""What people do at a game night, and what its runner does after every change."""

from benchmarks.hunting import model
from benchmarks.hunting.host import person
from benchmarks.hunting.leagues import begin, load, pick_entrant, withdraw_from_one
from benchmarks.hunting.turn_games import KINDS, TurnHost, note_game
from benchmarks.hunting.world import MODERATOR, PEOPLE, Impossible, World
from sessions import turns
from sessions.leagues import changes, games
from sessions.leagues.league import NIGHT, Night, RoundFormat
from sessions.leagues.schedule import to_open
from sessions.table import MINUTE

_SEATS = {"woof": (2, 2), "life": (3, 4)}
_LIMIT, _MOVE_TIME = 5 * MINUTE, 2 * MINUTE


async def start_night(world: World) -> None:
    if _open_nights(world):
        raise Impossible
    people = world.chance.sample(PEOPLE, world.pick((3, 4, 5)))
    kinds = world.chance.choices(("woof", *KINDS), k=world.pick((1, 2, 3)))
    plan = (RoundFormat(kind=k, seats=_SEATS[k], limit=_LIMIT, move_time=_MOVE_TIME) for k in kinds)
    night_id = await begin(world, people, NIGHT, Night(tuple(plan)))
    world.model.nights.append(model.Night(night_id, [*people], limit=_LIMIT))


async def join_night(world: World) -> None:
    """Late, or again."""
    noted, user_id = world.pick(_open_nights(world)), world.pick(PEOPLE)
    async with world.host.leagues.change(noted.id) as league:
        changes.join(league, person(user_id))
    if user_id not in noted.people:
        noted.people.append(user_id)
    number = noted.people.index(user_id)
    assert number not in noted.removed, "somebody who was removed has come back"
    noted.gone.discard(number)
    noted.resting.discard(number)
    noted.asked.add(number)


async def leave_night(world: World) -> None:
    await withdraw_from_one(world, _open_nights(world))


async def remove_from_night(world: World) -> None:
    noted, number, user_id = pick_entrant(world, _open_nights(world))
    async with world.host.leagues.change(noted.id) as league:
        changes.remove(league, user_id, MODERATOR, ())
    noted.gone.add(number)
    noted.removed.add(number)


async def end_night(world: World) -> None:
    async with world.host.leagues.change(world.pick(_open_nights(world)).id) as league:
        changes.close(league, "ended")


async def play_slowly(world: World) -> None:
    """At all of a night's tables, each turn just in time, which takes them to the limit."""
    tables = [game for game, _ in world.pick(_open_nights(world)).games if game.is_open]
    for _ in range(world.pick((1, 3, 8))):
        for game in tables:
            async with world.host.tables.change(game.id) as session:
                if session.to_move and not turns.moves_itself(session):
                    world.play_turn(session)
        await world.host.wait(_MOVE_TIME - 19)


async def run_nights(world: World) -> None:
    host, hosts = world.host, dict.fromkeys(KINDS, TurnHost(world))
    for noted in world.model.nights:
        noted.seated = []
    for noted in _open_nights(world):
        await games.bring_in_line(host.tables, host.leagues, await load(world, noted), hosts, int)
        await games.seat_next_round(host.leagues, noted.id, lambda: host.now)
        league = await load(world, noted)
        await games.credit_downtime(host.tables, host.downtime, league, int)
        opened = to_open(league.pairings) if league.is_open else []
        noted.seated = sorted(n for index in opened for n in league.pairings[index].players)
        for index in opened:
            session = await games.open_game(
                host.tables, league, index, next(world.ids), host.now, TurnHost(world)
            )
            noted.games.append((note_game(world, session), league.pairings[index].players))
        noted.is_open = league.is_open
        for game, _ in noted.games if league.status == "closed" else ():
            game.at_night = False


def _open_nights(world: World) -> list[model.Night]:
    return [night for night in world.model.nights if night.is_open]


ACTIONS = {
    start_night: 5,
    join_night: 3,
    play_slowly: 8,
    leave_night: 1,
    remove_from_night: 1,
    end_night: 1,
}
