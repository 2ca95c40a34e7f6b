"""10,000 open games, of which 200 are being played: 20 races, and 90 of each other game.

A played game takes a turn every 20 s, with a second between a turn's presses, and a race takes a
card every 6 s. One in ten is against a `hard` computer, so that search is at work. First one game
of each kind is played alone in the same bot, one after the other. `latency_ratio` is the 99th
percentile of the time to acknowledge a press under load, over that of those games alone.
`late_acks` counts the presses acknowledged after 3 s or never. `rss_mb` is the bot's peak.

`flood_ratio` is the median time from a right answer to its verdict while 100 messages of 4,000
characters a second arrive in that channel, over the same time without them.

The full run then shortens the time between turns until something breaks: a late acknowledgement,
or one board or verdict in a hundred taking over 5 s. `limit` lists each stage.
"""

import asyncio
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import psutil

from benchmarks.rig.chat import Channel
from benchmarks.rig.payloads import Json
from benchmarks.rig.players import Party, playing
from benchmarks.rig.process import Bot, running
from benchmarks.rig.server import ACKNOWLEDGE_WITHIN, Discord, serve
from benchmarks.stock import GUILDS, guild_id, idle, stock

OPEN_GAMES, PLAYED, RACES = 10_000, 200, 20
TURN_SECONDS, CARD_SECONDS = 20, 6
#: With the 0.3 s window and the 3 s after a verdict, a card every 6 s.
ANSWER_SECONDS = 2.6
TOO_SLOW = 5.0


def run(quick: bool) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_load(Path(folder).resolve() / "games.sqlite3", quick))


async def _load(database: Path, quick: bool) -> dict[str, object]:
    stored = list(idle(range(OPEN_GAMES - RACES - PLAYED // 10)))
    await stock(database, stored)
    async with serve() as discord:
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
        async with running(discord, database) as bot:
            watch = _Watch(discord, bot)
            await _open_boards(discord, tables)
            alone = await _alone(watch, [races[0], *tables[:2]], 1.5 if quick else 20)
            flood = {} if quick else {"flood_ratio": await _flood_ratio(discord, watch, races[0])}
            parties = [*races, *duels, *tables]
            figures = await watch.stage(parties, TURN_SECONDS, *((5, 15) if quick else (25, 120)))
            ratio = round(figures["ack_p99_ms"] / alone, 2)
            report: dict[str, object] = {**figures, "latency_ratio": ratio, **flood}
            report |= {"alone_p99_ms": alone, "open_games": OPEN_GAMES}
            if not quick:
                report["limit"] = await _find_limit(watch, parties)
            return report | {"tracebacks": bot.tracebacks}


class _Watch:
    def __init__(self, discord: Discord, bot: Bot) -> None:
        self._discord, self._bot = discord, bot
        self._posts: defaultdict[int, list[float]] = defaultdict(list)
        discord.chat.on_post = self._note

    async def stage(
        self, parties: Sequence[Party], turn_every: float, warm_up: float, lasts: float
    ) -> dict[str, float]:
        for party in parties:
            party.turn_every, party.answer_after, party.slips = turn_every, ANSWER_SECONDS, 0.1
            party.press_every = min(1, turn_every / 10)
            if party.kind == "meow":
                party.turn_every, party.press_every = CARD_SECONDS, 0.05
        process, peak, workers = self._bot.process, 0, 0
        async with playing(parties):
            await asyncio.sleep(warm_up)
            start, cpu = time.monotonic(), sum(process.cpu_times()[:2])
            while time.monotonic() < start + lasts:
                await asyncio.sleep(0.5)
                peak = max(peak, process.memory_info().rss)
                workers = max(workers, _resident(process.children()))
            end, cpu = time.monotonic(), sum(process.cpu_times()[:2]) - cpu
        await asyncio.sleep(ACKNOWLEDGE_WITHIN)
        acks, span = self.acknowledgements(start, end), end - start
        boards = self.lags([party for party in parties if party.kind != "meow"], start, end)
        verdicts = self.lags([party for party in parties if party.kind == "meow"], start, end)
        calls = [call for call in self._discord.calls if start <= call.at < end]
        return {
            "late_acks": sum(seconds > ACKNOWLEDGE_WITHIN for seconds in acks),
            "ack_p99_ms": round(1000 * _p99(acks), 1),
            "board_p99_ms": round(1000 * _p99(boards)),
            "verdict_p99_ms": round(1000 * _p99(verdicts)),
            "rss_mb": round(peak / 1e6),
            "workers_rss_mb": round(workers / 1e6),
            "moves_per_second": round(self._moves(parties, start, end) / span, 1),
            "presses_per_second": round(len(acks) / span, 1),
            "requests_per_second": round(len(calls) / span, 1),
            "answered_429": sum(call.status == 429 for call in calls),
            "cores_used": round(cpu / span, 2),
        }

    def acknowledgements(self, start: float, end: float) -> list[float]:
        sent = (
            each for each in self._discord.chat.interactions.values() if start <= each.sent_at < end
        )
        return [each.acknowledged_after or time.monotonic() - each.sent_at for each in sent]

    def lags(self, parties: Sequence[Party], start: float, end: float) -> list[float]:
        """From the press that ends a turn, or a right answer, to the channel's next post."""
        return [
            next((at for at in self._posts[party.channel.id] if at > sent), time.monotonic()) - sent
            for party in parties
            for sent in party.finished_at
            # A computer's turn comes in between, with a pause of its own.
            if start <= sent < end and not party.computers
        ]

    def _moves(self, parties: Sequence[Party], start: float, end: float) -> float:
        """A person's turn brings one post, and a card two."""
        return sum(
            0.5 if party.kind == "meow" else 1
            for party in parties
            for at in self._posts[party.channel.id]
            if start <= at < end
        )

    def _note(self, channel: Channel, _: Json) -> None:
        self._posts[channel.id].append(time.monotonic())


async def _open_boards(discord: Discord, tables: Sequence[Party]) -> None:
    for party in tables:
        asked = discord.command(party.channel, party.people[0], f"{party.kind} board")
        await asyncio.wait_for(asked.answered.wait(), 30)


async def _alone(watch: _Watch, parties: Sequence[Party], each_for: float) -> float:
    start = time.monotonic()
    for party in parties:
        party.turn_every, party.press_every = 0.01, 0.2
        async with playing([party]):
            await asyncio.sleep(each_for)
    end = time.monotonic()
    await asyncio.sleep(1)
    return round(1000 * _p99(watch.acknowledgements(start, end)), 1)


async def _flood_ratio(discord: Discord, watch: _Watch, race: Party) -> float:
    medians = []
    async with playing([race]):
        for per_tick in (0, 5):
            start = time.monotonic()
            while time.monotonic() < start + 30:
                await asyncio.sleep(0.05)
                for sender in range(per_tick):
                    discord.say(race.channel, 500 + sender, "cat dog " * 500)
            medians.append(median(watch.lags([race], start, time.monotonic() - 1)))
    return round(medians[1] / medians[0], 2)


async def _find_limit(watch: _Watch, parties: Sequence[Party]) -> dict[str, object]:
    stages: dict[str, object] = {}
    for turn_every in (17, 15, 13, 10, 7, 5):
        stage = await watch.stage(parties, turn_every, 10, 45)
        broken = [
            name
            for name, failed in (
                ("acknowledgements", stage["late_acks"] > 0),
                ("verdicts", stage["verdict_p99_ms"] > 1000 * TOO_SLOW),
                ("boards", stage["board_p99_ms"] > 1000 * TOO_SLOW),
            )
            if failed
        ]
        stages[f"turn_every_{turn_every}_s"] = {**stage, "broken": broken}
        if broken:
            break
    return stages


def _resident(processes: Sequence[psutil.Process]) -> int:
    return sum(process.memory_info().rss for process in processes)


def _p99(values: Sequence[float]) -> float:
    return sorted(values)[int(0.99 * len(values))]
