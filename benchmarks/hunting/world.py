"""What all the hunt's actions share: a fresh host, a model and a source of chance."""

import asyncio
import tempfile
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from benchmarks.hunting.host import GUILD, Host, SetClockLoop, end_if_round_is_over, person
from benchmarks.hunting.model import Game, Model, Turn
from games.rules import Seat
from sessions import turns
from sessions.errors import Refused
from sessions.session import Session
from sessions.table import PACES, Options, PaceName, Player, Table

T = TypeVar("T")
AnySession = Session[Any, Any, Any]
Action = Callable[["World"], Coroutine[None, None, None]]

PEOPLE = (101, 102, 103, 104, 105)
MODERATOR = 200


class Impossible(Exception):
    """Nobody is in a position to do this."""


class World:
    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory()
        loop = SetClockLoop()
        self._runner = asyncio.Runner(loop_factory=lambda: loop)
        self.run = self._runner.run
        self.chance = Random()
        self.model = Model()
        self.host = Host(
            Path(self._folder.name) / "games.sqlite3", loop, self.play_turn, self.note_stand_in
        )
        #: For channels, threads, leagues and messages.
        self.ids = count(1)
        self.run(self.host.start())

    def close(self) -> None:
        self.run(self.host.database.close())
        self._runner.close()
        self._folder.cleanup()

    def pick(self, among: Sequence[T]) -> T:
        if not among:
            raise Impossible
        return self.chance.choice(among)

    def pick_seat(self, seats: Callable[[Game], Sequence[Seat]]) -> tuple[Game, Seat]:
        """In any open game."""
        return self.pick([(game, seat) for game in self.model.open_games for seat in seats(game)])

    async def attempt(self, action: Action) -> bool:
        """Whether it took effect."""
        with suppress(Impossible, Refused):
            await action(self)
            return True
        return False

    async def press(self, game: Game, change: Callable[[AnySession], T]) -> T:
        async with self.host.tables.change(game.id) as session:
            answer = change(session)
        await self.host.show(session)
        return answer

    def new_table(
        self, kind: str, seated: Sequence[int], host_id: int, pace: PaceName, options: Options
    ) -> AnySession:
        players = [Player(person(each)) for each in seated]
        table = Table(
            kind=kind,
            guild_id=GUILD,
            channel_id=next(self.ids),
            created_at=self.host.now,
            host_id=host_id,
            options=options,
            pace=PACES[pace],
            fewest=2,
            most=6,
            players=players + [Player(level="easy") for _ in range(options.computers)],
        )
        return Session(self.host.store.games[kind], table, self.host.now)

    def play_step(self, session: AnySession, moves: Sequence[object]) -> bool:
        """For the seat to move. True if that ends its turn."""
        game, seat, turn = self.model.games[session.id], session.to_move[0], session.turn
        turns.play(session, seat, moves, 0)
        end_if_round_is_over(session)
        game.note_move(seat)
        passed = session.turn != turn or session.to_move[:1] != (seat,)
        if passed and session.to_move:
            game.turn = Turn(session.to_move[0], session.now)
        return passed

    def note_stand_in(self, session: AnySession) -> None:
        """A clock has been served, which at a night may have brought one unasked."""
        game = self.model.games[session.id]
        turn, players = game.turn, session.table.players
        if game.at_night and turn and turn.mover in game.playing and players[turn.mover].level:
            used = self.model.time_used(game, turn.began, session.now)
            assert used > game.wait - 0.01, f"a stand-in came too soon: {game}"
            game.stood_in.add(turn.mover)

    def play_turn(self, session: AnySession) -> None:
        seat, choose = session.to_move[0], session.game.players["greedy"]
        while not self.play_step(session, choose(session.view(seat), self.chance.getrandbits(32))):
            pass
