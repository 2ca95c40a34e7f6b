"""People who play whatever their channel shows, knowing nothing but its messages."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from random import Random
from typing import Protocol, get_args

from benchmarks.people.move_log import MoveLog, called
from benchmarks.rig import payloads
from benchmarks.rig.chat import Channel, Interaction, alt_text, controls, moment
from benchmarks.rig.payloads import Json
from benchmarks.rig.server import Discord
from cogs.chat.posts import Action
from games.meow import solve
from games.meow.model import Colour, Cross, Direction, Layout, Question, Task

#: How long a person waits for an answer before trying again.
_PATIENCE = 4.0
_QUICKEST_ANSWER = 0.6
_CARD = re.compile(
    r"top (\w+), right (\w+), bottom (\w+), left (\w+)\. Task: "
    + ", ".join(f"({'|'.join(get_args(kind))})" for kind in (Colour, Direction, Question))
)


def right_answer(card: Json) -> str | None:
    """From the alt text of a basic card; None for any other message."""
    found = _CARD.search(alt_text(card))
    if found is None:
        return None
    shown: list = list(found.groups())  # type: ignore[type-arg]
    return solve(Layout(Cross(*shown[:4])), Task(*shown[4:])).answer


class Party:
    """Two people in one channel, who start a new game whenever the last is over.

    They go by controls, mentions and names, and read no wording but a card's alt text.
    """

    def __init__(self, discord: Discord, channel: Channel, kind: str, **options: int | str) -> None:
        """`options` are those of the start command."""
        self.channel, self.kind = channel, kind
        self.options = ({"seconds": 5} if kind == "meow" else {"pace": "days"}) | options
        self.people = (2 * channel.id, 2 * channel.id + 1)
        #: Seconds from one turn to the next, between two presses, and to answer a card.
        self.turn_every, self.press_every, self.answer_after = 0.0, 0.05, 0.2
        #: The chances that a card gets a wrong answer first, and that a draw is a reaction.
        self.slips, self.reacts = 0.3, 0.0
        #: By game and step: the codes of the moves asked for at that step, and by whom.
        self.asked: defaultdict[tuple[int, int], list[tuple[int, str]]] = defaultdict(list)
        #: By game and person: the step that was showing when they first asked to leave it.
        self.leaving: dict[tuple[int, int], int] = {}
        self.log = MoveLog(channel, kind)
        #: Set whenever somebody asks for a move.
        self.moving = asyncio.Event()
        #: A board that shows what a restore took back.
        self.dead_board: Json | None = None
        self._discord = discord
        self._stream = Random(channel.id)
        self._turn_on: str | None = None
        self._next_turn = 0.0

    async def play(self) -> None:
        # Channels are not in step with each other, not even when all begin together.
        self._turn_on, phase = None, self._stream.random() * self.turn_every
        # After the first look, or all whose phase is shorter would move at once, every time.
        self._next_turn = time.monotonic() + self.press_every + phase
        await asyncio.sleep(phase if self.kind == "meow" else 0)
        while True:
            await asyncio.sleep(self.press_every)
            self.channel.changed.clear()
            await self._act(self.channel.board)
            await wait_for(self.channel.changed)

    async def show_board(self) -> Json:
        """Asks for the board of a game that is already stored."""
        before = self.channel.board
        self._discord.command(self.channel, self.people[0], f"{self.kind} board")
        async with asyncio.timeout(60):
            while (board := self.channel.board) is None or board is before:
                self.channel.changed.clear()
                await self.channel.changed.wait()
        return board

    def go_back(self, steps: Mapping[int, int]) -> None:
        """A restore has taken each game back to this step, and the other games away."""
        self.log.waiting.clear()
        for game_id, step in list(self.asked):
            if step >= steps.get(game_id, 0):
                del self.asked[game_id, step]
        self.leaving = {k: at for k, at in self.leaving.items() if at <= steps.get(k[0], -1)}

    def press(
        self, person: int, message: Json, item: Json, value: str | None = None
    ) -> Interaction:
        return self._discord.press(self.channel, person, message, item, value)

    async def _act(self, board: Json | None) -> None:
        offered = {action.name: item for action, item in controls(board)} if board else {}
        host = self.people[0]
        if board is None or "rematch" in offered or board is self.dead_board:
            self._discord.command(self.channel, host, f"{self.kind} start", **self.options)
            if board and board is self.dead_board:
                self._discord.command(self.channel, host, f"{self.kind} board")
        elif "join" in offered:
            out = [p for p in self.people if payloads.user(p)["username"] not in board["content"]]
            self.press(out[0] if out else host, board, offered["join" if out else "begin"])
        elif button := offered.get("now") or offered.get("resume"):
            self.press(host, board, button)
        elif self.kind == "meow":
            await self._answer(board)
        elif "alone" in offered:
            choices = [item for action, item in controls(board) if action.name == "alone"]
            self.press(called(board) or host, board, self._stream.choice(choices))
        elif called(board) and await self._wait_for_turn(board):
            # It may have been edited meanwhile.
            names, person = {action.name for action, _ in controls(board)}, called(board)
            if person and names & {"draw", "do"}:
                await (self._duel if self.kind == "woof" else self._roam)(person, board)

    async def _wait_for_turn(self, board: Json) -> bool:
        if board["id"] != self._turn_on:
            self._turn_on = board["id"]
            await asyncio.sleep(self._next_turn - time.monotonic())
            self._next_turn = time.monotonic() + self.turn_every
        return board is self.channel.board

    async def _answer(self, card: Json) -> None:
        # By its step, since chatter has the same card posted again.
        if (right := right_answer(card)) and str(moment(card)) != self._turn_on:
            self._turn_on, action = str(moment(card)), controls(card)[0][0]
            await asyncio.sleep(self._time_to_answer())
            slow, quick = self._stream.sample(self.people, 2)
            said: list[tuple[int, str]] = [(quick, right)]
            if self._stream.random() < self.slips:
                said.insert(0, (slow, "cat" if right == "dog" else "dog"))
            for person, word in said:
                self._ask(action, person, word)
                self._discord.say(self.channel, person, word)

    def _time_to_answer(self) -> float:
        """At a set pace, quicker answers make up for the longer wait after a traced verdict."""
        if not self.turn_every:
            return self.answer_after
        now = time.monotonic()
        due = max(self._next_turn, now - self.turn_every)
        self._next_turn = due + self.turn_every
        return min(self.answer_after, max(due - now, _QUICKEST_ANSWER))

    async def _duel(self, person: int, board: Json) -> None:
        offered = {action.name: (action, item) for action, item in controls(board)}
        page = None
        if self._stream.random() < 0.65:
            page = await private_answer(self.press(person, board, offered["hand"][1]))
        picks = _named(page, "pick")
        if not picks:
            self._ask(offered["draw"][0], person, "draw")
            if self._stream.random() < self.reacts:
                self._discord.react(self.channel, person, board, "🃏")
            else:
                self.press(person, board, offered["draw"][1])
        while page and picks:
            await asyncio.sleep(self.press_every)
            # The hand's cards in any order; a card's targets come best first.
            action, item = self._stream.choice(picks) if _named(page, "draw") else picks[0]
            choices = item.get("options", [])[: None if action.argument == "card" else 1]
            code = self._stream.choice(choices)["value"] if choices else action.argument
            page = await self._try(action, person, page, item, code if choices else None)
            picks = _named(page, "pick")

    async def _roam(self, person: int, board: Json) -> None:
        """One press: mostly go somewhere while points last, then end the turn and steer."""
        offered = {action.argument: (action, item) for action, item in _named(board, "do")}
        errands = [code for code in offered if code not in ("end", "undo")]
        goes_on = errands and ("end" not in offered or self._stream.random() < 0.75)
        action, item = offered[self._stream.choice(errands) if goes_on else "end"]
        value = item["options"][0]["value"] if "options" in item else None
        question = await self._try(action, person, board, item, value)
        # A warning of hunger, or the way to an address that is out of reach.
        for go_on, button in [*_named(question, "end"), *_named(question, "do")][:1]:
            self._ask(go_on, person, go_on.argument or "end")
            self.press(person, question or {}, button)

    async def _try(
        self, action: Action, person: int, message: Json, item: Json, value: str | None
    ) -> Json | None:
        """A press that makes a move, unless it brings the private question that is returned."""
        is_first = (action.game_id, action.step) not in self.log.waiting
        self._ask(action, person, value or action.argument)
        pressed = self.press(person, message, item, value)
        self.channel.changed.clear()
        # A move on the board itself may get no answer but the new board.
        on_board = [self.channel.changed] if message is self.channel.board else []
        await wait_for(pressed.answered, *on_board)
        if is_first and any(_named(pressed.private, name) for name in ("pick", "end", "do")):
            self.log.withdraw(action.game_id, action.step)
        return pressed.private

    def _ask(self, action: Action, person: int, code: str) -> None:
        self.asked[action.game_id, action.step].append((person, code))
        self.log.ask(action.game_id, action.step, person)
        self.moving.set()


def _named(message: Json | None, name: str) -> list[tuple[Action, Json]]:
    return [each for each in controls(message) if each[0].name == name] if message else []


async def private_answer(interaction: Interaction) -> Json | None:
    await wait_for(interaction.answered)
    return interaction.private


async def wait_for(*events: asyncio.Event) -> None:
    """Until one of them is set, or a person's patience runs out."""
    waits = [asyncio.create_task(event.wait()) for event in events]
    try:
        await asyncio.wait(waits, timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()


def mixed_parties(discord: Discord) -> list[Party]:
    """Each game between two people, and with a computer, in a server with hidden channels."""
    for voice in (False, True):
        discord.create_channel(1 << 22, voice=voice, hidden=True)
    parties: list[Party] = []
    for kind in ("meow", "woof", "life"):
        for computers in (0, 1):
            channel = discord.chat.add_channel(1 << 22, 1000 + len(parties))
            # Short, so that races come to their results.
            cards = {"cards": 5} if kind == "meow" else {}
            parties.append(Party(discord, channel, kind, computers=computers, **cards))
            parties[-1].reacts = 0.3
    return parties


class Playing(Protocol):
    async def play(self) -> None:
        """Until it is cancelled."""


@asynccontextmanager
async def playing(players: Iterable[Playing]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each.play()) for each in players]
        yield
        for task in tasks:
            task.cancel()


async def insist(discord: Discord, channel: Channel, person: int, command: str) -> None:
    """Run a command, and say yes if it asks first."""
    page = await private_answer(discord.command(channel, person, command))
    if page and any(action.name == "cancel" for action, _ in controls(page)):
        discord.press(channel, person, page, controls(page)[0][1])
