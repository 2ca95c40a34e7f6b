"""How starting a race differs from starting any other game."""

from cogs.meow.actions import MeowSession
from cogs.meow.notes import editing
from cogs.meow.options import RaceOptions
from cogs.tables.starting import Starting
from games.meow import Move, State
from games.meow.model import View
from games.rules import Level
from sessions.community.preferences import ServerSettings

#: The latest races nearly always tell, so more are read only if they do not.
_RACES_LOOKED_AT = (2, 50)


class RaceStarting(Starting[State, Move, View]):
    def always_in_thread(self, settings: ServerSettings) -> bool:
        return settings.races_in_threads

    async def level_for(self, user_id: int) -> Level:
        # `normal` has answered before a newcomer has read the card.
        return "normal" if await self._has_raced(user_id) else "easy"

    async def prepare(self, session: MeowSession, channel: object, *, new_thread: bool) -> None:
        table = session.table
        seated = RaceOptions.of(table.options).seated
        is_new = not await self._has_raced(table.host_id or 0)
        with editing(table) as notes:
            notes.slow_mode = getattr(channel, "slowmode_delay", 0)
            # A lobby gives its starter the time to arrive.
            notes.asks_ready = is_new or (new_thread and not seated)
        # Against computers the starter is in, however late their answers come.
        if not seated and not table.options.computers:
            table.players = []

    async def _has_raced(self, user_id: int) -> bool:
        """To have opened a table, or sat at one, is not to have tried a card."""
        for count in _RACES_LOOKED_AT:
            for earlier in await self._store.latest_of(user_id, self._game.kind, count):
                seat = earlier.table.seat_of(user_id)
                if seat is not None and earlier.table.players[seat].moved:
                    return True
        return False
