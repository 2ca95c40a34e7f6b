"""How long a player waits for a new picture on a home line, against a bare discord.py bot.

The line has an 80 ms round trip and a 5 Mbit/s uplink, and the route limits are on. One game of
each kind is played, one after the other. `ms` is the median time from a press that changes the
board, or from the end of a card's window, until the channel has the new picture; both ends are on
Discord's clock. After each such picture the bare bot, on a line like it, is given a press or an
answer, and uploads a ready 50 kB picture in one request. `ratio` divides the two medians.

`slow_line` is six channels starting and playing at once on an uplink of 1 Mbit/s. `late_acks`
counts the presses and commands acknowledged after 3 s or never.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from benchmarks.people.party import Party, mixed_parties, playing
from benchmarks.rig.chat import Channel
from benchmarks.rig.line import Line
from benchmarks.rig.process import environment, running
from benchmarks.rig.routes import ACKNOWLEDGE_WITHIN
from benchmarks.rig.server import Discord, serve
from benchmarks.rig.timing import acknowledgements, late, p99_ms
from benchmarks.stock import guild_id, idle, stock
from games.meow.open_card import WINDOW

ROUND_TRIP, UPLINK, SLOW_UPLINK = 0.08, 5e6, 1e6
#: Keeps a channel under its five posts in five seconds, so that no picture waits for that.
_TURN_SECONDS = 1.2
_BUTTON = {"type": 2, "style": 1, "label": "Draw", "custom_id": "draw"}


def run(quick: bool) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder).resolve() / "games.sqlite3", quick))


async def _measure(database: Path, quick: bool) -> dict[str, object]:
    samples = {"meow": 3, "woof": 4, "life": 6} if quick else {"meow": 13, "woof": 25, "life": 45}
    stored = list(idle(range(2)))
    await stock(database, stored)
    async with serve(line=Line(ROUND_TRIP, UPLINK), route_limits=True) as discord:
        add_channel, crowd = discord.chat.add_channel, mixed_parties(discord)
        tables = [Party(discord, add_channel(g.guild_id, g.channel_id), g.kind) for g in stored]
        race = Party(discord, add_channel(guild_id(0), 999), "meow", cards=samples["meow"])
        async with _bare_bot() as bare, running(discord, database) as bot:
            report: dict[str, object] = dict.fromkeys(samples)
            for party in (*tables, race):
                report[party.kind] = await _compare(party, bare, samples[party.kind])
            discord.line.uplink = SLOW_UPLINK
            report["slow_line"] = await _late_acks(discord, crowd, 5 if quick else 25)
            return report | {"tracebacks": bot.tracebacks}


async def _compare(party: Party, bare: "_Bare", samples: int) -> dict[str, float]:
    is_race, bare_waits = party.kind == "meow", []
    party.press_every, party.answer_after, party.slips = 0.4, 0.6, 0
    if not is_race:
        party.turn_every = _TURN_SECONDS
        await party.show_board()
    async with playing([party]), asyncio.timeout(30 + 10 * samples):
        while len(party.log.shown) < samples:
            await party.log.next_shown()
            bare_waits.append(await bare.wait(is_race))
    window = WINDOW if is_race else 0
    ours = median(request.wait for request in party.log.shown) - window
    least = median(bare_waits) - window
    return {
        "ratio": round(ours / least, 2),
        "ms": round(1000 * ours),
        "bare_ms": round(1000 * least),
        "kb": round(median(request.picture_bytes for request in party.log.shown) / 1000),
        "samples": len(party.log.shown),
    }


async def _late_acks(discord: Discord, parties: list[Party], lasts: float) -> dict[str, float]:
    for party in parties:
        party.press_every, party.answer_after, party.reacts = 0.4, 1, 0
    start = time.monotonic()
    async with playing(parties):
        await asyncio.sleep(lasts)
    end = time.monotonic()
    await asyncio.sleep(ACKNOWLEDGE_WITHIN)
    waits = acknowledgements(discord.chat, start, end)
    return {"late_acks": late(waits), "presses": len(waits), "ack_p99_ms": p99_ms(waits)}


class _Bare:
    def __init__(self, discord: Discord, channel: Channel) -> None:
        self._discord, self._channel = discord, channel
        self._board = discord.chat.post(channel, {"components": []})
        self._shown_at: asyncio.Queue[float] = asyncio.Queue()
        channel.on_picture.append(lambda _: self._shown_at.put_nowait(time.monotonic()))

    async def wait(self, is_race: bool) -> float:
        """The seconds from an answer or a press to the picture."""
        sent_at = time.monotonic()
        if is_race:
            self._discord.say(self._channel, 1, "dog")
        else:
            self._discord.press(self._channel, 1, self._board, _BUTTON)
        return await self._shown_at.get() - sent_at


@asynccontextmanager
async def _bare_bot() -> AsyncIterator[_Bare]:
    async with serve(line=Line(ROUND_TRIP, UPLINK), route_limits=True) as discord:
        bare = _Bare(discord, discord.chat.add_channel(guild_id(0), 999))
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "benchmarks.rig.bare_bot", str(discord.port), env=environment()
        )
        try:
            await asyncio.wait_for(discord.gateway.identifies.get(), 60)
            yield bare
        finally:
            child.kill()
            await child.wait()
