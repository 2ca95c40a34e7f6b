"""A slip in a data file stops the start with the file and the place, and never shows up in play."""

import shutil
import subprocess
import sys

import pytest

from benchmarks.rig.process import ROOT, environment
from games.datafiles import DataError
from language import checks
from language.words import shipped_catalog


@pytest.mark.parametrize(
    ("message", "problem"),
    [({"table.gone": "Weg"}, "is not in en.toml"), ({"table.done": "{nom}"}, "uses {nom}")],
)
def test_a_slip_in_a_shipped_language_is_refused(monkeypatch, message, problem):
    catalogs = {"en": shipped_catalog("en"), "de": message}
    monkeypatch.setattr(checks, "shipped_catalog", catalogs.get)
    with pytest.raises(DataError, match=f"de.toml: .*{problem}.*install Barkade again"):
        checks.check_locales()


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
