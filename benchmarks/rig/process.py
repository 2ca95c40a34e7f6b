"""The bot as a child process."""

import asyncio
import os
import sys
from asyncio import FIRST_COMPLETED
from asyncio.subprocess import PIPE, STDOUT
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.rig.server import TOKEN, Discord
from console.backoff import Backoff

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 60


def environment(checkout: Path = ROOT, /, **settings: str) -> dict[str, str]:
    """This process's own, without any setting of a real bot."""
    ours = ("BARKADE_", "DISCORD_", "HTTPS_PROXY", "NO_PROXY")
    clean = {name: value for name, value in os.environ.items() if not name.upper().startswith(ours)}
    return {**clean, "PYTHONPATH": str(checkout), **settings}


def command(port: int, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "benchmarks.rig.launch", str(port), *arguments]


async def run_to_end(arguments: list[str], folder: Path, env: dict[str, str]) -> None:
    child = await asyncio.create_subprocess_exec(
        *arguments, cwd=folder, env=env, stdout=PIPE, stderr=STDOUT
    )
    output, _ = await child.communicate()
    if child.returncode:
        raise RuntimeError(f"{arguments} failed:\n{output.decode(errors='replace')}")


class Bot:
    def __init__(
        self, discord: Discord, database: Path, settings: dict[str, str], checkout: Path = ROOT
    ) -> None:
        self.database = database
        self.log: list[str] = []
        self._port, self._checkout = discord.port, checkout
        self._settings = {"DISCORD_TOKEN": TOKEN, "BARKADE_DATABASE": str(database), **settings}
        self._ready = asyncio.Event()
        self._child: asyncio.subprocess.Process | None = None
        self._reader: asyncio.Task[None] | None = None

    @property
    def process(self) -> psutil.Process:
        assert self._child is not None
        return psutil.Process(self._child.pid)

    @property
    def tracebacks(self) -> int:
        return sum(line.startswith("Traceback") for line in self.log)

    async def start(self) -> None:
        # As a host would, to start at once after many crashes.
        Backoff(self.database).reset()
        self._ready.clear()
        self._child = await asyncio.create_subprocess_exec(
            *command(self._port, "run"),
            cwd=self.database.parent,
            env=environment(self._checkout, **self._settings),
            stdout=PIPE,
            stderr=STDOUT,
        )
        self._reader = asyncio.create_task(self._read(self._child))

    async def ready(self) -> None:
        assert self._reader is not None
        ready = asyncio.create_task(self._ready.wait())
        try:
            # The reader ends when the bot does.
            either = [ready, self._reader]
            await asyncio.wait(either, timeout=PATIENCE_SECONDS, return_when=FIRST_COMPLETED)
        finally:
            ready.cancel()
        if not self._ready.is_set():
            raise RuntimeError("The bot did not start:\n" + "".join(self.log[-30:]))

    async def stop(self, *, kill: bool = False) -> int | None:
        child, self._child = self._child, None
        if child is None or self._reader is None:
            return None
        with suppress(ProcessLookupError):
            child.kill() if kill else child.terminate()
        code = await child.wait()
        await self._reader
        return code

    async def run_command(self, *arguments: str) -> None:
        """Another `barkade` command with the same settings, such as `backup`."""
        env = environment(self._checkout, **self._settings)
        await run_to_end(command(self._port, *arguments), self.database.parent, env)

    async def _read(self, child: asyncio.subprocess.Process) -> None:
        assert child.stdout is not None
        async for line in child.stdout:
            self.log.append(line.decode(errors="replace"))
            if b"Ready to play" in line:
                self._ready.set()
        if child is self._child:
            # Or it would only show as channels that are stuck.
            ending = f"The bot ended by itself, with status {await child.wait()}:\n"
            print(ending, *self.log[-30:], sep="", file=sys.stderr)


@asynccontextmanager
async def running(
    discord: Discord, database: Path, checkout: Path = ROOT, /, **settings: str
) -> AsyncIterator[Bot]:
    bot = Bot(discord, database, settings, checkout)
    try:
        await bot.start()
        await bot.ready()
        yield bot
    finally:
        await bot.stop(kill=True)
