"""What people do at any table, or away from all: leave, stall, stop, go away, be forgotten."""

from benchmarks.hunting.host import leave_table
from benchmarks.hunting.model import Game
from benchmarks.hunting.world import MODERATOR, PEOPLE, Impossible, World
from sessions import absences, stopping, turns
from sessions.community.forgetting import forget
from sessions.table import DAY, HOUR, MINUTE

_WAITS = (MINUTE, 6 * MINUTE, 6 * MINUTE, 7 * HOUR, 25 * HOUR, 71 * HOUR, 73 * HOUR, 5 * DAY)


async def stall(world: World) -> None:
    await world.host.wait(world.pick(_WAITS) + 7)


async def leave(world: World) -> None:
    await get_up(world, *world.pick_seat(lambda game: game.present))


async def leave_and_return(world: World) -> None:
    """The mover does, before anybody can answer, and may be away as they go."""
    game, seat = world.pick_seat(
        lambda game: (
            [game.turn.mover]
            if game.turn and not game.in_league and game.turn.mover in game.present
            else []
        )
    )
    feigns_absence = world.chance.random() < 0.3
    if feigns_absence:
        await _set_absence(world, game.who(seat), 7)
    await get_up(world, game, seat)
    if feigns_absence:
        await _set_absence(world, game.who(seat), 0)
    await world.press(game, lambda session: turns.take_back(session, game.who(seat)))
    game.note_return(seat, world.host.now)


async def ask_to_stop(world: World) -> None:
    game, seat = world.pick_seat(lambda game: game.present)
    await world.press(game, lambda s: stopping.ask_to_stop(s, game.who(seat), moderator=False))


async def stop_as_moderator(world: World) -> None:
    game = world.pick(world.model.open_games)
    await world.press(game, lambda s: stopping.ask_to_stop(s, MODERATOR, moderator=True))


async def go_away(world: World) -> None:
    await _set_absence(world, world.pick(PEOPLE), world.pick((1, 4, 14, 14)))


async def come_back_early(world: World) -> None:
    now, spans = world.host.now, world.model.absences
    away = [each for each in PEOPLE if any(until > now for _, until in spans[each])]
    await _set_absence(world, world.pick(away), 0)


async def be_forgotten(world: World) -> None:
    user_id = world.pick(PEOPLE)
    await forget(world.host.tables, user_id, leave_table)
    world.model.note_forgetting(user_id)


async def get_up(world: World, game: Game, seat: int) -> None:
    await world.press(game, lambda session: leave_table(session, game.who(seat)))
    game.note_leaving(seat)


async def _set_absence(world: World, user_id: int, days: int) -> None:
    host, now = world.host, world.host.now
    if days > (await host.preferences.person(user_id)).days_left(now):
        raise Impossible
    own = await host.preferences.change_person(user_id, lambda own: own.going_away(now, days))
    await absences.tell_games(host.tables, user_id, own.absence(now))
    world.model.note_absence(user_id, now, days)


ACTIONS = {
    stall: 12,
    leave: 6,
    leave_and_return: 4,
    ask_to_stop: 2,
    stop_as_moderator: 1,
    go_away: 4,
    come_back_early: 2,
    be_forgotten: 1,
}
