"""People who leave, stop a game and ask to be forgotten, at the worst moments."""

import asyncio
from collections import Counter
from random import Random

from benchmarks.people.party import Party, insist, private_answer, wait_for
from benchmarks.rig.chat import controls, moment
from benchmarks.rig.server import Discord

#: Seconds by which two people's presses, or a press and a move, may miss each other.
_OVERLAP = 0.05


class Departures:
    def __init__(self, discord: Discord, party: Party, every: float, seed: int) -> None:
        """`every` is the mean time between two of them, in seconds."""
        self.asked: Counter[str] = Counter()
        self._discord, self._party, self._every = discord, party, every
        self._stream = Random(f"{seed} {party.channel.id}")
        self._ways = {"leave": self._leave, "stop": self._stop, "forget": self._forget}

    async def play(self) -> None:
        stream, party = self._stream, self._party
        while True:
            await asyncio.sleep(stream.uniform(0, 2 * self._every))
            people = stream.sample(party.people, stream.choice((1, 2)))
            names = stream.choices(list(self._ways), k=2)
            if stream.random() < 0.5:
                names[1] = names[0]
            self.asked.update(names[: len(people)])
            ways = (self._ways[name](person) for name, person in zip(names, people, strict=False))
            await asyncio.gather(*ways)

    async def _leave(self, person: int) -> None:
        await self._with_a_move()
        self._note_leaving(person)
        await insist(self._discord, self._party.channel, person, f"{self._party.kind} leave")

    async def _stop(self, person: int) -> None:
        """By the button of a vote, if there is one."""
        await self._with_a_move()
        channel = self._party.channel
        for message in reversed(channel.messages.values()):
            for action, item in controls(message):
                if action.name == "stop":
                    self._discord.press(channel, person, message, item)
                    return
        await insist(self._discord, channel, person, f"{self._party.kind} stop")

    async def _forget(self, person: int) -> None:
        channel = self._party.channel
        page = await private_answer(self._discord.command(channel, person, "barkade forget-me"))
        for action, item in controls(page) if page else ():
            if page and action.name == "forget":
                await self._with_a_move()
                self._note_leaving(person)
                self._discord.press(channel, person, page, item)

    async def _with_a_move(self) -> None:
        self._party.moving.clear()
        await wait_for(self._party.moving)
        await asyncio.sleep(self._stream.uniform(0, _OVERLAP))

    def _note_leaving(self, person: int) -> None:
        board = self._party.channel.board
        if at := board and moment(board):
            self._party.leaving.setdefault((at[0], person), at[1])
