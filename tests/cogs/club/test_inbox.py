"""Several games at once: the inbox, the way to the next game, and threads."""

import discord
import pytest
from simcord.backend.models.channel import Overwrite
from simcord.enums import OverwriteType

from games import woof
from tests.cogs.duelling import EMPTY
from tests.cogs.leagues.playing import begin, games, post, sign_up, withdraw
from tests.cogs.queries import record_queries
from tests.cogs.world import DAY, HOUR, alt, control, labels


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
        queries = await record_queries(world)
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
    assert drew.content.endswith("\nAnother game is waiting for you.")
    onward = await world.press(world.alex, "next_game", on=drew)
    assert onward.flags.ephemeral and f"/{second.id}/" in onward.content
    assert control(await world.press(world.alex, "draw", on=onward), "next_game") is None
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
    answer = await world.press(mover, "do", "end")
    assert labels(answer) == ["Next game"]


async def test_woof_hand_elsewhere_offers_your_games(world):
    first, second = rooms(world, 2)
    await world.seat("woof", world.billie, world.alex, channel=first)
    await world.seat("woof", world.alex, world.casey, channel=second)
    offer = await world.slash(world.alex, "woof hand")
    assert labels(offer) == ["Casey", "Billie", "All my games"]
    assert "Your turn" in (await world.press(world.alex, "hand", on=offer)).content


async def test_a_hand_in_another_games_channel_names_its_own_game_throughout(world):
    (other,) = rooms(world, 1)
    await world.seat("woof", world.alex, world.billie)
    await world.seat("woof", world.alex, world.person("Star", nick="*Star*"), channel=other)
    own = await world.press(world.alex, "hand")
    assert "Your game against" not in own.content and "Draw" in labels(own)
    onward = await world.press(
        world.alex, "next_game", on=await world.press(world.alex, "draw", on=own)
    )
    assert onward.id > world.board().id and "Your turn" in onward.content
    assert labels(onward)[-1] == "Draw (vs *Star*)"
    picking = await world.press(world.alex, "pick", on=onward)
    done = await world.press(world.alex, "pick", on=picking)
    for note in (onward, picking, done):
        heading = note.content.splitlines()[0]
        assert "Your game against \\*Star" in heading and f"/{other.id}/" in heading


async def test_a_play_typed_in_another_channel_is_kept_for_each_game_that_it_fits(world):
    places = rooms(world, 3)
    for room, hand, turn in zip(places, ("collie", "collie", "poodle"), (0, 1, 0), strict=True):
        await world.seat("woof", world.alex, world.billie, channel=room)
        await world.arrange(woof.position([EMPTY] * 2, [[hand]] * 2, turn), channel=room)
    offer = await world.slash(world.alex, "woof play", card="collie", target="fri")
    assert {"Collie (vs Billie)", "Plan: Collie (vs Billie)", "Billie"} < {*labels(offer)}
    assert "Collie is not in your hand" in offer.content
    screen = world.screen(offer)
    await world.press_old(world.alex, screen, "pick")
    assert (await world.session(1)).state.boards[0][4] == ("collie",)
    plan = await world.press_old(world.alex, screen, "plan_pick")
    assert "Play Collie on your Friday" in plan.content


async def test_the_inbox_opens_waiting_hands_names_who_is_away_and_links_other_servers(world):
    far = world.server("Far away")
    there = far.create_text_channel("games")
    alex_there = far.add_member(world.alex.user)
    await world.seat("woof", alex_there, world.person("Stranger", far), channel=there)
    await world.seat("woof", world.alex, world.billie)
    await world.slash(world.billie, "barkade away", days=3)
    inbox = await world.slash(world.alex, "barkade games")
    assert inbox.flags.ephemeral and "Billie is away until" in inbox.content
    assert f"/{far.id}/{there.id}/" in inbox.content and "Stranger" not in inbox.content
    assert labels(inbox) == ["My hand (vs Billie)"]
    assert "Your turn" in (await world.press(world.alex, "hand", on=inbox)).content
    await world.press(alex_there, "draw", on=world.board(there))
    assert "other servers" not in (await world.slash(world.alex, "barkade games")).content


@pytest.mark.parametrize("command", ["hand", "draw", "play"])
async def test_a_move_beside_a_lobby_offers_the_challenges_elsewhere(world, command):
    (room,) = rooms(world, 1)
    given = {"card": "poodle"} if command == "play" else {}
    await world.slash(world.alex, "woof start")
    await world.slash(world.casey, "woof start", room, opponent=world.billie)
    offer = await world.slash(world.billie, f"woof {command}", **given)
    assert "a challenge from Casey" in offer.content and f"/{room.id}/" in offer.content
    assert labels(offer) == ["All my games"]
    own = await world.slash(world.alex, f"woof {command}", **given)
    assert own.content == "The game has not started yet."


async def test_an_overdue_opponent_is_listed_after_your_moves_and_before_the_rest(world):
    late, mine, theirs = rooms(world, 3)
    await world.seat("woof", world.alex, world.billie, channel=late)
    await world.wait(3 * DAY + 1)
    await world.seat("woof", world.casey, world.billie, channel=theirs)
    await world.seat("woof", world.billie, world.casey, channel=mine)
    _, move, decide, rest = (await world.slash(world.billie, "barkade games")).content.splitlines()
    assert f"/{mine.id}/" in move and f"/{theirs.id}/" in rest
    assert decide.startswith("👉") and "you can give more time or claim the win" in decide
    assert "you can give" not in (await world.slash(world.alex, "barkade games")).content


async def test_the_inbox_has_the_leagues_that_you_are_in(world):
    await sign_up(world, [world.alex, world.billie, world.casey], name="*Cup*")
    inbox = (await world.slash(world.billie, "barkade games")).content
    assert "no open games" not in inbox
    assert "\\*Cup\\***: you are signed up" in inbox and inbox.endswith(f"/{post(world).id}")
    await world.press(world.alex, "start", on=post(world))
    await withdraw(world, world.casey)
    assert "2 of 3 played" in (await world.slash(world.billie, "barkade games")).content
    assert "no open games" in (await world.slash(world.casey, "barkade games")).content


async def test_a_league_without_a_name_goes_by_its_game(world):
    await sign_up(world, [world.alex])
    assert "**Woof Days league**" in (await world.slash(world.alex, "barkade games")).content


async def test_a_last_call_says_when_it_ends_and_the_parent_channel_learns_why(world):
    await begin(world, days=2)
    await world.wait(2 * DAY + 1)
    game = (await games(world))[0]
    when = f"<t:{int((await world.session(game.id)).table.deadlines['forfeit'])}:R>"
    assert f"you forfeit {when}" in (await world.slash(game.mover, "barkade games")).content
    other = (await world.slash(game.waiter, "barkade games")).content
    assert f"and forfeit {when}" in other and "more time" not in other
    await world.wait(DAY + HOUR)
    results = [each.content for each in world.public() if each.content.startswith("🏁")]
    assert ["did not move after the last call" in each for each in results] == [True] * 3


async def test_a_challenge_is_called_one_and_has_two_seats(world):
    await world.slash(world.alex, "woof start", opponent=world.billie, thread=True)
    (thread,) = world.channel.threads
    assert "**Alex** challenged **Billie**" in world.board().content
    assert "(1/2):** Alex" in world.board(thread).content
    await world.slash(world.casey, "woof start")
    world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    said = await world.slash(world.alex, "woof start", opponent=world.casey)
    await world.press(world.alex, "thread", on=said)
    told = [each.content for each in world.channel.history(viewer=world.alex)]
    assert any(each.startswith("Your challenge is waiting for **Casey**") for each in told)


async def test_a_table_that_never_began_offers_a_new_one_with_its_seats_kept(world):
    await world.slash(world.alex, "woof start")
    assert "**Join**" in world.board().content and "🐾" not in world.board().content
    await world.press(world.billie, "join")
    await world.wait(3 * DAY + 1)
    assert labels(world.board()) == ["Open a new table"]
    await world.press(world.billie, "rematch")
    assert "again" not in world.board().content
    assert alt(world.board()).endswith("Seated: Billie. A seat is kept for Alex.")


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
