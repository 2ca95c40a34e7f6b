"""`barkade files`: what a host can change, and a copy to begin from."""

import re
from difflib import get_close_matches
from pathlib import Path

from console.problems import Problem
from console.settings import Settings
from games.datafiles import DataError, read_bytes, read_text
from games.own_files import DATA
from games.own_folder import default_folder, is_language, replaceable
from language.words import DEFAULT_LANGUAGE, by_language

#: Copied to the current folder. An install from git has no checkout to take them from.
_TEMPLATES = {
    ".env.example": (
        DATA.parent / ".env.example",
        "Every setting. Rename it to .env, and chmod 600 it.",
    ),
    "barkade.service": (DATA.parent / "deploy" / "barkade.service", "The systemd unit."),
}


def list_files(settings: Settings, *, with_art: bool) -> str:
    folder, names = _folder(settings), replaceable()
    rows = {name: _summary(DATA / name) for name in names if with_art or not _is_art(name)}
    rows["locales/fr.toml"] = "A new language, by its code. It begins as a copy of the English."
    if not with_art:
        rows["art"] = f"Lists the {sum(map(_is_art, names))} drawings."
    own = {path.relative_to(folder).as_posix() for path in folder.glob("locales/[!.]*.toml")}
    own |= {name for name in names if (folder / name).exists()}
    lines = [f"Your files go in {folder}. Copy one there with: barkade files NAME", ""]
    lines += [
        _row(name, "yours" if name in own else "", rows.get(name, ""))
        for name in sorted({*rows, *own})
    ]
    lines += ["", "These are copied to the current folder:", ""]
    lines += [_row(name, "", summary) for name, (_, summary) in _TEMPLATES.items()]
    return "\n".join(lines)


def copy_file(settings: Settings, typed: str) -> str:
    """Never over a file that is there. Gives what to tell the host."""
    name = typed.strip().replace("\\", "/").removeprefix("data/").removeprefix("deploy/")
    if name == ".env":
        raise Problem("Run barkade files .env.example, and rename that file to .env.")
    if name in _TEMPLATES:
        return _copy(_TEMPLATES[name][0], settings.folder / name)
    folder, known = _folder(settings), replaceable()
    advice = "Edit it, check it with barkade doctor --offline, and restart the bot."
    if is_language(name):
        ((language, target),) = by_language([folder / name]).items()
        there = by_language(folder.glob("locales/[!.]*.toml")).get(language, target)
        shipped = by_language(DATA / each for each in known if is_language(each))
        copied = _copy(shipped.get(language, shipped[DEFAULT_LANGUAGE]), there)
        return f"{copied} {advice}\nDelete the messages that you leave as they are."
    if name not in known:
        alike = [each for each in known if name in (Path(each).name, Path(each).stem)]
        alike = alike or get_close_matches(name, [*known, *_TEMPLATES], n=1, cutoff=0.7)
        hint = f"did you mean {' or '.join(alike)}?" if alike else "barkade files lists them."
        raise Problem(f"{typed} is not a file that you can change; {hint}")
    return f"{_copy(DATA / name, folder / name)} {advice}"


def _folder(settings: Settings) -> Path:
    return settings.data or default_folder(settings.database)


def _copy(source: Path, target: Path) -> str:
    content = read_bytes(source)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            raise Problem(f"{target} is there already, and stays as it is. Barkade's is {source}")
        with target.open("xb") as file:
            file.write(content)
    except OSError as error:
        problem = f"cannot be written ({error.strerror}); use a folder that this user may write to"
        raise DataError(target, problem) from None
    return f"Wrote {target}."


def _is_art(name: str) -> bool:
    return name.endswith(".svg")


def _summary(path: Path) -> str:
    """The first sentence of the comment that every data file begins with."""
    found = re.match(r"[#;] (.*?\.)\s", read_text(path))
    return found[1] if found else ""


def _row(name: str, mark: str, summary: str) -> str:
    return f"  {name:<21} {mark:<6}{summary}".rstrip()
