import re
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from sessions.files.backup import back_up, restore
from sessions.files.instance_lock import DatabaseInUse, claim
from sessions.files.schema import SCHEMA_VERSION, DatabaseRefused, inspect, prepare

ON_A_FULL_DISK = """
import resource, sys
from console.main import app
resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))
app(sys.argv[1:])
"""


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def bones(path):
    return [count for (count,) in sql(path, "SELECT count FROM bones")]


def files(folder):
    return {path.name for path in folder.iterdir() if not path.name.startswith("games.sqlite3")}


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "games.sqlite3"
    prepare(path)
    sql(path, "CREATE TABLE bones (count INTEGER)")
    sql(path, "INSERT INTO bones VALUES (1), (-1)")
    return path


@pytest.fixture
def copy(database):
    return back_up(database, database.with_name("my copy #1?.db"))


def test_a_backup_is_one_private_file(database, copy):
    assert bones(copy) == [1, -1]
    assert files(copy.parent) == {copy.name}
    assert copy.stat().st_mode & 0o077 == 0


def test_backups_during_play_hold_every_saved_move_and_no_half_of_one(database, tmp_path):
    done, saved = threading.Event(), [1]

    def play():
        with closing(sqlite3.connect(database)) as connection:
            while not done.wait(0.001):
                with connection:
                    connection.execute("UPDATE bones SET count = count + 1 WHERE count > 0")
                    connection.execute("UPDATE bones SET count = count - 1 WHERE count < 0")
                saved[0] += 1

    player = threading.Thread(target=play)
    player.start()
    try:
        with claim(database):
            for _ in range(10):
                before = saved[0]
                mine, yours = bones(back_up(database, tmp_path))
                assert mine == -yours >= before
    finally:
        done.set()
        player.join()
    assert len(files(tmp_path)) == 10


def test_a_file_is_replaced_only_on_request(database, copy):
    sql(database, "DELETE FROM bones")
    with pytest.raises(DatabaseRefused, match="--force"):
        back_up(database, copy)
    assert bones(copy) == [1, -1]
    assert bones(back_up(database, copy, replace=True)) == []


@pytest.mark.parametrize(
    ("target", "cause"),
    [("games.sqlite3", "itself"), ("games.sqlite3-wal", "itself"), ("no/copy.db", "no folder")],
)
def test_a_wrong_target_is_refused_even_with_force(database, target, cause):
    with pytest.raises(DatabaseRefused, match=cause):
        back_up(database, database.parent / target, replace=True)
    assert bones(database) == [1, -1]


def test_a_missing_database_is_not_invented(tmp_path):
    with pytest.raises(DatabaseRefused, match="no database"):
        back_up(tmp_path / "typo.db", tmp_path / "copy.db")
    assert not files(tmp_path)


@pytest.mark.parametrize("command", [("backup", "--force"), ("restore",)])
def test_a_full_disk_leaves_no_half_file_and_harms_no_whole_one(database, copy, command):
    sql(database, "DELETE FROM bones")
    done = subprocess.run(
        [sys.executable, "-Bc", ON_A_FULL_DISK, *command, copy],
        cwd=copy.parent,
        env={"BARKADE_DATABASE": str(database), "PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 78
    assert re.fullmatch(r".*free space.*\n", done.stderr)
    assert files(copy.parent) == {copy.name}
    assert (bones(database), bones(copy)) == ([], [1, -1])


def test_restore_keeps_what_it_replaces(database, copy):
    sql(database, "INSERT INTO bones VALUES (7)")
    kept = restore(copy, database)
    assert (bones(database), bones(kept), bones(copy)) == ([1, -1], [1, -1, 7], [1, -1])


def test_a_killed_bots_log_goes_with_the_old_database_not_the_restored_one(database, copy):
    crashed = database.parent / "crashed" / database.name
    crashed.parent.mkdir()
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("INSERT INTO bones VALUES (7)")
        for ending in ("", "-wal", "-shm"):
            shutil.copy(f"{database}{ending}", f"{crashed}{ending}")
    kept = restore(copy, crashed)
    assert (bones(crashed), bones(kept)) == ([1, -1], [1, -1, 7])


def test_restore_onto_a_damaged_database_or_a_new_machine(database, copy, tmp_path):
    database.write_bytes(b"chewed" * 100)
    assert restore(copy, database).read_bytes() == b"chewed" * 100
    fresh = tmp_path / "new" / "games.sqlite3"
    assert restore(copy, fresh) is None
    for path in (database, fresh):
        prepare(path)
        assert (inspect(path), bones(path)) == (SCHEMA_VERSION, [1, -1])


def test_restore_is_refused_while_any_shard_runs(database, copy):
    with claim(database, 4, [3]), pytest.raises(DatabaseInUse, match="stop it"):
        restore(copy, database)


SPOILED = {
    "no file": Path.unlink,
    "empty": lambda path: path.write_bytes(b""),
    "damaged": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "not a Barkade": lambda path: sql(path, "PRAGMA application_id = 7"),
    "newer": lambda path: sql(path, "PRAGMA user_version = 999"),
}


@pytest.mark.parametrize("cause", SPOILED)
def test_a_bad_backup_changes_nothing(database, copy, cause):
    SPOILED[cause](copy)
    before = database.read_bytes(), files(copy.parent)
    with pytest.raises(DatabaseRefused) as refusal:
        restore(copy, database)
    assert cause in str(refusal.value).replace(str(copy), "")
    assert (database.read_bytes(), files(copy.parent)) == before


def test_restore_through_a_link_keeps_the_link_and_the_logs_moves(database, copy):
    crashed, link = database.parent / "crashed" / database.name, database.with_name("link.db")
    crashed.parent.mkdir()
    link.symlink_to(crashed)
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("INSERT INTO bones VALUES (7)")
        for ending in ("", "-wal"):
            shutil.copy(f"{database}{ending}", f"{crashed}{ending}")
    kept = restore(copy, link)
    assert link.is_symlink()
    assert (bones(crashed), bones(kept)) == ([1, -1], [1, -1, 7])


def test_a_backup_onto_a_link_goes_where_it_points(database, copy):
    link = database.with_name("latest.db")
    link.symlink_to(copy)
    sql(database, "DELETE FROM bones")
    back_up(database, link, replace=True)
    assert (link.is_symlink(), bones(copy)) == (True, [])


def test_the_last_releases_backup_is_restored_in_its_format_and_ids_only_rise(database):
    backup = shutil.copy(Path(__file__).parents[1] / "fixtures/format-2.sqlite3", database.parent)
    sql(database, f"INSERT INTO sqlite_sequence VALUES ('games', {10**12})")
    restore(Path(backup), database)
    assert inspect(database) == 2
    prepare(database)
    assert sql(database, "SELECT seq FROM sqlite_sequence") == [(10**12,)]
    assert sql(database, "SELECT id FROM games WHERE board_key = 'restored/'") == [(2,), (3,), (4,)]
