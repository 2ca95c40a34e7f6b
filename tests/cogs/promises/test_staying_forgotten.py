"""Neither a backup nor anything in memory brings a forgotten person back."""

import sqlite3
from contextlib import closing

import pytest

from sessions.community.forgetting import forget_again
from sessions.files.forgotten_list import ForgottenList
from sessions.files.schema import MIGRATIONS, DatabaseRefused
from tests.cogs.duelling import win_at_once
from tests.cogs.leagues.playing import post, sign_up, stored
from tests.cogs.promises.test_forgetting import forget_me, forgetting, in_files, in_rows, traces
from tests.cogs.promises.test_restoring import REPLACED, go_back, take_backup


def holds(stored, person):
    return any(trace in stored for trace in traces(person.id, person.name.title()))


@pytest.mark.parametrize("replaced", REPLACED)
async def test_a_restore_forgets_again_before_anything_is_posted(world, replaced):
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    await world.seat("woof", world.alex, world.billie, world.casey)
    await world.slash(world.alex, "woof league", name="Top Cup")
    backup = take_backup(world)
    await forget_me(world, world.alex)
    requests = len(world.env.http_requests)
    await go_back(world, backup, replaced)

    assert not holds(in_files(world) + ForgottenList(world.path).path.read_bytes(), world.alex)
    assert b"Top Cup" not in in_files(world)
    posted = repr([call.json for call in world.env.http_requests[requests:]]).encode()
    assert b"restored from a backup" in posted
    assert not holds(posted, world.alex)
    assert world.sql("SELECT user_id FROM records") == [(world.billie.id,)]


async def test_whoever_came_back_stays_until_they_ask_again(world):
    await world.slash(world.alex, "woof start")
    await forget_me(world, world.alex)
    await world.slash(world.alex, "woof start")
    await world.press(world.billie, "join")
    backup = take_backup(world)
    await forget_me(world, world.billie)
    await go_back(world, backup, "missing")
    assert holds(in_rows(world), world.alex)
    assert not holds(in_rows(world), world.billie)

    await world.slash(world.billie, "life start")
    await world.restart()
    assert holds(in_rows(world), world.billie)
    await forget_me(world, world.alex)
    await go_back(world, backup)
    assert not holds(in_rows(world), world.alex)


async def test_a_request_counts_even_if_only_a_backup_held_the_person(world):
    await world.slash(world.alex, "woof start")
    await world.press(world.billie, "join")
    backup = take_backup(world)
    await world.press(world.billie, "unjoin")
    await forget_me(world, world.billie)
    await go_back(world, backup)
    assert not holds(in_rows(world), world.billie)


@pytest.mark.logs_errors
async def test_a_damaged_list_is_never_passed_over(world, caplog):
    ForgottenList(world.path).path.write_bytes(b"chewed" * 1000)
    question = await world.slash(world.alex, "barkade forget-me")
    assert "could not finish" in (await world.press(world.alex, "forget", on=question)).content
    assert "cannot be used" in caplog.text
    services = world.bot.services
    with pytest.raises(DatabaseRefused, match="who has been forgotten"):
        await forget_again(services.tables, services.leave_table)


@pytest.mark.parametrize("wish", ["rematch", "challenge"])
async def test_an_offer_does_not_write_them_back(world, wish):
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    podium = world.screen(world.board())
    await world.slash(world.casey, "woof start")
    if wish == "rematch":
        offer = await world.press_old(world.alex, podium, "rematch")
    else:
        world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
        offer = await world.slash(world.alex, "woof start", opponent=world.billie)
    await forget_me(world, world.billie)
    assert "no longer" in (await world.press(world.alex, "thread", on=offer)).content
    assert not holds(in_rows(world), world.billie)
    assert not world.channel.threads


async def test_a_rematch_that_is_being_stored_does_not_write_them_back(world, monkeypatch):
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    store = world.bot.services.store

    async def late(session):
        monkeypatch.undo()
        await forgetting(world, world.billie.id)
        await store.insert(session)

    monkeypatch.setattr(store, "insert", late)
    assert "no longer" in (await world.press(world.alex, "rematch")).content
    assert not holds(in_rows(world), world.billie)


@pytest.mark.parametrize("how", ["stays", "withdraws", "format 3"])
async def test_a_leagues_name_goes_with_whoever_typed_it(world, how):
    al = world.person("Al")
    await sign_up(world, [world.alex, al, world.billie], name="Royal Cup")
    if how == "withdraws":
        await world.press(world.alex, "leave", on=post(world))
    elif how == "format 3":
        world.sql("UPDATE leagues SET details = json_remove(CAST(details AS TEXT), '$.named_by')")
        script = MIGRATIONS[3].read_text().partition("-- A league's name")[2]
        with closing(sqlite3.connect(world.path)) as connection:
            connection.executescript("--" + script.partition("\n\n")[0])
    await forget_me(world, al)
    assert (await stored(world)).name == "Royal Cup"
    await forget_me(world, world.alex)
    assert b"Royal" not in in_rows(world)
    assert not holds(in_rows(world), world.alex)
    assert "Royal" not in post(world).content
