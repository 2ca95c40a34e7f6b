"""A turn has one clock, and time in which the bot could not play is nobody's fault."""

from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from cogs.chat.channels import ChannelClient
from tests.cogs.duelling import both_move
from tests.cogs.leagues.playing import begin, games, reason
from tests.cogs.racing import cards, next_card, win_card
from tests.cogs.world import DAY, HOUR, MINUTE, control, controls, labels


async def test_an_old_cancel_button_changes_nothing_and_says_so(world):
    await world.seat("woof", world.alex, world.billie)
    screen = world.screen(await world.slash(world.billie, "woof draw"))
    await world.press(world.alex, "draw")
    await world.press(world.alex, "draw")
    await world.wait(3 * DAY + 1)
    answer = await world.press_old(world.billie, screen, "plan", "clear")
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


async def overdue_after(world, seconds):
    """Fails unless the mover becomes overdue just then."""
    await world.wait(seconds - 2)
    assert not (await world.session()).table.overdue
    await world.wait(4)
    assert (await world.session()).table.overdue


async def test_downtime_before_a_deadline_is_credited(world):
    await world.seat("woof", world.alex, world.billie)
    await world.wait(DAY + HOUR)
    await world.restart(away=DAY)
    await overdue_after(world, 2 * DAY - HOUR)


async def test_a_crash_is_downtime_from_the_last_heartbeat(world):
    await world.seat("woof", world.alex, world.billie)
    beat = world.env.now().timestamp()
    await world.wait(HOUR)
    await world.restart(meanwhile=lambda: world.sql("UPDATE heartbeats SET at = ?", beat))
    await overdue_after(world, 3 * DAY)


async def test_a_machine_that_slept_or_whose_clock_jumped_calls_within_minutes(world, monkeypatch):
    await world.seat("woof", world.alex, world.billie)
    requests, services = len(world.env.http_requests), world.bot.services

    async def watch(_):
        services.background.run(services.keep_watch(), "Watching the clock")

    # Only a real connection starts it, and simcord only fast-forwards what an event has started.
    world.bot.add_listener(watch, "on_message")
    await world.casey.send(world.channel, "woof")
    utils = SimpleNamespace(utcnow=lambda: discord.utils.utcnow() + timedelta(days=4))
    monkeypatch.setattr("cogs.chat.clock.discord", SimpleNamespace(utils=utils))
    await world.wait(4 * MINUTE)
    assert world.pinged(requests) == [world.alex.id]
    assert not (await world.session()).table.overdue


async def test_a_deadline_that_passes_while_the_bot_may_not_post_only_calls(world):
    await world.seat("woof", world.alex, world.billie)
    await world.wait(2 * DAY)
    await world.deny(send_messages=True)
    await world.wait(2 * DAY)
    await world.deny()
    await world.wait(1)
    assert "still your turn" in world.board().content
    await overdue_after(world, 3 * DAY - 1)


@pytest.mark.parametrize("when", [3 * DAY - HOUR, 3 * DAY + 1])
async def test_leaving_and_coming_back_adds_no_time_and_takes_no_offer(world, when):
    await world.seat("woof", world.alex, world.billie)
    await world.wait(when)
    await world.slash(world.alex, "woof leave")
    await world.press(world.alex, "take_back")
    await world.wait(max(0, 3 * DAY + 1 - when))
    await world.press(world.billie, "claim")
    assert "**Billie** wins" in world.board().content


async def test_whoever_was_left_alone_is_not_overdue_when_the_rival_returns(world):
    await world.seat("woof", world.alex, world.billie)
    await world.slash(world.billie, "woof leave")
    await world.wait(5 * DAY)
    await world.press(world.billie, "take_back")
    await overdue_after(world, 3 * DAY)


async def test_steps_within_a_turn_add_no_time(world):
    await world.seat("life", world.alex, world.billie, pace="days")
    await world.wait(2 * DAY)
    mover, turn = await world.mover(), (await world.session()).turn
    step = next(each for each in controls(world.board()) if getattr(each, "options", None))
    await world.choose(mover, step.options[0].value)
    assert ((await world.session()).turn, await world.mover()) == (turn, mover)
    await overdue_after(world, DAY)


async def test_a_late_board_adds_no_time_to_a_last_call(world, monkeypatch):
    await begin(world, days=2)
    await world.wait(3 * DAY - HOUR)
    game, send = (await games(world))[0], ChannelClient.send

    async def rate_limited(*_, **__):
        monkeypatch.setattr(ChannelClient, "send", send)
        raise discord.RateLimited(5 * MINUTE)

    await world.slash(game.mover, "barkade away", days=1)
    monkeypatch.setattr(ChannelClient, "send", rate_limited)
    await world.slash(game.mover, "barkade away", days=0)
    for _ in range(55):
        await world.slash(game.mover, "woof board", game.thread)
    await world.wait(HOUR + 1)
    assert await reason(world, game) == "forfeit.time"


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
    await world.wait(26)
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
