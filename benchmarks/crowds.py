"""Whether a crowd delays the verdict.

The real process runs races on the rig. Each card gets 3 or 300 answers from as many people, spread
over a second, all wrong but the last. The time runs from that right answer until the channel has
the verdict, and includes the 300 ms window. `ratio` is the median with 300 over the median with 3.
"""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.people.party import insist, right_answer
from benchmarks.rig.chat import Channel
from benchmarks.rig.payloads import Json
from benchmarks.rig.process import running
from benchmarks.rig.server import Discord, serve

FEW, MANY = 3, 300


def run(quick: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder) / "games.sqlite3", 3 if quick else 12))


async def _measure(database: Path, cards: int) -> dict[str, float]:
    async with serve() as discord:
        rooms = {size: discord.chat.add_channel(1 << 22, 1000 + size) for size in (FEW, MANY)}
        async with running(discord, database), asyncio.timeout(20 + 12 * cards):
            ms = {size: await _race(discord, room, size, cards) for size, room in rooms.items()}
    ratio = round(ms[MANY] / ms[FEW], 2)
    return {"ratio": ratio, f"ms_{FEW}": round(ms[FEW]), f"ms_{MANY}": round(ms[MANY])}


async def _race(discord: Discord, room: Channel, people: int, cards: int) -> float:
    discord.command(room, 1, "meow quick" if cards < 5 else "meow start")
    waits = []
    for number in range(1, cards + 1):
        right = right_answer(await _post(room, f"Card {number} of"))
        assert right is not None
        for person in range(2, people + 1):
            discord.say(room, person, "cat" if right == "dog" else "dog")
            await asyncio.sleep(1 / people)
        discord.say(room, 1, right)
        sent = time.monotonic()
        await _post(room, f"wins card {number} ")
        waits.append(time.monotonic() - sent)
    await insist(discord, room, 1, "meow leave")
    return 1000 * median(waits)


async def _post(room: Channel, text: str) -> Json:
    while not (found := [each for each in room.messages.values() if text in each["content"]]):
        room.changed.clear()
        await room.changed.wait()
    return found[0]
