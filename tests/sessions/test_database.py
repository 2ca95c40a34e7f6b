import asyncio
import re
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from sessions.database import Database
from sessions.errors import NotSaved
from sessions.files import schema as files
from sessions.files.instance_lock import write_lock
from sessions.files.schema import SCHEMA_VERSION, DatabaseRefused, inspect, prepare


def run(path, script):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(script).fetchall()


@pytest.fixture
def oldest(tmp_path, monkeypatch):
    path = tmp_path / "games.sqlite3"
    with monkeypatch.context() as patched:
        patched.setattr(files, "MIGRATIONS", files.MIGRATIONS[:1])
        prepare(path)
    run(path, "INSERT INTO server_settings VALUES (5, '{}')")
    return path


def test_a_migration_takes_a_backup_first_and_keeps_the_data(oldest):
    prepare(oldest)
    assert inspect(oldest) == SCHEMA_VERSION
    assert run(oldest, "SELECT guild_id FROM servers") == [(5,)]
    backup = oldest.with_name("games.sqlite3.format-1.backup")
    assert (inspect(backup), run(backup, "SELECT guild_id FROM server_settings")) == (1, [(5,)])


def test_a_migration_that_fails_changes_nothing(oldest):
    run(oldest, "CREATE TABLE streaks (in_the_way)")
    with pytest.raises(DatabaseRefused):
        prepare(oldest)
    assert inspect(oldest) == 1
    assert run(oldest, "SELECT name FROM sqlite_schema WHERE name = 'results'") == []


@pytest.mark.parametrize("fault", ["newer", "damaged", "not a Barkade"])
def test_a_file_that_cannot_be_used_is_refused_untouched(oldest, fault):
    if fault == "damaged":
        whole = oldest.read_bytes()
        oldest.write_bytes(whole[:4096] + b"\xff" * 8192 + whole[12288:])
    else:
        run(oldest, "PRAGMA user_version = 99" if fault == "newer" else "PRAGMA application_id = 1")
    before = oldest.read_bytes()
    with pytest.raises(DatabaseRefused, match=fault):
        prepare(oldest)
    assert oldest.read_bytes() == before


async def test_a_cursor_that_is_collected_late_spoils_no_later_write(tmp_path):
    class Collects:
        def __conform__(self, protocol):
            earlier.clear()
            return "b"

    database, query = Database(tmp_path / "games.sqlite3"), "INSERT INTO facts VALUES (?, 1)"
    await database.open()
    try:
        async with database.transaction() as connection:
            earlier = [await connection.executemany(query, [["a"]])]
            await connection.execute("SELECT 1")
            await connection.executemany(query, [[Collects()], ["c"]])
        assert await database.value("SELECT count(*) FROM facts WHERE name IN ('a', 'b', 'c')") == 3
    finally:
        await database.close()


async def test_the_file_can_be_rewritten_straight_after_its_log_is_cleared(tmp_path, monkeypatch):
    # A cursor with unread rows stops VACUUM for as long as any thread still holds it.
    cursors, execute = [], sqlite3.Connection.execute

    def execute_and_keep(*arguments):
        cursors.append(execute(*arguments))
        return cursors[-1]

    monkeypatch.setattr("sessions.database._Connection.execute", execute_and_keep)
    database = Database(tmp_path / "games.sqlite3")
    await database.open()
    try:
        await database.write("INSERT INTO facts VALUES ('big', zeroblob(100000))")
        await database.write("DELETE FROM facts WHERE name = 'big'")
        assert await database.clear_log()
        await database.rewrite()
        assert await database.value("PRAGMA freelist_count") == 0
    finally:
        await database.close()


@pytest.mark.parametrize("fails", [False, True])
async def test_a_cancelled_write_ends_whole_or_undone_before_its_task_does(tmp_path, fails):
    begun, go_on = threading.Event(), threading.Event()

    def work(connection):
        connection.execute("INSERT INTO facts VALUES ('a', 1)")
        begun.set()
        go_on.wait()
        connection.execute("INSERT INTO facts VALUES (?, 1)", ["a" if fails else "b"])

    database = Database(tmp_path / "games.sqlite3")
    await database.open()
    try:
        writing = asyncio.create_task(database.write_at_once(work))
        await asyncio.to_thread(begun.wait)
        writing.cancel()
        for _ in range(10):
            await asyncio.sleep(0)
        assert not writing.done()
        go_on.set()
        with pytest.raises(asyncio.CancelledError):
            await writing
        stored = await database.value("SELECT count(*) FROM facts WHERE name IN ('a', 'b')")
        assert stored == (0 if fails else 2)
    finally:
        go_on.set()
        await database.close()


def test_too_old_an_sqlite_is_refused_with_the_version_needed(tmp_path, oldest, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    for use, path in ((prepare, tmp_path / "new.sqlite3"), (inspect, oldest)):
        with pytest.raises(DatabaseRefused, match=r"needs 3\.34\.0 or later"):
            use(path)
    assert not (tmp_path / "new.sqlite3").exists()


def test_no_sql_is_newer_than_the_oldest_sqlite():
    newer = re.compile(
        r"RETURNING|ON CONFLICT DO UPDATE|DROP COLUMN|MATERIALIZED|\bSTRICT\b|DISTINCT FROM"
        r"|(RIGHT|FULL)( OUTER)? JOIN|->>|\b(unixepoch|timediff|jsonb\w*|concat|string_agg)\("
    )
    sources = [*Path(files.__file__).parents[1].rglob("*.py"), *files.MIGRATIONS]
    lines = [line for path in sources for line in path.read_text("utf-8").splitlines()]
    assert [line for line in lines if newer.search(line) and not line.startswith("#")] == []


@pytest.fixture
async def shared(tmp_path):
    database = Database(tmp_path / "games.sqlite3", shared=True)
    await database.open()
    yield database
    await database.close()


async def add_fact(database):
    async with database.transaction() as connection:
        await connection.execute("INSERT INTO facts VALUES (hex(randomblob(8)), 1)")


async def test_nothing_writes_or_checkpoints_while_another_process_may(shared, monkeypatch):
    monkeypatch.setattr("sessions.database.LOCK_WAIT_SECONDS", 0.05)
    await add_fact(shared)
    await shared.write("SELECT 1")  # It queues behind the release of the lock.
    log = shared.path.with_name(f"{shared.path.name}-wal")
    with write_lock(shared.path):
        before = log.read_bytes()
        for attempt in (add_fact(shared), shared.write("DELETE FROM facts"), shared.rewrite()):
            with pytest.raises(NotSaved):
                await attempt
        assert not await shared.clear_log()
        assert log.read_bytes() == before != b""
    await add_fact(shared)
    assert await shared.clear_log()


async def test_a_write_that_is_cancelled_or_fails_gives_the_file_lock_back(shared):
    with write_lock(shared.path):
        waiting = asyncio.create_task(add_fact(shared))
        await asyncio.sleep(0.02)
        waiting.cancel()
        await asyncio.wait([waiting])
    with pytest.raises(ZeroDivisionError):
        async with shared.transaction():
            raise ZeroDivisionError
    other = Database(shared.path, shared=True)
    await other.open()
    try:
        await asyncio.gather(*(add_fact(each) for each in (shared, other) * 10))
        assert await other.value("SELECT count(*) FROM facts WHERE length(name) = 16") == 20
    finally:
        await other.close()


async def test_a_cancelled_rewrite_ends_before_the_next_write_begins(shared):
    begun, go_on = threading.Event(), threading.Event()
    shared._batch_connection.set_trace_callback(lambda _: (begun.set(), go_on.wait(30)))
    rewriting = asyncio.create_task(shared.rewrite())
    await asyncio.to_thread(begun.wait)
    rewriting.cancel()
    for _ in range(10):
        await asyncio.sleep(0)
    still_at_it = not rewriting.done()
    go_on.set()
    await asyncio.wait([rewriting])
    assert still_at_it


def test_a_backup_neither_writes_nor_checkpoints(oldest, tmp_path):
    """So it needs no lock. As the last connection to close, a writable one would checkpoint."""
    crashed = tmp_path / "crashed.sqlite3"
    with closing(sqlite3.connect(oldest, isolation_level=None)) as connection:
        connection.execute("INSERT INTO server_settings VALUES (6, '{}')")
        left = {
            Path(f"{crashed}{end}"): Path(f"{oldest}{end}").read_bytes() for end in ("", "-wal")
        }
    for path, content in left.items():
        path.write_bytes(content)
    inspect(crashed, thorough=True)
    files.copy_database(crashed, tmp_path / "copy.sqlite3")
    assert {path: path.read_bytes() for path in left} == left
    assert run(tmp_path / "copy.sqlite3", "SELECT count(*) FROM server_settings") == [(2,)]
