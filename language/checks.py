"""Finding at start-up the mistakes in a locale file that would otherwise fail in play."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from games.datafiles import DataError, toml_files
from games.locale_files import LOCALES, PLURAL_FORMS, Entry, messages, own_locales
from games.own_files import is_own
from language.entries import misfit, slip, texts
from language.words import DEFAULT_LANGUAGE, Words, by_language, own_messages, shipped_catalog

#: It ships with every message, so it tells which ones the English file has lost. Another language
#: may keep messages that a release has dropped.
_COMPLETE = "de"
_NAMES_KEY = "table.computer_names"
#: One for each seat that a computer can have beside a person.
_COMPUTER_NAMES = 5
#: Discord's limit for what it shows of a command.
_LONGEST_DESCRIPTION = 100
_MOST_NAMED = 5


def check_locales() -> None:
    """Raises `DataError`, naming the file and the message."""
    english = shipped_catalog(DEFAULT_LANGUAGE)
    shipped = by_language(toml_files(LOCALES))
    if DEFAULT_LANGUAGE not in shipped:
        raise DataError(LOCALES / f"{DEFAULT_LANGUAGE}.toml", "is missing")
    for language in sorted(shipped, key=lambda language: language != DEFAULT_LANGUAGE):
        for key, entry in shipped_catalog(language).items():
            if problem := _problem(key, entry, english) or misfit(entry, english.get(key, entry)):
                raise DataError(shipped[language], f"{key} {problem}")
            if language == _COMPLETE and key not in english:
                raise DataError(shipped[language], f"{key} is not in {DEFAULT_LANGUAGE}.toml")
    own = by_language(own_locales())
    for path in own.values():
        for key, entry in messages(path).items():
            parent, _, last = key.rpartition(".")
            in_use = key in english or (parent in english and last in PLURAL_FORMS)
            if in_use and (problem := _problem(key, entry, english)):
                raise DataError(path, f"{key} {problem}")
    for language, path in (*own.items(), *shipped.items()):
        names = Words(language).items(_NAMES_KEY)
        if len(names) < _COMPUTER_NAMES and (_NAMES_KEY in messages(path) or not is_own(path)):
            problem = f"needs at least {_COMPUTER_NAMES} names, with commas between them"
            raise DataError(path, f"{_NAMES_KEY} {problem}")


def unfit_messages() -> Iterator[str]:
    """A host's messages that ask for other values, as after an upgrade. They stop no start."""
    english = shipped_catalog(DEFAULT_LANGUAGE)
    for path in own_locales():
        for key, entry in messages(path).items():
            if key in english and not slip(entry) and (problem := misfit(entry, english[key])):
                yield f"{path}: {key} {problem}. Until you mend it, Barkade uses its own wording."


def unknown_messages() -> Iterator[str]:
    """A sentence for each host's file with keys that are mistyped, or that a release dropped."""
    english = shipped_catalog(DEFAULT_LANGUAGE)
    for path in own_locales():
        if unknown := [key for key in messages(path) if key not in english]:
            named = [
                key + "".join(f" (did you mean {close}?)" for close in _like(key, english))
                for key in unknown[:_MOST_NAMED]
            ]
            more = f" and {len(unknown) - len(named)} more" if unknown[_MOST_NAMED:] else ""
            yield (
                f"{path}: this release has no message {', '.join(named)}{more}. "
                "Such lines are ignored; correct or delete them."
            )


def translated(language: str) -> tuple[int, int]:
    """How many messages a host has translated, of how many. Copied English does not count."""
    english = shipped_catalog(DEFAULT_LANGUAGE)
    return sum(entry != english[key] for key, entry in own_messages(language).items()), len(english)


def _like(key: str, english: Mapping[str, Entry]) -> list[str]:
    return get_close_matches(key, english, n=1, cutoff=0.9)


def _problem(key: str, entry: Entry, english: Mapping[str, Entry]) -> str | None:
    if (parent := key.rpartition(".")[0]) in english:
        return f"is no message: {parent} must be a text, or plural forms that include `other`"
    if problem := slip(entry):
        return problem
    if key.startswith("command.") and max(map(len, texts(entry))) > _LONGEST_DESCRIPTION:
        return f"is longer than the {_LONGEST_DESCRIPTION} characters that Discord allows"
    return None
