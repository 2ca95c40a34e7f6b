"""The 22 kinds of card, and how many of each a deck holds."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from games.datafiles import DataError, read_toml
from games.own_files import data_file, follows_data

Card: TypeAlias = str
#: 0 is Monday, 6 is Sunday.
Day: TypeAlias = int

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
WEEK = range(len(DAYS))
MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = WEEK

MIN_PLAYERS, MAX_PLAYERS = 2, 6
HAND_SIZE = 5
TURNS_EACH = 100

POINTS: Mapping[Card, int] = {
    "great_dane": 7,
    "st_bernard": 6,
    "westie": 6,
    "chihuahua": 5,
    "dachshund": 4,
    "dalmatian": 4,
    "mixed_breed": 4,
    "staffie": 4,
    "collie": 3,
    "poodle": 3,
    "yorkshire_terrier": 3,
    "french_bulldog": 2,
    "labrador": 1,
    "german_shepherd": 0,
}
#: The days on which each swap card works.
SWAP_DAYS: Mapping[Card, tuple[Day, ...]] = {
    "zoomies": (MONDAY,),
    "muddy_paws": (WEDNESDAY,),
    "enrichment_toys": (FRIDAY,),
    "groomers": (SUNDAY,),
    "stuffed_toys": tuple(WEEK),
}
#: The dogs that only go on certain days of their player's own board.
OWN_DAYS: Mapping[Card, tuple[Day, ...]] = {
    "poodle": (MONDAY, TUESDAY, WEDNESDAY),
    "collie": (THURSDAY, FRIDAY, SATURDAY),
    "staffie": (SUNDAY,),
}
#: The neighbours that a Chihuahua will not be played beside.
BIG_DOGS = frozenset({"german_shepherd", "great_dane", "st_bernard"})

DOGS = tuple(POINTS)
ACTIONS = ("dog_treats", "walkies", "cosy_rugs", *SWAP_DAYS)
#: Every kind, in the order in which a hand is shown.
CARDS = DOGS + ACTIONS

DECK_FILE = "woof/deck.toml"
_MOST_OF_A_KIND = 20


class _DeckFile(Struct, forbid_unknown_fields=True):
    counts: dict[str, object]


def read_deck(path: Path) -> Mapping[Card, int]:
    """The counts in a deck file. Raises `DataError` unless they make a playable deck."""
    written = read_toml(path, _DeckFile).counts
    if unknown := [card for card in written if card not in CARDS]:
        raise DataError(path, f"`{unknown[0]}` is not a card; the cards are {', '.join(CARDS)}")
    counts = {}
    for card in CARDS:
        count = written.get(card)
        if type(count) is not int or not 0 <= count <= _MOST_OF_A_KIND:
            wanted = f"a whole number from 0 to {_MOST_OF_A_KIND}"
            raise DataError(path, f"`{card}` needs {wanted}, in a line such as {card} = 2")
        counts[card] = count
    # Fewer could leave every deal a tie at 0 points, dealt again for ever.
    openers = sum(counts[dog] for dog in ("labrador", "mixed_breed", "yorkshire_terrier"))
    if sum(counts[dog] for dog in DOGS) < 2 * len(WEEK) or not openers:
        raise DataError(
            path,
            "a deck needs at least 14 dogs to fill two weeks, among them a labrador, "
            "mixed_breed or yorkshire_terrier, which go on any day",
        )
    return counts


@follows_data
@cache
def deck_counts() -> Mapping[Card, int]:
    return read_deck(data_file(DECK_FILE))


def cards_for(players: int) -> dict[Card, int]:
    """How many of each card a deal uses: one deck for every two players, rounded up."""
    return {card: count * _decks(players) for card, count in deck_counts().items()}


def cards_again(box: Mapping[Card, int], dealt_to: int, players: int) -> dict[Card, int]:
    """The same, from the deck that an earlier deal's `box` was made of."""
    return {card: count // _decks(dealt_to) * _decks(players) for card, count in box.items()}


def _decks(players: int) -> int:
    return (players + 1) // 2
