"""The one private message that a player has for a game."""

from dataclasses import dataclass

from cachetools import LRUCache

from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.tables.inbox import naming_its_game
from cogs.woof.actions import WoofSession
from cogs.woof.plan_text import plan_of
from games.woof.plans import Step


@dataclass
class ListedPlan:
    """A plan that stands in a private message."""

    press: Press
    steps: tuple[Step, ...]
    #: The game's step when the message was written.
    since: int
    #: How many of the steps the message shows as still to come.
    to_come: int


class PrivateMessages:
    """A pressed one is rewritten. A new one deletes the last, while that one's token lasts."""

    def __init__(self) -> None:
        #: By game and person: the press that last wrote the message.
        self._writers: LRUCache[tuple[int, int], Press] = LRUCache(512)
        #: By game and person, for the messages that show moves to come.
        self.plans: LRUCache[tuple[int, int], ListedPlan] = LRUCache(512)

    async def show(
        self, press: Press, session: WoofSession, post: Post | str, *, anew: bool = False
    ) -> None:
        post = naming_its_game(post, session, press)
        self.plans.pop((session.id, press.person.id), None)
        if anew:
            await press.tell(post)
        elif _is_above_the_board(press, session):
            # Rewritten up there, it would grow off the top of a phone's screen.
            await press.acknowledge()
            if await press.tell(post):
                await press.delete_pressed()
        else:
            await press.replace(post)
        await self.adopt(press, session)

    async def adopt(self, press: Press, session: WoofSession, *, lists_plan: bool = True) -> None:
        """What this press was answered with is the player's message from now on."""
        if press.private_id is None:
            return
        key = (session.id, press.person.id)
        earlier, self._writers[key] = self._writers.get(key), press
        self.plans.pop(key, None)
        seat = session.table.seat_of(press.person.id)
        if lists_plan and seat is not None and (steps := plan_of(session, seat).steps):
            self.plans[key] = ListedPlan(press, steps, session.table.step, len(steps))
        pressed = press.message.id if press.message else None
        if earlier and earlier.private_id not in (press.private_id, pressed):
            await earlier.delete_private()


def _is_above_the_board(press: Press, session: WoofSession) -> bool:
    here = press.on_private_message and press.channel_id == session.table.channel_id
    return here and press.message is not None and press.message.id < (session.shown.message_id or 0)
