"""What a move asks of Discord, and in which order."""

import asyncio
from contextlib import AsyncExitStack
from statistics import median

import pytest
from discord import InteractionResponse

from cogs.chat.budget import Priority
from cogs.chat.painter import THREADS
from language import Words
from tests.cogs import duelling, roaming
from tests.cogs.racing import win_card
from tests.cogs.world import HOUR, alt, control


def route(call):
    """Such as `POST interactions` for an acknowledgement, or `POST channels` for a post."""
    return f"{call.method} {call.path.split('/')[1]}"


@pytest.mark.parametrize(("kind", "game"), [("woof", duelling), ("life", roaming)])
async def test_a_turn_by_button_costs_two_limited_requests(world, kind, game):
    await world.seat(kind, world.alex, world.billie)
    costs = []
    for _ in range(8):
        before = len(world.limited_calls())
        await game.take_turn(world)
        costs.append(len(world.limited_calls()) - before)
        assert len(world.public()) == 1
    assert median(costs) == max(costs) == 2


async def test_the_board_goes_out_before_the_delete_the_reaction_and_the_drawn_card(world):
    await world.seat("woof", world.alex, world.billie)
    since = len(world.env.http_requests)
    drawn = await world.press(world.alex, "draw")
    first, second, *rest = map(route, world.env.http_requests[since:])
    assert (first, second) == ("POST interactions", "POST channels")
    assert sorted(rest) == ["DELETE webhooks", "POST webhooks", "PUT channels"]
    assert drawn.flags.ephemeral
    assert drawn.attachments


async def test_a_fresh_board_does_not_wait_for_the_acknowledgement(world, monkeypatch):
    async def acknowledge_after_the_board(*arguments, **options):
        async with asyncio.timeout(10):
            while "POST channels" not in map(route, world.env.http_requests[since:]):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return await defer(*arguments, **options)

    await world.slash(world.alex, "woof start")
    await world.press(world.billie, "join")
    since, defer = len(world.env.http_requests), InteractionResponse.defer
    monkeypatch.setattr(InteractionResponse, "defer", acknowledge_after_the_board)
    await world.press(world.alex, "begin")
    assert route(world.env.http_requests[since]) == "POST channels"


async def test_an_edit_is_uploaded_by_a_token_that_is_ready(world):
    await world.slash(world.alex, "woof start")
    since = len(world.env.http_requests)
    await world.press(world.billie, "join")
    await world.press(world.casey, "join")
    assert "Casey" in world.board().content + alt(world.board())
    tokens = [(route(call), call.path.split("/")[3]) for call in world.env.http_requests[since:]]
    *_, billies, _caseys = [token for kind, token in tokens if kind == "POST interactions"]
    assert [token for kind, token in tokens if kind == "PATCH webhooks"][-1] == billies


@pytest.mark.parametrize("why", ["refused", "expired"])
async def test_the_old_board_goes_even_if_no_token_can_delete_it(world, why):
    await world.seat("woof", world.alex, world.billie)
    hand = await world.press(world.alex, "hand")
    if why == "refused":
        world.env.inject_error("DELETE", "/webhooks/*", status=404, code=10015)
    else:
        await world.wait(HOUR)
    await world.press(world.alex, "draw", on=hand)
    (board,) = world.public()
    assert world.billie.mention in board.content


async def test_no_first_response_carries_a_picture(world):
    await world.slash(world.alex, "barkade help")
    await world.slash(world.alex, "woof puzzle")
    await world.slash(world.alex, "meow start")
    await win_card(world, world.alex)
    await world.slash(world.moderator, "meow stop")
    for kind, game in (("life", roaming), ("woof", duelling)):
        await world.seat(kind, world.alex, world.billie)
        await game.take_turn(world)
        await world.slash(world.alex, f"{kind} board")
        assert world.board().attachments
    assert (await world.slash(world.alex, "woof hand")).attachments
    await duelling.win_at_once(world)
    await world.press(world.alex, "share", on=await world.slash(world.alex, "barkade stats"))
    assert world.board().attachments
    firsts = [call.json for call in world.env.http_requests if route(call) == "POST interactions"]
    assert len(firsts) > 20
    assert not [body for body in firsts if (body.get("data") or {}).get("attachments")]


async def test_a_private_picture_that_is_refused_leaves_its_words_and_controls(world):
    await world.seat("woof", world.alex, world.billie)
    world.env.inject_error("POST", "/webhooks/*", status=403, code=400001)
    hand = await world.press(world.alex, "hand")
    assert hand.flags.ephemeral
    assert control(hand, "draw")


async def test_a_picture_that_is_overtaken_while_it_waits_is_never_drawn(world):
    await world.slash(world.alex, "woof start")
    services, since = world.bot.services, len(world.env.http_requests)
    post = services.games["woof"].board(await world.session(), Words()).post

    async def redraw():
        async with services.tables.change(1) as session:
            session.redraw()
        return asyncio.create_task(services.publisher.publish(1))

    with world.env.time_context():
        async with AsyncExitStack() as busy:
            for _ in range(THREADS):
                await busy.enter_async_context(services.painter.place_for(post, Priority.RACE))
            first = await redraw()
            await asyncio.wait([first], timeout=0.2)
            second = await redraw()
        await asyncio.gather(first, second)
    assert len(world.env.http_requests) == since + 1
    session = await world.session()
    assert session.shown.version == session.version


async def test_against_a_computer_the_drawn_card_is_one_line_above_the_next_board(world):
    await world.slash(world.alex, "woof start", computers=1)
    await world.wait(1)
    for _ in range(3):
        before = len(world.limited_calls())
        drawn = await world.press(world.alex, "draw")
        await world.wait(1)
        assert "You drew" in drawn.content
        assert not drawn.attachments
        assert world.channel.history(viewer=world.alex)[-1].id == world.board().id > drawn.id
        assert len(world.limited_calls()) - before == 2
