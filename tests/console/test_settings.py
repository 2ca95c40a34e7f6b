import codecs
import re
from itertools import product
from pathlib import Path

import pytest

from console.env_file import read_env_file
from console.problems import Problem
from console.settings import NAMES, load_settings

TOKEN = "not-a-real.bot.token"
CLEAN = f"DISCORD_TOKEN={TOKEN}\nBARKADE_DATABASE=spiele/bär.sqlite3\n"
EXAMPLE = Path(__file__).resolve().parents[2] / ".env.example"


def load(folder, content, **environ):
    (folder / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(environ, folder)


def quoted(opening, closing):
    return re.sub(r"=(.*)", rf"={opening}\1{closing}", CLEAN)


SAVED_AS = {
    "clean": CLEAN,
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "Windows-1252 with smart quotes": quoted("“", "”").encode("cp1252"),
    "double quotes": quoted('"', '"'),
    "single quotes": quoted("'", "'"),
    "smart quotes": quoted("‘", "’"),
    "German quotes": quoted("„", "“"),
    "stray spaces": re.sub(r"(.+)=(.+)", r"  \1 =\t\2  ", CLEAN),
    "invisible marks": quoted("\u00a0", "\u200b"),
    "comments": quoted('"', '"  # it\'s "mine"') + "# the end\n",
    "bare comments": quoted("", " # mine"),
    "export": re.sub(r"(.+)", r"export \1", CLEAN),
    "lower case": CLEAN.lower(),
    "Bot prefix": CLEAN.replace(TOKEN, f"Bot {TOKEN}"),
    "angle brackets": CLEAN.replace(TOKEN, f"<{TOKEN}>"),
    "below the example": EXAMPLE.read_text() + CLEAN,
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_env_file_means_the_same_however_it_was_saved(tmp_path, form):
    settings = load(tmp_path, SAVED_AS[form])
    assert (settings.token, settings.database) == (TOKEN, tmp_path / "spiele/bär.sqlite3")
    assert settings.warnings == ()


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *product(["ü", "José", "ÄÖÜ", "€uro"], ["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        *product(["猫", "Пёс"], ["utf-8", "utf-8-sig", "utf-16"]),
    ],
)
def test_a_one_line_file_keeps_its_letters(tmp_path, name, encoding):
    settings = load(tmp_path, f"BARKADE_DATABASE={name}.db".encode(encoding))
    assert settings.database.name == f"{name}.db"


@pytest.mark.parametrize(
    ("quote", "path"),
    [
        ("", r"C:\new\bot\tables.db"),
        ("", r"\\nas\bark\a.db"),
        ("", r"C:\O’Brien's\My Games\#1.db"),
        ("'", r"C:\new\bot\tables.db"),
        ('"', r"C:\My Games\games.db"),
    ],
)
def test_windows_paths_keep_their_backslashes(tmp_path, quote, path):
    file = tmp_path / ".env"
    file.write_text(f"BARKADE_DATABASE={quote}{path}{quote}\n", encoding="utf-8")
    assert read_env_file(file, NAMES).values == {"BARKADE_DATABASE": path}


@pytest.mark.parametrize(
    "line",
    [
        r'BARKADE_DATABASE="C:\new\bot\tables.db"',
        r"BARKADE_DATABASE='\\server\games.db'",
        'BARKADE_DATABASE="games.db',
        "BARKADE_DATABASE=“games.db",
        "BARKADE_DATABASE=games.db\\",
        "BARKADE_DATABASE: games.db",
        "set BARKADE_DATABASE=games.db",
        '$env:BARKADE_DATABASE = "games.db"',
        '"BARKADE_DATABASE=games.db"',
        "BARKADE_DATABASE=games.db\nBARKADE_DATABASE=",
    ],
)
def test_an_unusable_line_is_refused_by_name_and_never_leaves_the_default(tmp_path, line):
    with pytest.raises(Problem, match=r"^BARKADE_DATABASE in .* cannot be read") as refusal:
        load(tmp_path, f'{line}\nDISCORD_TOKEN={TOKEN}\n# a quote"')
    assert TOKEN not in str(refusal.value)


def test_the_environment_wins_unless_it_is_empty(tmp_path):
    settings = load(tmp_path, CLEAN, DISCORD_TOKEN=' "other" ', BARKADE_DATABASE="")
    assert (settings.token, settings.database.name) == ("other", "bär.sqlite3")


def test_a_file_that_notepad_named_env_txt_is_read_and_pointed_out(tmp_path):
    (tmp_path / ".env.txt").write_text(CLEAN, encoding="utf-8")
    settings = load(tmp_path, "DISCORD_TOKEN=\nBARKADE_DATABASE=first.db")
    assert (settings.token, settings.database.name) == (TOKEN, "first.db")
    assert ".env.txt" in settings.warnings[0]


def test_a_virtual_environment_called_env_is_no_settings_file(tmp_path):
    (tmp_path / ".env").mkdir()
    assert load_settings({"DISCORD_TOKEN": TOKEN}, tmp_path).token == TOKEN


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "DISCORD_TOKEN is not set"),
        (f"# one\nDISCORD_TOKEN: {TOKEN}", "DISCORD_TOKEN in"),
        (f'DISCORD_TOKEN="{TOKEN}', "quote"),
        (f"DISCORD_TOKEN={TOKEN} oops", "space"),
        (f"{{\\rtf1 DISCORD_TOKEN={TOKEN}}}", "plain text"),
        (CLEAN.encode("utf-16")[:-1], "UTF-8"),
        (CLEAN.encode("utf-16-le"), "UTF-8"),
        (b"# Barkade\n" + CLEAN.encode("utf-16-le"), "UTF-8"),
    ],
)
def test_an_unusable_file_names_the_cause_but_not_the_token(tmp_path, content, cause):
    with pytest.raises(Problem, match=cause) as refusal:
        load(tmp_path, content).token  # noqa: B018
    assert TOKEN not in str(refusal.value)


def test_the_token_is_in_no_warning_and_no_repr(tmp_path):
    settings = load(tmp_path, f"{TOKEN}\nDISCORD_TOKEN=old\n{CLEAN}")
    (warning,) = settings.warnings
    assert warning.startswith("DISCORD_TOKEN is set more than once")
    assert settings.token == TOKEN
    assert TOKEN not in repr(settings)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("BARKADE_DATABSE", "BARKADE_DATABASE"),
        ("BARKADE_DB", "BARKADE_DATABASE"),
        ("BARCADE_DATABASE", "BARKADE_DATABASE"),
        ("BARKADE_SHARD_ID", "BARKADE_SHARD_IDS"),
        ("BARKADE_LOGLEVEL", "BARKADE_LOG_LEVEL"),
        ("BARKADE_TOKEN", "DISCORD_TOKEN"),
        ("DISCORD_BOT_TOKEN", "DISCORD_TOKEN"),
    ],
)
def test_a_misspelt_setting_is_pointed_out(tmp_path, typed, meant):
    for settings in (load(tmp_path, f"{typed}=1"), load(tmp_path, "", **{typed: "1"})):
        (warning,) = settings.warnings
        assert warning.startswith(typed)
        assert warning.endswith(f"did you mean {meant}?")


def test_other_programs_settings_are_left_alone_but_unknown_ones_of_ours_are_not(tmp_path):
    (warning,) = load(tmp_path, "EDITOR=vi", GITHUB_TOKEN="x", BARKADE_COLOUR="red").warnings
    assert warning.startswith("BARKADE_COLOUR")


def test_the_database_is_in_the_data_folder_or_where_the_host_says(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    default = load(tmp_path, "").database
    assert default.is_relative_to(tmp_path)
    assert default.parts[-2:] == ("barkade", "barkade.sqlite3")
    for home in ("~", "$HOME"):
        assert load(tmp_path, f"BARKADE_DATABASE={home}/a/b.db").database == tmp_path / "a/b.db"


@pytest.mark.parametrize("text", ["0,1,2,3", "0-3", "3, 0 - 2", "0 1 2 3", "[0, 1, 2–3]", "0-3,2,"])
def test_shard_ids_as_a_list_or_a_range(tmp_path, text):
    settings = load(tmp_path, f"BARKADE_SHARD_COUNT=8\nBARKADE_SHARD_IDS={text}")
    assert (settings.shard_count, settings.shard_ids) == (8, (0, 1, 2, 3))


@pytest.mark.parametrize(
    ("content", "setting", "cause"),
    [
        ("BARKADE_SHARD_COUNT=0", "shard_count", "from 1 to"),
        ("BARKADE_SHARD_COUNT=two", "shard_count", "whole number"),
        ("BARKADE_SHARD_IDS=0", "shard_ids", "needs BARKADE_SHARD_COUNT"),
        ("BARKADE_SHARD_COUNT=2\nBARKADE_SHARD_IDS=1-2", "shard_ids", "from 0 to 1"),
        ("BARKADE_SHARD_COUNT=4\nBARKADE_SHARD_IDS=3-1", "shard_ids", "such as 0-3"),
        ("BARKADE_SHARD_COUNT=4\nBARKADE_SHARD_IDS=-1", "shard_ids", "such as 0,1"),
        ("BARKADE_LOG_LEVEL=loud", "log_level", "DEBUG, INFO"),
        ("BARKADE_BACKUPS=-1", "backups", "or 0 to take none"),
        ("BARKADE_BACKUPS=yes", "backups", "number of daily backups"),
        ("BARKADE_DATABASE=.", "database", "names the folder"),
        (r"BARKADE_DATABASE=C:\bot\a.db", "database", "not Windows"),
        ("BARKADE_DATABASE=~nobody-at-all/a.db", "database", "cannot be reached"),
    ],
)
def test_a_wrong_value_says_what_is_allowed(tmp_path, content, setting, cause):
    with pytest.raises(Problem, match=cause):
        getattr(load(tmp_path, content), setting)


def test_the_example_explains_every_setting_with_a_value_that_works(tmp_path):
    text = re.sub(r"(?m)^#(?=[A-Z_]+=)", "", EXAMPLE.read_text())
    assert set(re.findall(r"(?m)^([A-Z_]+)=", text)) == {*NAMES, "HTTPS_PROXY"}
    settings = load(tmp_path, text)
    assert (settings.shard_ids, settings.log_level, settings.warnings) == ((0, 1), "INFO", ())
