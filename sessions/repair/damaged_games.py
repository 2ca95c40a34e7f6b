"""Bringing back the games that were set aside as damaged, once a release can read them."""

import copy
import logging
import sqlite3
from collections.abc import Callable

from sessions.errors import Refused
from sessions.session import Session
from sessions.store import Store
from sessions.table import Person

log = logging.getLogger(__name__)


async def bring_back(store: Store, leave: Callable[[Session, int], None]) -> None:
    """Call at start-up, before play. `leave` gets a person up from an open table."""
    for session in await store.readable_again():
        before = copy.deepcopy(session.table)
        try:
            if before.is_open:
                _unseat_forgotten(session, leave)
                session.redraw()
            await store.save(session, before, was_aside=True)
        except sqlite3.IntegrityError:
            log.info("Game %d stays set aside until a start finds its channel free", session.id)
        except Refused as refusal:
            log.warning("Game %d stays set aside until the next start: %s", session.id, refusal)
        except Exception:
            # It decodes, but may be damaged all the same, and must not keep the bot from starting.
            log.exception("Game %d stays set aside", session.id)
        else:
            log.info(
                "Game %d can be read again, and is back as %s", session.id, session.table.status
            )


def _unseat_forgotten(session: Session, leave: Callable[[Session, int], None]) -> None:
    """The rules never saw those leave who were forgotten meanwhile, so each leaves now, under an
    ID that nobody has. Forgetting may have handed their seat to a computer, or removed it."""
    table = session.table
    absent = {
        -1 - seat: player
        for seat, player in enumerate(table.players)
        if player.forgotten and (player.level or not player.left)
    }
    for user_id, player in absent.items():
        player.person, player.left, player.level = Person(user_id, "", ""), False, None
        table.host_id = table.host_id or user_id
    for user_id in absent:
        if table.is_open:
            leave(session, user_id)
    for player in absent.values():
        player.person = None
    if table.host_id in absent:
        table.host_id = None
    if table.status == "lobby" and not table.host_id:
        table.host_id = next((p.person.id for p in table.players if p.person), None)
        if not table.host_id:
            session.close("empty")
