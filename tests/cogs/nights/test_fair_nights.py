"""Where a night meets leaving, stand-ins, forgetting and downtime."""

from tests.cogs.leagues.playing import games, post, stored, win, withdraw
from tests.cogs.nights.playing import answer_card, begin, crowd, play_duels, points, sign_up
from tests.cogs.nights.test_rounds import board, draws, result
from tests.cogs.promises.test_forgetting import forget_me
from tests.cogs.racing import next_card, right_answer
from tests.cogs.world import DAY, MINUTE, control, labels


async def test_leaving_beside_a_stand_in_is_a_loss(world):
    await begin(world, 4, game="woof", rounds=1)
    table, _ = await games(world)
    await draws(world, table, 4, every=1)
    await world.wait(2 * MINUTE + 1)
    told = await world.slash(table.players[1], "woof leave", table.thread)
    assert "that loss counts for your rating" in told.content
    before, after = (await result(world, table)).ratings[1]
    assert after < before


async def test_a_computer_that_is_left_alone_stays_a_computer(world):
    await begin(world, 3, game="woof", rounds=1)
    table = next(each for each in await games(world) if len(each.players) == 1)
    await world.wait(5)
    await world.slash(table.players[0], "woof draw", table.thread)
    await world.wait(5)
    await world.slash(table.players[0], "woof leave", table.thread)
    computer = (await world.session(table.id)).table.players[1]
    assert computer.moved and computer.level
    assert (await result(world, table)).winners == (1,)


async def test_a_stand_ins_win_brings_no_points_to_who_never_moved(world):
    await begin(world, 4, game="woof", rounds=1, minutes=5)
    table, other = await games(world)
    idler = table.players[0]
    await win(world, other, other.players[0])
    await world.wait(2 * MINUTE + 1)
    await draws(world, table, 2, every=80)
    await world.wait(30)
    await world.press(idler, "take_back", on=board(world, table))
    await draws(world, table, 1, every=0)
    assert not (await world.session(table.id)).table.players[0].moved
    assert (await points(world))[idler.user.global_name] == 0


async def test_who_is_forgotten_while_a_party_has_no_thread_ranks_last(world):
    people = await begin(world, 4, game="meow", rounds=1)
    (party,) = await games(world)
    for _ in range(2):
        await answer_card(world, party, people[:1], people[1:])
    await world.deny(create_public_threads=True)
    world.env.backend.delete_channel(party.thread.id)
    await world.env.settle()
    await forget_me(world, people[0])
    await world.deny()
    (party,) = await games(world)
    await answer_card(world, party, people[1:2], people[2:])
    await world.wait(3 * MINUTE)
    assert await points(world) == {"Billie": 100, "Casey": 50, "Guest4": 50, None: 0}
    assert "Billie is the champion" in post(world).content


async def test_downtime_does_not_use_up_the_day_for_threads(world):
    people = await begin(world, 4, game="woof")
    await world.deny(create_public_threads=True)
    await play_duels(world, people)
    await world.bot.close()
    await world.deny()
    await world.restart(away=DAY + MINUTE)
    assert (await stored(world)).status == "playing"


async def test_a_party_paused_by_downtime_calls_its_players_and_offers_only_to_go_on(world):
    people = await begin(world, 4)
    (party,) = await games(world)
    since = len(world.env.http_requests)
    await world.restart(away=3 * MINUTE)
    await world.wait(5)
    assert sorted(world.pinged(since)) == sorted(each.id for each in people)
    assert labels(world.board(party.thread)) == ["Go on", "Describe"]


async def test_play_again_at_a_table_calls_nobody_away_from_the_next_round(world):
    people = await begin(world, 6)
    (party,) = await games(world)
    await answer_card(world, party, people[:4])
    await world.wait(2 * MINUTE)
    since = len(world.env.http_requests)
    await world.press(people[1], "rematch", on=world.board(party.thread))
    assert control(world.board(party.thread), "join") and not world.pinged(since)


async def test_a_night_whose_tables_cannot_be_posted_says_so_and_ends_after_a_day(world):
    await begin(world, 4, game="woof", rounds=2)
    await world.deny(send_messages_in_threads=True)
    await world.wait(3 * MINUTE)
    assert "Send Messages in Threads" in post(world).content
    await world.wait(DAY)
    assert "could not use its threads for a day" in post(world).content


async def test_the_last_person_at_a_party_neither_holds_up_nor_misses_the_round(world):
    _, *others = await begin(world, rounds=2)
    (party,) = await games(world)
    for person in others:
        await world.slash(person, "meow leave", party.thread)
    assert (await points(world))["Alex"] == 100
    assert not (await stored(world)).entrants[0].resting


async def test_a_moderator_cannot_step_out_to_remove_the_leader(world):
    people = [*crowd(world, 5), world.moderator]
    await sign_up(world, people, game="woof")
    await world.press(world.alex, "start", on=post(world))
    await withdraw(world, world.moderator)
    panel = await world.press(world.moderator, "manage", on=post(world))
    refusal = await world.choose(world.moderator, str(world.alex.id), on=panel)
    assert "You play in this night" in refusal.content


async def test_no_player_removes_a_rival_who_has_missed_a_round(world):
    people = [*crowd(world, 3), world.moderator]
    await sign_up(world, people, game="woof")
    kept = await world.press(world.alex, "manage", on=post(world))
    await world.press(world.alex, "start", on=post(world))
    await world.wait(4 * MINUTE + 5)
    assert (await stored(world)).entrants[1].resting
    panel = await world.press(world.moderator, "manage", on=post(world))
    for person, on in ((world.alex, kept), (world.moderator, panel)):
        assert "moderator" in (await world.choose(person, str(people[1].id), on=on)).content
    assert not (await stored(world)).entrants[1].out


async def test_five_who_are_ready_are_not_too_few(world):
    people = await begin(world, 6, game="woof")
    await world.wait(4 * MINUTE + 5)
    for person in people[:5]:
        await world.press(person, "join", on=post(world))
    assert "The next round begins" in post(world).content


async def test_play_again_twice_does_not_tell_its_organiser_to_join(world):
    await play_duels(world, await begin(world, game="woof", rounds=1))
    last = post(world)
    await world.press(world.billie, "again", on=last)
    assert "you have signed up" in (await world.press(world.billie, "again", on=last)).content


async def test_idler_at_a_party_gets_nothing_when_the_others_leave(world):
    _, *others = await begin(world, rounds=2)
    (party,) = await games(world)
    for _ in range(5):
        await answer_card(world, party, others)
    for person in others:
        await world.slash(person, "meow leave", party.thread)
    alex = (await stored(world)).entrants[0]
    assert ((await points(world))["Alex"], alex.resting) == (0, True)


async def test_rematch_against_a_nights_computer_keeps_the_computer(world):
    await begin(world, 3, game="woof", rounds=1)
    table = next(each for each in await games(world) if each.computers)
    await win(world, table, table.players[0])
    await world.press(table.players[0], "rematch", on=board(world, table))
    new = (await world.session()).table
    assert [p.is_computer for p in new.players] == [False, True]


async def test_rematch_after_the_last_round_is_for_the_same_two(world):
    await begin(world, 4, game="woof", rounds=1)
    for table in await games(world):
        await win(world, table, table.players[0])
    assert (await stored(world)).status == "finished"
    await world.press(table.players[0], "rematch", on=board(world, table))
    new = (await world.session()).table
    assert [p.id for p in new.awaited] == [table.players[1].id]


async def test_who_left_the_night_is_not_told_they_have_signed_up(world):
    await begin(world, 5, game="woof")
    await withdraw(world, world.billie)
    told = await world.slash(world.billie, "barkade night")
    assert "Join that one" in told.content


async def test_cancelled_leave_at_a_nights_party_keeps_the_seat(world):
    await begin(world, 3, rounds=2)
    (party,) = await games(world)
    card = await next_card(world, party.thread)
    world.agrees = False
    question = await world.slash(world.alex, "meow leave", party.thread)
    await world.press(world.alex, "cancel", on=question)
    told = await world.press(world.alex, "answer", f"1:{right_answer(card)}", on=card)
    assert "you said" in told.content
