"""All wording, from the files in `data/locales/`."""

from language.words import DEFAULT_LANGUAGE, Words, add_locales, catalog, language_for, languages

__all__ = ["DEFAULT_LANGUAGE", "Words", "add_locales", "catalog", "language_for", "languages"]
