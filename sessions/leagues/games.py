"""A league's games: beginning each exactly once, and ending those that the league has decided."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, Protocol

import aiosqlite

from sessions import clocks, round_limit, turns
from sessions.downtime import Downtime
from sessions.errors import NoSuchGame, Stale
from sessions.leagues import changes, rounds
from sessions.leagues.league import League, Number, Pairing
from sessions.leagues.schedule import to_open
from sessions.leagues.store import Leagues, changing
from sessions.session import RENAME, Session
from sessions.table import Options, Pace, Player, Round, Table
from sessions.tables import Tables
from sessions.turns import Forfeit


class Host(Protocol):
    """What a league needs of a game's cog."""

    def begin(self, session: Session[Any, Any, Any]) -> None: ...

    def reopen(self, session: Session[Any, Any, Any]) -> None: ...

    def leave_table(self, session: Session[Any, Any, Any], user_id: int) -> None: ...


async def open_game(
    tables: Tables,
    league: League,
    index: int,
    thread_id: int,
    now: float,
    host: Host,
) -> Session:
    """The game and the league's note of it are one transaction. `Stale` if the league has gone
    on meanwhile."""
    pairing = league.pairings[index]

    async def note(connection: aiosqlite.Connection) -> None:
        async with changing(connection, league.id) as latest:
            if not latest.is_open or index not in to_open(latest.pairings):
                raise Stale
            noted = latest.pairings[index]
            if noted.players != pairing.players:
                raise Stale
            noted.game_id, noted.thread_id, noted.thread_lost = session.id, thread_id, False

    if pairing.game_id is None:
        table = _table(league, pairing, thread_id, now)
        session: Session = Session(tables.store.games[table.kind], table, now)
        host.begin(session)
        if table.round:
            round_limit.start(session)
        # It has its name, which is the league's.
        del table.deadlines[RENAME]
        session.checks.append(note)
        await tables.create(session)
    else:
        # Deleting a thread must spare nobody a loss, so the game goes on where it stood.
        async with tables.change(pairing.game_id) as session:
            table = session.table
            table.status, table.closed_because, table.channel_id = "playing", None, thread_id
            if table.round:
                round_limit.reopen(session)
            host.reopen(session)
            session.checks.append(note)
    return session


async def bring_in_line(
    tables: Tables,
    leagues: Leagues,
    league: League,
    hosts: Mapping[str, Host],
    on_change: Callable[[int], object],
) -> None:
    """End the games of those who are out, and let go of all games if the league is over.
    `on_change` gets the ID of each such game."""
    under_way = {each.game_id: each for each in league.pairings if each.under_way}
    readable = await tables.store.undamaged([*filter(None, under_way)])
    for game_id, pairing in under_way.items():
        assert game_id is not None
        try:
            if game_id not in readable:
                raise NoSuchGame("refused.gone")
            if league.forfeiting(pairing) or not league.is_open:
                async with tables.change(game_id) as session:
                    _let_go(session, league, pairing, hosts[session.table.kind])
                on_change(game_id)
        except NoSuchGame:
            async with leagues.change(league.id) as changed:
                changes.drop_game(changed, game_id)


async def seat_next_round(leagues: Leagues, league_id: int, now: Callable[[], float]) -> None:
    """If it is a night whose tables are all done."""
    while (league := (await leagues.load(league_id)).league).night and rounds.is_between_rounds(
        league
    ):
        async with leagues.change(league_id) as league:
            if not league.is_open or rounds.wait_for_players(league, now()):
                return
        pairings = await asyncio.to_thread(rounds.next_round, league)
        async with leagues.change(league_id) as latest:
            # Otherwise somebody has come or gone meanwhile.
            if latest == league:
                rounds.begin_round(latest, pairings)


async def credit_downtime(
    tables: Tables, downtime: Downtime, league: League, on_change: Callable[[int], object]
) -> None:
    """So that a night's boards name the true end of their round as soon as the bot is back."""
    for before in await _under_way(tables, league):
        since = before.table.round.credited_until if before.table.round else before.now
        if outages := await downtime.during(league.guild_id, before.id, since, before.now):
            async with tables.change(before.id) as session:
                credited = round_limit.credit(session, outages)
            if credited:
                on_change(before.id)


async def overdue_entrants(tables: Tables, league: League) -> set[Number]:
    """Those who are overdue with a move in one of its games."""
    on = {each.game_id: each for each in league.pairings}
    return {
        on[session.id].players[seat]
        for session in await _under_way(tables, league)
        if session.table.overdue
        for seat in session.to_move
    }


async def _under_way(tables: Tables, league: League) -> list[Session]:
    ids = [each.game_id for each in league.pairings if each.under_way]
    return await tables.store.find("id IN (SELECT value FROM json_each(?))", [str(ids)])


def _table(league: League, pairing: Pairing, thread_id: int, now: float) -> Table:
    people = [league.entrants[number].person for number in pairing.players]
    assert people[0] is not None
    table = Table(
        kind=league.kind_of(pairing),
        guild_id=league.guild_id,
        channel_id=thread_id,
        parent_id=league.channel_id,
        league_id=league.id,
        language=league.language,
        created_at=now,
        host_id=None,
        options=Options(pace="days"),
        pace=league.pace,
        fewest=2,
        most=2,
        players=[*map(Player, people), *(Player(level="normal") for _ in range(pairing.computers))],
        starter_id=people[0].id,
    )
    if night := league.night:
        played = night.plan[pairing.round]
        table.options, table.tidy, table.most = played.options, night.tidy, played.seats[1]
        table.round = Round(pairing.round + 1, len(night.plan), now + played.limit, now)
        if played.move_time:
            table.pace = Pace("live", played.move_time // 2, played.move_time, table.pace.lobby_for)
    return table


def _let_go(session: Session, league: League, pairing: Pairing, host: Host) -> None:
    table = session.table
    if not table.is_open or table.league_id is None:
        return
    out = league.forfeiting(pairing)
    if league.night:
        for seat in map(pairing.players.index, out):
            if table.is_open and seat in table.present and (person := table.players[seat].person):
                host.leave_table(session, person.id)
        if table.is_open and not league.is_open:
            table.league_id = None
            round_limit.lift(session)
            session.redraw()
    elif len(out) == 2:
        session.close("empty")
    elif out:
        turns.forfeit(session, pairing.players.index(out[0]), Forfeit.OUT)
    else:
        # It goes on as an ordinary game, so that ending the league spares nobody a loss.
        table.league_id = None
        clocks.end_last_call(session)
        session.redraw()
