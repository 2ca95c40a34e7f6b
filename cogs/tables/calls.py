"""How often somebody can be challenged, or asked for a rematch, without accepting."""

from collections.abc import Hashable, Sequence

from cogs.chat.shares import CALLS_BY_A_PERSON, CALLS_IN_A_SERVER, Allowance
from cogs.chat.text import plain
from sessions.errors import Refused
from sessions.table import Person, Table


class Calls:
    def __init__(self) -> None:
        self._by_person = Allowance(CALLS_BY_A_PERSON)
        self._in_server = Allowance(CALLS_IN_A_SERVER)

    def make(self, table: Table, called: Sequence[Person], now: float) -> None:
        """Count a call to each of them, or refuse and count none."""
        shares = [(person, *share) for person in called for share in self._shares(table, person)]
        for person, allowance, key in shares:
            if (free_at := allowance.next_at(key, now)) > now:
                when = f"<t:{int(free_at)}:R>"
                raise Refused("start.asked_enough", name=plain(person.name), when=when)
        for _, allowance, key in shares:
            allowance.take(key, now)

    def take_back(self, table: Table, called: Sequence[Person], now: float) -> None:
        """The call was never posted, or has been accepted."""
        for person in called:
            for allowance, key in self._shares(table, person):
                allowance.give_back(key, now)

    def _shares(self, table: Table, called: Person) -> list[tuple[Allowance, Hashable]]:
        return [
            (self._by_person, (table.host_id, called.id)),
            (self._in_server, (table.guild_id, called.id)),
        ]
