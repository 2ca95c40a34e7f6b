import os

import discord.http
import pytest

from benchmarks.rig.server import serve


@pytest.fixture
def database(tmp_path, monkeypatch):
    """A host's empty folder as the current one, with no setting but the database."""
    for name in list(os.environ):
        if name.upper().startswith(("BARKADE_", "DISCORD_", "HTTPS_PROXY", "NO_PROXY")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "games.sqlite3"
    monkeypatch.setenv("BARKADE_DATABASE", str(path))
    return path


@pytest.fixture
async def server(monkeypatch):
    async with serve() as served:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{served.port}/api")
        yield served
