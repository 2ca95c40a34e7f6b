"""The last page of each lesson leads to a game, wherever the lesson was taken."""

import pytest

from cogs.chat.posts import Action
from games.woof import Play, Spot
from tests.cogs.duelling import confirm, first_choices, pick
from tests.cogs.racing import next_card
from tests.cogs.world import MINUTE, controls, labels

every_game = pytest.mark.parametrize("kind", ["meow", "woof", "life"])
STARTS = {"meow": {"table": "seated"}, "woof": {}, "life": {}}


async def learn(world, person, kind, on=None):
    """The lesson's last page."""
    page = await world.press(person, "lesson", on=on or await world.slash(person, f"{kind} rules"))
    if kind == "meow":
        for name in ("lesson_card", "lesson_answer") * 3:
            page = await world.press(person, name, on=page)
    elif kind == "woof":
        for _ in range(4):
            page = await world.press(person, "lesson_pick", on=page)
            page = await first_choices(world, person, page)
        page = await world.press(person, "lesson_pick", on=page)
        page, _ = await pick(world, person, page, Play("labrador", Spot(1, 4)))
        page = await confirm(world, person, page)
    else:
        for step in range(1, 8):
            page = await world.press(person, "lesson_do", on=page)
            page = await world.press(person, "lesson_do", "end" if step == 3 else None, on=page)
    return page


def ways(page):
    actions = [Action.parse(item.custom_id) for item in controls(page)]
    return [action.argument if action.name == "way_on" else action.name for action in actions]


@every_game
async def test_in_a_free_channel_it_starts_a_game_and_is_not_offered_again(world, kind):
    page = await learn(world, world.alex, kind)
    result = await world.alex.click(page, label="Play the computer")
    assert not result.followups
    assert (await world.session()).table.is_open and world.public()


@every_game
async def test_from_a_lobby_it_leads_back_in_or_to_a_thread(world, kind):
    await world.slash(world.alex, f"{kind} start", **STARTS[kind])
    own = await learn(world, world.alex, kind, on=world.board())
    assert ways(own) == ["back"]
    back = await world.press(world.alex, "way_on", on=own)
    assert f"/{world.board().id}" in back.content and len(world.public()) == 1

    other = await learn(world, world.billie, kind, on=world.board())
    assert ways(other) == ["join", "thread"]
    screen = world.screen(other)
    await world.press(world.billie, "way_on", "join", on=other)
    assert (await world.session()).table.seat_of(world.billie.id) == 1
    await world.press_old(world.billie, screen, "way_on", "join")
    assert ways(world.fresh(other)) == ["back"]


@every_game
async def test_beside_a_game_it_leads_a_player_back_and_an_onlooker_to_their_own(world, kind):
    await world.seat(kind, world.alex, world.billie, **STARTS[kind])
    own = await learn(world, world.billie, kind)
    assert ways(own) == ["back"]
    assert f"/{world.channel.id}/" in (await world.press(world.billie, "way_on", on=own)).content

    other = await learn(world, world.casey, kind)
    assert ways(other) == ["thread", "watch"]
    await world.press(world.casey, "way_on", "thread", on=other)
    (thread,) = world.channel.threads
    assert (await world.session()).table.host_id == world.casey.id and world.public(thread)
    shown = await world.press(world.casey, "way_on", "watch", on=other)
    assert f"/{world.board().id}" in shown.content


@pytest.mark.parametrize(("language", "label"), [("en", "Start a game"), ("de", "Spiel starten")])
async def test_a_way_that_has_closed_gives_place_to_the_open_ones(world, language, label):
    await world.choose(world.alex, language, on=await world.slash(world.alex, "barkade me"))
    await world.slash(world.alex, "woof start")
    page = await learn(world, world.alex, "woof")
    await world.slash(world.alex, "woof stop")
    await world.restart()
    page = await world.press(world.alex, "way_on", on=page)
    assert label in labels(page)


@every_game
async def test_the_offer_beside_a_new_thread_leads_into_that_thread(world, kind):
    offer = await world.slash(world.alex, f"{kind} start", thread=True, **STARTS[kind])
    (thread,) = world.channel.threads
    page = await learn(world, world.alex, kind, on=offer)
    assert ways(page)[0] == "back"
    back = await world.press(world.alex, "way_on", "back", on=page)
    assert f"/{thread.id}/{world.board(thread).id}" in back.content


async def test_a_race_in_a_thread_waits_for_a_lesson_in_the_channel(world):
    await world.slash(world.alex, "meow start", thread=True)
    (thread,) = world.channel.threads
    page = await learn(world, world.alex, "meow")
    await world.wait(MINUTE)
    assert (await world.session()).turn == 0
    told = await world.press(world.alex, "resume", on=page)
    assert f"/{thread.id}/{world.board(thread).id}" in told.content
    assert "Card 1 of" in (await next_card(world, thread)).content
