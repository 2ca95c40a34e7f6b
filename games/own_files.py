"""A host's own files, which stand in for those of the same path in `data/`.

They are read once, so an edit changes nothing until the next start has checked it. A process has
one set in use at a time.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar

DATA = Path(__file__).resolve().parent.parent / "data"


@dataclass(frozen=True)
class OwnFiles:
    folder: Path | None = None
    contents: Mapping[Path, bytes] = field(default_factory=dict, repr=False)

    def for_workers(self) -> "OwnFiles":
        """Without wording and art: a worker needs none, and a long start would hold up the bot."""
        kept = {
            path: content
            for path, content in self.contents.items()
            if path.suffix != ".svg" and path.parent.name != "locales"
        }
        return OwnFiles(self.folder, kept)


class _Cache(Protocol):
    def cache_clear(self) -> None: ...


CacheT = TypeVar("CacheT", bound=_Cache)

_in_use = OwnFiles()
_clears: list[Callable[[], None]] = []


def own_files() -> OwnFiles:
    return _in_use


def use_own_files(files: OwnFiles) -> None:
    global _in_use
    before, _in_use = _in_use, files
    if files.contents != before.contents:
        for clear in _clears:
            clear()


def follows_data(cache: CacheT) -> CacheT:
    """Marks a cache of anything made from data files, to be emptied when other files take over."""
    _clears.append(cache.cache_clear)
    return cache


def data_file(name: str) -> Path:
    """For a path such as `woof/deck.toml`: the host's file, or else the shipped one."""
    own = _in_use.folder and _in_use.folder / name
    return own if own and is_own(own) else DATA / name


def is_own(path: Path) -> bool:
    return path in _in_use.contents
