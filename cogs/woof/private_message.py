"""The one private message that a player has for a game."""

from cachetools import LRUCache

from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.tables.inbox import naming_its_game
from sessions.session import Session


class PrivateMessages:
    """A pressed one is rewritten. A new one deletes the last, while that one's token lasts."""

    def __init__(self) -> None:
        #: By game and person: the press that last wrote the message.
        self._writers: LRUCache[tuple[int, int], Press] = LRUCache(512)

    async def show(
        self, press: Press, session: Session, post: Post | str, *, anew: bool = False
    ) -> None:
        post = naming_its_game(post, session, press)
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

    async def adopt(self, press: Press, session: Session) -> None:
        """What this press was answered with is the player's message from now on."""
        if press.private_id is None:
            return
        key = (session.id, press.person.id)
        earlier, self._writers[key] = self._writers.get(key), press
        pressed = press.message.id if press.message else None
        if earlier and earlier.private_id not in (press.private_id, pressed):
            await earlier.delete_private()


def _is_above_the_board(press: Press, session: Session) -> bool:
    here = press.on_private_message and press.channel_id == session.table.channel_id
    return here and press.message is not None and press.message.id < (session.shown.message_id or 0)
