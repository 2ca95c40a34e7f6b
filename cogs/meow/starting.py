"""How starting a race differs from starting any other game."""

from cogs.meow.actions import MeowSession
from cogs.meow.notes import editing
from cogs.meow.options import RaceOptions
from cogs.tables.starting import Starting
from games.meow import Move, State
from games.meow.model import View
from sessions.community.preferences import ServerSettings


class RaceStarting(Starting[State, Move, View]):
    def always_in_thread(self, settings: ServerSettings) -> bool:
        return settings.races_in_threads

    def prepare(self, session: MeowSession, channel: object) -> None:
        table = session.table
        if delay := getattr(channel, "slowmode_delay", 0):
            with editing(table) as notes:
                notes.slow_mode = delay
        # Against computers the starter is in, however late their answers come.
        if not RaceOptions.of(table.options).seated and not table.options.computers:
            table.players = []
