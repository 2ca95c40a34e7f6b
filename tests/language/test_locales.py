"""Every language has every message, with the same placeholders."""

import ast
from pathlib import Path
from string import Formatter

import pytest

from language import catalog, language_for, languages

ROOT = Path(__file__).resolve().parents[2]


def placeholders(entry):
    texts = [entry] if isinstance(entry, str) else entry.values()
    names = {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}
    return names if isinstance(entry, str) else names | {"count"}


@pytest.mark.parametrize("language", [code for code in languages() if code != "en"])
def test_no_key_or_placeholder_is_missing(language):
    english, other = catalog("en"), catalog(language)
    assert other.keys() == english.keys()
    assert {key: placeholders(other[key]) for key in english} == {
        key: placeholders(english[key]) for key in english
    }


def test_every_key_that_the_code_spells_out_exists_and_is_given_its_values():
    english, checked = catalog("en"), 0
    for path in (
        p
        for part in ("cogs", "games", "rendering", "sessions")
        for p in (ROOT / part).rglob("*.py")
    ):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call) or not call.args:
                continue
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            key = getattr(call.args[0], "value", None)
            if (
                name in ("words", "phrase", "Refused", "IllegalMove", "NoSuchGame")
                and type(key) is str
            ):
                given = {keyword.arg for keyword in call.keywords}
                assert key in english, path
                assert None in given or placeholders(english[key]) <= given, (path, key)
                checked += 1
    assert checked > 300


@pytest.mark.parametrize(("locale", "language"), [("de", "de"), ("en-GB", "en"), ("ja", "en")])
def test_a_discord_locale_finds_its_language(locale, language):
    assert language_for(locale) == language
