"""10,000 open games, of which 200 are being played: 20 races, and 90 of each other game.

A played game takes a turn every 20 s, with a second between a turn's presses, and a race takes a
card every 6 s. One in ten has a `hard` computer, so that search is at work. The route limits are
on. First the tables take turns with nothing else going on, one table at a time: that is "alone".

`board_p99_ms` runs from the press that ends a turn until the channel has the next board, at the
tables without a computer, and `board_ratio` divides it by the same alone. `latency_ratio` does that
for the time to acknowledge. `late_acks` counts the presses acknowledged after 3 s or never.
`cpu_ms_per_move` and `total_rss_mb` include the workers. `requests_per_turn` is the median number
of rate-limited requests in a table's channel from the end of one turn to the end of the next.
`cores_stolen` is what the host of a virtual machine withheld meanwhile, which lengthens every wait.

`flood_ratio` is the median time from a right answer to its verdict while the races get 100 messages
a second that the parser must read to their 400th character, over the same without them. Both are
under the full load.

The full run then shortens the time between turns until something breaks: a late acknowledgement,
a right answer that gets no verdict (`missed_answers`), or one board or verdict in a hundred taking
over 5 s. `limit` lists each stage.

`--checkout FOLDER` puts the same load on the bot in that folder.
"""

import asyncio
import gc
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import cycle, islice, pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.people.party import Party, playing
from benchmarks.rig.process import ROOT, Bot, environment, run_to_end, running
from benchmarks.rig.routes import ACKNOWLEDGE_WITHIN
from benchmarks.rig.server import Discord, serve
from benchmarks.rig.timing import acknowledgements, late, median_ms, p99_ms
from benchmarks.rig.usage import Usage, cpu_seconds, resident, stolen_seconds
from benchmarks.stock import GUILDS, guild_id, idle

OPEN_GAMES, PLAYED, RACES = 10_000, 200, 20
TURN_SECONDS, CARD_SECONDS = 20, 6
#: With the 0.3 s window and the 3 s after a verdict, a card every 6 s.
ANSWER_SECONDS = 2.6
TOO_SLOW = 5.0
#: Answers up to the last character, which makes it chatter.
FLOOD = "cat dog " * 49 + "cat dogq"
FLOOD_PER_SECOND = 100


class _Plan(NamedTuple):
    moves_alone: int
    #: Seconds.
    warm_up: float
    lasts: float
    flood: float


class _Span(NamedTuple):
    start: float
    end: float
    cpu: Usage
    #: The resident sizes, twice a second.
    memory: list[Usage]
    stolen: float


def run(quick: bool, checkout: Path = ROOT) -> dict[str, object]:
    # A full collection stops the rig for a tenth of a second, which would count against the bot.
    gc.disable()
    try:
        with tempfile.TemporaryDirectory() as folder:
            return asyncio.run(_load(Path(folder).resolve() / "games.sqlite3", checkout, quick))
    finally:
        gc.enable()


async def _load(database: Path, checkout: Path, quick: bool) -> dict[str, object]:
    plan = _Plan(8, 4, 8, 4) if quick else _Plan(120, 15, 70, 18)
    stored = list(idle(range(OPEN_GAMES - RACES - PLAYED // 10)))
    await _stock(database, checkout, len(stored))
    async with serve(route_limits=True) as discord:
        chat = discord.chat
        chat.guilds.update({guild_id(number): [] for number in range(GUILDS)})
        channels = [chat.add_channel(game.guild_id, game.channel_id) for game in stored]

        def party(number: int, kind: str, computers: int = 0) -> Party:
            channel = chat.add_channel(guild_id(number), number)
            return Party(discord, channel, kind, computers=computers, level="hard")

        races = [party(1000 + number, "meow") for number in range(RACES)]
        duels = [party(2000 + n, ("woof", "life")[n % 2], 1) for n in range(PLAYED // 10)]
        kept = PLAYED - len(races) - len(duels)
        tables = [Party(discord, channels[n], stored[n].kind) for n in range(kept)]
        parties = [*races, *duels, *tables]
        async with running(discord, database, checkout) as bot:
            for first in range(0, kept, 4):
                await asyncio.gather(*(table.show_board() for table in tables[first : first + 4]))
            # Those boards used up the request limit, which would make "alone" look slow.
            await asyncio.sleep(1 if quick else TOO_SLOW)
            board_alone, ack_alone = await _alone(discord, tables, plan.moves_alone)
            _set_pace(parties, TURN_SECONDS)
            async with playing(parties):
                await asyncio.sleep(plan.warm_up)
                span = await _watch(bot, plan.lasts)
                # Its last presses get their three seconds before the flood begins.
                await asyncio.sleep(ACKNOWLEDGE_WITHIN)
                flooded = await _flood(discord, races, plan.flood)
                await asyncio.sleep(1 if quick else TOO_SLOW)
            figures = _figures(discord, parties, span)
            calm = _waits(races, span.start, span.end)
            report: dict[str, object] = {
                "board_p99_ms": figures["board_p99_ms"],
                "board_ratio": round(figures["board_p99_ms"] / board_alone, 2),
                **figures,
                "latency_ratio": round(figures["ack_p99_ms"] / ack_alone, 2),
                "flood_ratio": round(median_ms(_waits(races, *flooded)) / median_ms(calm), 2),
                **_requests_per_turn(discord, tables),
                "alone_board_p99_ms": board_alone,
                "alone_p99_ms": ack_alone,
                "open_games": OPEN_GAMES,
            }
            if not quick:
                report["limit"] = await _find_limit(discord, bot, parties)
            return report | {"tracebacks": bot.tracebacks}


async def _stock(database: Path, checkout: Path, games: int) -> None:
    """With the checkout's own code, because its bot may not read a later format."""
    script = (
        "import asyncio, pathlib, sys; from benchmarks.stock import idle, stock;"
        "asyncio.run(stock(pathlib.Path(sys.argv[1]), idle(range(int(sys.argv[2])))))"
    )
    arguments = [sys.executable, "-c", script, str(database), str(games)]
    await run_to_end(arguments, database.parent, environment(checkout))


async def _alone(discord: Discord, tables: Sequence[Party], moves: int) -> tuple[float, float]:
    """The 99th percentiles of the time to the board and to the acknowledgement.

    Each turn is at the next table, because one channel at this pace would wait for its limit.
    """
    start = time.monotonic()
    for party in islice(cycle(tables), moves):
        async with playing([party]), asyncio.timeout(60):
            while not (await party.log.next_shown()).ends_move:
                pass
    end = time.monotonic()
    return p99_ms(_waits(tables, start, end)), p99_ms(acknowledgements(discord.chat, start, end))


def _set_pace(parties: Iterable[Party], turn_every: float) -> None:
    for party in parties:
        party.turn_every, party.answer_after, party.slips = turn_every, ANSWER_SECONDS, 0.1
        party.press_every = min(1, turn_every / 10)
        if party.kind == "meow":
            party.turn_every, party.press_every = CARD_SECONDS, 0.05


async def _watch(bot: Bot, lasts: float) -> _Span:
    process, memory = bot.process, []
    start, before, stolen = time.monotonic(), cpu_seconds(process), stolen_seconds()
    while time.monotonic() < start + lasts:
        await asyncio.sleep(0.5)
        memory.append(resident(process))
    end, after = time.monotonic(), cpu_seconds(process)
    cpu = Usage(after.bot - before.bot, after.workers - before.workers)
    return _Span(start, end, cpu, memory, stolen_seconds() - stolen)


async def _flood(discord: Discord, races: Sequence[Party], lasts: float) -> tuple[float, float]:
    start = time.monotonic()
    for number, race in enumerate(islice(cycle(races), round(lasts * FLOOD_PER_SECOND))):
        await asyncio.sleep(start + number / FLOOD_PER_SECOND - time.monotonic())
        discord.say(race.channel, 500 + number % 7, FLOOD)
    return start, time.monotonic()


def _figures(discord: Discord, parties: Sequence[Party], span: _Span) -> dict[str, float]:
    start, end, cpu, memory, stolen = span
    races = [party for party in parties if party.kind == "meow"]
    # A computer's turn would come in between, with a pause of its own.
    tables = [p for p in parties if p.kind != "meow" and not p.options.get("computers")]
    acks, boards = acknowledgements(discord.chat, start, end), _waits(tables, start, end)
    calls = [call for call in discord.calls if start <= call.at < end]
    moves = sum(start <= (move.shown_at or 0) < end for p in parties for move in p.log.moves)
    return {
        "board_p99_ms": p99_ms(boards),
        "board_median_ms": median_ms(boards),
        "verdict_p99_ms": p99_ms(_waits(races, start, end)),
        "missed_answers": sum(start <= r.sent_at < end for p in races for r in p.log.passed_over),
        "late_acks": late(acks),
        "ack_p99_ms": p99_ms(acks),
        "cpu_ms_per_move": round(1000 * sum(cpu) / moves, 1),
        "workers_cpu_ms_per_move": round(1000 * cpu.workers / moves, 1),
        "cores_used": round(sum(cpu) / (end - start), 2),
        "cores_stolen": round(stolen / (end - start), 2),
        "total_rss_mb": round(max(map(sum, memory)) / 1e6),
        "rss_mb": round(max(each.bot for each in memory) / 1e6),
        "workers_rss_mb": round(max(each.workers for each in memory) / 1e6),
        "moves_per_second": round(moves / (end - start), 1),
        "presses_per_second": round(len(acks) / (end - start), 1),
        "requests_per_second": round(len(calls) / (end - start), 1),
        "answered_429": sum(call.status == 429 for call in calls),
    }


def _waits(parties: Iterable[Party], start: float, end: float) -> list[float]:
    """For the moves asked for in this span. One that is still not shown counts as well."""
    return [
        move.wait
        for party in parties
        for move in (*party.log.moves, *party.log.waiting.values())
        if start <= move.sent_at < end
    ]


def _requests_per_turn(discord: Discord, tables: Sequence[Party]) -> dict[str, float]:
    times, counts = defaultdict(list), defaultdict(list)
    for call in discord.calls:
        times[call.channel_id].append(call.at)
    for party in tables:
        for last, move in pairwise(party.log.moves):
            between = (last.sent_at <= at < move.sent_at for at in times[party.channel.id])
            counts[party.kind].append(sum(between))
    by_kind = {f"requests_per_{kind}_turn": median(each) for kind, each in sorted(counts.items())}
    return {"requests_per_turn": median(n for each in counts.values() for n in each), **by_kind}


async def _find_limit(discord: Discord, bot: Bot, parties: Sequence[Party]) -> dict[str, object]:
    stages: dict[str, object] = {}
    for turn_every in (17, 15, 13, 10, 7, 5):
        # With no rest in between, so that a backlog carries over.
        _set_pace(parties, turn_every)
        async with playing(parties):
            await asyncio.sleep(3)
            span = await _watch(bot, 10)
            await asyncio.sleep(TOO_SLOW)
        stage = _figures(discord, parties, span)
        broken = [
            name
            for name, failed in (
                ("acknowledgements", stage["late_acks"] > 0),
                (
                    "verdicts",
                    stage["missed_answers"] or not stage["verdict_p99_ms"] <= 1000 * TOO_SLOW,
                ),
                ("boards", not stage["board_p99_ms"] <= 1000 * TOO_SLOW),
            )
            if failed
        ]
        stages[f"turn_every_{turn_every}_s"] = {**stage, "broken": broken}
        if broken:
            break
    return stages
