"""Another table, a lobby that chat has buried, and a second challenge."""

import pytest

from cogs.chat.chatter import BURIED_BY
from tests.cogs.finding.calling import call, calls, crowd, fill_seats, ids, lobby, sign_up
from tests.cogs.world import control, labels, open_world


def seated(session):
    return sorted(player.person.id for player in session.table.players)


async def fill(world, channel=None):
    await world.slash(world.alex, "woof start", channel, pace="days")
    await world.press(world.alex, "hints", on=lobby(world, channel))
    assert "Another table" not in labels(lobby(world, channel))
    await world.press(world.billie, "join", on=lobby(world, channel))
    await fill_seats(world, channel)


async def test_a_full_table_opens_another_with_its_options_in_a_thread(world):
    await world.slash(world.alex, "life start", variant="master", extended=True, pace="days")
    for person in crowd(world, 5):
        await world.press(person, "join")
    assert "Call players" not in labels(lobby(world))
    assert "Press **Join**" not in lobby(world).content
    told = await world.press(world.casey, "another_table")
    (thread,) = world.channel.threads
    full, other = await world.session(1), await world.session(2)
    assert f"<#{thread.id}>" in "".join(
        m.content for m in world.channel.history(viewer=world.casey)
    )
    assert told.flags.ephemeral
    assert (other.table.options, other.table.pace) == (full.table.options, full.table.pace)
    assert seated(other) == ids(world.casey)
    assert len(full.table.players) == 6
    assert "Casey" in lobby(world, thread).content
    assert "Casey" not in lobby(world).content


async def test_the_next_table_of_a_race_has_its_options_and_no_computers(world):
    await world.slash(world.alex, "meow start", table="seated", cards=7, computers=2)
    await fill_seats(world)
    for person in (world.billie, world.moderator):
        assert "Another table" not in labels(lobby(world))
        await world.press(person, "join")
    await world.press(world.casey, "another_table")
    full, other = await world.session(1), await world.session(2)
    assert other.table.options.extra == full.table.options.extra
    assert (other.table.status, seated(other)) == ("lobby", ids(world.casey))


@pytest.mark.parametrize("begun", [False, True])
async def test_a_refused_seat_offers_another_table(world, begun):
    await fill(world)
    old = world.screen(lobby(world))
    if begun:
        await world.press(world.alex, "begin")
        assert not control(await world.press_old(world.billie, old, "join"), "another_table")
    refusal = await world.press_old(world.casey, old, "join")
    await world.press(world.casey, "another_table", on=refusal)
    assert (await world.session(2)).table.options.hints


async def test_the_next_people_fill_that_table_before_a_third_opens(world):
    await fill(world)
    dana, eli = crowd(world, 2)
    for person in (world.casey, world.casey, dana):
        await world.press(person, "another_table", on=lobby(world))
    (thread,) = world.channel.threads
    assert seated(await world.session(2)) == ids(world.casey, dana)
    assert dana.id in world.env.backend.channels[thread.id].thread_members
    assert "Fan0" in lobby(world, thread).content
    await fill_seats(world, thread)
    await world.press(eli, "another_table", on=lobby(world, thread))
    assert seated(await world.session(3)) == ids(eli)
    assert len(world.channel.threads) == 2


async def test_a_private_thread_has_no_other_table(world):
    thread = world.private_thread(world.alex)
    for user_id in (world.bot.user.id, *ids(world.alex, world.billie, world.casey)):
        world.env.backend.add_thread_member(thread.id, user_id)
    await world.env.settle()
    await fill(world, thread)
    told = await world.press(world.casey, "another_table", on=lobby(world, thread))
    assert "No thread can be opened" in told.content
    assert len(world.channel.threads) == 1


async def test_a_refused_thread_does_not_offer_the_channel_that_is_taken(world):
    await fill(world)
    world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    told = await world.press(world.casey, "another_table")
    assert not control(told, "here")
    await world.press(world.casey, "thread", on=told)
    assert (await world.session(2)).table.options.hints


async def chat(world, lines):
    for _ in range(lines):
        await world.casey.send(world.channel, "so, anyway")


async def test_a_buried_lobby_moves_to_the_foot_without_content_or_a_request_per_message(tmp_path):
    async with open_world(tmp_path / "games.sqlite3", message_content=False) as world:
        await world.slash(world.alex, "life start")
        first, (one, two, three) = lobby(world), crowd(world, 3)
        await chat(world, BURIED_BY - 1)
        await world.press(one, "join")
        assert lobby(world).id == first.id
        requests = len(world.env.http_requests)
        await chat(world, 1)
        assert len(world.env.http_requests) == requests
        await two.react(world.fresh(first), "🐾")
        moved = lobby(world)
        assert moved.id == [m for m in world.channel.history() if not m.flags.ephemeral][-1].id
        assert "Fan1" in moved.content
        assert not world.pinged(requests)
        requests = len(world.env.http_requests)
        await three.react(moved, "🐾")
        assert "GET" not in {each.method for each in world.env.http_requests[requests:]}
        assert lobby(world).id == moved.id
        assert "Fan2" in lobby(world).content


async def test_a_lobby_buried_before_a_restart_moves_on_a_reaction(world):
    await world.slash(world.alex, "life start")
    first = lobby(world)
    await chat(world, BURIED_BY)
    await world.restart()
    await world.billie.react(world.fresh(first), "🐾")
    assert lobby(world).id > first.id


async def test_a_call_alone_buries_nothing_and_outlasts_the_move(world):
    await world.slash(world.alex, "life start")
    first = lobby(world)
    await sign_up(world, world.billie, world.casey)
    await call(world)
    await world.press(world.billie, "answer_call", on=calls(world)[0])
    assert lobby(world).id == first.id
    await chat(world, BURIED_BY)
    await world.press(world.casey, "answer_call", on=calls(world)[0])
    assert world.public() == [*calls(world), lobby(world)]


@pytest.mark.parametrize("accepted", [False, True])
async def test_a_second_challenge_goes_straight_to_a_thread(world, accepted):
    await world.slash(world.alex, "woof start", opponent=world.billie)
    if accepted:
        await world.press(world.billie, "join")
    since = len(world.env.http_requests)
    await world.slash(world.casey, "woof start", opponent=world.moderator)
    (thread,) = world.channel.threads
    assert world.pinged(since) == ids(world.moderator)
    assert f"<#{thread.id}>" in world.board().content
    await world.press(world.moderator, "join", on=world.board(thread))
    assert (await world.session(2)).table.status == "playing"


async def test_the_same_two_are_shown_their_open_challenge(world):
    await world.slash(world.alex, "woof start", opponent=world.billie)
    told = await world.slash(world.alex, "woof start", opponent=world.billie)
    assert "already" in told.content
    assert control(await world.slash(world.billie, "woof start", opponent=world.alex), "join")
    assert not world.channel.threads


async def test_without_threads_a_second_challenge_is_told_of_the_first(world):
    await world.slash(world.alex, "woof start", opponent=world.billie)
    await world.deny(create_public_threads=True)
    told = await world.slash(world.casey, "woof start", opponent=world.moderator)
    assert "Others are playing" in told.content
    assert not world.channel.threads
