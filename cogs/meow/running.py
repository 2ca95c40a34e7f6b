"""What is known of a channel's latest card, beside what is stored."""

from dataclasses import dataclass, field

from cogs.meow.answered import AnsweredLine
from cogs.meow.marks import Marks
from cogs.meow.receipts import Receipts
from games.meow.model import Layout
from games.meow.open_card import OpenCard
from games.meow.race import Attempt
from sessions.table import Person


@dataclass
class Running:
    """A channel's latest card. Only in memory: after a restart, the card is dealt again."""

    game_id: int
    #: The turn, and the number on the card. A card that was put back takes two turns.
    dealt: int
    number: int
    layout: Layout
    card: OpenCard
    by_chat: bool
    people: dict[int, Person] = field(default_factory=dict)
    settled: bool = False
    #: The race was paused or interrupted since, so nothing is an attempt until the next card.
    set_aside: bool = False
    #: None on buttons, where a wrong answer is told in private.
    marks: Marks | None = None
    #: First attempts that came after the verdict. They win nothing, but put a person in the race.
    late: dict[int, Attempt] = field(default_factory=dict)
    outsider_told: bool = False
    dealt_at: float = 0.0
    #: By user: the ID of their first message or press for this card.
    first_heard: dict[int, int] = field(default_factory=dict)
    #: A party's private notes, which last from card to card.
    receipts: Receipts = field(default_factory=Receipts)
    #: None in a race.
    answered: AnsweredLine | None = None
    #: Whose typos get a ❓.
    racers: set[int] = field(default_factory=set)
    #: Lines of chatter below the card.
    chatter: int = 0

    def close(self) -> None:
        self.settled = True
        if self.marks:
            self.marks.stop()
        if self.answered:
            self.answered.stop()
