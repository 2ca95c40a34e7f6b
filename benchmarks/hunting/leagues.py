"""What people do in a league, and what its runner does after every change."""

from typing import TypeVar

from benchmarks.hunting import model
from benchmarks.hunting.host import GUILD, person
from benchmarks.hunting.turn_games import KINDS, TurnHost, note_game
from benchmarks.hunting.world import MODERATOR, PEOPLE, Impossible, World
from sessions.leagues import changes, games
from sessions.leagues.league import League, Night
from sessions.leagues.schedule import to_open
from sessions.table import DAY, PACES

NotedT = TypeVar("NotedT", bound=model.League)


async def start_league(world: World) -> None:
    if _open_leagues(world):
        raise Impossible
    people = world.chance.sample(PEOPLE, world.pick((3, 3, 4, 5)))
    league_id = await begin(world, people, world.pick(("woof", *KINDS)))
    world.model.leagues.append(model.League(league_id, [*people]))


async def begin(world: World, people: list[int], kind: str, night: Night | None = None) -> int:
    league = League(
        id=next(world.ids),
        kind=kind,
        guild_id=GUILD,
        channel_id=next(world.ids),
        name=None,
        pace=PACES["live" if night else "days"],
        expires_at=world.host.now + DAY,
        night=night,
    )
    for user_id in people:
        changes.join(league, person(user_id))
    changes.start(league, people[0], world.chance.getrandbits(32))

    async def anybody_may(_: object) -> None:
        pass

    await world.host.leagues.add(league, anybody_may)
    return league.id


async def withdraw(world: World) -> None:
    await withdraw_from_one(world, _open_leagues(world))


async def withdraw_from_one(world: World, among: list[NotedT]) -> None:
    noted, number, user_id = pick_entrant(world, among)
    async with world.host.leagues.change(noted.id) as league:
        changes.withdraw(league, user_id)
    noted.gone.add(number)


async def remove_a_rival(world: World) -> None:
    noted, number, user_id = pick_entrant(world, _open_leagues(world))
    organiser = (await load(world, noted)).organiser
    if organiser is None or organiser.id == user_id:
        raise Impossible
    await _remove(world, noted, number, organiser.id)
    theirs = [(game, pair.index(number)) for game, pair in noted.games if number in pair]
    assert any(
        (game.is_open and game.turn and game.turn.overdue and game.turn.mover == seat)
        or (game.ending and game.ending.scores is None and seat not in game.ending.winners)
        for game, seat in theirs
    ), "an entrant in good standing was removed by a rival"


async def remove_as_moderator(world: World) -> None:
    noted, number, _ = pick_entrant(world, _open_leagues(world))
    await _remove(world, noted, number, MODERATOR)


async def end_league(world: World) -> None:
    async with world.host.leagues.change(world.pick(_open_leagues(world)).id) as league:
        changes.close(league, "ended")


async def run_leagues(world: World) -> None:
    host = world.host
    for noted in _open_leagues(world):
        hosts = dict.fromkeys(KINDS, TurnHost(world))
        await games.bring_in_line(host.tables, host.leagues, await load(world, noted), hosts, int)
        league = await load(world, noted)
        for index in to_open(league.pairings) if league.is_open else ():
            session = await games.open_game(
                host.tables, league, index, next(world.ids), host.now, TurnHost(world)
            )
            await host.show(session)
            noted.games.append((note_game(world, session), league.pairings[index].players))
        noted.is_open = league.is_open
        for game, _ in noted.games if league.status == "closed" else ():
            game.in_league = False
            if game.turn and game.turn.overdue:
                game.turn.overdue, game.turn.grace = False, DAY


def _open_leagues(world: World) -> list[model.League]:
    return [league for league in world.model.leagues if league.is_open]


def pick_entrant(world: World, among: list[NotedT]) -> tuple[NotedT, int, int]:
    noted = world.pick(among)
    still_in = [(at, who) for at, who in enumerate(noted.people) if who and at not in noted.gone]
    return (noted, *world.pick(still_in))


async def load(world: World, noted: model.League) -> League:
    return (await world.host.leagues.load(noted.id)).league


async def _remove(world: World, noted: model.League, number: int, by: int) -> None:
    overdue = await games.overdue_entrants(world.host.tables, await load(world, noted))
    async with world.host.leagues.change(noted.id) as league:
        changes.remove(league, noted.people[number] or 0, by, overdue)
    noted.gone.add(number)


ACTIONS = {start_league: 3, withdraw: 1, remove_a_rival: 9, remove_as_moderator: 2, end_league: 1}
