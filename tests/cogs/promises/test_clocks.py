"""Only a move restarts a clock, and time in which the bot could not play is nobody's fault."""

from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from cogs.chat.channels import ChannelClient
from sessions import clocks
from tests.cogs.duelling import both_move
from tests.cogs.racing import cards, next_card, win_card
from tests.cogs.world import DAY, HOUR, MINUTE, control, labels


async def test_an_old_cancel_button_changes_nothing_and_says_so(world):
    await world.seat("woof", world.alex, world.billie)
    screen = world.screen(await world.press(world.billie, "queue"))
    await world.press(world.alex, "draw")
    await world.press(world.alex, "draw")
    await world.wait(3 * DAY + 1)
    answer = await world.press_old(world.billie, screen, "queue", "off")
    assert "made or cancelled already" in answer.content
    assert control(world.board(), "stand_in")


@pytest.mark.parametrize(("before", "down"), [(0, 6 * MINUTE), (290, 20), (0, 40 * DAY)])
async def test_a_deadline_that_passed_while_the_bot_was_down_only_calls(world, before, down):
    await world.seat("life", world.alex, world.billie)
    await world.wait(before)
    requests = len(world.env.http_requests)
    await world.restart(away=down)
    await world.wait(5 * MINUTE - 2)
    assert world.pinged(requests) == [(await world.mover()).id]
    assert control(world.board(), "stand_in") is None
    await world.wait(3)
    assert control(world.board(), "stand_in")


async def test_a_lobby_does_not_expire_while_the_bot_is_down(world):
    await world.slash(world.alex, "life start")
    await world.restart(away=HOUR)
    assert control(world.board(), "join")
    await world.wait(15 * MINUTE + 1)
    assert "never started" in world.board().content


async def test_a_turn_that_could_not_be_posted_starts_when_it_is(world):
    await world.seat("woof", world.alex, world.billie, pace="live")
    await world.deny(send_messages=True)
    await world.press(world.alex, "draw")
    await world.wait(35 * DAY)
    await world.deny()
    assert world.billie.mention in world.board().content
    await world.wait(5 * MINUTE - 1)
    assert control(world.board(), "stand_in") is None
    await world.wait(2)
    assert control(world.board(), "stand_in")


async def test_a_deadline_that_passes_while_the_board_is_on_its_way_stops_no_clock(
    world, monkeypatch
):
    await world.seat("woof", world.alex, world.billie, pace="live")
    send, game_id, services = ChannelClient.send, (await world.session()).id, world.bot.services

    # simcord's clock cannot move during a request, so this does what the timer would.
    async def send_as_the_deadline_passes(*arguments, **options):
        monkeypatch.undo()
        async with services.tables.change(game_id) as session:
            clocks.hold(session)
        return await send(*arguments, **options)

    monkeypatch.setattr(ChannelClient, "send", send_as_the_deadline_passes)
    await world.press(world.alex, "draw")
    with world.env.time_context():
        await services.publisher.publish(game_id)
    await world.wait(5 * MINUTE + 1)
    assert control(world.board(), "stand_in")


async def test_nobody_becomes_overdue_while_the_gateway_is_down(world):
    await world.seat("woof", world.alex, world.billie, pace="live")
    world.bot.dispatch("shard_disconnect", 0)
    await world.wait(HOUR)
    assert control(world.board(), "stand_in") is None


@pytest.fixture
def set_clock_back(monkeypatch):
    utils = SimpleNamespace(utcnow=lambda: discord.utils.utcnow() - timedelta(hours=1))
    return lambda: monkeypatch.setattr("cogs.chat.clock.discord", SimpleNamespace(utils=utils))


@pytest.mark.parametrize("when", ["between cards", "during a card", "while stopped"])
async def test_a_race_goes_on_when_the_system_clock_is_set_back(world, set_clock_back, when):
    await world.slash(world.alex, "meow start", seconds=5)
    await win_card(world, world.alex)
    if when == "during a card":
        await next_card(world)
    if when == "while stopped":
        await world.restart(meanwhile=set_clock_back)
    else:
        set_clock_back()
    await world.wait(20)
    assert (await world.session()).turn >= 3


async def test_a_race_waits_while_its_server_is_unavailable(world):
    await world.slash(world.alex, "meow quick")
    card, guild = await next_card(world), world.bot.get_guild(world.guild.id)
    with world.env.time_context():
        world.bot.dispatch("guild_unavailable", guild)
    await world.wait(90)
    assert world.board().id == card.id
    with world.env.time_context():
        world.bot.dispatch("guild_available", guild)
    await world.wait(8)
    assert cards(world)[-1].id != card.id
    assert "Card 1 of 5" in world.board().content


async def test_the_others_can_give_more_time_and_in_a_duel_claim_the_win(world):
    await world.seat("woof", world.alex, world.billie)
    await both_move(world)
    assert "Move by <t:" in world.board().content
    await world.wait(3 * DAY + 1)
    screen = world.screen(world.board())
    assert "for the other players" in (await world.press(world.alex, "more_time")).content
    await world.press(world.billie, "more_time")
    assert "earlier moment" in (await world.press_old(world.billie, screen, "claim")).content
    await world.wait(3 * DAY - 1)
    assert "Claim the win" not in labels(world.board())
    await world.wait(2)
    await world.press(world.billie, "claim")
    assert "**Billie** wins!\nThe win was claimed" in world.board().content
    assert world.sql("SELECT user_id FROM results WHERE won AND rating") == [(world.billie.id,)]

    await world.seat("life", world.alex, world.billie, world.casey)
    await world.wait(5 * MINUTE + 1)
    assert "More time" in labels(world.board())
    assert "Claim the win" not in labels(world.board())
