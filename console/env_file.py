"""Reading a `.env` file, however an editor or a shell saved it.

No message quotes a line: any of them may hold the token.
"""

import codecs
import io
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from console.problems import Problem

_QUOTES = "\"'`“”„‟‘’‚«»"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a"))
_SHELL_PREFIX = re.compile(r"^(?:export\s+|set\s+|\$env:)", re.IGNORECASE)
_QUOTED = re.compile(rf"[{_QUOTES}](?P<text>.*?)[{_QUOTES}](?:\s*#.*)?")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@dataclass
class EnvFile:
    """The values that are not empty, by upper-case name, and what looked odd."""

    values: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def read_env_file(path: Path, settings: Collection[str]) -> EnvFile:
    """A line that cannot be read is a `Problem` if it names one of `settings`, else a warning."""
    found = EnvFile()
    for number, line in enumerate(re.split(r"\r\n|\r|\n", _read_text(path)), start=1):
        place = f"Line {number} of {path}"
        try:
            name, value = _parse(line)
        except ValueError:
            if meant := next((known for known in settings if known in line.upper()), None):
                raise Problem(
                    f"{place} cannot be read: write it as {meant}=value, on one line, "
                    "with a quote at both ends of the value or at neither."
                ) from None
            found.warnings.append(f"{place} is ignored, because it is not written as NAME=value.")
            continue
        if not value:
            continue
        if name in settings and found.values.get(name, value) != value:
            found.warnings.append(f"{place} sets {name} again and wins; remove the earlier line.")
        found.values[name] = value
    return found


def tidy(value: str) -> str:
    """A value without the spaces, quotes and invisible marks that came along with it."""
    value = value.translate(_INVISIBLE).strip()
    quoted = _QUOTED.fullmatch(value)
    return quoted["text"].strip() if quoted else value


def _parse(line: str) -> tuple[str, str]:
    """A line's name and value; both are empty for a blank line or a comment."""
    # `echo "NAME=value" > .env` in cmd.exe keeps the quotes round the whole line.
    line = _SHELL_PREFIX.sub("", tidy(line))
    if not line or line.startswith("#"):
        return "", ""
    name, equals, value = (part.strip() for part in line.partition("="))
    if quoted := _QUOTED.fullmatch(value):
        # Left to dotenv, the \n in "C:\new" would become a line break.
        value = '"' + re.sub(r'([\\"])', r"\\\1", quoted["text"]) + '"'
    elif value.startswith("#"):
        value = ""
    elif value.startswith(tuple(_QUOTES)):
        raise ValueError("unclosed quote")
    binding = next(parse_stream(io.StringIO(name + equals + value)))
    if binding.error or binding.value is None or not re.fullmatch(r"[\w.-]+", binding.key or ""):
        raise ValueError("not NAME=value")
    return name.upper(), binding.value.strip()


def _read_text(path: Path) -> str:
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise Problem(f"{path} cannot be read ({error.strerror}); let this user read it.") from None
    if raw.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise Problem(f"{path} was saved as a formatted document; save it again as plain text.")
    try:
        return _decode(raw)
    except UnicodeDecodeError:
        raise Problem(f"{path} is in an unknown text encoding; save it again as UTF-8.") from None


def _decode(raw: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if raw.startswith(mark):
            return raw.decode(encoding)
    if b"\0" in raw[:2]:
        return raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le")
    if (first_zero := raw.find(b"\0")) > 0:
        # Windows PowerShell's `>>` appends UTF-16 to a file of any encoding.
        start = first_zero - 1
        return _decode(raw[:start].removesuffix(codecs.BOM_UTF16_LE)) + _decode(raw[start:])
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252")
