"""The one list of checks on the data files, which every start and `barkade doctor` go through.

Each check raises `DataError`, or says what it found. Those of pictures import inside, because a
damaged font can make the import itself fail.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from games.catalog import GAMES
from games.datafiles import DataError, read_text
from games.locale_files import messages, own_locales
from games.own_files import DATA, own_files
from games.own_folder import unused_files
from games.rules import AnyGame
from language.checks import check_locales, unfit_messages, unknown_messages
from language.entries import texts
from language.time_zones import listed_places
from language.words import Words, languages
from sessions.files.schema import MIGRATIONS


def _wording() -> str:
    check_locales()
    return f"The messages load in {Words().join(languages())}."


def _game_data(game: AnyGame) -> str:
    return f"Loaded: {', '.join(game.check_data()) or 'it has no files'}."


def _migrations() -> str:
    if not MIGRATIONS:
        raise DataError(DATA / "migrations", "is missing or empty")
    return f"There are {len(MIGRATIONS)}."


def _places() -> str:
    return f"The {sum(map(len, listed_places().values()))} names of places load."


def _font() -> str:
    from rendering.text import FONT_FILE, text_mask

    try:
        text_mask("Barkade", 28)
    except OSError as error:
        problem = f"cannot be used ({error}); install the package fontpkg-nunito again"
        raise DataError(Path(FONT_FILE), problem) from None
    return "Nunito loads."


def _artwork() -> str:
    from rendering.sprites import ART, check_drawing

    names = read_text(ART / "index.txt").splitlines()[1:]
    for name in names:
        check_drawing(name)
    return f"All {len(names)} drawings load."


CHECKS: Mapping[str, Callable[[], str]] = {
    "Wording": _wording,
    **{name.title(): partial(_game_data, game) for name, game in GAMES.items()},
    "Migrations": _migrations,
    "Places": _places,
    "Font": _font,
    "Artwork": _artwork,
}


def check_all() -> None:
    for check in CHECKS.values():
        check()


def letters_lacking() -> Iterator[str]:
    """A sentence for each host's language with letters that the font does not have."""
    from rendering.text import can_draw

    for path in own_locales():
        used = {c for entry in messages(path).values() for text in texts(entry) for c in str(text)}
        if lacking := sorted(each for each in used if each.isalpha() and not can_draw(each)):
            yield (
                f"{path}: pictures show a box for {len(lacking)} of its letters, such as "
                f"{' '.join(lacking[:5])}. The font has Latin and Cyrillic only, so leave in "
                "English what is drawn, such as [picture] and the names of cards and days."
            )


def passed_over() -> Iterator[str]:
    """What a host has written and the bot does not use."""
    yield from unused_files(own_files())
    yield from unfit_messages()
    yield from unknown_messages()
    yield from letters_lacking()
