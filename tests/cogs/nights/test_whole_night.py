"""A whole game night, through the real bot."""

import re

from tests.cogs.leagues.playing import games, post, stored, win, withdraw
from tests.cogs.nights.playing import (
    answer_card,
    begin,
    crowd,
    is_on,
    move,
    play_duels,
    points,
    sign_up,
)
from tests.cogs.world import MINUTE, alt, labels


def links(world):
    return set(map(int, re.findall(r"<#(\d+)>", post(world).content)))


async def test_a_night_of_eleven_with_restarts_a_latecomer_a_leaver_and_an_idler(world):
    *early, late = crowd(world, 12)
    alex, leaver, idler = early[0], early[9], early[10]
    await sign_up(world, early, minutes=5)
    called = len(world.env.http_requests)
    await world.press(alex, "start", on=post(world))

    (party,) = await games(world)
    assert sorted(world.pinged(called)) == sorted(each.id for each in early)
    assert links(world) == {party.thread.id} and "Round 1 of 3" in post(world).content
    await world.wait(25)
    await answer_card(world, party, early[:10])
    await world.restart(away=20)
    assert "next round seats you" in (await world.press(late, "join", on=post(world))).content
    for card in range(9):
        await answer_card(world, party, early[: 9 - card], early[9 - card : 10])
    assert [*(await points(world)).values()] == [*range(100, 0, -10), 0, 0]
    assert "press **Join**: Guest11" in post(world).content

    duels = await games(world)
    assert [set(each.players) for each in duels[:2]] == [set(early[:2]), set(early[2:4])]
    assert [(each.players, each.computers) for each in duels[5:]] == [([late], 1)]
    assert links(world) == {each.thread.id for each in duels} and not await games(world, idler)
    await win(world, duels[0], alex)
    await world.restart(away=10 * MINUTE)
    assert len(await games(world)) == 5
    await withdraw(world, leaver)
    await world.press(idler, "join", on=post(world))
    await play_duels(world, [*early, late])

    roams = await games(world)
    assert [len(each.players) for each in roams] == [4, 4, 3] and not await games(world, leaver)
    met = [set(each.players) for each in duels if len(each.players) == 2]
    assert not any(pair <= set(each.players) for pair in met for each in roams)
    await world.restart(away=MINUTE)
    for _ in range(40):
        for table in await games(world):
            await move(world, table, but=[idler])
        if not any([await is_on(world, each) for each in roams]):
            break
        await world.wait(100)
    for table in roams:
        session = await world.session(table.id)
        assert session.table.result.reason == "round_over"
        assert "scored as it stood" in world.board(table.thread).content
        # The first dog's next turn has begun, or passed for want of a choice.
        assert session.view().round > 1 and session.view().active in (0, 1)

    last, scored = post(world), await points(world)
    assert "Alex is the champion" in last.content
    assert scored["Guest11"] == 0 and [*scored][-1] == "Guest10"
    assert [each.id for each in world.public()] == [last.id]
    assert "Game night champion" in alt(await world.slash(alex, "barkade stats"))
    assert "League champion" not in alt(await world.slash(alex, "barkade stats"))


async def test_a_finished_night_is_repeated_with_one_press(world):
    people = await begin(world, game="woof", rounds=1)
    await play_duels(world, people)
    last, plan = post(world), (await stored(world)).night.plan
    assert "champion" in last.content and labels(last) == ["Play again", "Describe"]
    await world.press(world.billie, "again", on=last)
    await world.press(world.casey, "again", on=last)
    again = await stored(world)
    assert (again.status, again.night.plan) == ("signup", plan)
    assert [each.name for each in again.remaining] == ["Billie", "Casey"]
    assert len(world.public()) == 2


async def test_thirty_people_fit_every_post_and_the_next_is_refused(world):
    people = [world.person(f"{'_*' * 14}{number}") for number in range(31)]
    await sign_up(world, people[:30], game="woof")
    assert "All 30 places" in (await world.press(people[30], "join", on=post(world))).content
    panel = await world.press(world.moderator, "manage", on=post(world))
    assert (
        "off the sign-up"
        in (await world.choose(world.moderator, str(people[29].id), on=panel)).content
    )
    await world.press(people[0], "start", on=post(world))
    assert len(links(world)) == 15 and len(world.public()) == 1
    assert alt(post(world)).count(" 0.") == 30
