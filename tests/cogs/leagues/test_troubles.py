"""A league through failed requests, lost threads, crashes, damage and restores."""

import pytest

from tests.cogs.club.test_away import notified
from tests.cogs.duelling import both_move
from tests.cogs.leagues.playing import begin, club, games, play_out, post, sign_up, stored, win
from tests.cogs.promises.test_forgetting import in_rows
from tests.cogs.promises.test_restoring import go_back, take_backup
from tests.cogs.world import DAY, HOUR, MINUTE, alt


async def test_a_thread_that_cannot_be_opened_is_tried_again_and_the_organiser_told_once(world):
    await sign_up(world, club(world, 3))
    world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=5)
    requests = len(world.env.http_requests)
    await world.press(world.alex, "start")
    told = post(world)
    assert "could not be opened" in told.content
    await world.restart(away=MINUTE)
    await world.wait(3 * HOUR)
    assert (post(world).id, notified(world, requests)) == (told.id, [world.alex.id])
    assert "open threads" in told.content
    await world.wait(6 * HOUR)
    assert len(await games(world)) == len(world.channel.threads) == 3
    assert "could not be opened" not in post(world).content


async def test_a_lost_permission_holds_new_games_until_it_is_back(world):
    await begin(world, 6)
    await world.deny(create_public_threads=True)
    for game in (await games(world))[:4]:
        await win(world, game, game.mover)
    assert "waiting for its thread" in post(world).content
    assert len(await games(world)) == 5
    await world.deny()
    assert len(await games(world)) > 5


@pytest.mark.logs_errors
@pytest.mark.parametrize("then", ["wait", "restart"])
async def test_a_thread_whose_game_was_not_saved_is_used_and_not_opened_again(world, then):
    await sign_up(world, club(world, 3))
    # The game's row is written by then, so this also shows that it goes with the league's.
    world.sql(
        "CREATE TRIGGER fault BEFORE UPDATE ON leagues WHEN (SELECT count(*) FROM games) > 1"
        " BEGIN SELECT abs(-9223372036854775808); END"
    )
    await world.press(world.alex, "start")
    assert (len(await games(world)), len(world.channel.threads)) == (1, 2)
    world.sql("DROP TRIGGER fault")
    await (world.restart() if then == "restart" else world.wait(MINUTE))
    assert len(await games(world)) == len(world.channel.threads) == 3


@pytest.mark.logs_errors
async def test_a_result_counts_with_its_game_or_not_at_all(world):
    await begin(world)
    game = (await games(world))[0]
    world.sql(
        "CREATE TRIGGER fault BEFORE UPDATE ON games WHEN new.status = 'finished'"
        " BEGIN SELECT abs(-9223372036854775808); END"
    )
    await world.slash(game.mover, "woof leave", game.thread)
    assert not any(each.score for each in (await stored(world)).pairings)
    world.sql("DROP TRIGGER fault")
    for person in (game.mover, game.waiter):
        await world.slash(person, "woof leave", game.thread)
    await world.restart()
    assert f"1. {game.waiter.user.global_name}: 1 win of 1" in alt(post(world))
    assert "1 of 3 played" in alt(post(world))


async def test_a_game_whose_thread_is_deleted_goes_on_in_a_new_one(world):
    await begin(world)
    game = (await games(world))[0]
    await world.press(game.mover, "draw", on=world.board(game.thread))
    state = (await world.session(game.id)).state
    await world.wait(2 * DAY)
    world.env.backend.delete_channel(game.thread.id)
    await world.wait(1)
    moved = (await games(world))[0]
    assert (moved.id, (await world.session(game.id)).state) == (game.id, state)
    assert moved.mover.mention in world.board(moved.thread).content
    assert f"<#{moved.thread.id}>" in post(world).content
    await world.wait(DAY + 1)
    assert "last call" in world.board(moved.thread).content
    await win(world, moved, moved.mover)
    assert "1 of 3 played" in alt(post(world))


async def test_the_standings_come_back_after_a_deletion_and_catch_up_after_an_outage(world):
    await begin(world)
    first, second, _ = await games(world)
    world.env.backend.delete_message(world.channel.id, post(world).id)
    await win(world, first, first.mover)
    assert "1 of 3 played" in alt(post(world))
    world.env.inject_error("*", f"/channels/{world.channel.id}/*", status=503, times=None)
    await win(world, second, second.mover)
    await world.restart(away=2 * HOUR, meanwhile=world.env.backend.faults.clear)
    assert "2 of 3 played" in alt(post(world))


@pytest.mark.logs_errors
async def test_a_damaged_game_is_played_afresh(world):
    people = await begin(world)
    world.sql("UPDATE games SET state = 'chewed' WHERE id = 1")
    await world.wait(DAY + 1)
    await play_out(world, people)
    assert "Alex is the champion" in post(world).content


@pytest.mark.logs_errors
async def test_a_damaged_league_frees_its_channel_and_its_games_can_end(world):
    people = await begin(world)
    world.sql("UPDATE leagues SET details = 'chewed'")
    assert "no longer here" in (await world.press(world.alex, "manage", on=post(world))).content
    await play_out(world, people)
    await sign_up(world, people)
    assert "(3/16)" in post(world).content


async def test_a_restore_takes_the_standings_back_and_reuses_the_lost_games_threads(world):
    people = await begin(world, 5)
    backup = take_backup(world)
    await world.wait(2 * HOUR)
    for _ in range(2):
        for game in await games(world):
            await world.slash(game.mover, "woof leave", game.thread)
    await go_back(world, backup)
    assert "0 of 10 played" in alt(post(world))
    while on := await games(world):
        await both_move(world, on[0].thread, on[0].id)
        await world.slash(min(on[0].players, key=people.index), "woof leave", on[0].thread)
    assert len(world.channel.threads) == 10
    assert world.sql("SELECT user_id FROM titles") == [(people[-1].id,)]


@pytest.mark.parametrize("offline", [False, True])
async def test_a_league_closes_with_its_channel(world, offline):
    await begin(world)
    if offline:
        await world.restart(meanwhile=lambda: world.unheard("delete_channel", world.channel.id))
    else:
        world.env.backend.delete_channel(world.channel.id)
    await world.wait(1)
    assert (await stored(world)).closed_because == "unreachable"


async def test_a_servers_leagues_are_deleted_a_month_after_its_removal(world):
    await play_out(world, await begin(world))
    await begin(world)
    world.env.backend.remove_guild(world.guild.id)
    await world.wait(1)
    assert world.sql("SELECT status FROM leagues ORDER BY id") == [("finished",), ("playing",)]
    await world.wait(30 * DAY)
    assert not any(b"%d" % each.id in in_rows(world) for each in (world.guild, world.alex))
