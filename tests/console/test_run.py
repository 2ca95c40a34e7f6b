"""`barkade run` as a real process, against a server on loopback."""

import asyncio
import signal
import socket
import time
from asyncio.subprocess import PIPE, STDOUT
from contextlib import suppress

import pytest

from benchmarks.rig.faults import Faults
from benchmarks.rig.process import command, environment
from benchmarks.rig.server import TOKEN
from console.backoff import Backoff
from console.stopping import until_cancelled
from sessions.files.schema import SCHEMA_VERSION, inspect

MESSAGE_CONTENT_INTENT = 1 << 15


async def identified(server):
    return await asyncio.wait_for(server.gateway.identifies.get(), 60)


@pytest.fixture
async def start(server, database):
    processes = []

    async def start(port=server.port, **settings):
        settings = {"DISCORD_TOKEN": TOKEN, "BARKADE_DATABASE": str(database), **settings}
        process = await asyncio.create_subprocess_exec(
            *command(port, "run"), env=environment(**settings), stdout=PIPE, stderr=STDOUT
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def ending(process, stop=None):
    if stop:
        process.send_signal(stop)
    output = (await asyncio.wait_for(process.communicate(), 60))[0].decode()
    assert TOKEN not in output
    assert "Traceback" not in output
    assert "Unclosed" not in output
    return process.returncode, output


async def one_sentence(process):
    code, output = await ending(process)
    (line,) = output.splitlines()
    return code, line


async def test_it_connects_from_env_file_refuses_a_twin_and_stops_cleanly(start, server, database):
    (database.parent / ".env").write_text(f"DISCORD_TOKEN=“Bot {TOKEN}”\r\n", encoding="utf-16")
    process = await start(DISCORD_TOKEN="", BARKADE_LOG_LEVEL="debug")
    assert (await identified(server))["intents"] & MESSAGE_CONTENT_INTENT

    code, line = await one_sentence(await start())
    assert code == 78
    assert "already running" in line

    async with asyncio.timeout(60):
        early = b""
        while b"Backed up to" not in early:
            early += await process.stdout.readuntil()
    code, log = await ending(process, signal.SIGTERM)
    log = early.decode() + log
    assert TOKEN not in log
    assert len(list(database.parent.glob("games.sqlite3.backups/daily-*.sqlite3"))) == 1
    assert code == 0, log
    assert "client_id=42&scope=bot+applications.commands&permissions=309237763136" in log
    assert "Message Content" not in log
    assert inspect(database) == SCHEMA_VERSION
    assert Backoff(database).crashes == 0


async def test_without_message_content_the_log_names_the_switch(start, server):
    server.application["flags"] = 0
    process = await start(BARKADE_SHARD_COUNT="4", BARKADE_SHARD_IDS="2")
    identify = await identified(server)
    assert not identify["intents"] & MESSAGE_CONTENT_INTENT
    assert identify["shard"] == [2, 4]
    code, log = await ending(process, signal.SIGINT)
    assert code == 0, log
    assert "Message Content Intent at https://discord.com/developers/applications/42/bot" in log


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "Discord refused DISCORD_TOKEN"),
        ({"BARKADE_DATABASE": "a-file/games.sqlite3"}, "cannot be written"),
        ({"BARKADE_DATABASE": "a-file"}, "damaged"),
    ],
)
async def test_a_fault_of_the_hosts_is_one_sentence(start, database, settings, cause):
    (database.parent / "a-file").write_text("Not a folder, and not a database either.")
    code, line = await one_sentence(await start(**settings))
    assert code == 78
    assert cause in line


async def test_an_unreachable_discord_is_one_sentence_and_no_crash(start, database):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        code, line = await one_sentence(await start(port=deaf.getsockname()[1]))
    assert code == 1
    assert line.startswith("Discord cannot be reached")
    assert Backoff(database).crashes == 0


async def test_a_token_refused_after_the_database_is_open_ends_the_process(start, server):
    server.gateway.close_code = 4004
    code, log = await ending(await start())
    assert code == 78
    assert log.splitlines()[-1].startswith("Discord refused DISCORD_TOKEN")


async def test_it_stops_while_a_login_hangs(start, server):
    server.faults = Faults(delay=60)
    process = await start()
    await asyncio.wait_for(server.asked.wait(), 60)
    assert (await ending(process, signal.SIGTERM))[0] == 0


async def test_a_kill_counts_as_a_crash_and_many_delay_the_login(start, server, database):
    killed = await start()
    await identified(server)
    await ending(killed, signal.SIGKILL)
    assert Backoff(database).crashes == 1

    for _ in range(9):
        Backoff(database).started(time.time())
    server.asked.clear()
    waiting = await start()
    assert b"last 10 runs ended badly" in await asyncio.wait_for(waiting.stdout.readline(), 60)
    assert (await ending(waiting, signal.SIGINT))[0] == 0
    assert not server.asked.is_set()
    assert Backoff(database).crashes == 10


async def test_work_that_swallows_a_cancellation_is_stopped_all_the_same():
    started, ended = asyncio.Event(), []

    async def stubborn():
        started.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        try:
            await asyncio.Event().wait()
        finally:
            ended.append(True)

    task = asyncio.create_task(until_cancelled(stubborn()))
    await started.wait()
    task.cancel()
    await asyncio.wait([task], timeout=30)
    assert task.cancelled() and ended
