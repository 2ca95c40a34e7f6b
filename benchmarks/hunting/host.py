"""The session layer on a real database, with no Discord and with a clock that the hunt sets."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from cogs.meow import race_flow
from games import life, meow, woof
from games.catalog import GAMES
from sessions import absences, clocks, deadlines, round_limit, stopping, turns
from sessions.community.preferences import Preferences
from sessions.database import Database
from sessions.downtime import Downtime, Place
from sessions.endings import record_ending
from sessions.events import Events, GameEnded
from sessions.leagues.store import Leagues
from sessions.session import ARCHIVE, REPORT, ROUND, Session
from sessions.store import Shards, Store
from sessions.table import DAY, Person
from sessions.tables import Tables

GUILD = 1


class SetClockLoop(asyncio.SelectorEventLoop):
    """`Downtime` takes time that the event loop did not live through for an outage."""

    now = 1_800_000_000.0

    def time(self) -> float:
        return self.now - SetClockLoop.now


class Host:
    def __init__(
        self,
        path: Path,
        loop: SetClockLoop,
        autoplay: Callable[[Session], object],
        on_clock: Callable[[Session], object],
    ) -> None:
        self._path = path
        self._loop = loop
        self._autoplay = autoplay
        self._on_clock = on_clock
        #: The games that have ended since the last check, in that order.
        self.ended: list[Session] = []

    @property
    def now(self) -> float:
        return self._loop.now

    async def start(self) -> None:
        self.database, events, shards = Database(self._path), Events(), Shards()
        await self.database.open()
        self.store = Store(self.database, GAMES, lambda: self.now, shards, events, record_ending)
        self.tables = Tables(self.store, lambda _: None)
        self.leagues = Leagues(self.database, shards)
        self.preferences = Preferences(self.database)
        self.downtime = Downtime(self.database, shards, events)
        events.on(GameEnded, lambda event: self.ended.append(event.session))
        await self.downtime.load()
        for game_id in await self.store.playing_ids(meow.GAME.name):
            async with self.tables.change(game_id) as session:
                race_flow.recover(session.of(meow.GAME))
        await self.downtime.start(self.now)

    async def restart(self, down_for: float) -> None:
        await self.downtime.beat(self.now)
        await self.database.close()
        self._loop.now += down_for
        await self.start()

    async def end_outage(self, place: Place) -> None:
        await self.downtime.end(place, self.now)
        for game_id in await self.store.open_ids_in_guild(GUILD):
            if place.holds(GUILD, game_id):
                async with self.tables.change(game_id) as session:
                    clocks.recheck_now(session)

    async def wait(self, seconds: float) -> None:
        """Let time pass, and serve each deadline at its moment."""
        until, served = self.now + seconds, set()
        query = "SELECT id, due_at, revision FROM games WHERE due_at <= ? ORDER BY due_at LIMIT 1"
        while rows := await self.database.lookup(query, [until]):
            game_id, due_at, _ = row = rows[0]
            assert row not in served, f"game {game_id}: nothing served its deadline"
            served.add(row)
            self._loop.now = max(self.now, due_at)
            await self._serve(await self.store.load(game_id))
        self._loop.now = until

    async def create(self, session: Session) -> None:
        await self.tables.create(session)
        await self.show(session)

    async def show(self, shown: Session) -> None:
        """What follows a board."""
        for user_id, absence in (await absences.unheard_of(self.preferences, shown)).items():
            async with self.tables.change(shown.id) as session:
                absences.follow(session, user_id, absence)

    async def _serve(self, before: Session) -> None:
        change = self.tables.change
        if await deadlines.hold_for_outage(change, self.downtime, before):
            return
        if deadlines.needs_upkeep(before):
            await deadlines.keep_up(change, self.downtime, before, _go_on_after_outage)
        elif before.is_due(ROUND):
            await deadlines.serve_round(change, self.downtime, before, end_if_round_is_over)
        elif not before.table.is_open:
            async with change(before.id) as session:
                for post in (REPORT, ARCHIVE):
                    session.table.deadlines.pop(post, None)
        elif before.is_due(turns.AUTOPLAY):
            async with change(before.id) as session:
                self._autoplay(session)
        else:
            await deadlines.serve_clock(change, self.downtime, self.preferences, before)
            self._on_clock(await self.store.load(before.id))


def person(user_id: int) -> Person:
    return Person(user_id, f"Person {user_id}", f"person{user_id}")


def leave_table(session: Session, user_id: int) -> None:
    if session.table.kind == meow.GAME.name:
        race_flow.leave(session.of(meow.GAME), user_id)
    else:
        turns.leave(session, user_id)
    stopping.recount(session)


def end_if_round_is_over(session: Session) -> None:
    if not round_limit.is_over(session, in_turns=True):
        return
    if session.table.kind == woof.GAME.name:
        scores = [*session.of(woof.GAME).view().totals]
    else:
        dogs = sorted(session.of(life.GAME).view().dogs, key=lambda dog: dog.seat)
        scores = [len(dog.buried) for dog in dogs]
    round_limit.end_as_it_stands(session, scores)


def _go_on_after_outage(session: Session) -> None:
    if session.table.kind == meow.GAME.name:
        session.clear_clocks(session.now + DAY)
    else:
        turns.wait_for_mover(session)
