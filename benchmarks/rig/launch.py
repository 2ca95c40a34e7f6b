"""`python -m benchmarks.rig.launch PORT ARGUMENTS`: the `barkade` command, talking to loopback.

This file is not in the wheel, and no setting does what it does.
"""

import asyncio
import os
import sys

import discord.gateway
import discord.http
import yarl

from console.main import app
from sessions.session import Session
from sessions.store import Store
from sessions.table import Table

#: Set in the environment, to check that the rig notices a bot that publishes before it commits.
PUBLISH_FIRST = "RIG_PUBLISH_FIRST"


def _commit_late() -> None:
    save, load = Store.save, Store.load
    unsaved: dict[int, tuple[Session, asyncio.Task[None]]] = {}

    async def commit(store: Store, session: Session, before: Table) -> None:
        await asyncio.sleep(2)
        await save(store, session, before)
        del unsaved[session.id]

    async def save_later(store: Store, session: Session, before: Table) -> None:
        if session.id not in unsaved:
            unsaved[session.id] = session, asyncio.create_task(commit(store, session, before))

    async def load_unsaved(store: Store, game_id: int) -> Session:
        stored = await load(store, game_id)
        if game_id not in unsaved:
            return stored
        session = unsaved[game_id][0]
        session.shown, session.now = stored.shown, stored.now
        return session

    Store.save, Store.load = save_later, load_unsaved  # type: ignore[method-assign,assignment]


def aim_at(port: int) -> None:
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")


if __name__ == "__main__":
    aim_at(int(sys.argv[1]))
    if PUBLISH_FIRST in os.environ:
        _commit_late()
    app(sys.argv[2:], prog_name="barkade")
