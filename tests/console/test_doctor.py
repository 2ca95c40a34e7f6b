import asyncio
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from benchmarks.rig.faults import Faults
from benchmarks.rig.process import ROOT, environment
from benchmarks.rig.server import TOKEN
from console.main import app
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
