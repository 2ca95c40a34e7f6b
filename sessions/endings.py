"""All that is stored when a game ends, besides the game itself."""

from collections.abc import Callable, Mapping

import aiosqlite

from sessions.community.recording import record_result
from sessions.community.records import RaceFigures
from sessions.leagues.store import count_game
from sessions.session import Session


async def record_ending(
    connection: aiosqlite.Connection,
    session: Session,
    race_figures: Mapping[str, Callable[[Session], RaceFigures]] | None = None,
) -> None:
    """For `Store`, which calls it inside the transaction that ends a game, with or without a
    result. `race_figures` go by kind, for the games that are timed."""
    if session.state is not None:
        figures = (race_figures or {}).get(session.table.kind)
        await record_result(connection, session, *(figures(session) if figures else RaceFigures()))
    if session.table.league_id:
        await count_game(connection, session)
