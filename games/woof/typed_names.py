"""Cards and days by whatever people type for them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import TypeAlias

from msgspec import Struct, field

from games.datafiles import DATA, DataError, list_of_texts, read_toml, toml_files
from games.folding import fold
from games.rules import Phrase, phrase
from games.woof.cards import CARDS, DAYS, Card, Day
from games.woof.narration import listed
from games.woof.targets import card_name, day_name

NICKNAMES_FILE = DATA / "woof" / "nicknames.toml"
#: How alike a typo and a name must be, and how far ahead of the next name.
_ALIKE, _CLEARLY = 0.76, 0.04
_LONGEST = 60
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_FILLERS = frozenset({"the", "a", "my", "on", "der", "die", "das", "den", "ein", "am", "card"})

#: Each id's names, as folded words.
_Index: TypeAlias = Mapping[str, set[tuple[str, ...]]]


class UnclearName(ValueError):
    """The text names nothing, or, if there are `candidates`, could name any of these ids."""

    def __init__(self, reason: Phrase, candidates: Sequence[str] = ()) -> None:
        super().__init__(reason.key)
        self.reason = reason
        self.candidates = tuple(candidates)


class _Nicknames(Struct, forbid_unknown_fields=True):
    cards: dict[str, object]
    days: dict[str, object]


class _CardWording(Struct):
    name: str = ""
    short: str = ""


class _Wording(Struct):
    card: dict[str, _CardWording] = {}
    day: dict[str, str] = {}
    day_short: dict[str, str] = {}


class _LocaleFile(Struct):
    woof: _Wording = field(default_factory=_Wording)


def check_names() -> None:
    """Raises `DataError` if the nicknames or a language's names cannot be read."""
    _indexes()


def find_card(text: str, among: Iterable[Card] | None = None) -> Card:
    """The card meant. `among`, usually the hand, settles a name that fits several."""
    found = _best(text, _indexes()[0])
    held = set(among or ())
    found = [card for card in found if card in held] or found
    return _single(found, "woof.names.unknown_card", card_name)


def find_day(text: str) -> Day:
    found = _best(text, _indexes()[1])
    name = _single(found, "woof.names.unknown_day", lambda day: day_name(DAYS.index(day)))
    return DAYS.index(name)


def suggest_cards(text: str, among: Iterable[Card] | None = None) -> list[Card]:
    """The cards that half-typed text could become, best first; all for no text."""
    allowed = set(CARDS if among is None else among)
    return [card for card in _suggest(text, _indexes()[0]) if card in allowed]


def _single(found: Sequence[str], unknown: str, name: Callable[[str], Phrase]) -> str:
    if not found:
        raise UnclearName(phrase(unknown))
    if len(found) > 1:
        options = listed([name(each) for each in found], "or")
        raise UnclearName(phrase("woof.names.which", options=options), found)
    return found[0]


def _best(text: str, index: _Index) -> list[str]:
    typed = _typed(text)
    return _exact(typed, index) or _begun(typed, index) or _misspelt(typed, index)


def _suggest(text: str, index: _Index) -> list[str]:
    if not text.strip():
        return list(index)
    typed = _typed(text)
    found = _exact(typed, index) + _begun(typed, index)
    return list(dict.fromkeys(found)) or _misspelt(typed, index)


def _typed(text: str) -> str:
    words = fold(text.strip()[:_LONGEST])
    return "".join([word for word in words if word not in _FILLERS] or words)


def _tails(names: Iterable[tuple[str, ...]]) -> set[str]:
    """Each name from each of its words on: `stbernard` and `bernard`."""
    return {"".join(name[start:]) for name in names for start in range(len(name))}


def _exact(typed: str, index: _Index) -> list[str]:
    return [key for key, names in index.items() if typed and typed in map("".join, names)]


def _begun(typed: str, index: _Index) -> list[str]:
    return [
        key
        for key, names in index.items()
        if typed and any(tail.startswith(typed) for tail in _tails(names))
    ]


def _misspelt(typed: str, index: _Index) -> list[str]:
    # Short names are left out: one slip in a short word makes another word.
    likeness = {
        key: max(_likeness(typed, tail) for tail in _tails(names) if len(tail) > 3)
        for key, names in index.items()
    }
    bar = max(_ALIKE, max(likeness.values()) - _CLEARLY)
    return [key for key, alike in likeness.items() if alike >= bar]


def _likeness(typed: str, name: str) -> float:
    matcher = SequenceMatcher(None, typed, name)
    return matcher.ratio() if matcher.real_quick_ratio() >= _ALIKE else 0


@cache
def _indexes() -> tuple[_Index, _Index]:
    """The cards' and the days' names: ids, nicknames, and those of every language."""
    cards = {card: [card] for card in CARDS}
    days = {day: [day] for day in DAYS}
    nicknames = read_toml(NICKNAMES_FILE, _Nicknames)
    for known, extra in ((cards, nicknames.cards), (days, nicknames.days)):
        for key, names in extra.items():
            if key not in known:
                raise DataError(NICKNAMES_FILE, f"`{key}` is not one of {', '.join(known)}")
            known[key] += list_of_texts(NICKNAMES_FILE, key, names)
    for path in toml_files(DATA / "locales"):
        words = read_toml(path, _LocaleFile).woof
        for card, entry in words.card.items():
            cards.get(card, []).extend(filter(None, (entry.name, entry.short)))
        for day, name in (*words.day.items(), *words.day_short.items()):
            days.get(day, []).append(name)
    return _index(cards), _index(days)


def _index(names: Mapping[str, list[str]]) -> _Index:
    return {
        key: {fold(form) for name in each for form in (name, name.lower().translate(_UMLAUTS))}
        for key, each in names.items()
    }
