"""Picking up the stored races and parties after a restart."""

import logging

from cogs.meow import race_flow
from cogs.meow.actions import MeowSession, MeowTables
from cogs.meow.notes import RaceNotes, editing
from games.meow.model import Verdict
from sessions.errors import NoSuchGame, NotSaved

log = logging.getLogger(__name__)


async def recover(tables: MeowTables) -> None:
    """The bot has started, and no timer has run yet."""
    for game_id in await tables.store.playing_ids(tables.kind):
        try:
            async with tables.change(game_id) as session:
                await _fill_in_notes(tables, session)
                race_flow.recover(session)
        except (NoSuchGame, NotSaved) as error:
            # Its deadline, or its next board, finds the card unknown and puts it back.
            log.warning("Game %d could not be picked up yet: %s", game_id, error)


async def _fill_in_notes(tables: MeowTables, session: MeowSession) -> None:
    """A race stored in format 2 has its earlier cards in the move log alone."""
    if len(RaceNotes.of(session.table).cards) == session.position.settled:
        return
    state, moves = await tables.store.history(session)
    with editing(session.table) as notes:
        for seat, move in moves:
            state, events = session.game.apply(state, seat, move)
            for verdict in (event for event in events if isinstance(event, Verdict)):
                notes.count_verdict(verdict, state.layout)
