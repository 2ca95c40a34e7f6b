"""Trying out the files that come with Barkade. Each check raises, or says what it found.

The imports are inside, because a damaged file can make the import itself fail.
"""

from string import Formatter

from games.datafiles import DATA, DataError, read_text
from language.words import DEFAULT_LANGUAGE, LOCALES, Entry, Words, catalog, languages


def check_game_data() -> str:
    from games.catalog import GAMES
    from sessions.files.schema import MIGRATIONS

    if not MIGRATIONS:
        raise DataError(DATA / "migrations", "is missing or empty")
    *most, last = (found for game in GAMES.values() for found in game.check_data())
    return f"The {', '.join(most)} and {last} load."


def check_wording() -> str:
    if DEFAULT_LANGUAGE not in languages():
        raise DataError(LOCALES, "has no English wording")
    english = catalog(DEFAULT_LANGUAGE)
    for language in languages():
        for key, entry in catalog(language).items():
            try:
                unknown = _placeholders(entry) - _placeholders(english.get(key, entry)) - {"count"}
            except (TypeError, ValueError) as error:
                raise DataError(LOCALES, f"{key} in {language} cannot be read ({error})") from None
            if unknown:
                raise DataError(LOCALES, f"{key} in {language} has an unknown {{{min(unknown)}}}")
    return f"The messages load in {Words().join(languages())}."


def _placeholders(entry: Entry) -> set[str]:
    texts = entry.values() if isinstance(entry, dict) else [str(entry)]
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}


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
