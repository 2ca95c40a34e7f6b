"""How the bot slows down and swells from 10,000 stored games to 100,000, half of them open.

Open and finished games alike are half Woof Days and half A Dog's Life, with their whole logs. The
bot is started on each database in turn, several times. Start-up is the time until it connects to
the gateway, a move is timed from a press on Draw to the next player's board, and memory is the
resident size of the bot and its workers after those moves. Start-up compares the fastest runs,
because the time for imports varies by half from one to the next; the other two compare medians.
`--quick` stores a tenth as many games.
"""

import asyncio
import os
import tempfile
import time
from collections import defaultdict
from itertools import chain
from pathlib import Path
from statistics import median

from benchmarks.people.move_log import called
from benchmarks.people.party import Party
from benchmarks.rig.chat import controls
from benchmarks.rig.process import Bot
from benchmarks.rig.server import Discord, serve
from benchmarks.rig.usage import resident
from benchmarks.stock import GUILDS, Stored, guild_id, idle, stock

_GAMES_PLAYED, _DRAWS_EACH = 10, 2


def run(quick: bool) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_compare(Path(folder).resolve(), quick))


async def _compare(folder: Path, quick: bool) -> dict[str, object]:
    sizes = (1_000, 10_000) if quick else (10_000, 100_000)
    taken: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    for size in sizes:
        games = chain(idle(range(size // 2)), idle(range(size // 2, size), finished=True))
        await stock(folder / f"{size}.sqlite3", games)
    # Or the disk would still be writing them while the bot starts.
    os.sync()
    for attempt in range(2 if quick else 9):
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
            party = Party(discord, channel, game.kind)
            await party.show_board()
            for _ in range(_DRAWS_EACH):
                # Under the bot's own limit on requests, so that no move waits for it.
                await asyncio.sleep(0.08)
                moves.append(1000 * await _draw(party))
        memory = sum(resident(bot.process)) / 1e6
        return {"startup": [startup], "move": moves, "memory": [memory]}
    finally:
        await bot.stop()


async def _draw(party: Party) -> float:
    board = party.channel.board
    assert board is not None
    action, button = next(each for each in controls(board) if each[0].name == "draw")
    mover = called(board) or 0
    party.log.ask(action.game_id, action.step, mover)
    party.press(mover, board, button)
    async with asyncio.timeout(30):
        return (await party.log.next_shown()).wait
