"""A league needs no arbiter: last calls, holidays, and people who go."""

from tests.cogs.club.test_away import notified
from tests.cogs.duelling import both_move
from tests.cogs.leagues.playing import begin, games, play_out, post, reason, stored, win, withdraw
from tests.cogs.promises.test_forgetting import forget_me, in_files, in_rows, traces
from tests.cogs.world import DAY, HOUR, MINUTE, alt, control


async def at_the_last_call(world):
    await begin(world, days=2)
    await world.wait(2 * DAY + 1)
    return (await games(world))[0]


async def test_an_overdue_player_is_called_once_more_even_if_muted_and_then_forfeits(world):
    await begin(world, days=2)
    game = (await games(world))[0]
    await world.press(game.mover, "me", "mute", await world.slash(game.mover, "barkade me"))
    requests = len(world.env.http_requests)
    await world.wait(3 * DAY - MINUTE)
    assert notified(world, requests).count(game.mover.id) == 1
    board = world.board(game.thread)
    assert "or you forfeit" in board.content
    assert not any(control(board, name) for name in ("claim", "stand_in", "give_up"))
    await world.wait(2 * MINUTE)
    assert "did not move after the last call" in world.board(game.thread).content
    assert "No champion" in post(world).content


async def test_a_move_answers_the_last_call(world):
    game = await at_the_last_call(world)
    await world.press(game.mover, "draw", on=world.board(game.thread))
    await world.wait(2 * DAY - MINUTE)
    assert await reason(world, game) is None
    assert "last call" not in world.board(game.thread).content


async def test_nobody_forfeits_while_the_bot_is_down(world):
    game = await at_the_last_call(world)
    requests = len(world.env.http_requests)
    await world.restart(away=5 * DAY)
    await world.wait(DAY - MINUTE)
    assert await reason(world, game) is None
    assert notified(world, requests).count(game.mover.id) == 1
    await world.wait(2 * MINUTE)
    assert await reason(world, game) == "forfeit.time"


async def test_nobody_forfeits_after_a_last_call_that_could_not_be_posted(world):
    await begin(world, days=2)
    game = (await games(world))[0]
    await world.wait(2 * DAY - MINUTE)
    for outage in (20 * HOUR, 5 * DAY):
        await world.deny(send_messages_in_threads=True)
        await world.slash(game.mover, "barkade away", days=0)
        await world.restart(away=outage)
        await world.deny()
        await world.wait(DAY - HOUR)
        assert await reason(world, game) is None
    await world.wait(3 * DAY)
    assert await reason(world, game) == "forfeit.time"


async def test_a_holiday_stops_the_last_call_and_does_not_renew_it(world):
    game = await at_the_last_call(world)
    await world.wait(20 * HOUR)
    await world.slash(game.mover, "barkade away", days=10)
    await world.wait(6 * DAY)
    await world.slash(game.mover, "barkade away", days=0)
    await world.wait(4 * HOUR - MINUTE)
    assert await reason(world, game) is None
    await world.wait(2 * MINUTE)
    assert await reason(world, game) == "forfeit.time"


async def test_leaving_a_game_forfeits_only_that_one_and_a_rematch_does_not_count(world):
    alex, billie, _ = await begin(world)
    (game,) = await games(world, alex, billie)
    await world.slash(billie, "woof leave", game.thread)
    assert await reason(world, game) == "forfeit.left"
    assert len(await games(world, billie)) == 1
    assert (
        "Forfeited against Alex" in (await world.press(billie, "describe", on=post(world))).content
    )
    before = await stored(world)
    await world.press(billie, "rematch", on=world.board(game.thread))
    await world.press(alex, "join", on=world.board(game.thread))
    await win(world, *await games(world, alex, billie), billie)
    assert await stored(world) == before


async def test_a_stopped_game_counts_for_neither(world):
    people = await begin(world)
    await world.slash(world.moderator, "woof stop", (await games(world, *people[:2]))[0].thread)
    await play_out(world, people)
    assert "Alex and Billie are joint champions" in post(world).content


async def test_who_withdraws_forfeits_the_rest_and_keeps_no_title(world):
    people = await begin(world, 6)
    for _ in range(3):
        await win(world, (await games(world, world.alex))[0], world.alex)
    await withdraw(world, world.alex)
    assert await games(world, world.alex) == []
    assert "6. Alex (out): 3 wins of 5" in alt(post(world))
    assert "not in this league" in (await world.press(people[0], "leave", on=post(world))).content


async def test_who_leaves_the_server_forfeits_the_rest(world):
    await begin(world, 6, days=2)
    leaver = (await games(world))[0].mover
    world.guild.remove_member(leaver)
    await world.wait(DAY + MINUTE)
    assert await games(world, leaver) == []
    assert f"{leaver.user.global_name} (out): 0 wins of 5" in alt(post(world))


async def test_who_is_forgotten_forfeits_the_rest_and_leaves_no_trace(world):
    alex, billie, *_ = await begin(world, 6, name="Alex’s Cup")
    await win(world, (await games(world, alex))[0], alex)
    theirs = await games(world, alex)
    for game in theirs:
        await both_move(world, game.thread, game.id)
    await forget_me(world, alex)
    assert not any(each in in_rows(world) + in_files(world) for each in traces(alex.id, "Alex"))
    assert "Former player (out): 1 win of 5" in alt(post(world))
    assert "Alex" not in post(world).content + alt(post(world))
    for game in theirs:
        assert len((await world.session(game.id)).table.result.ratings) == 1
    assert control(await world.press(billie, "manage", on=post(world)), "end")


async def test_being_forgotten_takes_a_name_off_the_signup(world):
    await world.slash(world.alex, "woof league")
    await world.press(world.billie, "join")
    await forget_me(world, world.billie)
    assert "(1/16):** Alex" in post(world).content


async def test_titles_add_up_and_go_with_a_record_or_a_person(world):
    alex, billie, casey = await begin(world)
    await play_out(world, [billie, alex, casey])
    for name in ("Spring Cup", "Summer Cup"):
        await play_out(world, await begin(world, name=name))
    card = await world.slash(world.moderator, "barkade stats", member=alex)
    assert "2 times champion, lately of Summer Cup" in alt(card)
    question = await world.press(world.moderator, "remove_record", on=card)
    await world.press(world.moderator, "remove_record", on=question)
    assert world.sql("SELECT user_id FROM titles") == [(billie.id,)]
    await forget_me(world, billie)
    assert not any(each in in_rows(world) for each in traces(billie.id, "Billie"))


async def test_a_forfeited_game_can_be_replayed_and_described(world):
    await begin(world)
    game = (await games(world))[0]
    await world.press(game.mover, "draw", on=world.board(game.thread))
    await withdraw(world, game.mover)
    podium = world.board(game.thread)
    assert "no longer in the league, and forfeits" in podium.content
    assert (await world.press(game.waiter, "replay", on=podium)).attachments
    assert "left" in (await world.press(game.waiter, "describe", on=podium)).content
