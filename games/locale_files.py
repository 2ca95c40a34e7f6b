"""Reading the locale files. The games need them too, since what the bot shows can be typed."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from games.datafiles import read_toml, toml_files
from games.own_files import DATA, follows_data, own_files

LOCALES = DATA / "locales"
PLURAL_FORMS = frozenset({"zero", "one", "two", "few", "many", "other"})

Entry: TypeAlias = str | Mapping[str, str]


def own_locales() -> list[Path]:
    return [path for path in own_files().contents if path.parent.name == LOCALES.name]


@follows_data
@cache
def messages(path: Path) -> Mapping[str, Entry]:
    """A file's messages by their dotted keys. A plural is a table of its forms."""
    return dict(_flatten(read_toml(path, dict[str, Any]), ""))


def shown_as(key: str) -> Iterator[tuple[Path, str]]:
    """The message's text in every file that has it, the host's last."""
    for path in (*toml_files(LOCALES), *own_locales()):
        if isinstance(text := messages(path).get(key), str) and text.strip():
            yield path, text


def typed_words(name: str) -> Iterator[tuple[Path, str]]:
    """Each word of a list under `[typed]`, in every file that has it."""
    for path, text in shown_as(f"typed.{name}"):
        yield from ((path, word) for word in text.replace(",", " ").split())


def _flatten(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Entry]]:
    for name, value in table.items():
        if isinstance(value, dict) and not ("other" in value and value.keys() <= PLURAL_FORMS):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
