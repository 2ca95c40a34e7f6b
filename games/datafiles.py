"""Reading text files, such as those in `data/`."""

from math import inf
from pathlib import Path
from typing import TypeVar

import msgspec
from charset_normalizer import from_bytes

T = TypeVar("T")

DATA = Path(__file__).resolve().parent.parent / "data"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class DataError(ValueError):
    """A data file is missing or wrong. The message names the file and the place."""

    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path}: {problem}")


def read_text(path: Path) -> str:
    """The file's text with plain line ends, whether it was saved as UTF-8, UTF-16 or cp1252."""
    try:
        # The default threshold refuses a short file for a few umlauts.
        readings = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=inf)
    except OSError as error:
        raise DataError(path, f"cannot be read ({error.strerror})") from error
    # `best()` takes some valid UTF-8 for cp1252, which would silently change a database's path.
    decoded = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise DataError(path, "is not plain text in a known encoding; save it again as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, shape: type[T]) -> T:
    try:
        return msgspec.toml.decode(read_text(path), type=shape)
    except msgspec.DecodeError as error:
        raise DataError(path, str(error)) from error


def list_of_texts(path: Path, name: str, value: object) -> list[str]:
    """For a value in a table with free keys, where msgspec's own error would not name the key."""
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise DataError(path, f'{name} must be a list of texts in quotes, such as ["one", "two"]')
    return value


def toml_files(folder: Path) -> list[Path]:
    """Without the hidden files that editors and macOS leave beside them."""
    return sorted(folder.glob("[!.]*.toml"))
