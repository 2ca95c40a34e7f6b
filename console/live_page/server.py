"""The page's server, from opening its port to closing it."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import AsyncExitStack
from typing import Self, cast

from aiohttp import web
from discord.ext.commands import Bot
from simcord import ChannelHandle, Env, MemberActor

from console.live_page.actions import Actions
from console.live_page.clock import LiveClock
from console.live_page.notes import Notes
from console.live_page.routes import Routes
from console.live_page.scene import Scene
from console.live_page.slash.commands import Commands
from console.live_page.state import State
from language import Words, language_for

_HOST = "127.0.0.1"
_CLOSING_SECONDS = 1.0


class LivePage:
    """Serves its channels and their threads at `url`, for as long as its `async with` lasts."""

    def __init__(
        self,
        env: Env,
        channel: ChannelHandle,
        viewers: Sequence[MemberActor],
        *,
        other_channels: Sequence[ChannelHandle] = (),
        locale: str = "en-US",
        port: int | None = 0,
    ) -> None:
        self.env = env
        self.channel = channel
        self.viewers = tuple(viewers)
        self.url = ""
        self._others = tuple(other_channels)
        self._words = Words(language_for(locale))
        self._port = port or 0
        self._clock = LiveClock(env)
        self._notes = Notes()
        self._open = AsyncExitStack()
        self._closed = asyncio.Event()

    async def __aenter__(self) -> Self:
        bot, words, notes = cast(Bot, self.env.bot), self._words, self._notes
        scene = Scene(self.env, self.channel, self.viewers, self._others)
        commands = Commands(scene, words, await bot.tree.fetch_commands())
        actions = Actions(scene, self._clock, commands, notes)
        routes = Routes(scene, State(scene, commands, notes, words), actions, words)
        secret = secrets.token_hex(16)
        runner = web.AppRunner(
            routes.application(secret), access_log=None, shutdown_timeout=_CLOSING_SECONDS
        )
        async with AsyncExitStack() as opening:
            bot.add_listener(notes.on_interaction)
            opening.callback(bot.remove_listener, notes.on_interaction)
            opening.push_async_callback(actions.close)
            await runner.setup()
            opening.push_async_callback(runner.cleanup)
            await web.TCPSite(runner, _HOST, self._port).start()
            self._open = opening.pop_all()
        self.url = f"http://{_HOST}:{runner.addresses[0][1]}/{secret}/"
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def keep_live(self) -> None:
        """Let simulated time pass like real time, until the page is closed or this is cancelled."""
        async with asyncio.TaskGroup() as group:
            ticking = group.create_task(self._clock.run())
            await self.wait_closed()
            ticking.cancel()

    async def refresh(self) -> None:
        """Show what a script has done on the simulated Discord behind the page's back."""
        self._notes.changes += 1

    async def wait_closed(self) -> None:
        await self._closed.wait()

    async def close(self) -> None:
        try:
            await self._open.aclose()
        finally:
            self._closed.set()
