import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import date, timedelta

import pytest

from sessions.files.daily_backups import DailyBackups
from sessions.files.forgotten_list import ForgottenList
from sessions.files.instance_lock import backup_lock, claim
from sessions.files.schema import SCHEMA_VERSION, inspect, prepare

DAYS = [date(2030, 1, 30) + timedelta(days=number) for number in range(4)]


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "games.sqlite3"
    prepare(path)
    with claim(path):
        yield path


def test_one_a_day_however_often_the_bot_starts_and_only_the_last_are_kept(database):
    backups = DailyBackups(database, 2)
    backups.take(date(2099, 1, 1))
    (backups.folder / "daily-mine.sqlite3").touch()
    (backups.folder / ".barkade-cut-off").mkdir()
    for day in DAYS:
        assert backups.take(day)
    last = backups.stored()[DAYS[-1]]
    written = last.stat().st_ino
    assert DailyBackups(database, 2).take(DAYS[-1])
    assert (last.stat().st_ino, inspect(last, thorough=True)) == (written, SCHEMA_VERSION)
    names = {path.stem for path in backups.folder.iterdir()}
    assert names == {"daily-2030-02-01", "daily-2030-02-02", "daily-mine"}


def test_another_shards_process_at_work_is_left_to_it(database):
    backups = DailyBackups(database, 7)
    with backup_lock(database):
        assert backups.take(DAYS[0])
    assert not backups.stored()


def test_it_neither_waits_for_a_move_nor_holds_half_of_one(database):
    backups = DailyBackups(database, 7)
    with closing(sqlite3.connect(database)) as move:
        move.execute("INSERT INTO servers VALUES (1, NULL)")
        assert backups.take(DAYS[0])
    with closing(sqlite3.connect(backups.stored()[DAYS[0]])) as copy:
        assert copy.execute("SELECT * FROM servers").fetchall() == []


@pytest.mark.parametrize("cause", ["make room", "damaged"])
def test_a_failure_is_logged_and_costs_no_earlier_backup(database, monkeypatch, caplog, cause):
    backups = DailyBackups(database, 1)
    backups.take(DAYS[0])
    if cause == "damaged":
        database.write_bytes(database.read_bytes()[:20_000])
    else:
        nearly_full = shutil.disk_usage(database)._replace(free=50 * 2**20)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    assert not backups.take(DAYS[1])
    assert cause in caplog.records[-1].message.replace(str(database.parent), "")
    assert [path.stem for path in backups.folder.iterdir()] == ["daily-2030-01-30"]


def test_zero_turns_it_off(database):
    backups, threads = DailyBackups(database, 0), set(threading.enumerate())
    backups.start()
    assert set(threading.enumerate()) <= threads
    assert not backups.folder.exists()


def test_a_named_folder_gets_the_backups_and_the_list_of_the_forgotten(database, tmp_path):
    folder = tmp_path / "other disk"
    backups = DailyBackups(database, 7, folder)
    for number, user_id in enumerate((11, 12), start=1):
        ForgottenList(database).add(user_id, number)
        assert backups.take(DAYS[0])
    assert inspect(folder / "daily-2030-01-30.sqlite3", thorough=True) == SCHEMA_VERSION
    assert ForgottenList(folder / database.name).among([11, 12, 13], 0) == [(1, 11), (2, 12)]
    assert not list(tmp_path.glob("*.backups"))


def test_a_folder_on_a_disk_that_is_not_mounted_is_not_made_up(database, tmp_path, caplog):
    assert not DailyBackups(database, 7, tmp_path / "disk" / "barkade").take(DAYS[0])
    assert "daily backup failed" in caplog.text
    assert not (tmp_path / "disk").exists()
