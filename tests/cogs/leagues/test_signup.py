"""A league's sign-up, and what its organiser and the moderators may do."""

from sessions.leagues.store import OPEN_LEAGUES_PER_SERVER
from tests.cogs.leagues.playing import (
    begin,
    club,
    end,
    games,
    post,
    reason,
    remove,
    sign_up,
    stored,
    win,
)
from tests.cogs.world import DAY, HOUR, alt, control


async def said(world, person, name):
    return (await world.press(person, name, on=post(world))).content


async def test_it_takes_three_to_sixteen_and_the_organisers_start(world):
    await sign_up(world, [world.alex, world.billie])
    assert "14 seats are free" in alt(post(world))
    assert "signed up already" in await said(world, world.billie, "join")
    assert "1 more player" in await said(world, world.alex, "start")
    for number in range(14):
        await world.press(world.person(f"{'W' * 29}{number}"), "join", on=post(world))
    assert "All 16 places" in await said(world, world.casey, "join")
    assert "Only its organiser" in await said(world, world.billie, "start")
    await world.press(world.alex, "start", on=post(world))
    assert len(await games(world)) == 24
    assert "0 of 120 played" in alt(post(world))
    assert post(world).content.count("\n- <#") == 24
    assert "Ranked by" in alt(post(world)) and "Ranked by" not in post(world).content
    told = await world.alex.click(post(world), custom_id=control(post(world), "describe").custom_id)
    text = "\n".join(each.message.content for each in (told.response, *told.followups))
    assert (text.count("0 wins of 0"), text.count("Playing against")) == (16, 3)


async def test_buttons_of_the_signup_change_nothing_once_it_has_begun(world):
    await sign_up(world, club(world, 3))
    old = world.screen(post(world))
    await world.press(world.alex, "start", on=post(world))
    await world.restart()
    before = await stored(world)
    for person, name in ((world.alex, "start"), (world.moderator, "join")):
        assert "sign-up is closed" in (await world.press_old(person, old, name)).content
    question = await world.press_old(world.billie, old, "leave")
    assert "Nothing has changed" in (await world.press(world.billie, "keep", on=question)).content
    assert await stored(world) == before
    assert len(world.channel.threads) == 3
    await end(world, world.alex)
    assert "is over" in (await world.press_old(world.billie, old, "leave")).content


async def test_the_next_in_line_organises_and_the_last_to_leave_closes_it(world):
    await sign_up(world, [world.alex, world.billie])
    await world.press(world.alex, "leave")
    assert "**Billie** starts the league" in post(world).content
    await world.press(world.billie, "leave")
    assert "Everybody has left" in world.board().content


async def test_a_signup_closes_after_a_week_but_not_while_the_bot_is_down(world):
    await sign_up(world, [world.alex])
    await world.restart(away=8 * DAY)
    assert control(post(world), "join")
    await world.wait(DAY + HOUR)
    assert ["never started" in each.content for each in world.public()] == [True]


async def test_a_name_stays_text(world):
    await begin(world, name="@everyone **[x](http://a.b)**\n# Cup")
    title = post(world).content.splitlines()[0]
    assert title == "## 🏆 @\u200beveryone " r"\*\*\[x\](http\://a\.b)\*\* \# Cup"


async def test_one_league_for_a_channel_and_five_for_a_server(world):
    await sign_up(world, [world.alex])
    first = post(world)
    assert "has a league already" in (await world.slash(world.billie, "woof league")).content
    assert post(world).id > first.id
    for number in range(OPEN_LEAGUES_PER_SERVER):
        channel = world.guild.create_text_channel(f"room{number}")
        answer = await world.slash(world.billie, "woof league", channel)
    assert "5 open leagues, which is the limit" in answer.content
    await world.press(world.alex, "leave")
    assert control(await world.slash(world.billie, "woof league", channel), "join")


async def test_without_the_permission_for_threads_the_signup_says_so(world):
    await world.deny(create_public_threads=True)
    await sign_up(world, club(world, 3))
    assert "cannot start yet" in post(world).content
    assert "Create Public Threads" in await said(world, world.alex, "start")
    await world.deny()
    assert "cannot start yet" not in post(world).content
    await world.press(world.alex, "start")
    thread = (await games(world))[0].thread
    assert "ordinary text channel" in (await world.slash(world.alex, "woof league", thread)).content


async def test_removing_is_for_those_in_charge_and_happens_once(world):
    alex, billie, casey, dana = await begin(world, 4)
    assert "organiser, or a moderator" in await said(world, billie, "manage")
    ((left,), (other,)) = await games(world, dana, casey), await games(world, billie, casey)
    await world.slash(casey, "woof leave", left.thread)
    panel = await world.press(alex, "manage", on=post(world))
    question = world.screen(await world.choose(alex, str(casey.id), on=panel))
    await world.press_old(alex, question, "remove")
    assert "nothing has changed" in (await world.press_old(alex, question, "remove")).content
    assert await reason(world, other) == "forfeit.out"

    await remove(world, world.moderator, alex)
    assert "organiser, or a moderator" in (await world.press_old(alex, question, "remove")).content
    assert control(await world.press(billie, "manage", on=post(world)), "end")


async def test_an_ended_league_has_no_champion_and_its_games_go_on_as_ordinary_ones(world):
    await begin(world, 5, days=1)
    await world.wait(DAY + HOUR)
    first, *rest = await games(world)
    assert "last call" in world.board(first.thread).content
    await end(world, world.moderator)
    assert "ended early" in post(world).content
    await world.wait(DAY + HOUR)
    assert control(world.board(first.thread), "claim")
    await win(world, first, first.mover)
    assert [each.id for each in await games(world)] == [each.id for each in rest]
    assert world.sql("SELECT * FROM titles") == []


async def test_a_new_nickname_reaches_the_standings_and_the_next_games(world):
    await sign_up(world, club(world, 3))
    world.env.backend.edit_member(world.guild.id, world.alex.id, {"nick": "Top Dog"})
    await world.press(world.alex, "start")
    assert "Top Dog" in alt(post(world))
    assert all("Top Dog" in each.thread.name for each in await games(world, world.alex))
