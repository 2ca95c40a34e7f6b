"""People who play whatever their channel shows, knowing nothing but its messages."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from random import Random
from typing import get_args

from benchmarks.rig.chat import Channel, Interaction, controls
from benchmarks.rig.payloads import Json
from benchmarks.rig.server import Discord
from games.meow import solve
from games.meow.model import Colour, Cross, Direction, Layout, Question, Task

#: How long a person waits for an answer before trying again.
_PATIENCE = 4.0
_CALLED = re.compile(r"<@(\d+)>")
_CARD = re.compile(
    r"top (\w+), right (\w+), bottom (\w+), left (\w+)\. Task: "
    + ", ".join(f"({'|'.join(get_args(kind))})" for kind in (Colour, Direction, Question))
)


def right_answer(card: Json) -> str | None:
    """From the alt text of a basic card; None for any other message."""
    found = _CARD.search("".join(each["description"] for each in card["attachments"]))
    if found is None:
        return None
    shown: list = list(found.groups())  # type: ignore[type-arg]
    return solve(Layout(Cross(*shown[:4])), Task(*shown[4:])).answer


class Party:
    """Two people in one channel, who start a new game whenever the last is over."""

    def __init__(
        self,
        discord: Discord,
        channel: Channel,
        kind: str,
        *,
        computers: int = 0,
        level: str = "normal",
    ) -> None:
        self.channel, self.kind = channel, kind
        self.people = (2 * channel.id, 2 * channel.id + 1)
        #: Seconds from one turn to the next, between two presses, and to answer a card.
        self.turn_every, self.press_every, self.answer_after = 0.0, 0.05, 0.2
        #: The chance that a card gets a wrong answer first.
        self.slips = 0.3
        #: By game and step: the codes of the moves asked for at that step, and by whom.
        self.asked: defaultdict[tuple[int, int], list[tuple[int, str]]] = defaultdict(list)
        #: When each right answer, and each press that ends a turn, was sent.
        self.finished_at: list[float] = []
        self._discord, self.computers, self._level = discord, computers, level
        self._stream = Random(channel.id)
        self._turn_on: str | None = None
        self._next_turn = 0.0

    async def play(self) -> None:
        # Channels are not in step with each other, not even when all begin together.
        self._turn_on, phase = None, self._stream.random() * self.turn_every
        self._next_turn = time.monotonic() + phase
        await asyncio.sleep(phase if self.kind == "meow" else 0)
        while True:
            await asyncio.sleep(self.press_every)
            self.channel.changed.clear()
            await self._act(self.channel.board)
            await _wait(self.channel.changed)

    async def _act(self, board: Json | None) -> None:
        offered = {action.name: item for action, item in controls(board)} if board else {}
        host, guest = self.people
        if board is None or "rematch" in offered:
            extra = {"seconds": 5} if self.kind == "meow" else {"pace": "days"}
            start = f"{self.kind} start"
            self._discord.command(
                self.channel, host, start, computers=self.computers, level=self._level, **extra
            )
        elif "join" in offered:
            seated = "(2/6)" in board["content"]
            self._press(host if seated else guest, board, offered["begin" if seated else "join"])
        elif button := offered.get("now") or offered.get("resume"):
            self._press(host, board, button)
        elif self.kind == "meow":
            await self._answer(board)
        elif _CALLED.search(board["content"]) and await self._wait_for_turn(board):
            take_turn = self._duel if self.kind == "woof" else self._roam
            if called := _CALLED.search(board["content"]):
                await take_turn(int(called[1]), board)

    async def _wait_for_turn(self, board: Json) -> bool:
        if board["id"] != self._turn_on:
            self._turn_on = board["id"]
            await asyncio.sleep(self._next_turn - time.monotonic())
            self._next_turn = time.monotonic() + self.turn_every
        return board is self.channel.board

    async def _answer(self, card: Json) -> None:
        if (right := right_answer(card)) and card["id"] != self._turn_on:
            self._turn_on = card["id"]
            await asyncio.sleep(self.answer_after)
            slow, quick = self._stream.sample(self.people, 2)
            moment = controls(card)[0][0]
            said: list[tuple[int, str]] = [(quick, right)]
            if self._stream.random() < self.slips:
                said.insert(0, (slow, "cat" if right == "dog" else "dog"))
            for person, word in said:
                self.asked[moment.game_id, moment.step].append((person, word))
                self._discord.say(self.channel, person, word)
            self.finished_at.append(time.monotonic())

    async def _duel(self, person: int, board: Json) -> None:
        offered = {action.name: (action, item) for action, item in controls(board)}
        moment = (offered["draw"][0].game_id, offered["draw"][0].step)
        page = None
        if self._stream.random() < 0.65:
            page = await _private(self._press(person, board, offered["hand"][1]))
        while page and (picks := [each for each in controls(page) if each[0].name == "pick"]):
            await asyncio.sleep(self.press_every)
            action, item = picks[0]
            # The hand's cards in any order; a card's targets come best first.
            choices = item.get("options", [])[: None if action.argument == "card" else 1]
            code = self._stream.choice(choices)["value"] if choices else action.argument
            self.asked[action.game_id, action.step].append((person, code))
            sent_at = time.monotonic()
            page = await _private(self._press(person, page, item, code if choices else None))
            if page and page["content"].startswith("✅"):
                self.finished_at.append(sent_at)
                return
        self.asked[moment].append((person, "draw"))
        self.finished_at.append(time.monotonic())
        if self.turn_every or self._stream.random() < 0.7:
            self._press(person, board, offered["draw"][1])
        else:
            self._discord.react(self.channel, person, board, "🃏")

    async def _roam(self, person: int, board: Json) -> None:
        """One press: mostly go somewhere while points last, then end the turn and steer."""
        offered = {
            action.argument: (action, item)
            for action, item in controls(board)
            if action.name == "do"
        }
        goes_on = "go" in offered and ("end" not in offered or self._stream.random() < 0.75)
        name = "go" if goes_on else "end" if "end" in offered else next(iter(offered))
        action, item = offered[name]
        value = self._stream.choice(item["options"][:3])["value"] if "options" in item else None
        self.asked[action.game_id, action.step].append((person, value or name))
        if value and value.startswith("car"):
            self.finished_at.append(time.monotonic())
        pressed = self._press(person, board, item, value)
        if name == "end" and "no food left" in board["content"]:
            warning = await _private(pressed)
            for _, anyway in controls(warning) if warning else ():
                self._press(person, warning or {}, anyway)

    def _press(
        self, person: int, message: Json, item: Json, value: str | None = None
    ) -> Interaction:
        return self._discord.press(self.channel, person, message, item, value)


async def _private(interaction: Interaction) -> Json | None:
    await _wait(interaction.answered)
    return interaction.private


async def _wait(event: asyncio.Event) -> None:
    # Not `wait_for`, which in Python 3.11 can swallow a cancellation.
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE):
            await event.wait()


def mixed_parties(discord: Discord) -> list[Party]:
    """Each game between two people, and against a computer."""
    tables = [(kind, computers) for kind in ("meow", "woof", "life") for computers in (0, 1)]
    return [
        Party(discord, discord.chat.add_channel(1 << 22, 1000 + number), kind, computers=computers)
        for number, (kind, computers) in enumerate(tables)
    ]


@asynccontextmanager
async def playing(parties: Sequence[Party]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(party.play()) for party in parties]
        yield
        for task in tasks:
            task.cancel()
