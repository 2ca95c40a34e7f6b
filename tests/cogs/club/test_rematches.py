"""Play again keeps the table, and starting in a busy channel offers a way in."""

import pytest

from tests.cogs.duelling import win_at_once
from tests.cogs.racing import next_card, win_card
from tests.cogs.world import control, labels


async def table(world):
    return (await world.session()).table


async def seats(world):
    return [
        player.person.name if player.person else player.level
        for player in (await table(world)).players
    ]


@pytest.mark.parametrize("kind", ["meow", "woof", "life"])
async def test_play_again_keeps_people_computers_and_options(world, kind):
    options = {
        "meow": {"table": "seated", "cards": 7},
        "woof": {"pace": "live"},
        "life": {"extended": True},
    }
    await world.slash(world.alex, f"{kind} start", level="easy", **options[kind])
    for person, button in (
        (world.billie, "join"),
        (world.alex, "add"),
        (world.casey, "join"),
        (world.alex, "begin"),
    ):
        await world.press(person, button)
    old = await table(world)
    await world.slash(world.moderator, f"{kind} stop")
    ended, requests = world.board(), len(world.env.http_requests)
    await world.press(world.billie, "rematch", on=ended)
    assert world.pinged(requests) == [world.alex.id, world.casey.id]
    assert world.board().flags.suppress_notifications == (kind == "meow")
    assert "already" in (await world.press(world.billie, "rematch", on=ended)).content
    assert "seats are kept" in (await world.press(world.moderator, "join")).content
    await world.restart()
    await world.press(world.alex, "rematch", on=ended)
    assert (await table(world)).status == "lobby"
    await world.press(world.casey, "join")
    new = await table(world)
    assert (new.status, new.options) == ("playing", old.options)
    assert await seats(world) == ["Alex", "Billie", "easy", "Casey"]


async def test_the_second_player_starts_and_the_podium_keeps_the_score(world):
    await world.seat("woof", world.alex, world.billie)
    for winner, score, starter in (
        (0, "Alex **1–0** Billie", "billie"),
        (1, "Billie **1–1** Alex", "alex"),
        (1, "Billie **2–1** Alex", "billie"),
    ):
        await win_at_once(world, winner)
        podium = world.board()
        assert f"Head to head: {score}" in podium.content
        await world.press(world.alex, "rematch")
        assert control(world.board(), "pat") is None
        await world.billie.react(podium, "🔁")
        assert await world.mover() is getattr(world, starter)


async def test_against_a_computer_it_begins_at_once_with_the_other_side(world):
    await world.slash(world.alex, "life start", computers=1)
    first = (await world.session()).state.first
    await world.slash(world.alex, "life stop")
    await world.press(world.alex, "rematch")
    assert (await world.session()).state.first == 1 - first


@pytest.mark.parametrize("button", ["open_seats", "begin"])
async def test_the_host_may_stop_waiting(world, button):
    await world.seat("woof", world.alex, world.billie, world.casey)
    await win_at_once(world, seats=3)
    await world.press(world.alex, "rematch")
    assert "Start without them" not in labels(world.board())
    await world.press(world.billie, "join")
    assert "whoever asked" in (await world.press(world.billie, button)).content
    await world.press(world.alex, button)
    assert await seats(world) == ["Alex", "Billie"]
    assert (await table(world)).status == ("playing" if button == "begin" else "lobby")


@pytest.mark.parametrize("way", ["declines", "is forgotten"])
async def test_a_duels_rematch_closes_if_the_other_will_not_come(world, way):
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    await world.press(world.alex, "rematch")
    assert "a challenge from Alex" in (await world.slash(world.billie, "barkade games")).content
    if way == "declines":
        await world.press(world.billie, "unjoin")
    else:
        await world.press(
            world.billie, "forget", on=await world.slash(world.billie, "barkade forget-me")
        )
    assert "no rematch" in world.board().content


async def test_an_onlookers_play_again_calls_nobody(world):
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    requests = len(world.env.http_requests)
    await world.press(world.casey, "rematch")
    assert (await seats(world), world.pinged(requests)) == (["Casey"], [])


async def test_the_second_press_after_an_open_race_is_told_to_answer(world):
    await world.slash(world.alex, "meow start", cards=1)
    await win_card(world, world.alex)
    recap = world.board()
    await world.press(world.alex, "rematch")
    assert "Just answer" in (await world.press(world.billie, "rematch", on=recap)).content
    assert "Card 1 of 1" in (await next_card(world)).content


async def test_the_accepters_pat_leaves_a_rated_challenge_to_chance(world):
    starters = set()
    for world.seed in range(4):
        await world.slash(world.alex, "woof start", opponent=world.billie)
        assert "unless **Alex** pats the dog" in world.board().content
        await world.press(world.billie, "pat")
        assert "chance decides" in world.board().content
        await world.press(world.billie, "join")
        starters.add((await world.mover()).id)
        await world.slash(world.moderator, "woof stop")
    assert len(starters) == 2


@pytest.mark.parametrize("kind", ["woof", "life"])
async def test_starting_in_a_busy_channel_offers_a_seat_or_a_thread_and_never_stop(world, kind):
    await world.slash(world.alex, f"{kind} start")
    offer = await world.slash(world.billie, f"{kind} start")
    assert labels(offer) == ["Join", "Start mine in a thread"]
    await world.press(world.billie, "join", on=offer)
    await world.press(world.alex, "begin")
    assert await seats(world) == ["Alex", "Billie"]
    for person in (world.alex, world.casey):
        offer = await world.slash(person, f"{kind} start")
        assert labels(offer) == ["Start mine in a thread"]
        assert "stop" not in offer.content
