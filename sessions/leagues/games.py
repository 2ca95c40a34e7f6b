"""A league's games: beginning each exactly once, and ending those that the league has decided."""

from collections.abc import Callable

import aiosqlite

from sessions import clocks, turns
from sessions.errors import NoSuchGame, Stale
from sessions.leagues import changes
from sessions.leagues.league import League, Number, Pairing
from sessions.leagues.schedule import to_open
from sessions.leagues.store import Leagues, changing
from sessions.session import RENAME, Session
from sessions.table import Options, Player, Table
from sessions.tables import Tables
from sessions.turns import Forfeit


async def open_game(
    tables: Tables,
    league: League,
    index: int,
    thread_id: int,
    now: float,
    begin: Callable[[Session], None],
) -> Session:
    """The game and the league's note of it are one transaction. `Stale` if the league has gone
    on meanwhile. `begin` deals a new game and starts its clock."""
    pairing = league.pairings[index]

    async def note(connection: aiosqlite.Connection) -> None:
        async with changing(connection, league.id) as latest:
            if not latest.is_open or index not in to_open(latest.pairings):
                raise Stale
            latest.pairings[index] = Pairing(pairing.players, session.id, thread_id)

    if pairing.game_id is None:
        table = _table(league, pairing, thread_id, now)
        session: Session = Session(tables.store.games[league.kind], table, now)
        begin(session)
        # It has its name, which is the league's.
        del table.deadlines[RENAME]
        session.checks.append(note)
        await tables.create(session)
    else:
        # Deleting a thread must spare nobody a loss, so the game goes on where it stood.
        async with tables.change(pairing.game_id) as session:
            table = session.table
            table.status, table.closed_because, table.channel_id = "playing", None, thread_id
            turns.reopen(session)
            session.checks.append(note)
    return session


async def bring_in_line(
    tables: Tables, leagues: Leagues, league: League, on_change: Callable[[int], object]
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
                    _let_go(session, league, pairing)
                on_change(game_id)
        except NoSuchGame:
            async with leagues.change(league.id) as changed:
                changes.drop_game(changed, game_id)


async def overdue_entrants(tables: Tables, league: League) -> set[Number]:
    """Those who are overdue with a move in one of its games."""
    on = {each.game_id: each for each in league.pairings if each.game_id and each.under_way}
    found = await tables.store.find("id IN (SELECT value FROM json_each(?))", [str([*on])])
    return {
        on[session.id].players[seat]
        for session in found
        if session.table.overdue
        for seat in session.to_move
    }


def _table(league: League, pairing: Pairing, thread_id: int, now: float) -> Table:
    first, second = (league.entrants[number].person for number in pairing.players)
    assert first is not None
    return Table(
        kind=league.kind,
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
        players=[Player(first), Player(second)],
        starter_id=first.id,
    )


def _let_go(session: Session, league: League, pairing: Pairing) -> None:
    table = session.table
    if not table.is_open or table.league_id is None:
        return
    out = league.forfeiting(pairing)
    if len(out) == 2:
        session.close("empty")
    elif out:
        turns.forfeit(session, pairing.players.index(out[0]), Forfeit.OUT)
    else:
        # It goes on as an ordinary game, so that ending the league spares nobody a loss.
        table.league_id = None
        clocks.end_last_call(session)
        session.redraw()
