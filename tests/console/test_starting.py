"""The ways in which hosts start a bot: `python bot.py`, a first token, and a proxy."""

import asyncio
import base64
import os
import pty
import re
import signal
import sys
import termios
import tomllib
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from contextlib import suppress
from urllib.parse import urlsplit

import discord.http
import pytest
from packaging.requirements import Requirement
from typer.testing import CliRunner

from benchmarks.rig.process import ROOT, command, environment
from benchmarks.rig.server import TOKEN
from console.env_file import save_secret
from console.logs import redact
from console.main import app
from console.problems import Problem
from console.proxy import proxy_of
from console.settings import load_settings

LOGIN, PASSWORD = "rex:s3cret%2Fbone", "s3cret"


async def test_bot_py_is_barkade_run_and_refuses_without_a_terminal(database):
    process = await asyncio.create_subprocess_exec(
        sys.executable, ROOT / "bot.py", env=environment(), stdin=DEVNULL, stderr=PIPE
    )
    assert (await process.communicate())[1].startswith(b"DISCORD_TOKEN is not set")
    assert process.returncode == 78


async def test_a_terminal_is_asked_for_the_token_which_is_checked_and_saved(server, database):
    env_file = database.parent / ".env"
    env_file.write_text("# Grüße\nDISCORD_TOKEN=\nBARKADE_BACKUPS=0\n", encoding="utf-16")
    keyboard, terminal = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *command(server.port, "run"),
        env=environment(BARKADE_DATABASE=str(database)),
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        start_new_session=True,
    )
    os.close(terminal)
    screen = b""

    async def see(text, times=1):
        nonlocal screen
        while screen.count(text) < times:
            screen += await asyncio.to_thread(os.read, keyboard, 4096)

    async def paste(text):
        # The question is printed just before the echo is switched off.
        while termios.tcgetattr(keyboard)[3] & termios.ECHO:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        os.write(keyboard, f"{text}\n".encode())

    try:
        await see(b"not shown")
        await paste("a-client-secret")
        await see(b"not shown", 2)
        assert b"Discord refused" in screen
        assert "secret" not in env_file.read_text("utf-16")
        await paste(f' "Bot {TOKEN}" ')
        await see(b"client_id=42")
    finally:
        process.kill()
        await process.wait()
        os.close(keyboard)
    assert b"Reset Token" in screen
    assert TOKEN.encode() not in screen and b"a-client-secret" not in screen
    assert env_file.read_text("utf-8") == f"# Grüße\nDISCORD_TOKEN={TOKEN}\nBARKADE_BACKUPS=0\n"
    assert env_file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "before",
    [
        None,
        "",
        "BARKADE_BACKUPS=3",
        "#DISCORD_TOKEN=old\r\nexport discord_token = ''\r\nDISCORD_TOKEN=\r\n",
    ],
)
def test_a_saved_token_is_read_back_whatever_the_file_held(tmp_path, before):
    if before is not None:
        (tmp_path / ".env").write_text(before)
    others = load_settings({}, tmp_path).values if "=3" in (before or "") else {}
    save_secret(tmp_path / ".env", "DISCORD_TOKEN", TOKEN)
    settings = load_settings({}, tmp_path)
    assert (settings.values, settings.warnings) == ({**others, "DISCORD_TOKEN": TOKEN}, ())
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


@pytest.fixture
async def proxy(server):
    """Leads to the rig alone, for whoever has the password. Notes each connection's first line."""
    right = b"Basic " + base64.b64encode(b"rex:s3cret/bone")

    async def pipe(reader, writer, to_rig):
        with suppress(ConnectionError):
            while chunk := await reader.read(2**16):
                if to_rig:
                    seen.extend(line for line in chunk.split(b"\r\n") if b" HTTP/1.1" in line)
                writer.write(chunk)
        writer.close()

    async def serve(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        seen.append(head.split(b"\r\n")[0])
        if right not in head or head.startswith(b"CONNECT"):
            status = b"403 Forbidden" if right in head else b"407 Log in"
            writer.write(b"HTTP/1.1 %s\r\nContent-Length: 0\r\n\r\n" % status)
            writer.close()
            return
        from_rig, to_rig = await asyncio.open_connection("127.0.0.1", server.port)
        to_rig.write(head)
        await asyncio.gather(pipe(reader, to_rig, True), pipe(from_rig, writer, False))

    seen = []
    listener = await asyncio.start_server(serve, "127.0.0.1", 0)
    yield f"127.0.0.1:{listener.sockets[0].getsockname()[1]}", seen
    listener.close()


async def test_run_sends_requests_answers_and_the_gateway_through_the_proxy(
    server, database, proxy
):
    address, seen = proxy
    channel = server.chat.add_channel(1 << 22, server.chat.new_id())
    settings = {"DISCORD_TOKEN": TOKEN, "BARKADE_DATABASE": str(database)}
    env = environment(**settings, BARKADE_LOG_LEVEL="DEBUG", HTTPS_PROXY=f"{LOGIN}@{address}")
    process = await asyncio.create_subprocess_exec(
        *command(server.port, "run"), env=env, stdout=PIPE, stderr=STDOUT
    )
    try:
        log = await process.stdout.readuntil(b"Ready to play")
        server.command(channel, 7, "barkade me")
        while not any(b"/interactions/" in line for line in seen):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    finally:
        process.send_signal(signal.SIGTERM)
        rest, _ = await process.communicate()
    log = (log + rest).decode()
    assert f"through the proxy {address}" in log
    assert PASSWORD not in log
    targets = [urlsplit(line.split()[-2].decode()) for line in seen]
    assert any("encoding=json" in target.query for target in targets)
    paths = [target.path for target in targets if target.path.startswith("/api")]
    assert len([path for path in paths if "/interactions/" not in path]) >= len(server.calls)


@pytest.mark.parametrize(
    ("scheme", "login", "exempt", "said", "used"),
    [
        ("http", LOGIN, "example.org", "The token belongs to", True),
        ("http", LOGIN, "example.org, 127.0.0.1", "The token belongs to", False),
        ("http", f"rex:{PASSWORD}", "", "check the user and the password", True),
        ("https", f"rex:{PASSWORD}", "", "check the user and the password", True),
        ("https", LOGIN, "", "HTTP 403; it must let discord.com", True),
    ],
)
async def test_doctor_goes_the_same_way(
    server, database, proxy, monkeypatch, scheme, login, exempt, said, used
):
    address, seen = proxy
    monkeypatch.setattr(discord.http.Route, "BASE", f"{scheme}://127.0.0.1:{server.port}/api")
    monkeypatch.setattr("console.doctor._files", lambda *_: iter(()))
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("https_proxy", f"http://{login}@{address}")
    monkeypatch.setenv("NO_PROXY", exempt)
    report = (await asyncio.to_thread(CliRunner().invoke, app, ["doctor"])).output
    assert said in report
    assert PASSWORD not in report
    assert bool(seen) == used


@pytest.mark.parametrize(
    ("exempt", "used"),
    [
        ("", True),
        ("cord.com", True),
        ("*", False),
        (".discord.com", False),
        ("DISCORD.com:443", False),
    ],
)
def test_no_proxy_goes_by_the_apis_host_and_env_file_counts_too(tmp_path, exempt, used):
    (tmp_path / ".env").write_text("https_proxy=127.0.0.1:3128")
    settings = load_settings({"no_proxy": exempt, "HTTP_PROXY": "other"}, tmp_path)
    assert not settings.warnings
    assert proxy_of(settings) == ("http://127.0.0.1:3128" if used else None)


@pytest.mark.parametrize(
    "address",
    ["socks5://rex:s3cret@host", "http://rex:s3cret/1@host", "rex:1#s3cret@host", "http://:80"],
)
def test_an_unusable_proxy_is_refused_without_quoting_it(tmp_path, address):
    with pytest.raises(Problem, match="HTTPS_PROXY must look like") as refusal:
        proxy_of(load_settings({"HTTPS_PROXY": address}, tmp_path))
    assert PASSWORD not in redact(str(refusal.value))


def test_a_librarys_error_cannot_show_the_password():
    assert redact("407, url='http://rex:s3@cret@host:1'") == "407, url='http://host:1'"


def test_the_backup_folder_is_read_like_the_database(tmp_path):
    def folder(text):
        return load_settings({"BARKADE_BACKUP_FOLDER": text}, tmp_path).backup_folder

    (tmp_path / "a-file").touch()
    assert (folder(""), folder("“copies/”")) == (None, tmp_path / "copies")
    for text, cause in (("a-file", "give a folder"), ("D:\\copies", "Windows path")):
        with pytest.raises(Problem, match=cause):
            folder(text)


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.14", True),
        ("darwin", "arm64", "3.13", True),
        ("linux", "armv7l", "3.11", False),
        ("linux", "riscv64", "3.12", False),
        ("linux", "x86_64", "3.16", False),
        ("win32", "AMD64", "3.12", False),
        ("freebsd14", "amd64", "3.11", False),
    ],
)
def test_uvloop_is_asked_for_only_where_it_has_a_wheel(system, machine, python, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (uvloop,) = (Requirement(line) for line in project["dependencies"] if "uvloop" in line)
    host = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert uvloop.marker.evaluate(host) == wanted


def test_the_docker_command_passes_env_file_keeps_the_volume_and_outlives_a_reboot():
    manual = (ROOT / "docs/hosting.md").read_text("utf-8").replace("\\\n", "")
    (line,) = (line for line in manual.splitlines() if line.startswith("docker run -d"))
    database = re.search(r"BARKADE_DATABASE=\S+", (ROOT / "Dockerfile").read_text("utf-8"))[0]
    for option in ("--env-file .env", "--restart unless-stopped", f"-e {database}", ":/data "):
        assert option in line
