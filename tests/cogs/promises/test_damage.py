"""Damage to one row harms nothing else, and lasts no longer than its cause."""

import logging

import pytest

from tests.cogs.duelling import win_at_once
from tests.cogs.games.test_learning import answer_puzzle
from tests.cogs.racing import win_card
from tests.cogs.world import DAY, alt, control

pytestmark = pytest.mark.logs_errors


async def set_aside(world, kind="woof"):
    """As a release does that cannot decode game 1. Returns the way back to one that can."""
    ((state,),) = world.sql("SELECT state FROM games WHERE id = 1")
    world.sql("UPDATE games SET state = '{' WHERE id = 1")
    await world.slash(world.moderator, f"{kind} board")
    assert world.sql("SELECT status FROM games WHERE id = 1") == [("damaged",)]
    return lambda: world.sql("UPDATE games SET state = ? WHERE id = 1", state)


async def forget(world, person):
    await world.press(person, "forget", on=await world.slash(person, "barkade forget-me"))


async def test_a_game_comes_back_with_a_board_its_people_and_its_clock(world):
    await world.seat("woof", world.alex, world.billie)
    old, roll_back = world.board(), await set_aside(world)
    await world.restart()
    assert world.sql("SELECT status FROM games") == [("damaged",)]
    await world.restart(away=5 * DAY, meanwhile=roll_back)
    await world.wait(1)
    assert old.id not in [message.id for message in world.public()]
    assert world.sql("SELECT active FROM people") == [(1,), (1,)]
    table = (await world.session()).table
    assert not table.overdue
    assert world.sql("SELECT due_at FROM games") == [(min(table.deadlines.values()),)]
    await world.press(world.alex, "draw")
    assert (await world.session()).table.step == 1


async def test_it_waits_while_its_channel_has_another_game(world):
    await world.seat("woof", world.alex, world.billie)
    roll_back = await set_aside(world)
    await world.slash(world.casey, "woof start")
    await world.restart(meanwhile=roll_back)
    assert world.sql("SELECT status FROM games ORDER BY id") == [("damaged",), ("lobby",)]
    await world.slash(world.casey, "woof stop")
    await world.restart()
    await world.press(world.alex, "draw")
    assert (await world.session(1)).table.step == 1


@pytest.mark.parametrize("seat_handed_over", [True, False])
async def test_someone_forgotten_meanwhile_has_left(world, seat_handed_over):
    await world.seat("woof", world.alex, world.billie, world.casey)
    roll_back = await set_aside(world)
    await forget(world, world.alex)
    if not seat_handed_over:  # As release 1.0.0 left it.
        seat = "json_set(CAST(details AS TEXT), '$.players[0]', json('{\"forgotten\": true}'))"
        world.sql(f"UPDATE games SET details = CAST({seat} AS BLOB)")
    await world.restart(meanwhile=roll_back)
    await world.wait(10)
    session = await world.session()
    assert (session.to_move, session.table.host_id) == ((1,), world.billie.id)
    assert set(session.table.people()) == {world.billie.id, world.casey.id}
    assert "Alex" not in world.board().content


@pytest.mark.parametrize("begun", [True, False])
async def test_a_game_whose_people_are_all_forgotten_closes(world, begun):
    await world.slash(world.alex, "woof start", computers=int(begun))
    roll_back = await set_aside(world)
    await forget(world, world.alex)
    await world.restart(meanwhile=roll_back)
    assert "Everybody has left" in world.board().content


async def test_a_race_comes_back_without_someone_forgotten(world):
    await world.slash(world.alex, "meow quick")
    await win_card(world, world.alex)
    await win_card(world, world.billie)
    roll_back = await set_aside(world, "meow")
    await forget(world, world.billie)
    await world.restart(meanwhile=roll_back)
    await win_card(world, world.alex)
    session = await world.session()
    assert session.view().scores[0] == 2
    assert (session.table.players[1].left, session.table.players[1].level) == (True, None)


async def test_a_finished_game_comes_back_without_counting_twice(world):
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    before = world.sql("SELECT status, updated_at, record FROM games, records"), world.public()
    await world.restart(away=60, meanwhile=lambda: world.sql("UPDATE games SET status = 'damaged'"))
    after = world.sql("SELECT status, updated_at, record FROM games, records"), world.public()
    assert after == before


async def test_an_unknown_kind_is_not_condemned_whatever_its_details(world):
    await world.seat("woof", world.alex, world.billie)
    foreign = "UPDATE games SET kind = 'fetch', details = '[]'"
    await world.restart(meanwhile=lambda: world.sql(foreign))
    assert "lacks the rules" in (await world.press(world.alex, "draw")).content
    assert world.sql("SELECT status FROM games") == [("playing",)]


@pytest.mark.parametrize("junk", [b"{", b'{"person": {"name": "\xff"}, "misses": ["\xff"]}', 7])
async def test_a_damaged_record_streak_or_setting_counts_as_missing(world, junk):
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    world.sql("UPDATE records SET record = ? WHERE user_id = ?", junk, world.alex.id)
    world.sql("INSERT INTO streaks VALUES (?, ?)", world.alex.id, junk)
    world.sql("INSERT INTO personal_settings VALUES (?, ?)", world.alex.id, junk)
    assert "Billie" in alt(await world.slash(world.alex, "barkade leaderboard", game="woof"))
    assert "2 tries" in (await answer_puzzle(world, world.alex, wrong=0)).content
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    assert "Games 1, Wins 1" in alt(await world.slash(world.alex, "barkade stats"))


async def test_damaged_moves_cost_only_the_replay(world):
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    world.sql("UPDATE moves SET move = '{'")
    assert "moves were stored damaged" in (await world.press(world.alex, "replay")).content
    assert control(world.board(), "rematch")


async def test_the_log_has_each_start_and_end_with_ids_and_no_names(world, caplog):
    caplog.set_level(logging.INFO, "sessions.tables")
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    await world.slash(world.alex, "meow quick")
    await world.slash(world.moderator, "meow stop")
    where = f"server {world.guild.id}, channel {world.channel.id}"
    assert [each.message for each in caplog.records if each.name == "sessions.tables"] == [
        f"Game 1 started (woof, {where})",
        f"Game 1 ended (woof, {where}); finished: full_week",
        f"Game 2 started (meow, {where})",
        f"Game 2 ended (meow, {where}); closed: stopped",
    ]
