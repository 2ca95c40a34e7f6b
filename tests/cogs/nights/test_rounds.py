"""A round's limit, stand-ins, leaving, and what goes wrong on the way."""

import pytest

from tests.cogs.leagues.playing import end, games, post, remove, stored, win, withdraw
from tests.cogs.nights.playing import (
    answer_card,
    begin,
    crowd,
    duel,
    is_on,
    move,
    play_duels,
    points,
    sign_up,
)
from tests.cogs.promises.test_forgetting import forget_me, in_rows, traces
from tests.cogs.racing import next_card, right_answer
from tests.cogs.world import DAY, MINUTE, alt, control


async def draws(world, table, count, every):
    for _ in range(count):
        await world.wait(every)
        await world.press(await world.mover(table.id), "draw", on=board(world, table))


def board(world, table):
    return [each for each in world.public(table.thread) if each.attachments][-1]


def said(world, table):
    return "\n".join(each.content for each in world.public(table.thread))


async def result(world, table):
    return (await world.session(table.id)).table.result


async def test_the_limit_is_announced_warned_of_and_ends_on_equal_turns(world):
    await begin(world, game="woof", rounds=1)
    table = await duel(world)
    ends_at = int((await world.session(table.id)).table.created_at + 12 * MINUTE)
    assert "12 minutes" in post(world).content and f"<t:{ends_at}:R>" in said(world, table)
    await draws(world, table, 6, every=99)
    assert "⏳" not in said(world, table)
    await draws(world, table, 1, every=99)
    assert "This round’s time is up" in said(world, table)
    await world.wait(60)
    assert "as many turns" in board(world, table).content and await is_on(world, table)
    await draws(world, table, 1, every=1)
    last, podium = world.public(table.thread)
    assert "your turn" not in last.content and "Ended early" in alt(last)
    assert "share the win" in podium.content and "scored as it stood" in podium.content
    assert podium.content.count("+50") == 2 and (await result(world, table)).rated == (0, 1)
    assert sorted((await points(world)).values()) == [0, 50, 50]
    assert "No champion" in post(world).content


async def test_with_equal_turns_the_limit_ends_the_game_at_once_by_the_score(world):
    await begin(world, game="woof", rounds=1, minutes=5)
    table = await duel(world)
    for _ in range(4):
        await world.wait(70)
        await move(world, table)
    totals = (await world.session(table.id)).view().totals
    await world.wait(21)
    assert len(set(totals)) == 2
    assert (await result(world, table)).winners == (totals.index(max(totals)),)
    replay = await world.press(table.players[0], "replay", on=world.board(table.thread))
    assert replay.attachments


@pytest.mark.parametrize("outage", ["restart", "permission"])
async def test_downtime_does_not_use_up_a_round(world, outage):
    await begin(world, game="woof", rounds=1, minutes=5)
    table = await duel(world)
    ends_at = (await world.session(table.id)).table.round.ends_at
    await draws(world, table, 1, every=30)
    if outage == "restart":
        await world.restart(away=20 * MINUTE)
    else:
        await world.deny(send_messages_in_threads=True)
        await draws(world, table, 1, every=0)
        await world.wait(20 * MINUTE)
        await world.deny()
    await world.wait(2)
    session = await world.session(table.id)
    assert session.table.round.ends_at == pytest.approx(ends_at + 20 * MINUTE, abs=5)
    assert f"<t:{int(session.table.round.ends_at)}:R>" in board(world, table).content
    assert session.table.is_open and not session.table.ranked_last


async def test_a_stand_in_comes_unasked_and_the_seat_can_be_taken_back(world):
    await begin(world, 4, game="woof", rounds=2)
    table, other = await games(world)
    slow = table.players[0]
    await win(world, other, other.players[0])
    await world.wait(MINUTE + 1)
    assert "A computer takes over" in board(world, table).content
    await world.wait(MINUTE)
    assert f"<@{slow.id}>, you did not move in time" in said(world, table)
    assert not control(board(world, table), "claim")
    await world.press(slow, "take_back", on=board(world, table))
    await draws(world, table, 2, every=5)
    await win(world, table, slow)
    assert (await points(world))[slow.user.global_name] == 100 and await games(world, slow)


async def test_who_ends_with_a_stand_in_loses_whatever_the_score(world):
    await begin(world, game="woof", rounds=1, minutes=5)
    table = await duel(world)
    await world.wait(2 * MINUTE + 1)
    await draws(world, table, 2, every=80)
    await world.wait(30)
    await draws(world, table, 1, every=0)
    totals = (await world.session(table.id)).view().totals
    assert totals[0] > totals[1] and (await result(world, table)).winners == (1,)
    assert "No champion" in post(world).content


@pytest.mark.parametrize("game", ["meow", "woof", "life"])
async def test_a_night_in_which_nobody_moves_ends_by_itself(world, game):
    await begin(world, game=game)
    for _ in range(15):
        await world.wait(MINUTE)
    assert "No champion" in post(world).content and "ended early" in post(world).content
    assert not await games(world) and set((await points(world)).values()) == {0}


async def test_with_fewer_than_three_the_night_waits_and_then_two_play_on(world):
    people = await begin(world, game="woof")
    first = await duel(world)
    (third,) = set(people) - set(first.players)
    await withdraw(world, third)
    await win(world, first, first.players[0])
    assert "Too few players" in post(world).content and not await games(world)
    await world.restart(away=5)
    await world.wait(3 * MINUTE)
    await play_duels(world, first.players)
    await world.press(third, "join", on=post(world))
    assert len(await games(world)) == 2


async def test_who_asks_while_a_stand_in_plays_for_them_is_seated_again(world):
    await begin(world, 4, game="woof")
    table, other = await games(world)
    await win(world, other, other.players[0])
    await world.wait(2 * MINUTE + 1)
    await world.press(table.players[0], "join", on=post(world))
    await world.wait(2 * MINUTE)
    assert await games(world, table.players[0]) and not await games(world, table.players[1])


async def test_an_outage_does_not_use_up_the_wait_for_players(world):
    await begin(world, 4, game="woof")
    await world.wait(4 * MINUTE + 2)
    await world.restart(away=10 * MINUTE)
    assert "Too few players" in post(world).content


async def test_a_plan_makes_no_move_after_the_last_turn(world):
    await begin(world, game="woof", rounds=1, minutes=5)
    table = await duel(world)
    await draws(world, table, 3, every=99)
    await world.wait(10)
    await world.slash(table.players[0], "woof draw", table.thread)
    await draws(world, table, 1, every=0)
    assert (await world.session(table.id)).table.step == 4 and await result(world, table)


async def test_everybody_leaves(world):
    for person in await begin(world, 4):
        await withdraw(world, person)
    assert "No champion" in post(world).content and not await games(world)


async def test_leaving_a_table_is_a_final_loss_and_it_cannot_be_stopped(world):
    await begin(world, 3, game="life")
    (table,) = await games(world)
    leaver = table.players[1]
    refusal = await world.slash(leaver, "life stop", table.thread)
    assert "Only a moderator" in refusal.content
    assert "🪑" not in (await world.slash(leaver, "life leave", table.thread)).content
    assert not control(board(world, table), "take_back")
    await move(world, table)
    await world.slash(table.players[2], "life leave", table.thread)
    assert [*(await points(world)).values()] == [100, 0, 0]


async def test_beating_only_computers_and_leavers_brings_no_title(world):
    await begin(world, game="woof", rounds=1)
    table = await duel(world)
    await world.slash(table.players[0], "woof leave", table.thread)
    (alone,) = await games(world)
    await win(world, alone, alone.players[0])
    assert (await result(world, alone)).unrated == "computers"
    assert [*(await points(world)).values()] == [100, 100, 0]
    assert "No champion" in post(world).content


async def test_leaving_a_party_is_no_move_that_could_give_somebody_the_title(world):
    alex, billie, _ = await begin(world, game="meow", rounds=1)
    (party,) = await games(world)
    await world.slash(billie, "meow leave", party.thread)
    await answer_card(world, party, [alex])
    await world.wait(2 * MINUTE)
    assert (await points(world))["Alex"] == 100 and "No champion" in post(world).content


async def test_the_night_goes_on_when_its_organiser_is_forgotten(world):
    alex, *others = await begin(world, 4, game="woof", rounds=2)
    await forget_me(world, alex)
    await play_duels(world, others)
    assert sum(len(each.players) for each in await games(world)) == 3
    assert "Former player (out)" in alt(post(world))
    assert not any(trace in in_rows(world) for trace in traces(alex.id, "Alex"))
    assert (await stored(world)).organiser.id == others[0].id
    await end(world, world.moderator)
    assert "ended the game night early" in post(world).content
    table = await duel(world)
    await world.wait(20 * MINUTE)
    assert control(board(world, table), "claim") and "Round" not in board(world, table).content


async def test_only_a_moderator_outside_it_removes_a_player_who_then_stays_out(world):
    alex, billie, _ = await begin(world)
    refusal = await world.press(alex, "manage", on=post(world))
    assert "only a moderator" in refusal.content and not refusal.components
    await remove(world, world.moderator, billie)
    assert "were removed" in (await world.press(billie, "join", on=post(world))).content


@pytest.mark.parametrize("game", ["meow", "woof"])
async def test_a_game_goes_on_in_a_new_thread_when_its_own_is_deleted(world, game):
    await begin(world, game=game)
    table = await duel(world)
    await world.wait(31)
    called = len(world.env.http_requests)
    world.env.backend.delete_channel(table.thread.id)
    await world.env.settle()
    again = await duel(world)
    assert again.id == table.id and f"<#{again.thread.id}>" in post(world).content
    assert set(world.pinged(called)) == {each.id for each in table.players}
    if game == "meow":
        await answer_card(world, again, again.players[:1])
        assert max((await world.session(table.id)).view().scores) == 3
    else:
        assert await move(world, again)


async def test_a_party_that_stays_paused_is_scored_at_the_limit(world):
    people = await begin(world, game="meow", rounds=1)
    (party,) = await games(world)
    await answer_card(world, party, people[1:2], people[:1])
    await world.restart(away=30 * MINUTE)
    assert (await world.session(party.id)).table.paused
    await world.wait(8 * MINUTE)
    assert "scored as it stood" in world.board(party.thread).content
    assert await points(world) == {"Billie": 100, "Alex": 50, "Casey": 0}
    assert "Billie is the champion" in post(world).content


@pytest.mark.parametrize("mended", [True, False])
async def test_a_round_waits_for_its_threads_but_not_for_ever(world, mended):
    people = await begin(world, 4, game="woof")
    await world.deny(create_public_threads=True)
    await play_duels(world, people)
    assert f"<@{people[0].id}>, a game is waiting" in post(world).content
    await withdraw(world, people[3])
    await world.wait(20 * MINUTE if mended else DAY)
    await world.deny()
    if not mended:
        assert "could not use its threads for a day" in post(world).content
        assert (await stored(world)).status == "closed"
        return
    opened = await games(world)
    assert sorted(each.computers for each in opened) == [0, 1]
    session = await world.session(opened[0].id)
    assert session.table.round.ends_at == pytest.approx(
        world.env.now().timestamp() + 12 * MINUTE, abs=5
    )


async def test_an_organiser_cannot_end_a_night_that_has_begun_and_its_tables_hear_of_an_end(world):
    people = crowd(world, 3)
    await sign_up(world, people, game="woof")
    early = await world.press(world.alex, "manage", on=post(world))
    await world.press(world.alex, "start", on=post(world))
    assert not control(await world.press(world.alex, "manage", on=post(world)), "end")
    assert "only a moderator" in (await world.press(world.alex, "end", on=early)).content
    table = await duel(world)
    await end(world, world.moderator)
    assert "A moderator ended" in post(world).content
    assert "night has ended early" in said(world, table)


@pytest.mark.parametrize("rounds", [1, 2])
async def test_only_a_round_with_another_to_come_points_to_join(world, rounds):
    people = await begin(world, game="meow", rounds=rounds)
    (party,) = await games(world)
    card = await next_card(world, party.thread)
    late = await world.person("Dana").click(card, label=right_answer(card))
    assert ("Press **Join**" in late.response.content) == (rounds == 2)
    await answer_card(world, party, people[1:])
    await world.wait(3 * MINUTE)
    assert "Billie +100 · Casey +50 · Alex +0 (no move)" in said(world, party)
    assert ("**Join**" in said(world, party)) == (rounds == 2)


async def test_a_stand_in_in_the_last_round_promises_no_other_seat(world):
    await begin(world, game="woof", rounds=1)
    table = await duel(world)
    await world.wait(2 * MINUTE + 1)
    assert "did not move in time" in said(world, table) and "Join" not in said(world, table)
