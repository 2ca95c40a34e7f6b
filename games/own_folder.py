"""Finding a host's own files in their folder."""

import os
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from games.datafiles import DataError, read_bytes
from games.own_files import DATA, OwnFiles

#: The code relies on these being its own release's.
_FIXED = ("migrations/", "art/index.txt")
#: One level more than `data/` has, to notice a copy of that whole folder.
_PATTERNS = ("*", "*/*", "*/*/*", "data/*/*/*")


def default_folder(database: Path) -> Path:
    return database.with_name("barkade-data")


def replaceable() -> list[str]:
    """The paths in `data/` that a host's file can stand in for."""
    return [name for name in _names(DATA) if not name.startswith(_FIXED)]


def is_language(name: str) -> bool:
    return Path(name).parent == Path("locales") and name.endswith(".toml")


def read_own_files(named: Path | None, database: Path) -> OwnFiles:
    """From the `named` folder, which must exist, or else from the one beside the database."""
    folder = (named or default_folder(database)).absolute()
    if not named and not os.access(folder, os.F_OK):
        return OwnFiles(folder)
    try:
        if folder.samefile(DATA):
            raise DataError(folder, "is replaced by every upgrade; set BARKADE_DATA to another")
        _open(folder)
        known = replaceable()
        for parent in {(folder / name).parent for name in known}:
            if os.access(parent, os.F_OK):
                _open(parent)
        names = [name for name in _names(folder) if name in known or is_language(name)]
    except OSError as error:
        raise DataError(
            Path(error.filename),
            f"cannot be opened as a folder ({error.strerror}); "
            "make it, let this user read it, or correct BARKADE_DATA",
        ) from None
    return OwnFiles(folder, {folder / name: read_bytes(folder / name) for name in names})


def unused_files(files: OwnFiles) -> Iterator[str]:
    """A sentence for each file that looks like data but stands in for nothing."""
    if files.folder is None:
        return
    known = replaceable()
    for name in _names(files.folder):
        path = files.folder / name
        if path in files.contents or path.suffix.lower() not in (".toml", ".txt", ".svg", ".sql"):
            continue
        if name.startswith(_FIXED):
            yield f"{path} is not used: only Barkade's own will do. Delete it."
            continue
        stem = path.name.lower().partition(".")[0]
        meant = [each for each in known if Path(each).stem == stem] or known
        if len(stem.replace("_", "-").partition("-")[0]) == 2:
            meant = [f"locales/{path.name.partition('.')[0]}.toml"]
        close = get_close_matches(name.lower(), meant, n=1, cutoff=0.8 if meant is known else 0)
        hint = f"Did you mean {files.folder / close[0]}?" if close else "See: barkade files"
        yield f"{path} is not used: Barkade has no file of that path. {hint}"


def _open(folder: Path) -> None:
    """`glob` passes in silence over a folder that it cannot read."""
    os.scandir(folder).close()


def _names(folder: Path) -> list[str]:
    """Without the hidden files that editors and macOS leave. A broken link counts as a file."""
    found = {
        path.relative_to(folder)
        for pattern in _PATTERNS
        for path in folder.glob(pattern)
        if not path.is_dir()
    }
    return sorted(path.as_posix() for path in found if all(p[0] != "." for p in path.parts))
