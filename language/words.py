"""Looking up a message, and filling in its plurals, lists and numbers."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton, format_timedelta
from babel.lists import format_list
from babel.numbers import format_decimal

from games.datafiles import DataError, toml_files
from games.locale_files import LOCALES, Entry, messages, own_locales
from games.own_files import follows_data
from games.rules import Phrase
from language.entries import misfit, slip, texts

log = logging.getLogger(__name__)

DEFAULT_LANGUAGE = "en"

_added: list[Path] = []


@follows_data
@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted({*by_language(toml_files(LOCALES)), *by_language(own_locales())}))


def by_language(paths: Iterable[Path]) -> dict[str, Path]:
    """`pt-BR.toml`, as Discord spells it, and `pt_BR.toml` are both `pt_BR`."""
    found: dict[str, Path] = {}
    for path in paths:
        code, *region = re.split("[-_]", path.stem)
        parts = (part.title() if len(part) == 4 else part.upper() for part in region)
        language = "_".join([code.lower(), *parts])
        try:
            _locale(language)
        except (ValueError, UnknownLocaleError):
            problem = "is not named after a language, as fr.toml and pt-BR.toml are"
            raise DataError(path, problem) from None
        if found.setdefault(language, path) != path:
            raise DataError(path, f"is the same language as {found[language].name}")
    return found


def language_for(locale: str) -> str:
    """Our language for a Discord locale such as `en-GB` or `de`."""
    code = locale.replace("-", "_")
    known = (name for name in (code, code.partition("_")[0]) if name in languages())
    return next(known, DEFAULT_LANGUAGE)


@follows_data
@cache
def catalog(language: str) -> Mapping[str, Entry]:
    """Every message of a language by its dotted key. A plural is a table of its forms."""
    return {**shipped_catalog(language), **own_messages(language)}


@cache
def shipped_catalog(language: str) -> Mapping[str, Entry]:
    """The same without a host's wording."""
    found = (by_language(toml_files(folder)).get(language) for folder in (LOCALES, *_added))
    return dict(item for path in found if path for item in messages(path).items())


def own_messages(language: str) -> Mapping[str, Entry]:
    """Those of a host's messages that this release can use. An empty one is not yet written."""
    path, english = by_language(own_locales()).get(language), shipped_catalog(DEFAULT_LANGUAGE)
    return {
        key: entry
        for key, entry in (messages(path) if path else {}).items()
        if key in english
        and not (slip(entry) or misfit(entry, english[key]))
        and all(text.strip() for text in texts(entry))
    }


def add_locales(folder: Path) -> None:
    """Add the messages of a game that lives outside the package, from `en.toml` and so on."""
    _added.append(folder)
    shipped_catalog.cache_clear()
    catalog.cache_clear()


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language)


@dataclass(frozen=True)
class Words:
    """Messages in a language: `words("lobby.joined", name=...)`. `count` picks the plural form."""

    language: str = DEFAULT_LANGUAGE

    def __call__(self, key: str, /, **values: object) -> str:
        """A message that cannot be made is logged and shown as its key, so no board is lost."""
        try:
            return self._fill(key, values)
        except KeyError as missing:
            lacking = "text in English" if missing.args == (key,) else f"value for {missing}"
            log.error("The message %s has no %s", key, lacking)
            return key

    def _fill(self, key: str, values: Mapping[str, object]) -> str:
        entry = catalog(self.language).get(key) or catalog(DEFAULT_LANGUAGE)[key]
        if not isinstance(entry, str):
            form = _locale(self.language).plural_form(int(str(values["count"])))
            entry = entry.get(form, entry["other"])
        filled = {
            name: self.say(value) if isinstance(value, Phrase) else value
            for name, value in values.items()
        }
        return entry.format_map(filled)

    @property
    def name(self) -> str:
        """The language's name for itself."""
        return (_locale(self.language).display_name or self.language).title()

    def say(self, phrase: Phrase) -> str:
        return self(phrase.key, **phrase.values)

    def items(self, key: str) -> list[str]:
        """The parts of a message that is a list with commas."""
        return [item for part in re.split("[,，、،]", self(key)) if (item := part.strip())]

    def join(self, items: Sequence[str]) -> str:
        """`a, b and c`."""
        return format_list(list(items), locale=_locale(self.language))

    def either(self, items: Sequence[str]) -> str:
        """`a, b or c`."""
        return format_list(list(items), style="or", locale=_locale(self.language))

    def number(self, value: float, decimals: int = 0) -> str:
        pattern = "#,##0" + ("." + "0" * decimals if decimals else "")
        return format_decimal(value, format=pattern, locale=_locale(self.language))

    def signed(self, change: int) -> str:
        """`+3`, `−3`."""
        return f"{change:+}".replace("-", "−")

    def date(self, moment: float) -> str:
        """`March 5`, in UTC: the same day for every reader, unlike Discord's timestamps."""
        day = datetime.fromtimestamp(moment, UTC)
        return format_skeleton("MMMMd", day, locale=_locale(self.language))

    def duration(self, seconds: float) -> str:
        """`2 minutes`, `3 days`."""
        span = timedelta(seconds=seconds)
        return format_timedelta(span, threshold=2, locale=_locale(self.language))
