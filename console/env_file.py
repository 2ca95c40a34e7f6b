"""Reading and writing `.env`. No message quotes a line: any of them may hold the token."""

import re
import tempfile
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from console.problems import Problem
from games.datafiles import DataError, read_text

_QUOTES = "\"'`“”„‟‘’‚«»"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a"))
_QUOTED = re.compile(rf"[{_QUOTES}](?P<text>.*)[{_QUOTES}]")


@dataclass(frozen=True)
class EnvFile:
    """The values that are not empty, by upper-case name, and what looked odd."""

    values: dict[str, str]
    warnings: list[str]


def read_env_file(path: Path, settings: Collection[str]) -> EnvFile:
    """Raises a `Problem` for any of `settings` that is in the file but comes out unusable."""
    try:
        text = read_text(path)
    except DataError as error:
        raise Problem(f"{error}.") from None
    values = {
        name.upper(): value
        for name, written in dotenv_values(stream=StringIO(text), interpolate=False).items()
        if name.isidentifier() and (value := tidy(written or ""))
    }
    # dotenv skips a line that it cannot parse, which would leave that setting at its default.
    named = re.findall(rf"(?im)^[^#=\n]*\b({'|'.join(settings)})\b[^\w#\n]*\w", text)
    warnings = []
    for name, lines in Counter(map(str.upper, named)).items():
        if not _is_usable(values.get(name, ""), text):
            raise Problem(
                f"{name} in {path} cannot be read: write it once, as {name}=value, "
                "on a line of its own and without quotes, and save the file as plain text."
            )
        if lines > 1:
            warnings.append(f"{name} is set more than once in {path}; keep one of the lines.")
    return EnvFile(values, warnings)


def save_secret(path: Path, name: str, value: str) -> None:
    """Set one value and keep the other lines. The file becomes UTF-8, and its owner's alone."""
    path = path.resolve()
    text = read_text(path) if path.exists() else ""
    line = f"{name}={value}"
    # An empty entry further down would win over the new one, so each is filled in or dropped.
    entries = re.compile(rf"(?im)^[ \t]*(?:export[ \t]+)?{name}[ \t]*(?:=.*)?$")
    before, *after = entries.split(text.rstrip("\n") + "\n" if text else "")
    with tempfile.TemporaryDirectory(prefix=".barkade-", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        draft.write_text(before + line + ("".join(after) or "\n"), encoding="utf-8")
        draft.replace(path)


def tidy(value: str) -> str:
    """A value without the spaces, quotes and invisible marks that were pasted with it."""
    value = value.translate(_INVISIBLE).strip()
    quoted = _QUOTED.fullmatch(value)
    return quoted["text"].strip() if quoted else value


def _is_usable(value: str, text: str) -> bool:
    # In quotes, dotenv reads the \n of C:\new as a line break, and \\server as \server.
    unescaped = re.search(r"[\x00-\x1f]", value) or (value[:1] == "\\" and f"\\{value}" in text)
    # Rich text ends each line with a backslash.
    return bool(value) and not unescaped and value[0] not in _QUOTES and value[-1] != "\\"
