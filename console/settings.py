"""The host's settings: from the environment, else from `.env` in the current folder."""

import difflib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from console.env_file import read_env_file, tidy
from console.problems import Problem
from games.own_files import OwnFiles
from games.own_folder import read_own_files

NAMES = (
    "DISCORD_TOKEN",
    "BARKADE_DATABASE",
    "BARKADE_DATA",
    "BARKADE_SHARD_COUNT",
    "BARKADE_SHARD_IDS",
    "BARKADE_LOG_LEVEL",
    "BARKADE_BACKUPS",
    "BARKADE_BACKUP_FOLDER",
)
#: Other programs read these too, and in lower case as well.
PROXY_NAMES = ("HTTPS_PROXY", "NO_PROXY")
DEFAULT_BACKUPS = 7
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
MOST_SHARDS = 4096
WHERE_TOKENS_ARE = (
    "https://discord.com/developers/applications (your application, Bot, Reset Token)"
)

_SHORT_NAMES = {"DB": "BARKADE_DATABASE", "BACKUP_DIR": "BARKADE_BACKUP_FOLDER"}
_SHARD_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


class BadToken(Problem):
    """Another token would mend it."""


@dataclass(frozen=True)
class Settings:
    """Each property checks its value when asked, so a command minds only the ones it uses."""

    values: Mapping[str, str] = field(repr=False)
    folder: Path
    warnings: tuple[str, ...] = ()

    @property
    def token(self) -> str:
        text = self.values.get("DISCORD_TOKEN", "")
        token = tidy(re.sub(r"^bot\s+", "", text, flags=re.IGNORECASE)).strip("<>")
        if not token:
            raise BadToken(
                f"DISCORD_TOKEN is not set: get a token at {WHERE_TOKENS_ARE} and put the line "
                f"DISCORD_TOKEN=your-token in {self.folder / '.env'}."
            )
        if not re.fullmatch(r"[!-~]+", token):
            raise BadToken(
                "DISCORD_TOKEN has a space or a special character in it, which no token has; "
                f"copy it again from {WHERE_TOKENS_ARE}."
            )
        return token

    @property
    def database(self) -> Path:
        text = self.values.get("BARKADE_DATABASE")
        if text is None:
            return platformdirs.user_data_path("barkade", appauthor=False) / "barkade.sqlite3"
        path = self._path("BARKADE_DATABASE", example="~/barkade/barkade.sqlite3")
        if text.endswith(("/", os.sep)) or path.is_dir():
            raise Problem(
                f"BARKADE_DATABASE names the folder {path}; "
                f"give a database file, such as {path / 'barkade.sqlite3'}."
            )
        return path

    @property
    def backup_folder(self) -> Path | None:
        if "BARKADE_BACKUP_FOLDER" not in self.values:
            return None
        path = self._path("BARKADE_BACKUP_FOLDER", example="/mnt/backups/barkade")
        if path.exists() and not path.is_dir():
            raise Problem(f"BARKADE_BACKUP_FOLDER names the file {path}; give a folder.")
        return path

    def _path(self, name: str, example: str) -> Path:
        text = self.values[name]
        if os.name != "nt" and re.match(r"[A-Za-z]:[\\/]|\\\\|[.~]\\", text):
            raise Problem(
                f"{name} is the Windows path {text}, but this is not Windows; "
                f"give a path such as {example}."
            )
        try:
            path = (self.folder / Path(os.path.expandvars(text)).expanduser()).resolve()
            path.exists()  # Raises for a name that is too long, or inside a closed folder.
        except UnicodeEncodeError:
            raise Problem(
                f"{name} has a letter that this system's locale cannot put in a file "
                "name; set LANG=C.UTF-8, or use a path with plain letters."
            ) from None
        except (OSError, RuntimeError) as error:
            reason = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
            raise Problem(
                f"{text} cannot be reached ({reason}); "
                f"set {name} to a place that this user may write to."
            ) from None
        return path

    @property
    def data(self) -> Path | None:
        if "BARKADE_DATA" not in self.values:
            return None
        return self._path("BARKADE_DATA", example="~/barkade/own-files")

    @property
    def own_files(self) -> OwnFiles:
        return read_own_files(self.data, self.database)

    @property
    def shard_count(self) -> int | None:
        text = self.values.get("BARKADE_SHARD_COUNT")
        if text is None:
            return None
        if not re.fullmatch(r"[0-9]{1,9}", text) or not 1 <= int(text) <= MOST_SHARDS:
            raise Problem(
                f"BARKADE_SHARD_COUNT must be a whole number from 1 to {MOST_SHARDS}; "
                "leave it out to let Discord choose."
            )
        return int(text)

    @property
    def shard_ids(self) -> tuple[int, ...] | None:
        text, count = self.values.get("BARKADE_SHARD_IDS"), self.shard_count
        if text is None:
            return None
        if count is None:
            raise Problem(
                "BARKADE_SHARD_IDS needs BARKADE_SHARD_COUNT too: "
                "set that to the number of shards in all processes together."
            )
        return _parse_shard_ids(text, count)

    @property
    def log_level(self) -> str:
        level = self.values.get("BARKADE_LOG_LEVEL", "INFO").upper()
        level = "WARNING" if level == "WARN" else level
        if level not in LOG_LEVELS:
            raise Problem(f"BARKADE_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
        return level

    @property
    def backups(self) -> int:
        text = self.values.get("BARKADE_BACKUPS", str(DEFAULT_BACKUPS))
        if not re.fullmatch(r"[0-9]{1,4}", text):
            raise Problem(
                "BARKADE_BACKUPS must be the number of daily backups to keep, from 1 to 9999, "
                "or 0 to take none."
            )
        return int(text)


def load_settings(environ: Mapping[str, str] | None = None, folder: Path | None = None) -> Settings:
    """The environment wins over `.env`, and that over `.env.txt`. An empty value is not set."""
    environ = os.environ if environ is None else environ
    folder = folder or Path.cwd()
    values: dict[str, str] = {}
    warnings: list[str] = []
    # Notepad and TextEdit add `.txt` to the name, and the file browser then hides it.
    for path in (folder / ".env.txt", folder / ".env"):
        if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises in a closed folder)
            continue
        found = read_env_file(path, NAMES + PROXY_NAMES)
        values |= found.values
        warnings += [*found.warnings, *_misspellings(found.values, str(path), likeness=0.7)]
        if path.suffix == ".txt":
            warnings.append(
                f"{path} is read too, but .env wins over it; keep one file, named .env."
            )
    values |= {name: value for name in NAMES if (value := tidy(environ.get(name, "")))}
    for name in PROXY_NAMES:
        if value := tidy(environ.get(name.lower()) or environ.get(name, "")):
            values[name] = value
    warnings += _misspellings(environ, "the environment", likeness=0.85)
    known = {name: values[name] for name in NAMES + PROXY_NAMES if name in values}
    return Settings(known, folder, tuple(warnings))


def _misspellings(names: Iterable[str], place: str, likeness: float) -> Iterator[str]:
    for name in names:
        if name in NAMES:
            continue
        if meant := _likely_name(name.upper(), likeness):
            yield f"{name} in {place} is not a setting and is ignored; did you mean {meant}?"
        elif name.upper().startswith("BARKADE_"):
            yield f"{name} in {place} is ignored; the settings are {', '.join(NAMES)}."


def _likely_name(name: str, likeness: float) -> str | None:
    prefix, _, rest = name.partition("_")
    if prefix != "BARKADE":
        return next(iter(difflib.get_close_matches(name, NAMES, cutoff=likeness)), None)
    # The shared prefix would make any two names look alike.
    by_rest = {known.partition("_")[2]: known for known in NAMES} | _SHORT_NAMES
    return next((by_rest[match] for match in difflib.get_close_matches(rest, by_rest)), None)


def _parse_shard_ids(text: str, count: int) -> tuple[int, ...]:
    shards: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text).strip("[], ")):
        match = _SHARD_RANGE.fullmatch(part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise Problem("BARKADE_SHARD_IDS must be a list such as 0,1 or a range such as 0-3.")
        first, last = int(match[1]), int(match[2] or match[1])
        if last >= count:
            raise Problem(
                f"BARKADE_SHARD_IDS names shard {last}, but with BARKADE_SHARD_COUNT={count} "
                f"the shards are numbered from 0 to {count - 1}."
            )
        shards.update(range(first, last + 1))
    return tuple(sorted(shards))
