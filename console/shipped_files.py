"""Trying out the files that come with Barkade. Each check raises, or says what it found.

The imports are inside, because a damaged file can make the import itself fail.
"""

from console.problems import Problem
from games.datafiles import DATA, DataError, read_text
from language.checks import check_locales
from language.words import Words, languages


def check_game_data() -> str:
    from games.catalog import GAMES
    from sessions.files.schema import MIGRATIONS

    if not MIGRATIONS:
        raise DataError(DATA / "migrations", "is missing or empty")
    *most, last = (found for game in GAMES.values() for found in game.check_data())
    return f"The {', '.join(most)} and {last} load."


def check_wording() -> str:
    check_locales()
    return f"The messages load in {Words().join(languages())}."


def check_font() -> str:
    from rendering.text import text_mask

    try:
        text_mask("Barkade", 28)
    except OSError as error:
        raise OSError(f"The font in the package fontpkg-nunito cannot be used ({error})") from None
    return "Nunito loads."


def check_artwork() -> str:
    from rendering.sprites import ART, sprite

    names = read_text(ART / "index.txt").splitlines()[1:]
    for name in names:
        sprite(name, 32)
    return f"All {len(names)} drawings load."


def check_all() -> None:
    try:
        for check in (check_wording, check_game_data, check_font, check_artwork):
            check()
    except OSError as error:
        raise Problem(f"{error}; install Barkade again.") from None
