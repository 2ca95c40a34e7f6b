"""Cards and days by whatever people type for them."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from games.datafiles import DataError, list_of_texts, read_toml
from games.folding import fold, plain_forms
from games.locale_files import shown_as, typed_words
from games.own_files import data_file, follows_data, is_own
from games.rules import Phrase, phrase
from games.woof.cards import CARDS, DAYS, Card, Day
from games.woof.narration import listed
from games.woof.targets import card_name, day_name

NICKNAMES_FILE = "woof/nicknames.toml"
#: What a word such as "my" means. No day may be called that.
_OWN = "one's own board"
#: How alike a typo and a name must be, and how far ahead of the next name.
_ALIKE, _CLEARLY = 0.76, 0.04
_LONGEST = 60
#: Room for the longest nickname and a day.
_LONGEST_QUOTE = 80

#: Each id's names, as folded words.
_Index: TypeAlias = Mapping[str, set[tuple[str, ...]]]


class UnclearName(ValueError):
    """The text names nothing, or, if there are `candidates`, could name any of these ids."""

    def __init__(self, reason: Phrase, candidates: Sequence[str] = ()) -> None:
        super().__init__(reason.key)
        self.reason = reason
        self.candidates = tuple(candidates)


class _Nicknames(Struct, forbid_unknown_fields=True):
    cards: dict[str, object] = {}
    days: dict[str, object] = {}


class _Name(NamedTuple):
    meaning: str
    text: str
    path: Path
    key: str


def check_names() -> None:
    """Raises `DataError` if the nicknames or a language's names cannot be read, or clash."""
    _indexes()


def find_card(text: str, among: Iterable[Card] | None = None) -> Card:
    """The card meant. `among`, usually the hand, settles a name that fits several."""
    found = _best(text, _indexes()[0])
    held = set(among or ())
    found = [card for card in found if card in held] or found
    return _single(found, phrase("woof.names.unknown_card", text=quoted(text)), card_name)


def find_day(text: str) -> Day:
    found = _best(text, _indexes()[1])
    unknown = phrase("woof.names.unknown_day", text=quoted(text))
    return DAYS.index(_single(found, unknown, lambda day: day_name(DAYS.index(day))))


def exact_day(text: str) -> Day | None:
    """The day that has just this name, in some language."""
    return next(map(DAYS.index, _exact("".join(fold(text)), _indexes()[1])), None)


def is_filler(word: str) -> bool:
    return "".join(fold(word)) in _small_words("fillers")


def means_own_board(word: str) -> bool:
    return "".join(fold(word)) in _small_words("own")


@follows_data
@cache
def _small_words(*lists: str) -> frozenset[str]:
    return frozenset("".join(fold(word)) for name in lists for _, word in typed_words(name))


def quoted(text: str) -> str:
    """Typed text for a refusal: its letters and digits only, so no markup or mention survives."""
    letters = unicodedata.normalize("NFKC", text.strip()[:_LONGEST_QUOTE])[:_LONGEST_QUOTE]
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in letters)
    return " ".join("".join(kept).split()) or "…"


def suggest_cards(text: str, among: Iterable[Card] | None = None) -> list[Card]:
    """The cards that half-typed text could become, best first; all for no text."""
    allowed = set(CARDS if among is None else among)
    return [card for card in _suggest(text, _indexes()[0]) if card in allowed]


def _single(found: Sequence[str], unknown: Phrase, name: Callable[[str], Phrase]) -> str:
    if not found:
        raise UnclearName(unknown)
    if len(found) > 1:
        options = listed([name(each) for each in found], "or")
        raise UnclearName(phrase("woof.names.which", options=options), found)
    return found[0]


def _best(text: str, index: _Index) -> list[str]:
    # A name may itself hold a filler.
    if whole := _exact("".join(fold(text)), index):
        return whole
    typed = _typed(text)
    return _exact(typed, index) or _begun(typed, index) or _misspelt(typed, index)


def _suggest(text: str, index: _Index) -> list[str]:
    if not text.strip():
        return list(index)
    typed = _typed(text)
    found = _exact("".join(fold(text)), index) + _exact(typed, index) + _begun(typed, index)
    return list(dict.fromkeys(found)) or _misspelt(typed, index)


def _typed(text: str) -> str:
    words = fold(text.strip()[:_LONGEST])
    small = _small_words("articles", "fillers", "card", "own")
    return "".join([word for word in words if word not in small] or words)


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


@follows_data
@cache
def _indexes() -> tuple[_Index, _Index]:
    """The cards' and the days' names: ids, nicknames, and those of every language."""
    path = data_file(NICKNAMES_FILE)
    nicknames = read_toml(path, _Nicknames)
    cards = [
        *_nicknames(path, nicknames.cards, CARDS),
        *_shown(CARDS, "woof.card.{}.name", "woof.card.{}.short"),
    ]
    days = [
        *_nicknames(path, nicknames.days, DAYS),
        *_shown(DAYS, "woof.day.{}", "woof.day_short.{}"),
    ]
    own_board = [_Name(_OWN, word, source, "typed.own") for source, word in typed_words("own")]
    return _index(CARDS, cards), _index(DAYS, [*own_board, *days])


def _nicknames(path: Path, listed: Mapping[str, object], ids: Sequence[str]) -> Iterator[_Name]:
    for key, texts in listed.items():
        if key not in ids:
            raise DataError(path, f"`{key}` is not one of {', '.join(ids)}")
        yield from (_Name(key, text, path, key) for text in list_of_texts(path, key, texts))


def _shown(ids: Sequence[str], *patterns: str) -> Iterator[_Name]:
    for each in ids:
        for key in (pattern.format(each) for pattern in patterns):
            yield from (_Name(each, text, path, key) for path, text in shown_as(key))


def _index(ids: Sequence[str], names: Iterable[_Name]) -> _Index:
    index = {each: {fold(each)} for each in ids}
    taken = {"".join(fold(each)): each for each in ids}
    sources: dict[str, str] = {}
    # The host's come last, so that a clash is laid at the file that they can mend.
    for name in sorted(names, key=lambda name: is_own(name.path)):
        for form in sorted(plain_forms(name.text)):
            letters, written = "".join(form), f'{name.key}: "{name.text}"'
            if not letters:
                raise DataError(name.path, f"{written} needs letters, so that it can be typed")
            if (other := taken.setdefault(letters, name.meaning)) != name.meaning:
                problem = f"also means {other}{sources.get(letters, '')}; choose another name"
                raise DataError(name.path, f"{written} {problem}")
            sources.setdefault(letters, f" in {name.path.name}")
            if name.meaning != _OWN:
                index[name.meaning].add(form)
    return index
