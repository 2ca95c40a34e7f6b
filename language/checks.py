"""Finding at start-up the mistakes in a locale file that would otherwise fail in play."""

from collections.abc import Mapping
from string import Formatter

from games.datafiles import DataError
from language.words import DEFAULT_LANGUAGE, LOCALES, Entry, Words, catalog, locale_files

#: It ships with every message, so it tells which ones the English file has lost. Another language
#: may keep messages that a release has dropped.
_COMPLETE = "de"
#: One for each seat that a computer can have beside a person.
_COMPUTER_NAMES = 5
#: Discord's limit for what it shows of a command.
_LONGEST_DESCRIPTION = 100


def check_locales() -> None:
    """Raises `DataError`, naming the file and the message."""
    english = catalog(DEFAULT_LANGUAGE)
    files = locale_files(LOCALES)
    for language in sorted(files, key=lambda language: language != DEFAULT_LANGUAGE):
        for key, entry in catalog(language).items():
            if problem := _problem(key, entry, english):
                raise DataError(files[language], f"{key} {problem}")
            if language == _COMPLETE and key not in english:
                raise DataError(files[language], f"{key} is not in {DEFAULT_LANGUAGE}.toml")
        if len(Words(language).items("table.computer_names")) < _COMPUTER_NAMES:
            problem = f"needs at least {_COMPUTER_NAMES} names, with commas between them"
            raise DataError(files[language], f"table.computer_names {problem}")


def _problem(key: str, entry: Entry, english: Mapping[str, Entry]) -> str | None:
    if (parent := key.rpartition(".")[0]) in english:
        return f"is no message: {parent} must be a text, or plural forms that include `other`"
    if not all(isinstance(text, str) for text in _texts(entry)):
        return "must be a text in quotes"
    try:
        unknown = _placeholders(entry) - _placeholders(english.get(key, entry))
    except ValueError as error:
        return f"has a stray brace ({error})"
    if unknown:
        return f"uses {{{min(unknown)}}}, which it does not have in {DEFAULT_LANGUAGE}.toml"
    if odd := [name for name in _placeholders(entry) if not name.isidentifier()]:
        return f"uses {{{min(odd)}}}, but only a name may stand between braces"
    if key.startswith("command.") and len(entry) > _LONGEST_DESCRIPTION:
        return f"is longer than the {_LONGEST_DESCRIPTION} characters that Discord allows"
    return None


def _texts(entry: Entry) -> list[str]:
    return list(entry.values()) if isinstance(entry, Mapping) else [entry]


def _placeholders(entry: Entry) -> set[str]:
    """As they are written. Plural forms need a count, whether they show it or not."""
    found = {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for text in _texts(entry)
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }
    return found if isinstance(entry, str) else found | {"count"}
