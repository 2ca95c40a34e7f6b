"""What people do in a game of turns."""

from benchmarks.hunting.model import Game, Turn
from benchmarks.hunting.world import PEOPLE, AnySession, Impossible, World
from games.life.moves import Undo
from games.rules import Seat
from sessions import overdue, turns
from sessions.table import Options, PaceName

KINDS = ("woof", "life")
_PACES: tuple[PaceName, ...] = ("days", "days", "live")


async def start_game(world: World) -> None:
    chance = world.chance
    people = chance.sample(PEOPLE, chance.choice((2, 2, 2, 3, 4)))
    options = Options(computers=int(chance.random() < 0.15))
    session = world.new_table(
        chance.choice(KINDS), people, people[0], chance.choice(_PACES), options
    )
    deal(world, session)
    await world.host.create(session)
    note_game(world, session)


def deal(world: World, session: AnySession) -> None:
    session.begin(session.game.setup_type(), world.chance.getrandbits(32))
    turns.restart_clocks(session)


class TurnHost:
    """What a game's cog does for a league or a night."""

    def __init__(self, world: World) -> None:
        self._world = world

    def begin(self, session: AnySession) -> None:
        deal(self._world, session)

    def reopen(self, session: AnySession) -> None:
        turns.reopen(session)

    def leave_table(self, session: AnySession, user_id: int) -> None:
        turns.leave(session, user_id)
        self._world.model.games[session.id].note_leaving(session.seat_of(user_id))


def note_game(world: World, session: AnySession) -> Game:
    table = session.table
    game = world.model.games[session.id] = Game(
        session.id,
        table.kind,
        [player.person.id if player.person else None for player in table.players],
        table.pace.stand_in_after,
        over_days=table.pace.name == "days",
        in_league=table.has_forfeits,
        at_night=table.round is not None,
        turn=Turn(session.to_move[0], session.now),
        computers={seat for seat, player in enumerate(table.players) if not player.person},
    )
    return game


async def move(world: World) -> None:
    await _play_turns(world, _pick_mover(world, *KINDS), world.chance.choice((1, 1, 2, 8)))


async def play_to_the_end(world: World) -> None:
    # A Dog's Life takes many times as long.
    kind = "life" if world.chance.random() < 0.1 else "woof"
    await _play_turns(world, _pick_mover(world, kind), 1000)


async def step(world: World) -> None:
    def take_a_step(session: AnySession) -> None:
        _step(world, session)

    await world.press(_pick_mover(world, "life"), take_a_step)


async def step_and_undo(world: World) -> None:
    def there_and_back(session: AnySession) -> bool:
        seat = session.to_move[0]
        if _step(world, session) or Undo() not in session.game.legal_moves(session.position, seat):
            return False
        world.play_step(session, [Undo()])
        return True

    game = _pick_mover(world, "life")
    # The first turns choose dogs and dens, which cannot be undone.
    for _ in range(12):
        if await world.press(game, there_and_back):
            return
        if not _mover(game) or world.host.ended:
            break
    raise Impossible


async def take_seat_back(world: World) -> None:
    game, seat = world.pick_seat(
        lambda game: sorted((game.left | game.stood_in) - game.forgotten) if game.turn else []
    )
    await world.press(game, lambda session: turns.take_back(session, game.who(seat)))
    game.note_return(seat, world.host.now)


async def play_on_alone(world: World) -> None:
    await _decide_alone(world, play_on=True)


async def take_the_win(world: World) -> None:
    await _decide_alone(world, play_on=False)


async def give_more_time(world: World) -> None:
    game, seat = world.pick_seat(_deciders)
    await world.press(game, lambda session: overdue.give_more_time(session, game.who(seat)))
    assert game.turn
    game.turn = Turn(game.turn.mover, world.host.now)


async def call_in_a_computer(world: World) -> None:
    game, seat = world.pick_seat(_deciders)
    await world.press(game, lambda session: overdue.hand_to_computer(session, game.who(seat)))
    game.stood_in.update(_mover(game))


async def claim_the_win(world: World) -> None:
    game, seat = world.pick_seat(_deciders)
    await world.press(game, lambda session: overdue.claim_win(session, game.who(seat)))
    assert len(game.people) == 2, "a win was claimed outside a duel"


async def vote_to_end(world: World) -> None:
    game, seat = world.pick_seat(_deciders)
    await world.press(game, lambda session: overdue.vote_to_end(session, game.who(seat)))


def _mover(game: Game) -> list[Seat]:
    """The seat to move, if a person can move for it."""
    turn = game.turn
    return [turn.mover] if turn and turn.mover in game.playing and not game.paused else []


def _deciders(game: Game) -> list[Seat]:
    waiting = game.turn and game.turn.overdue and _mover(game) and not game.in_league
    return [seat for seat in game.playing if waiting and seat not in _mover(game)]


def _pick_mover(world: World, *kinds: str) -> Game:
    return world.pick_seat(lambda game: _mover(game) if game.kind in kinds else [])[0]


def _step(world: World, session: AnySession) -> bool:
    legal = session.game.legal_moves(session.told_position, session.to_move[0])
    return world.play_step(session, [world.pick(legal)])


async def _play_turns(world: World, game: Game, most: int) -> None:
    def play(session: AnySession) -> None:
        turns.own_turn(session, game.who(session.to_move[0]))
        for _ in range(most):
            if session.to_move:
                world.play_turn(session)

    await world.press(game, play)


async def _decide_alone(world: World, *, play_on: bool) -> None:
    game, seat = world.pick_seat(lambda game: game.present if game.turn and game.paused else [])
    await world.press(game, lambda s: turns.decide_alone(s, game.who(seat), play_on=play_on))
    game.paused = False
    game.stood_in.discard(seat)


#: Each with its weight.
ACTIONS = {
    start_game: 5,
    move: 6,
    play_to_the_end: 2,
    step: 2,
    step_and_undo: 2,
    take_seat_back: 8,
    play_on_alone: 5,
    take_the_win: 5,
    give_more_time: 2,
    call_in_a_computer: 3,
    claim_the_win: 3,
    vote_to_end: 2,
}
