"""What a race was started with, read from its table."""

from typing import Literal

import msgspec
from msgspec import Struct

from games.meow.model import Setup, Variant
from games.rules import Level, Seat
from sessions.table import Options

DEFAULT_SECONDS = 15
QUICK = Options(extra={"cards": 5, "quick": True})
PARTY_CARDS = 10


def party_options(
    variant: str = "basic",
    cards: int = PARTY_CARDS,
    seconds: int = DEFAULT_SECONDS,
    table: str = "open",
    computers: int = 0,
    level: Level = "normal",
) -> Options:
    extra: dict[str, str | int | bool] = {
        "variant": variant,
        "cards": cards,
        "seconds": seconds,
        "table": table,
        "answers": "buttons",
    }
    return Options(computers, level, extra=extra, party=True)


class RaceOptions(Struct, frozen=True):
    """Stored with the table, so a new field needs a default."""

    variant: Variant = "basic"
    #: 0 for the whole deck.
    cards: int = 0
    seconds: int = DEFAULT_SECONDS
    table: Literal["open", "seated"] = "open"
    answers: Literal["chat", "buttons"] = "chat"
    #: Has a short countdown.
    quick: bool = False
    party: bool = False

    @classmethod
    def of(cls, options: Options) -> "RaceOptions":
        return msgspec.convert({**options.extra, "party": options.party}, cls)

    @property
    def seated(self) -> bool:
        return self.table == "seated"

    def setup(self, computers: tuple[Seat, ...] = ()) -> Setup:
        return Setup(self.variant, self.cards or None, self.seated, computers, self.party)


def wording(options: Options, name: str) -> str:
    """The key of a message that differs between a race and a party."""
    return f"meow.party.{name}" if options.party else f"meow.{name}"
