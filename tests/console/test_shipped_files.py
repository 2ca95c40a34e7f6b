"""A slip in a data file stops the start with the file and the place, and never shows up in play."""

import shutil
import subprocess
import sys

import pytest

from benchmarks.rig.process import ROOT, environment
from games.datafiles import DataError
from games.meow.matching import spellings
from games.woof import GAME, typed_names
from language import Words, catalog, checks, language_for, languages
from language import words as wording


@pytest.fixture
def locales(tmp_path, monkeypatch):
    (tmp_path / "en.toml").write_text(
        """
        table.computer_names = "A, B, C, D, E"
        table.done = "Done, {name}."
        command.stop = "Stop"
        stop.votes = { one = "One vote", other = "Votes" }
        """
    )
    for module in (wording, checks):
        monkeypatch.setattr(module, "LOCALES", tmp_path)
    monkeypatch.setattr(wording, "_added", [])
    for cached in (languages, catalog):
        cached.cache_clear()
    yield tmp_path
    for cached in (languages, catalog):
        cached.cache_clear()


@pytest.mark.parametrize("name", ["pt-BR", "pt_BR", "PT-br"])
def test_a_new_language_works_however_its_file_and_its_names_are_spelt(locales, name):
    (locales / f"{name}.toml").write_text('table.computer_names = "Bo,Lu ,Zé,  Tó,Pi,"', "utf-8")
    (locales / f"._{name}.toml").write_bytes(b"\0\5\26")
    checks.check_locales()
    words = Words(language_for("pt-BR"))
    assert words.items("table.computer_names") == ["Bo", "Lu", "Zé", "Tó", "Pi"]
    assert words.join(["a", "b"]) == "a e b"


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("en - Copy", "", "not named after a language"),
        ("dogs", "", "not named after a language"),
        ("fr", 'table.done = "Fait', "end of document"),
        ("fr", 'table.computer_names = "A B C D E"', "computer_names needs at least 5"),
        ("fr", "table.done = 3", "table.done must be a text"),
        ("fr", 'table.done = "{nom}"', "table.done uses {nom}"),
        ("fr", 'table.done = "{}"', "table.done uses {}"),
        ("fr", 'table.done = "{name:d}"', "table.done uses {name:d}"),
        ("fr", 'table.done = "{name"', "table.done has a stray brace"),
        ("fr", 'table.done = { other = "Faits" }', "table.done uses {count}"),
        ("fr", 'stop.votes = { one = "Un" }', "stop.votes must be .* `other`"),
        ("fr", f'command.stop = "{"x" * 101}"', "command.stop is longer"),
        ("de", 'table.gone = "Weg"', "table.gone is not in en.toml"),
    ],
)
def test_a_slip_in_a_locale_file_is_named(locales, name, text, problem):
    (locales / f"{name}.toml").write_text(text)
    with pytest.raises(DataError, match=f"{name}.toml: .*{problem}"):
        checks.check_locales()


def test_a_text_in_place_of_a_list_is_named(tmp_path, monkeypatch):
    (tmp_path / "answers.toml").write_text('cat = "kitty"')
    with pytest.raises(DataError, match=r"answers\.toml: cat must be a list"):
        spellings(tmp_path / "answers.toml")
    (tmp_path / "nicknames.toml").write_text('cards.poodle = "pudel"\n[days]')
    monkeypatch.setattr(typed_names, "NICKNAMES_FILE", tmp_path / "nicknames.toml")
    typed_names._indexes.cache_clear()
    with pytest.raises(DataError, match=r"nicknames\.toml: poodle must be a list"):
        GAME.check_data()


def test_the_bot_does_not_start_on_a_missing_quote(database, tmp_path):
    for part in ("cogs", "console", "data", "games", "language", "rendering", "sessions"):
        shutil.copytree(ROOT / part, tmp_path / part)
    answers = tmp_path / "data/meow/answers.toml"
    answers.write_text(answers.read_text("utf-8").replace('"doggy"', '"doggy'), "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "console.main", "run"],
        # The database cannot be made, so that even without the check nothing connects.
        env=environment(DISCORD_TOKEN="none", BARKADE_DATABASE=str(answers / "games.sqlite3")),
        capture_output=True,
        text=True,
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode == 78
    assert "answers.toml" in line
    assert "line 8" in line
