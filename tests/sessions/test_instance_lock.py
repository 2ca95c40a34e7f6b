import subprocess
import sys
from pathlib import Path

import pytest

from sessions.files.instance_lock import DatabaseInUse, claim, in_use
from sessions.files.schema import DatabaseRefused

HOLDER = """
import pathlib, sys
from sessions.files.instance_lock import claim
with claim(pathlib.Path(sys.argv[1]), 2, [0]):
    print("held", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def database(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ((), (), "already running on"),
        ((), (2, [1]), "already running on"),
        ((2, [1]), (), "already running on"),
        ((2, None), (2, [0]), "already running on"),
        ((4, [0, 1]), (4, [2, 1]), "shard 1"),
        ((2, [0]), (4, [1]), "BARKADE_SHARD_COUNT=2"),
    ],
)
def test_two_bots_never_serve_the_same_games(database, first, second, cause):
    with claim(database, *first), pytest.raises(DatabaseInUse, match=cause):  # noqa: SIM117
        with claim(database, *second):
            pass
    with claim(database, *second):
        assert in_use(database)


def test_other_shards_and_other_databases_run_side_by_side(database):
    with claim(database, 4, [0, 1]), claim(database, 4, [2, 3]), claim(database.with_stem("b")):
        assert in_use(database)
    assert not in_use(database)


def test_a_link_to_the_database_is_the_same_database(database):
    link = database.with_name("link.db")
    link.symlink_to(database)
    with claim(database), pytest.raises(DatabaseInUse), claim(link):
        pass


def test_the_lock_dies_with_its_process(database):
    with subprocess.Popen(
        [sys.executable, "-c", HOLDER, database],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as holder:
        assert holder.stdout.readline().strip() == b"held"
        assert in_use(database)
        holder.kill()
    assert not in_use(database)


def test_looking_creates_nothing(database):
    assert not in_use(database)
    assert not list(database.parent.iterdir())


def test_a_folder_that_cannot_be_made_is_a_plain_refusal(database):
    database.touch()
    with pytest.raises(DatabaseRefused, match="cannot be written"), claim(database / "inside.db"):
        pass
