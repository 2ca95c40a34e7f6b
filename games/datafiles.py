"""Reading the files in `data/`."""

from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

DATA = Path(__file__).resolve().parent.parent / "data"


class DataError(ValueError):
    """A data file is missing or wrong. The message names the file and the place."""

    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path}: {problem}")


def read_text(path: Path) -> str:
    """The file's text, whether an editor saved it as UTF-8, with a BOM, or as UTF-16."""
    try:
        raw = path.read_bytes()
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except OSError as error:
        raise DataError(path, f"cannot be read ({error.strerror})") from error
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise DataError(path, f"line {line} is not UTF-8; save the file as UTF-8") from error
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
