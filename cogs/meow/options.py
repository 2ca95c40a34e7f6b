"""What a race was started with, read from its table."""

from typing import Literal

import msgspec
from msgspec import Struct

from games.meow.model import Variant
from sessions.table import Options

DEFAULT_SECONDS = 15
QUICK = Options(extra={"cards": 5, "quick": True})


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

    @classmethod
    def of(cls, options: Options) -> "RaceOptions":
        return msgspec.convert(options.extra, cls)

    @property
    def seated(self) -> bool:
        return self.table == "seated"
