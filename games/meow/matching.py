"""What a typed message means: an attempt at the card, or chatter."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from games.datafiles import DATA, DataError, list_of_texts, read_toml
from games.meow.model import OBJECTS, SOUND_OF, Object, Word

ANSWERS = DATA / "meow" / "answers.toml"
#: Longer messages are chatter unread. This leaves room for a long howl and a row of emoji.
MAX_LENGTH = 400
#: Stretching a letter further than this changes no reading, so the rest is skipped.
_LONGEST_RUN = 8

# Decoration that is made of letters or digits. Every repeat is bounded, so a scan is linear.
_DECORATION = re.compile(
    r"""
      <a?:\w{1,32}:\d{1,20}>                    # a server's own emoji
    | :[a-zA-Z0-9_+~-]{1,40}:                   # an emoji's shortcode
    | \d\ufe0f?\u20e3 | \u2139                  # keycaps, and the one emoji that is a letter
    | (?<!\S)(?:[:;]-?[DPpOo3]|<3|[xX]D)(?!\S)  # emoticons
    | ```[a-z]{1,12}\n(?=[^`])                  # a code block's language
    | ^\d\.[ ]                                  # a numbered list
    """,
    re.VERBOSE,
)
#: Unicode calls these letters, but they show nothing.
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Spelling(NamedTuple):
    letters: str
    word: Word


def read(text: str, objects: Sequence[Object]) -> tuple[Word, ...]:
    """The different answers that `text` consists of, in order. Empty if it is chatter.

    Only the names and sounds of `objects` are answers. Time is linear in the text's length.
    """
    if len(text) > MAX_LENGTH:
        return ()
    runs = groupby(_letters(_DECORATION.sub(" ", text)))
    letters = (letter for _, run in runs for letter in islice(run, _LONGEST_RUN))
    return _parse(letters, _vocabulary(frozenset(objects)))


@cache
def spellings(path: Path = ANSWERS) -> tuple[Spelling, ...]:
    """Every accepted spelling. Raises `DataError` if one is missing, empty or ambiguous."""
    written = read_toml(path, dict[str, object])
    listed = {word: list_of_texts(path, word, texts) for word, texts in written.items()}
    words: tuple[Word, ...] = (*OBJECTS, *SOUND_OF.values())
    if unknown := sorted(listed.keys() - set(words)):
        raise DataError(path, f"{unknown[0]} is no answer; the answers are {', '.join(words)}")
    found: dict[Spelling, str] = {}
    for word in words:
        if not listed.get(word):
            raise DataError(path, f"{word} needs at least one spelling")
        for text in listed[word]:
            for form in (text, unicodedata.normalize("NFC", text).lower().translate(_UMLAUTS)):
                letters = "".join(_letters(form))
                if not letters.isalpha():
                    raise DataError(path, f'{word}: "{text}" must have letters and no digits')
                found[Spelling(letters, word)] = text
    for word in words:
        others = _by_initial(spelling for spelling in found if spelling.word != word)
        for spelling, text in found.items():
            if spelling.word == word and (clash := _parse(spelling.letters, others)):
                raise DataError(path, f'{word}: "{text}" also reads as {" + ".join(clash)}')
    return tuple(found)


@lru_cache(maxsize=16)
def _vocabulary(objects: frozenset[Object]) -> Mapping[str, Sequence[Spelling]]:
    words = objects | {SOUND_OF[item] for item in objects}
    return _by_initial(spelling for spelling in spellings() if spelling.word in words)


def _by_initial(vocabulary: Iterable[Spelling]) -> Mapping[str, Sequence[Spelling]]:
    index: dict[str, list[Spelling]] = {}
    for spelling in vocabulary:
        index.setdefault(spelling.letters[0], []).append(spelling)
    return index


def _letters(text: str) -> Iterator[str]:
    # Lazy, because most chatter gives itself away within a few letters.
    for character in text:
        yield from _plain(character)


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """A letter or digit without its case, accent or fancy form; nothing for anything else."""
    if not character.isalnum() or character in _BLANK_LETTERS:
        return ""
    parts = unicodedata.normalize("NFKD", character).casefold()
    # Modifier letters are apostrophes and lengthening strokes: punctuation, to a reader.
    return "".join(part for part in parts if part.isalnum() and unicodedata.category(part) != "Lm")


def _parse(
    letters: Iterable[str], vocabulary: Mapping[str, Sequence[Spelling]]
) -> tuple[Word, ...]:
    """Splits `letters` into spellings, following every possible split at once.

    A letter may repeat but never drop out, so "wooof" is a woof and "wof" is a typo. Where
    splits compete, the one with the fewest different words is taken.
    """
    # A spelling and how many of its letters are matched -> the words up to and including it.
    partial: dict[tuple[Spelling, int], tuple[Word, ...]] = {}
    whole: tuple[Word, ...] | None = ()
    for letter in letters:
        steps = []
        for (spelling, matched), words in partial.items():
            if spelling.letters[matched - 1] == letter:
                steps.append((spelling, matched, words))
            if spelling.letters.startswith(letter, matched):
                steps.append((spelling, matched + 1, words))
        if whole is not None:
            for spelling in vocabulary.get(letter, ()):
                words = whole if spelling.word in whole else (*whole, spelling.word)
                steps.append((spelling, 1, words))
        if not steps:
            return ()
        partial, whole = {}, None
        for spelling, matched, words in steps:
            rival = partial.get((spelling, matched))
            if rival is None or len(words) < len(rival):
                partial[spelling, matched] = words
            if matched == len(spelling.letters) and (whole is None or len(words) < len(whole)):
                whole = words
    return whole or ()
