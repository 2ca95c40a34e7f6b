"""Several games at once: the inbox, the way to the next game, and threads."""

import discord
import pytest
from simcord.backend.models.channel import Overwrite
from simcord.enums import OverwriteType

from tests.cogs.world import DAY, HOUR, control, labels


def rooms(world, count):
    return [world.guild.create_text_channel(f"room{number}") for number in range(count)]


async def test_the_inbox_has_challenges_then_games_then_lobbies_that_can_be_seen(world):
    duel, challenge, lobby, hidden = rooms(world, 4)
    blind = discord.Permissions(view_channel=True).value
    world.env.backend.set_overwrite(
        hidden.id, Overwrite(world.billie.id, OverwriteType.MEMBER, deny=blind)
    )
    await world.seat("woof", world.alex, world.billie, channel=duel)
    await world.slash(world.casey, "woof start", challenge, opponent=world.billie)
    await world.slash(world.casey, "life start", lobby)
    await world.slash(world.casey, "woof start", hidden)
    _, call, game, heading, table = (
        await world.slash(world.billie, "barkade games")
    ).content.splitlines()
    assert "a challenge from Casey" in call and f"/{challenge.id}/" in call
    assert "(you 0 · Alex 0): It is **Alex**’s turn. The move is due <t:" in game
    assert "could join" in heading
    assert "A Dog’s Life** with Casey" in table
    assert f"/{hidden.id}/" in (await world.slash(world.alex, "barkade games")).content


async def test_fifty_games_fit_discord_and_cost_a_fixed_number_of_queries(world):
    async def inbox():
        queries = []
        await world.bot.services.database.trace(queries.append)
        return await world.slash(world.alex, "barkade games"), len(queries)

    world.billie = world.person("Long", nick="*" * 32)
    await world.seat("woof", world.alex, world.billie)
    _, with_one = await inbox()
    for copy in range(2, 51):
        columns = "kind, guild_id, status, revision, version, updated_at, due_is_chore"
        columns += ", shown_version, details, state"
        world.sql(
            f"INSERT INTO games (channel_id, {columns}) SELECT {copy}, {columns} FROM games"
            " WHERE id = 1"
        )
        world.sql(
            f"INSERT INTO people SELECT {copy}, user_id, kind, active FROM people WHERE game_id = 1"
        )
    page, with_fifty = await inbox()
    assert with_fifty == with_one
    listed = page.content.count("👉")
    while "Next" in labels(page):
        page = (await world.alex.click(page, label="Next")).response.message
        assert len(page.content) <= 2000
        listed += page.content.count("👉")
    assert listed == 50


async def test_next_game_leads_on_while_a_game_waits(world):
    first, second = rooms(world, 2)
    await world.seat("woof", world.alex, world.billie, channel=first)
    await world.seat("woof", world.alex, world.casey, channel=second)
    drew = await world.press(world.alex, "draw", on=world.board(first))
    screen = world.screen(drew)
    onward = await world.press(world.alex, "next_game", on=drew)
    assert onward.flags.ephemeral and f"/{second.id}/" in onward.content
    hand = await world.press(world.alex, "hand", on=onward)
    assert control(await world.press(world.alex, "draw", on=hand), "next_game") is None
    assert world.casey.mention in world.board(second).content
    assert (
        "No other game"
        in (await world.press_old(world.alex, screen, "next_game", channel=first)).content
    )


async def test_the_end_of_a_turn_in_the_town_leads_on_too(world):
    (room,) = rooms(world, 1)
    await world.seat("life", world.alex, world.billie, pace="days")
    mover = await world.mover()
    await world.seat("woof", mover, world.casey, channel=room)
    await world.press(mover, "do", "end")
    answer = await world.choose(mover, world.board().components[0].children[0].options[0].value)
    assert labels(answer) == ["Next game"]


async def test_woof_hand_elsewhere_offers_your_games(world):
    first, second = rooms(world, 2)
    await world.seat("woof", world.billie, world.alex, channel=first)
    await world.seat("woof", world.alex, world.casey, channel=second)
    offer = await world.slash(world.alex, "woof hand")
    assert labels(offer) == ["Casey", "Billie", "All my games"]
    assert "Your turn" in (await world.press(world.alex, "hand", on=offer)).content


@pytest.mark.parametrize("rematch", [False, True])
async def test_a_thread_is_named_reported_and_archived(world, rematch):
    def archivings():
        return [call.json for call in world.env.http_requests].count({"archived": True})

    await world.slash(world.alex, "woof start", thread=True)
    (thread,) = world.channel.threads
    stored = world.env.backend.channels[thread.id]
    assert stored.name == "Woof Days with Alex"
    await world.press(world.billie, "join", on=world.board(thread))
    await world.press(world.alex, "begin", on=world.board(thread))
    assert stored.name == "Woof Days: Alex vs Billie"
    await world.slash(world.billie, "woof leave", thread)
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=503)
    await world.press(world.alex, "alone", "win", on=world.board(thread))
    await world.restart(away=HOUR)
    (result,) = (each for each in world.public() if "is over" in each.content)
    assert f"{thread.mention} is over. **Alex** wins." in result.content
    assert result.flags.suppress_notifications
    if rematch:
        await world.press(world.alex, "rematch", on=world.board(thread))
    await world.wait(DAY)
    assert archivings() == (not rematch)
    await world.wait(4 * DAY)
    assert archivings() == 1


async def test_an_unanswered_challenge_gets_one_reminder(world):
    await world.slash(world.alex, "woof start", opponent=world.billie)
    await world.wait(DAY + 1)
    await world.restart()
    await world.wait(DAY)
    assert world.pinged() == [world.billie.id] * 2
    assert len(world.public()) == 1
    await world.billie.react(world.board(), "🐾")
    assert "it is your turn" in world.board().content
