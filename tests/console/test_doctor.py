import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from benchmarks.rig.faults import Faults
from benchmarks.rig.process import ROOT, environment
from benchmarks.rig.server import TOKEN
from console.application import fetch_application
from console.doctor import _installation
from console.main import app
from sessions.files.daily_backups import DailyBackups
from sessions.files.instance_lock import claim
from sessions.files.schema import prepare


@pytest.fixture
def doctor(server, database, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)

    async def run(*arguments):
        result = await asyncio.to_thread(CliRunner().invoke, app, ["doctor", *arguments])
        assert TOKEN not in result.output
        assert result.exit_code == ("FAULT" in result.output), result.exception
        return result.output

    return run


async def test_a_sound_host_has_no_fault_and_nothing_is_created(doctor, database):
    report = await doctor()
    assert "No faults found." in report
    assert "Message Content is on" in report
    assert "client_id=42" in report
    assert "Public Bot is on" in report
    assert "Last backup: none yet" in report
    assert not list(database.parent.iterdir())


async def test_every_fault_is_found_in_one_go(doctor, database, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "clientsecret")
    (database.parent / ".env").write_text("BARKADE_LOG_LEVEL=loud\nBARKADE_SHARDCOUNT=2")
    prepare(database)
    database.write_bytes(database.read_bytes()[:20_000])
    report = await doctor()
    for advice in ("DEBUG, INFO", "mean BARKADE_SHARD_COUNT", "two dots", "barkade restore"):
        assert advice in report
    assert "4 faults to mend." in report


async def test_wrong_switches_in_the_portal_are_named(doctor, server):
    server.application.update(
        flags=0, bot_require_code_grant=True, interactions_endpoint_url="http://127.0.0.1/"
    )
    report = await doctor()
    for switch in ("Message Content Intent", "OAuth2 Code Grant", "Interactions Endpoint URL"):
        assert switch in report


def install(*scopes, permissions=309237763136):
    params = {"scopes": ["applications.commands", *scopes], "permissions": str(permissions)}
    return {
        "install_params": params,
        "integration_types_config": {"0": {"oauth2_install_params": params}},
    }


@pytest.mark.parametrize(
    ("fields", "verdict", "advice"),
    [
        (install(), "FAULT", "lack the scope bot"),
        (install("bot", permissions=309237763136 - 1024 - 64), "FAULT", "Reactions, View Channel;"),
        (install() | {"install_params": None}, "note", "lack the scope bot"),
        (install("bot"), "note", "Public Bot is on"),
        (install("bot", permissions=8), "note", "Public Bot is on"),
        (install() | {"bot_public": False}, "ok", "Public Bot is off"),
        ({"integration_types_config": {"1": {}}}, "FAULT", "tick Guild Install"),
        ({"integration_types_config": {"0": {}, "1": {}}}, "note", "untick User Install"),
    ],
)
async def test_the_installation_page_and_public_bot(server, database, fields, verdict, advice):
    server.application.update(fields)
    found = list(_installation(await fetch_application(TOKEN)))
    assert [each.verdict for each in found if advice in each.text] == [verdict]
    assert any(each.verdict == "FAULT" for each in found) == (verdict == "FAULT")


async def test_it_shows_the_games_and_the_last_backup(doctor, database):
    shutil.copy(ROOT / "tests/fixtures/format-2.sqlite3", database)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE games SET updated_at = ? - id * 4 * 86400", [time.time()])
        connection.execute("UPDATE games SET status = 'finished' WHERE id = 2")
    today = datetime.now(UTC).date()
    with claim(database):
        DailyBackups(database, 7).take(today)
    report = await doctor("--offline")
    assert "Open games: 2. Finished in the last 7 days: 1." in report
    assert f"Last backup: {today}" in report


def test_a_home_folder_that_cannot_be_entered_is_a_fault(tmp_path):
    (tmp_path / "home").mkdir(mode=0)
    # Root may enter anything, unless it gives that right up.
    as_anyone = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []
    settings = environment(HOME=str(tmp_path / "home"), XDG_DATA_HOME="", BARKADE_DATABASE="")
    command = [*as_anyone, sys.executable, "-m", "console.main", "doctor", "--offline"]
    done = subprocess.run(command, env=settings, cwd=tmp_path, capture_output=True, text=True)
    (tmp_path / "home").chmod(0o700)
    assert (done.returncode, done.stderr) == (1, "")
    assert f"because of {tmp_path / 'home'}; set BARKADE_DATABASE" in done.stdout


async def test_an_outage_is_not_blamed_on_the_token(doctor, server):
    server.faults = Faults(server_error=1, statuses=(503,))
    assert "HTTP 503; try again" in await doctor()


async def test_offline_asks_discord_nothing(doctor, server, database, monkeypatch):
    database.touch()
    monkeypatch.setenv("BARKADE_DATABASE", str(database / "inside.db"))
    assert "cannot be written" in await doctor("--offline")
    assert not server.asked.is_set()


def test_damaged_and_missing_files_are_named(database, tmp_path):
    for part in ("cogs", "console", "data", "games", "language", "rendering", "sessions"):
        shutil.copytree(ROOT / part, tmp_path / part)
    (tmp_path / "data/art/meow/cat.svg").unlink()
    (tmp_path / "data/woof/deck.toml").write_text("poodle = ")
    (tmp_path / "data/locales/de.toml").write_text("[oops")
    done = subprocess.run(
        [sys.executable, "-m", "console.main", "doctor", "--offline"],
        env=environment(BARKADE_DATABASE=str(database)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (1, "")
    for name in ("cat.svg", "deck.toml", "locales/de.", "install Barkade again"):
        assert name in done.stdout


def test_the_index_of_the_artwork_is_whole():
    art = ROOT / "data/art"
    drawings = [path.relative_to(art).with_suffix("").as_posix() for path in art.rglob("*.svg")]
    assert (art / "index.txt").read_text().splitlines()[1:] == sorted(drawings)


async def test_the_backup_folder_is_named_and_must_be_within_reach(doctor, database, monkeypatch):
    monkeypatch.setenv("BARKADE_BACKUP_FOLDER", "disk/copies")
    assert "No backup can be written to" in await doctor("--offline")
    (database.parent / "disk").mkdir()
    report = await doctor("--offline")
    assert "No faults found." in report
    assert "disk/copies" in report


async def test_too_old_an_sqlite_is_a_fault_before_there_is_a_database(doctor, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "needs 3.34.0 or later" in await doctor("--offline")
