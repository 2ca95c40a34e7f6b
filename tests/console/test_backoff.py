import pytest

from console.backoff import Backoff

DAY = 24 * 3600


def crash(database, times, now=1000.0):
    for _ in range(times):
        Backoff(database).started(now)


def test_a_crash_or_two_restart_at_once_and_more_wait_ever_longer(database):
    waits = []
    for _ in range(5):
        crash(database, 1)
        waits.append(Backoff(database).wait(1000))
    assert waits == [0, 0, 5, 10, 20]


@pytest.mark.parametrize("shards", [1, 4, 40])
@pytest.mark.parametrize("lifetime", [1, 100, 301, 1300])
def test_no_crash_loop_comes_near_discords_daily_identifies(database, shards, lifetime):
    backoff, now, identifies = Backoff(database), 0.0, 0
    while (now := now + backoff.wait(now)) < DAY:
        backoff.started(now)
        backoff.connected(shards)
        identifies += shards
        if lifetime >= backoff.healthy_seconds:
            backoff.reset()
        now += lifetime
    assert identifies < 900


def test_time_spent_stopped_counts_and_a_clock_set_back_adds_nothing(database):
    crash(database, 5)
    assert [Backoff(database).wait(now) for now in (1015, 5000, 0)] == [5, 0, 20]


def test_a_reset_lasts(database):
    crash(database, 5)
    Backoff(database).reset()
    assert Backoff(database).wait(1000) == 0


def test_each_process_of_a_sharded_bot_has_its_own_count(database):
    Backoff(database, (0, 1)).started(0)
    assert (Backoff(database, (0, 1)).crashes, Backoff(database, (2, 3)).crashes) == (1, 0)


def test_a_damaged_or_unwritable_count_does_not_stop_the_bot(database, caplog):
    Backoff(database).path.write_text("{")
    assert Backoff(database).wait(0) == 0
    Backoff(database / "no" / "such.db").started(0)
    assert "Crashes are not counted" in caplog.text
