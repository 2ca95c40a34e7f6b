"""Five people who play one league or game night after another, knowing nothing but the messages."""

import asyncio
import re
from itertools import count, cycle

from benchmarks.people.move_log import called
from benchmarks.people.party import Party, insist, wait_for
from benchmarks.rig import payloads
from benchmarks.rig.chat import Channel, Interaction, controls, moment
from benchmarks.rig.payloads import Json
from benchmarks.rig.server import Discord
from cogs.leagues.controls import COG

#: With four or fewer, every game would open at the start.
_PEOPLE = 5


def league_posts(channel: Channel) -> list[tuple[int, Json]]:
    """Each with its league's ID, the oldest first."""
    return [
        (int(action.argument.partition("!")[0]), message)
        for message in channel.messages.values()
        for action, _ in controls(message)[:1]
        if action.cog == COG
    ]


class Duel(Party):
    """The people in a game's thread. Most give up early, so that results come often."""

    def __init__(self, discord: Discord, thread: Channel) -> None:
        roams = thread.thread is not None and "Life" in thread.thread.name
        super().__init__(discord, thread, "life" if roams else "woof")
        self.turn_every = 0.25
        self._gives_up_at = self._stream.choice((0, 4, 20) if roams else (0, 0, 1, 2, 4, 1000))

    async def _act(self, board: Json | None) -> None:
        if board and (person := called(board)) and (at := moment(board)):
            if at[1] >= self._gives_up_at:
                self.leaving.setdefault((at[0], person), at[1])
                await insist(self._discord, self.channel, person, f"{self.kind} leave")
            else:
                await super()._act(board)


class Club:
    def __init__(self, discord: Discord, guild_id: int, channel_id: int) -> None:
        self.channel = discord.chat.add_channel(guild_id, channel_id)
        self.people = [10 * channel_id + number for number in range(_PEOPLE)]
        #: By thread.
        self.duels: dict[int, Duel] = {}
        #: The IDs of all that it has had a post of, also those that a restore took back.
        self.seen: set[int] = set()
        self._discord = discord
        self._names = (f"Cup {number}" for number in count(1))

    async def play(self) -> None:
        """Only in the threads that the standings link to."""
        tasks: dict[int, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                await asyncio.sleep(0.05)
                self.channel.changed.clear()
                linked = await self._act()
                for thread_id in tasks.keys() - linked:
                    tasks.pop(thread_id).cancel()
                for thread_id in linked - tasks.keys():
                    if thread_id not in self.duels:
                        thread = self._discord.chat.channels[thread_id]
                        self.duels[thread_id] = Duel(self._discord, thread)
                    tasks[thread_id] = group.create_task(self.duels[thread_id].play())
                await wait_for(self.channel.changed)

    async def _act(self) -> set[int]:
        posts, organiser = league_posts(self.channel), self.people[0]
        post = posts[-1][1] if posts else None
        offered = {action.name: item for action, item in controls(post)} if post else {}
        self.seen.update(league_id for league_id, _ in posts)
        if post and "start" in offered:
            out = [p for p in self.people if payloads.user(p)["username"] not in post["content"]]
            for person in out or [organiser]:
                self._discord.press(self.channel, person, post, offered["join" if out else "start"])
            return set()
        if post and "manage" in offered:
            # A night names those who are not seated until they ask.
            for person in self.people if "join" in offered else ():
                if payloads.user(person)["username"] in post["content"]:
                    self._discord.press(self.channel, person, post, offered["join"])
            return set(map(int, re.findall(r"<#(\d+)>", post["content"])))
        self._ask_for_league()
        return set()

    async def carry_on(self) -> None:
        """After a restore, the newest post may be of a league that no longer exists."""
        await wait_for(self._ask_for_league().answered)

    def _ask_for_league(self) -> Interaction:
        """Opens one, or has the open one posted again."""
        name = next(self._names)
        return self._discord.command(self.channel, self.people[0], "woof league", name=name)


class NightClub(Club):
    """Its nights are of the games that are played in turns."""

    def __init__(self, discord: Discord, guild_id: int, channel_id: int) -> None:
        super().__init__(discord, guild_id, channel_id)
        self._games = cycle(("woof", "woof", "life"))

    def _ask_for_league(self) -> Interaction:
        organiser, game = self.people[0], next(self._games)
        return self._discord.command(self.channel, organiser, "barkade night", game=game, rounds=2)
