"""What a typed message means: an attempt at the card, or chatter."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from games.datafiles import DataError, list_of_texts, read_toml
from games.locale_files import shown_as, typed_words
from games.meow.model import OBJECTS, SOUND_OF, Object, Word
from games.meow.phrases import word_phrase
from games.own_files import data_file, follows_data, is_own

ANSWERS = "meow/answers.toml"
_WORDS: tuple[Word, ...] = (*OBJECTS, *SOUND_OF.values())
#: Longer messages are chatter unread. This leaves room for a long howl and a row of emoji.
MAX_LENGTH = 400
#: Stretching a letter further than this changes no reading, so the rest is skipped.
_LONGEST_RUN = 8
#: The longest answer, with some decoration.
_LONGEST_TYPO = 40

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


class _Written(NamedTuple):
    """A way to say a word, and where it stands."""

    word: Word
    text: str
    path: Path
    key: str

    def fault(self, problem: str) -> DataError:
        return DataError(self.path, f'{self.key}: "{self.text}" {problem}')


def read(text: str, objects: Sequence[Object]) -> tuple[Word, ...]:
    """The different answers that `text` consists of, in order. Empty if it is chatter.

    Only the names and sounds of `objects` are answers. Time is linear in the text's length.
    """
    if len(text) > MAX_LENGTH:
        return ()
    vocabulary = _vocabulary(frozenset(objects))
    for parts in _readings(_DECORATION.sub(" ", text)):
        runs = groupby(letter for part in parts for letter in _letters(part))
        letters = (letter for _, run in runs for letter in islice(run, _LONGEST_RUN))
        if words := _parse(letters, vocabulary):
            return words
    return ()


def is_typo(text: str, objects: Sequence[Object]) -> bool:
    """Whether chatter is a single word, one slip away from an answer on the table."""
    if len(text) > _LONGEST_TYPO:
        return False
    typed = list(_words(_DECORATION.sub(" ", text)))
    known = _vocabulary(frozenset(objects)).values()
    return len(typed) == 1 and any(
        _one_slip_apart(typed[0], spelling.letters) for some in known for spelling in some
    )


def _one_slip_apart(one: str, other: str) -> bool:
    """A letter is added, left out or mistyped, or two neighbours have changed places."""
    while one and one[0] == other[:1]:
        one, other = one[1:], other[1:]
    swapped = one[1::-1] + one[2:]
    return other in (one[1:], swapped) or other[1:] in (one, one[1:])


def _readings(text: str) -> Iterator[Iterable[str]]:
    """As it is, without an article in front, and without any. "Ring a ling" needs its "a"."""
    yield [text]
    words = _words(text)
    if next(words, "") in _articles():
        yield words
    yield _without_articles(_words(text))


def _without_articles(words: Iterator[str]) -> Iterator[str]:
    for word in words:
        yield next(words, word) if word in _articles() else word


def _words(text: str) -> Iterator[str]:
    return filter(None, ("".join(_letters(part)) for part in text.split()))


@follows_data
@cache
def _articles() -> frozenset[str]:
    return frozenset("".join(_letters(word)) for _, word in typed_words("articles"))


def check_answers() -> None:
    """Raises `DataError` unless every answer that is listed or shown can be typed."""
    for written in (*_listed(), *_shown()):
        if read(written.text, OBJECTS) != (written.word,):
            raise written.fault("cannot be typed as this answer; use plain words")


@follows_data
@cache
def spellings() -> tuple[Spelling, ...]:
    """Every accepted spelling. Raises `DataError` if one is missing, empty or ambiguous."""
    found: dict[Spelling, _Written] = {}
    for written in sorted((*_listed(), *_shown()), key=lambda written: is_own(written.path)):
        text = written.text
        for form in (text, unicodedata.normalize("NFC", text).lower().translate(_UMLAUTS)):
            letters = "".join(_letters(form))
            if not letters.isalpha():
                raise written.fault("must have letters and no digits")
            found.setdefault(Spelling(letters, written.word), written)
    _refuse_clashes(found)
    return tuple(found)


def _listed() -> Iterator[_Written]:
    path = data_file(ANSWERS)
    written = read_toml(path, dict[str, object])
    listed = {word: list_of_texts(path, word, texts) for word, texts in written.items()}
    if unknown := sorted(listed.keys() - set(_WORDS)):
        raise DataError(path, f"{unknown[0]} is no answer; the answers are {', '.join(_WORDS)}")
    for word in _WORDS:
        if not listed.get(word):
            raise DataError(path, f"{word} needs at least one spelling")
        yield from (_Written(word, text, path, word) for text in listed[word])


def _shown() -> Iterator[_Written]:
    for word in _WORDS:
        key = word_phrase(word).key
        yield from (_Written(word, text, path, key) for path, text in shown_as(key))


def _refuse_clashes(found: Mapping[Spelling, _Written]) -> None:
    """A clash is laid at a host's file if one has a part in it, since that is theirs to mend."""
    others = {word: _by_initial(each for each in found if each.word != word) for word in _WORDS}
    own = [spelling for spelling, written in found.items() if is_own(written.path)]
    for spelling in (*own, *found):
        if not (clash := _parse(spelling.letters, others[spelling.word])):
            continue
        written = found[spelling]
        for part in () if spelling in own else own:
            rest = _by_initial(e for e in found if e.word != spelling.word and e != part)
            if not _parse(spelling.letters, rest):
                raise found[part].fault(f'is too like "{written.text}", which means {written.word}')
        raise written.fault(f"also reads as {' + '.join(clash)}")


@follows_data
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
