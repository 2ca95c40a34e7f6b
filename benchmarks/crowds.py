"""Whether a crowd delays the verdict.

The real process runs two races and two parties on the rig, one of each with 3 people and one with
300. They answer each card within a second, and the four rooms take turns to do so.

In a race all answers are wrong but the last. The time runs from that one until the channel has the
verdict, and includes the 300 ms window. `ratio` is the median with 300 over the median with 3.

At a party the time runs from the last press, and includes the 2 s that a card then stays open. The
first card waits out its time, and is not timed. `party_late` counts the presses that were not
acknowledged within Discord's 3 s. `party_requests` is the most rate-limited requests that a card of
the large party cost, and `party_deletions` the most that tidying added.
"""

import asyncio
import tempfile
import time
from http import HTTPStatus
from pathlib import Path
from statistics import median

from benchmarks.people.party import right_answer
from benchmarks.rig.chat import Channel, Interaction, controls
from benchmarks.rig.payloads import Json
from benchmarks.rig.process import running
from benchmarks.rig.server import Discord, serve

FEW, MANY = 3, 300
HOST = 1
_ACKNOWLEDGE_WITHIN = 3


def run(quick: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder) / "games.sqlite3", 3 if quick else 12))


async def _measure(database: Path, cards: int) -> dict[str, float]:
    async with serve() as discord:
        turn = asyncio.Lock()
        rooms = [
            _Room(discord, discord.chat.add_channel(1 << 22, 1000 + number), people, turn)
            for number, people in enumerate((FEW, MANY, FEW, MANY))
        ]
        async with running(discord, database), asyncio.timeout(40 + 20 * cards):
            await asyncio.gather(
                *(room.race(cards) for room in rooms[:2]),
                *(room.party(cards - 1) for room in rooms[2:]),
            )
    report: dict[str, float] = {}
    for prefix, pair in (("", rooms[:2]), ("party_", rooms[2:])):
        few, many = (1000 * median(room.waits) for room in pair)
        report[f"{prefix}ratio"] = round(many / few, 2)
        report |= {f"{prefix}ms_{FEW}": round(few), f"{prefix}ms_{MANY}": round(many)}
    delays = [press.acknowledged_after for room in rooms for press in room.presses]
    return report | {
        "party_late": sum(delay is None or delay > _ACKNOWLEDGE_WITHIN for delay in delays),
        "party_slowest_ms": round(1000 * max(filter(None, delays))),
        "party_requests": max(rooms[-1].requests),
        "party_deletions": max(rooms[-1].deletions),
    }


class _Room:
    def __init__(self, discord: Discord, channel: Channel, people: int, turn: asyncio.Lock) -> None:
        self._discord, self._channel, self._people, self._turn = discord, channel, people, turn
        self.waits: list[float] = []
        self.presses: list[Interaction] = []
        self.requests: list[int] = []
        self.deletions: list[int] = []

    async def race(self, cards: int) -> None:
        await self._start("meow start", cards)
        for number in range(1, cards + 1):
            right = right_answer(await self._post(f"Card {number} of"))
            assert right is not None
            async with self._turn:
                for person in range(HOST + 1, self._people + 1):
                    self._discord.say(self._channel, person, "cat" if right == "dog" else "dog")
                    await asyncio.sleep(1 / self._people)
                self._discord.say(self._channel, HOST, right)
                await self._time(f"wins card {number} ")

    async def party(self, cards: int) -> None:
        await self._start("meow party", cards)
        for number in range(1, cards + 1):
            began, card = time.monotonic(), await self._post(f"Card {number} of")
            buttons = [item for action, item in controls(card) if action.name == "answer"]
            async with self._turn:
                for person in range(HOST, self._people + 1):
                    await asyncio.sleep(1 / self._people)
                    button = buttons[person % len(buttons)]
                    self.presses.append(self._discord.press(self._channel, person, card, button))
                if number > 1:
                    await self._time(f"Card {number}:")
                else:
                    # Or the answers to these presses would slow the next room's verdict.
                    await asyncio.sleep(1)
            await self._post(f"Card {number}:")
            # The rig notes a call once it has answered it.
            await asyncio.sleep(0.5)
            if number > 1:
                calls = [c for c in self._discord.calls if c.channel_id == self._channel.id]
                statuses = [call.status for call in calls if call.at > began]
                self.deletions.append(statuses.count(HTTPStatus.NO_CONTENT))
                self.requests.append(len(statuses) - self.deletions[-1])

    async def _start(self, command: str, cards: int) -> None:
        """With a card to spare, since the last verdict also waits for everybody's records."""
        self._discord.command(self._channel, HOST, command, cards=cards + 1, seconds=14)
        opening = await self._post("Meow")
        go = next(item for action, item in controls(opening) if action.name == "now")
        self._discord.press(self._channel, HOST, opening, go)

    async def _time(self, verdict: str) -> None:
        sent = time.monotonic()
        await self._post(verdict)
        self.waits.append(time.monotonic() - sent)

    async def _post(self, text: str) -> Json:
        """The message with this text, once it has its picture."""
        while True:
            for message in self._channel.messages.values():
                if text in message["content"] and message["attachments"]:
                    return message
            self._channel.changed.clear()
            await self._channel.changed.wait()
