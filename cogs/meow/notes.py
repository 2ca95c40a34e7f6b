"""What a race remembers beside the rules' own state. It names seats, never people."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from games.meow.cards import forgotten_swap
from games.meow.model import Layout, Verdict
from games.rules import Seat
from sessions.table import Table

#: Nobody reads a card in less. Such a time wins the card, but sets no record.
FASTEST_HUMAN_MILLIS = 500


class Remarks(Struct, omit_defaults=True):
    """What the last verdict says besides the rules' result."""

    teaches: bool = True
    personal_best: bool = False
    #: The card closed early, because everybody in the race was out.
    all_out: bool = False
    #: Right answers that came just too late: the seat, and by how many milliseconds.
    also_right: list[tuple[Seat, int]] = []
    #: People whose wrong answer got no ❌.
    unmarked: list[Seat] = []
    #: Who has left since the verdict before.
    left: list[Seat] = []


class RaceNotes(Struct, omit_defaults=True):
    """Stored with the table, so a new field needs a default."""

    #: The message that the verdict replies to, or 0.
    reply_to: int = 0
    #: The first card waits for its starter, who is new or on the way to the thread.
    asks_ready: bool = False
    #: The latest turn whose card was posted a second time, below the chatter.
    shown_again: int = 0
    #: The turn after which play was interrupted.
    interrupted: int | None = None
    #: The channel's slow mode in seconds, and whether the table has changed to buttons.
    slow_mode: int = 0
    buttons: bool = False
    #: An outsider's answer at a seated table: its message, and the turn.
    outsider: tuple[int, int] | None = None
    #: For each settled card, who took it and in how many milliseconds.
    cards: list[tuple[Seat, int] | None] = []
    #: By seat: how many cards it tried, and how often it forgot each swap.
    tries: dict[Seat, int] = {}
    slips: dict[Seat, dict[str, int]] = {}
    #: Who joined somebody else's open table, and has given no right answer yet.
    guessing: set[Seat] = set()
    #: Who has left, and no verdict has said so yet.
    leavers: list[Seat] = []
    personal_bests: set[Seat] = set()
    remarks: Remarks = msgspec.field(default_factory=Remarks)

    @classmethod
    def of(cls, table: Table) -> "RaceNotes":
        # Not strict, because format 2 stored `buttons` as a number.
        return msgspec.convert(table.notes, cls, strict=False, str_keys=True)

    def count_try(self, seat: Seat) -> None:
        self.tries[seat] = self.tries.get(seat, 0) + 1

    def count_verdict(self, verdict: Verdict, layout: Layout) -> None:
        winner = verdict.winner
        self.cards.append(None if winner is None else (winner, verdict.millis or 0))
        for seat in verdict.right:
            self.count_try(seat)
        causes = {
            said: forgotten_swap(layout, verdict.task, said)
            for said in {miss.words for miss in verdict.misses}
        }
        for miss in verdict.misses:
            self.count_try(miss.seat)
            if swap := causes[miss.words]:
                own = self.slips.setdefault(miss.seat, {})
                own[swap] = own.get(swap, 0) + 1


@contextmanager
def editing(table: Table) -> Iterator[RaceNotes]:
    notes = RaceNotes.of(table)
    yield notes
    table.notes = msgspec.to_builtins(notes, str_keys=True)
