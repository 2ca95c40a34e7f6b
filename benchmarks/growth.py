"""How the bot slows down and swells from 10,000 stored games to 100,000, half of them open.

The bot is started on each database in turn, several times. Start-up is the time until it connects
to the gateway, a move is the time from a press on Draw to the next player's board, and memory is
the process's resident size after those moves. Start-up compares the fastest runs, because the time
for imports varies by half from one to the next; the other two compare medians. `--quick` stores a
fifth as many games.
"""

import asyncio
import os
import tempfile
import time
from collections import defaultdict
from itertools import chain
from pathlib import Path
from statistics import median

from benchmarks.rig.chat import Channel, controls
from benchmarks.rig.process import Bot
from benchmarks.rig.server import Discord, serve
from benchmarks.stock import GUILDS, Stored, guild_id, idle, stock

_GAMES_PLAYED, _DRAWS_EACH = 10, 2


def run(quick: bool) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_compare(Path(folder).resolve(), quick))


async def _compare(folder: Path, quick: bool) -> dict[str, object]:
    sizes = (2_000, 20_000) if quick else (10_000, 100_000)
    taken: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    for size in sizes:
        games = chain(idle(range(size // 2)), idle(range(size // 2, size), finished=True))
        await stock(folder / f"{size}.sqlite3", games)
    # Or the disk would still be writing them while the bot starts.
    os.sync()
    for attempt in range(3 if quick else 11):
        for size in reversed(sizes) if attempt % 2 else sizes:
            # Woof Days games from all over the database, and other ones each time.
            numbers = range(2 * attempt + 1, size // 2, size // 2 // _GAMES_PLAYED)
            async with serve() as discord:
                figures = await _measure(discord, folder / f"{size}.sqlite3", list(idle(numbers)))
            for name, values in figures.items():
                taken[name, size] += values
    report: dict[str, object] = {"games": list(sizes)}
    for name, unit in (("startup", "s"), ("move", "ms"), ("memory", "mb")):
        typical = min if name == "startup" else median
        small, large = (typical(taken[name, size]) for size in sizes)
        report |= {f"{name}_ratio": round(large / small, 2), f"{name}_{unit}": round(large, 2)}
    return report | {"database_mb": round((folder / f"{sizes[1]}.sqlite3").stat().st_size / 1e6)}


async def _measure(discord: Discord, database: Path, games: list[Stored]) -> dict[str, list[float]]:
    discord.chat.guilds.update({guild_id(number): [] for number in range(GUILDS)})
    channels = [discord.chat.add_channel(game.guild_id, game.channel_id) for game in games]
    bot, started, moves = Bot(discord, database, {}), time.monotonic(), []
    try:
        await bot.start()
        await asyncio.wait_for(discord.gateway.identifies.get(), 60)
        startup = time.monotonic() - started
        await bot.ready()
        for game, channel in zip(games, channels, strict=True):
            discord.command(channel, game.people[0], "woof board")
            await _next_board(channel)
            for _ in range(_DRAWS_EACH):
                # Under the bot's own limit on requests, so that no move waits for it.
                await asyncio.sleep(0.08)
                moves.append(1000 * await _draw(discord, channel))
        memory = bot.process.memory_info().rss / 1e6
        return {"startup": [startup], "move": moves, "memory": [memory]}
    finally:
        await bot.stop()


async def _draw(discord: Discord, channel: Channel) -> float:
    board = channel.board
    assert board is not None
    mover = int(board["content"].rpartition("<@")[2].partition(">")[0])
    button = next(item for action, item in controls(board) if action.name == "draw")
    pressed = discord.press(channel, mover, board, button)
    await _next_board(channel)
    return time.monotonic() - pressed.sent_at


async def _next_board(channel: Channel) -> None:
    channel.changed.clear()
    await asyncio.wait_for(channel.changed.wait(), 30)
