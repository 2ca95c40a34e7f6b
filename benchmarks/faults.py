"""Each fault of the rig, a full disk and a locked database, one after another.

Six channels play through each fault with the route limits on, and are audited as in `crashes`.
`doubled_boards` counts messages that stand in a channel twice. `retry_storms` counts the ten-second
spans in which one channel saw more than 20 failed requests, or the bot went over the global limit.
`moves_during` shows that each fault met real play. The full disk is a file size limit of zero on
the bot's process, under which every write fails; it needs Linux.

Then six servers play beside a seventh, in which a member with 50 open games repeats `/barkade away`
and Replay twice a second. `pest_ratio` is the six's median time to the board meanwhile, over the
same before the member begins and after they stop.
"""

import asyncio
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from functools import partial
from pathlib import Path

import psutil

from benchmarks.audit.audit import Audit
from benchmarks.people.party import Party, mixed_parties, playing
from benchmarks.people.pest import Pest
from benchmarks.rig.faults import Faults
from benchmarks.rig.process import Bot, running
from benchmarks.rig.server import Discord, serve
from benchmarks.rig.timing import median_ms, p99_ms
from benchmarks.stock import idle, stock

_STORM = 20


def run(quick: bool) -> dict[str, object]:
    return asyncio.run(_suffer(quick)) | asyncio.run(_put_up_with_a_pest(quick))


async def _put_up_with_a_pest(quick: bool) -> dict[str, object]:
    lasts = 2 if quick else 20
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "games.sqlite3"
        async with serve(route_limits=True) as discord:
            pest, games = Pest(discord), list(idle(range(6)))
            await stock(database, [*pest.games, *games])
            parties = [
                Party(discord, discord.chat.add_channel(game.guild_id, game.channel_id), game.kind)
                for game in games
            ]
            for party in parties:
                # Slow enough for a channel's own limit not to count.
                party.turn_every, party.press_every = 2, 0.2
            async with running(discord, database) as bot:
                await asyncio.gather(*(party.show_board() for party in parties))
                async with playing(parties):
                    await asyncio.sleep(lasts)
                    start, requests = time.monotonic(), len(discord.calls)
                    async with playing([pest]):
                        await asyncio.sleep(2 * lasts)
                    end, calls = time.monotonic(), discord.calls[requests:]
                    await asyncio.sleep(lasts)
    moves = [move for party in parties for move in party.log.moves]
    # One that is still not shown counts against the pest, unless it was only just asked for.
    moves += [m for party in parties for m in party.log.waiting.values() if m.sent_at < end]
    beside = [move.wait for move in moves if start <= move.sent_at < end]
    calm = [move.wait for move in moves if not start <= move.sent_at < end]
    theirs = {game.channel_id for game in pest.games}
    return {
        "pest_ratio": round(median_ms(beside) / median_ms(calm), 2),
        "pest": {
            "presses": pest.presses,
            "requests": sum(call.channel_id in theirs for call in calls),
            "others_moves": len(beside),
            "others_median_ms": median_ms(beside),
            "others_p99_ms": p99_ms(beside),
            "calm_median_ms": median_ms(calm),
            "tracebacks": bot.tracebacks,
        },
    }


async def _suffer(quick: bool) -> dict[str, object]:
    lasts, rest = (1.5, 0.3) if quick else (14, 6)
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "games.sqlite3"
        async with serve(route_limits=True) as discord:
            parties = mixed_parties(discord)
            audit, during = Audit(database, discord.chat, parties), {}
            async with running(discord, database) as bot:
                async with playing(parties):
                    await asyncio.sleep(lasts)
                    for name, fault in _faults(discord, bot, quick).items():
                        before = sum(len(party.log.moves) for party in parties)
                        async with fault():
                            await asyncio.sleep(lasts)
                            audit.check()
                        during[name] = sum(len(party.log.moves) for party in parties) - before
                        await asyncio.sleep(rest)
                figures = await audit.conclude()
            failed = Counter((c.channel_id, c.at // 10) for c in discord.calls if c.status >= 400)
            return {
                **figures,
                "retry_storms": sum(count > _STORM for count in failed.values())
                + discord.global_limit.refused,
                "over_route_limits": discord.route_limits.refused,
                "most_failures_in_10_s": max(failed.values(), default=0),
                "tracebacks": bot.tracebacks,
                "moves_during": during,
            }


def _faults(
    discord: Discord, bot: Bot, quick: bool
) -> dict[str, Callable[[], AbstractAsyncContextManager[None]]]:
    of_discord = {
        "delay": Faults(delay=0.6),
        "repeat": Faults(repeat=0.5, reorder=0.05),
        "reorder": Faults(reorder=0.5),
        "429": Faults(too_many=0.25),
        "5xx": Faults(server_error=0.25),
        "timeout": Faults(timeout=0.3),
    }
    if not quick:
        of_discord |= {"hang": Faults(hang=0.1), "outage": Faults(server_error=1)}
    faults: dict[str, Callable[[], AbstractAsyncContextManager[None]]] = {
        name: partial(_misbehaving, discord, fault) for name, fault in of_discord.items()
    }
    faults["gateway_resume"] = partial(_dropped, discord, resumable=True)
    if not quick:
        faults["gateway_session_lost"] = partial(_dropped, discord, resumable=False)
    return faults | {"full_disk": partial(_full_disk, bot), "locked": partial(_locked, bot)}


@asynccontextmanager
async def _misbehaving(discord: Discord, faults: Faults) -> AsyncIterator[None]:
    discord.faults = faults
    yield
    discord.faults = Faults()


@asynccontextmanager
async def _dropped(discord: Discord, *, resumable: bool) -> AsyncIterator[None]:
    await discord.gateway.drop(resumable=resumable)
    yield


@asynccontextmanager
async def _full_disk(bot: Bot) -> AsyncIterator[None]:
    soft, hard = bot.process.rlimit(psutil.RLIMIT_FSIZE)
    bot.process.rlimit(psutil.RLIMIT_FSIZE, (0, hard))
    yield
    bot.process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


@asynccontextmanager
async def _locked(bot: Bot) -> AsyncIterator[None]:
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield
