"""Reading text files, such as those in `data/`."""

import re
from math import inf
from pathlib import Path
from typing import TypeVar

import msgspec
from charset_normalizer import from_bytes

from games.own_files import DATA, is_own, own_files

T = TypeVar("T")

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class DataError(ValueError):
    """A data file is missing or wrong. The message names the file, the place and the way on."""

    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(path, problem)
        self.path, self.problem = path, problem
        self._way_on = ""
        if is_own(path):
            self._way_on = ". Mend it, or take the file away to play without it."
        elif DATA in path.parents:
            self._way_on = ". Undo any edit of yours, or install Barkade again."

    def __str__(self) -> str:
        return f"{self.path}: {self.problem}{self._way_on}"


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise DataError(path, f"cannot be read ({error.strerror})") from error


def read_text(path: Path) -> str:
    """The file's text with plain line ends, whether it was saved as UTF-8, UTF-16 or cp1252."""
    content = own_files().contents[path] if is_own(path) else read_bytes(path)
    # The default threshold refuses a short file for a few umlauts.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf)
    # `best()` takes some valid UTF-8 for cp1252, which would silently change a database's path.
    decoded = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise DataError(path, "is not plain text in a known encoding; save it again as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, shape: type[T]) -> T:
    text = read_text(path)
    try:
        return msgspec.toml.decode(text, type=shape)
    except msgspec.DecodeError as error:
        raise DataError(path, f"{error}{_likely_cause(text, str(error))}") from error


def _likely_cause(text: str, error: str) -> str:
    """What a word processor or a web page slips in, and a reader overlooks."""
    place = re.search(r"at line (\d+), column (\d+)", error)
    if not place:
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    at_fault = line[int(place[2]) - 1 :][:1]
    if line.startswith("```"):
        return "; delete the lines with ``` that came along when it was pasted"
    if at_fault.isspace() and not at_fault.isascii():
        return "; that is a special space, so type it again"
    if any(quote in line for quote in "“”„‘«"):
        return '; a text needs straight quotes (") around it, not curly ones'
    if line.count('"') % 2:
        return '; a quote (") is missing in that line'
    return ""


def list_of_texts(path: Path, name: str, value: object) -> list[str]:
    """For a value in a table with free keys, where msgspec's own error would not name the key."""
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise DataError(path, f'{name} must be a list of texts in quotes, such as ["one", "two"]')
    return value


def toml_files(folder: Path) -> list[Path]:
    """Without the hidden files that editors and macOS leave beside them."""
    return sorted(folder.glob("[!.]*.toml"))
