"""Call me and Call players: who is called, how often, and what is left afterwards."""

import pytest
from msgspec.structs import replace

from sessions.community.forgetting import forget
from sessions.files.backup import back_up, restore
from tests.cogs.finding.calling import call, calls, crowd, fill_seats, ids, lobby, sign_up
from tests.cogs.promises.test_forgetting import forget_me
from tests.cogs.promises.test_removal import remove_the_bot
from tests.cogs.world import DAY, HOUR, MINUTE, control, labels


@pytest.fixture
async def waiting(world):
    """Alex has a lobby that lasts for days, and Billie and Casey want to be called."""
    await world.slash(world.alex, "life start", pace="days")
    await sign_up(world, world.billie, world.casey)
    return world


def lookups(world):
    return sum("/members/" in each.path for each in world.limited_calls())


@pytest.mark.parametrize(
    ("command", "given"),
    [("woof start", {}), ("life start", {}), ("meow start", {"table": "seated"})],
)
async def test_a_call_notifies_those_who_asked_and_seats_them_in_one_press(world, command, given):
    await world.slash(world.alex, command, **given)
    assert {"Call me", "Call players"} <= set(labels(lobby(world)))
    await sign_up(world, world.alex, world.billie)
    assert await call(world) == ("📣 Called 1 person.", ids(world.billie))
    (post,) = calls(world)
    assert world.billie.mention in post.content
    assert not post.flags.suppress_notifications
    await world.press(world.billie, "answer_call", on=post)
    assert (await world.session()).table.seat_of(world.billie.id) == 1
    assert "Billie" in lobby(world).content


async def test_whoever_answers_a_call_is_told_once_how_it_went(waiting):
    world = waiting
    await world.slash(world.billie, "life start", thread=True)
    await call(world)
    (post,) = calls(world)
    assert "have joined" in (await world.press(world.billie, "answer_call", on=post)).content
    assert "already" in (await world.press(world.billie, "answer_call", on=post)).content


async def test_a_challenge_calls_nobody_else(world):
    await world.slash(world.alex, "woof start", opponent=world.billie)
    assert not {"Call me", "Call players"} & set(labels(world.board()))


async def test_call_me_says_how_one_stands_and_offers_to_stop(world):
    await world.slash(world.alex, "life start")
    first = await world.press(world.billie, "call_me")
    assert first.flags.ephemeral
    assert "now on" in first.content
    again = await world.press(world.billie, "call_me")
    assert "already on" in again.content
    await world.press(world.billie, "stop_calls", on=again)
    assert "You are off" in world.fresh(again).content
    told, called = await call(world)
    assert "nobody else here has pressed **Call me**" in told
    assert not called
    await world.press(world.billie, "call_me", on=world.fresh(again))
    assert (await call(world))[1] == ids(world.billie)


async def test_the_list_is_for_one_game_in_one_server(waiting):
    world, other = waiting, waiting.guild.create_text_channel("other")
    await world.slash(world.alex, "woof start", other)
    assert not (await call(world, channel=other))[1]
    server = world.server("Elsewhere")
    far, host = server.create_text_channel("games"), world.person("Dana", server)
    server.add_member(world.billie.user)
    await world.slash(host, "life start", far)
    assert not (await call(world, host, far))[1]


async def test_the_call_stops_calls_for_its_game_or_for_all(waiting):
    world, other = waiting, waiting.guild.create_text_channel("other")
    await world.slash(world.alex, "woof start", other)
    await sign_up(world, world.billie, channel=other)
    await call(world)
    (post,) = calls(world)
    told = await world.press(world.billie, "stop_calls", on=post)
    assert told.flags.ephemeral
    assert "still on it for Woof Days" in told.content
    assert world.fresh(post).content == post.content
    await world.press(world.billie, "stop_calls", "", on=told)
    assert world.sql("SELECT user_id FROM call_list") == [(world.casey.id,)]
    await world.wait(3 * HOUR)
    assert (await call(world))[1] == ids(world.casey)
    assert len(calls(world)) == 1


async def test_only_somebody_at_the_table_calls(waiting):
    assert await call(waiting, waiting.moderator) == ("Press **Join** first.", [])


async def test_three_hours_hold_across_servers_restarts_and_signing_up_anew(waiting):
    world, server = waiting, waiting.server("Elsewhere")
    far, host = server.create_text_channel("games"), world.person("Dana", server)
    await world.slash(host, "woof start", far, pace="days")
    await sign_up(world, server.add_member(world.billie.user), channel=far)
    await call(world)
    await world.press(world.billie, "stop_calls", on=calls(world)[0])
    await sign_up(world, world.billie)
    await world.restart(away=3 * HOUR - MINUTE)
    told = "Nobody was called. 2 on the list were called in the last three hours."
    assert await call(world) == (told, [])
    assert not (await call(world, host, far))[1]
    await world.wait(MINUTE)
    assert (await call(world, host, far))[1] == ids(world.billie)
    assert (await call(world))[1] == ids(world.casey)


async def test_ten_at_a_time_take_turns_and_a_double_press_calls_once(world):
    await world.slash(world.alex, "life start", pace="days")
    fans = crowd(world, 14)
    await sign_up(world, *fans)
    told, first = await call(world)
    assert told == "📣 Called 10 people. 4 more are in line for the next call."
    assert len(first) == lookups(world) == 10
    told, called = await call(world)
    assert "just been called" in told
    assert not called
    await world.wait(4 * HOUR)
    _, second = await call(world)
    assert len(second) == 10
    assert {*first, *second} == {*ids(*fans)}


async def test_nobody_is_called_who_is_away_hushed_shut_out_or_gone(waiting):
    world = waiting
    asleep, shut_out, gone, awake = fans = crowd(world, 4)
    await sign_up(world, *fans)
    await world.slash(world.billie, "barkade away", days=2)
    for person, ahead in ((asleep, 0), (awake, 6)):
        hours = tuple((world.env.now().hour + ahead + each) % 24 for each in (0, 2))
        await world.bot.services.preferences.change_person(
            person.id, lambda own, hours=hours: replace(own, quiet_hours=hours)
        )
    await world.deny(shut_out, view_channel=True)
    world.unheard("remove_member", world.guild.id, gone.id)
    told, called = await call(world)
    assert called == ids(world.casey, awake)
    assert told == (
        "📣 Called 2 people. 2 are away or have quiet hours. 1 cannot see this channel."
        " 1 has left the server."
    )
    assert calls(world)[0].content.count("<@") == 2
    assert not world.sql("SELECT 1 FROM call_list WHERE user_id = ?", gone.id)


async def test_a_private_thread_calls_only_its_members(waiting):
    world, thread = waiting, waiting.private_thread(waiting.alex)
    for user_id in (world.bot.user.id, world.alex.id, world.billie.id):
        world.env.backend.add_thread_member(thread.id, user_id)
    await world.env.settle()
    await world.slash(world.alex, "life start", thread)
    told, called = await call(world, channel=thread)
    assert called == ids(world.billie)
    assert "1 cannot see" in told


async def test_a_public_thread_calls_whoever_sees_its_channel(waiting):
    world = waiting
    await world.slash(world.alex, "life start", thread=True)
    await world.deny(world.casey, view_channel=True)
    assert (await call(world, channel=world.channel.threads[0]))[1] == ids(world.billie)


async def test_those_shut_out_cost_few_requests_and_do_not_block_the_line(world):
    await world.slash(world.alex, "life start")
    fans = crowd(world, 22)
    await sign_up(world, *fans, world.billie)
    world.sql("UPDATE call_list SET had_turn_at = 1 WHERE user_id = ?", world.billie.id)
    for fan in fans:
        await world.deny(fan, view_channel=True)
    told, _ = await call(world)
    assert "20 cannot see this channel. 3 more are in line" in told
    assert lookups(world) == 20
    assert (await call(world))[1] == ids(world.billie)


async def test_looking_in_vain_has_a_limit(waiting):
    world = waiting
    for person in (world.billie, world.casey):
        await world.deny(person, view_channel=True)
    told = [(await call(world))[0] for _ in range(6)]
    assert "several times" in told[-1]
    assert lookups(world) == 10


async def test_in_doubt_nobody_is_called_or_loses_their_turn(waiting):
    world = waiting
    world.env.inject_error("GET", "/guilds/*/members/*", status=503, times=2)
    told, called = await call(world)
    assert "For 2, Discord did not say" in told
    assert not called
    assert (await call(world))[1] == ids(world.billie, world.casey)


async def test_a_crash_between_sending_and_noting_it_repeats_nothing(waiting):
    world = waiting
    await call(world)
    since = len(world.env.http_requests)
    await world.restart(meanwhile=lambda: world.sql("UPDATE calls SET message_id = NULL"))
    (post,) = calls(world)
    assert not world.pinged(since)
    assert world.sql("SELECT message_id FROM calls") == [(post.id,)]


async def held_up(world):
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    assert "not confirmed" in (await call(world))[0]


async def test_a_call_that_was_held_up_follows_for_those_who_still_want_it(waiting):
    world = waiting
    await held_up(world)
    await forget_me(world, world.casey)
    await world.restart(meanwhile=world.env.backend.faults.clear)
    (post,) = calls(world)
    assert post.content.endswith(f"! {world.billie.mention}")


async def test_a_call_that_never_went_out_costs_nobody_their_three_hours(waiting):
    world = waiting
    await held_up(world)
    await world.restart(away=11 * MINUTE, meanwhile=world.env.backend.faults.clear)
    assert not calls(world)
    assert (await call(world))[1] == ids(world.billie, world.casey)


async def test_a_board_in_doubt_does_not_take_the_call_for_its_stray(waiting):
    world = waiting
    await call(world)
    await world.restart(meanwhile=lambda: world.sql("UPDATE games SET version = version + 1"))
    assert len(calls(world)) == 1


@pytest.mark.parametrize("how", ["begins", "fills", "empties", "expires", "ends while down"])
async def test_the_call_goes_with_its_lobby(world, how):
    await world.slash(world.alex, "woof start", pace="live")
    await sign_up(world, world.casey)
    await call(world)
    old = world.screen(calls(world)[0])
    if how == "begins":
        await world.press(world.alex, "add", on=lobby(world))
        assert calls(world)
        await world.press(world.alex, "begin", on=lobby(world))
    elif how == "fills":
        await fill_seats(world)
    elif how == "empties":
        await world.press(world.alex, "unjoin", on=lobby(world))
    elif how == "expires":
        await world.wait(16 * MINUTE)
    else:
        world.env.inject_error("DELETE", "/channels/*/messages/*", status=503, times=None)
        await world.press(world.alex, "unjoin", on=lobby(world))
        assert calls(world)
        await world.restart(meanwhile=world.env.backend.faults.clear)
    assert not calls(world)
    assert not world.sql("SELECT * FROM calls")
    assert "No seat is free" in (await world.press_old(world.casey, old, "answer_call")).content


async def test_a_deleted_channel_leaves_no_call(waiting):
    await call(waiting)
    waiting.env.backend.delete_channel(waiting.channel.id)
    await waiting.env.settle()
    assert not waiting.sql("SELECT * FROM calls")


def stored(world):
    rows = world.sql("SELECT user_id FROM call_list UNION ALL SELECT user_id FROM last_called")
    return {user_id for (user_id,) in rows}


async def test_forgetting_covers_the_list_also_after_a_restore(waiting):
    world = waiting
    await call(world)
    backup = back_up(world.path, world.path.with_name("copy.db"))
    await forget_me(world, world.billie)
    assert stored(world) == {world.casey.id}
    await world.restart(meanwhile=lambda: restore(backup, world.path))
    assert stored(world) == {world.casey.id}
    await world.wait(3 * HOUR)
    assert (await call(world))[1] == ids(world.casey)


async def test_somebody_forgotten_while_discord_is_asked_is_not_written_back(waiting, monkeypatch):
    world, services = waiting, waiting.bot.services
    ask = services.sight.standing_of

    async def ask_and_forget(user_id, press):
        if user_id == world.billie.id:
            await forget(services.tables, user_id, services.leave_table)
        return await ask(user_id, press)

    monkeypatch.setattr(services.sight, "standing_of", ask_and_forget)
    assert await call(world) == ("📣 Called 1 person.", ids(world.casey))
    assert stored(world) == {world.casey.id}


async def test_a_sign_up_that_forgetting_overtakes_is_not_stored(world):
    await world.slash(world.alex, "life start")
    services = world.bot.services
    await forget(services.tables, world.billie.id, services.leave_table, asked=2**62)
    assert not control(await world.press(world.billie, "call_me"), "stop_calls")
    assert not stored(world)


async def test_a_removed_server_takes_its_list_along(waiting):
    await call(waiting)
    await remove_the_bot(waiting)
    await waiting.wait(31 * DAY)
    assert not waiting.sql("SELECT 1 FROM call_list UNION SELECT 1 FROM calls")
