"""Lobbies, waiting, leaving and stopping: what the games share."""

import pytest

from tests.cogs import duelling, roaming
from tests.cogs.world import DAY, HOUR, MINUTE, control

STARTS = {"meow": {"table": "seated"}, "woof": {}, "life": {}}
every_game = pytest.mark.parametrize("kind", STARTS)
turn_games = pytest.mark.parametrize("kind", ["woof", "life"])


async def status(world):
    return (await world.session()).table.status


@every_game
async def test_a_lobby_works_by_reactions_across_a_restart(world, kind):
    await world.slash(world.alex, f"{kind} start", **STARTS[kind])
    lobby = world.board()
    assert [str(each.emoji) for each in lobby.reactions][:3] == ["🐾", "🤖", "▶️"]
    await world.alex.react(lobby, "▶️")
    await world.restart()
    await world.billie.react(lobby, "🐾")
    await world.casey.react(lobby, "🤖")
    await world.casey.react(lobby, "▶️")
    await world.billie.react(lobby, "🤖")
    assert await status(world) == "lobby"
    assert "Alex, Billie, and Biscuit" in world.board().content
    await world.billie.react(lobby, "▶")
    assert await status(world) == "playing"


@every_game
async def test_a_double_click_has_one_effect_and_gets_an_answer(world, kind):
    await world.slash(world.alex, f"{kind} start", **STARTS[kind])
    screen = world.screen(world.board())
    await world.press(world.billie, "join")
    assert "already" in (await world.press_old(world.billie, screen, "join")).content
    await world.press(world.alex, "begin")
    state = (await world.session()).state
    assert "has started" in (await world.press_old(world.alex, screen, "begin")).content
    assert (await world.session()).state == state
    assert len((await world.session()).table.players) == 2


@every_game
async def test_a_second_start_is_told_and_offered_a_thread(world, kind):
    await world.slash(world.alex, f"{kind} start")
    offer = await world.slash(world.billie, f"{kind} start")
    assert offer.flags.ephemeral
    await world.press(world.billie, "thread", on=offer)
    (thread,) = world.channel.threads
    assert control(world.board(thread), "lesson")
    assert world.sql("SELECT channel_id FROM games") == [(world.channel.id,), (thread.id,)]


@pytest.mark.parametrize(("kind", "seconds"), [("woof", 3 * DAY), ("life", 15 * MINUTE)])
async def test_a_lobby_expires_and_frees_the_channel(world, kind, seconds):
    await world.slash(world.alex, f"{kind} start")
    await world.wait(seconds - 1)
    assert await status(world) == "lobby"
    await world.wait(2)
    assert "never started" in world.board().content
    await world.press(world.billie, "rematch")
    assert await status(world) == "lobby"


@turn_games
@pytest.mark.parametrize(
    ("pace", "remind", "offer"), [("live", 2 * MINUTE, 5 * MINUTE), ("days", DAY, 3 * DAY)]
)
async def test_one_reminder_then_a_stand_in_and_the_seat_back(world, kind, pace, remind, offer):
    await world.seat(kind, world.alex, world.billie, pace=pace)
    idle = await world.mover()
    other = world.billie if idle is world.alex else world.alex
    requests = len(world.env.http_requests)
    await world.wait(remind - 1)
    assert world.pinged(requests) == []
    await world.wait(offer - remind)
    assert control(world.board(), "stand_in") is None
    await world.wait(2)
    assert world.pinged(requests) == [idle.id] + [other.id] * (pace == "days")
    assert "for the other players" in (await world.press(idle, "stand_in")).content
    await world.press(other, "stand_in")
    await world.wait(3)
    assert await world.mover() is other
    await world.press(idle, "take_back")
    assert all(player.level is None for player in (await world.session()).table.players)


async def test_reminders_that_fell_due_while_away_are_sent_once(world):
    await world.seat("woof", world.alex, world.billie)
    requests = len(world.env.http_requests)
    await world.restart(away=4 * DAY)
    await world.restart(away=HOUR)
    assert world.pinged(requests) == [world.alex.id]
    assert control(world.board(), "give_up") is None
    await world.wait(3 * DAY)
    await world.press(world.billie, "give_up")
    assert await status(world) == "closed"


async def test_a_game_untouched_for_thirty_days_is_closed(world):
    await world.seat("woof", world.alex, world.billie)
    await world.wait(30 * DAY - 1)
    assert await status(world) == "playing"
    await world.wait(2)
    assert "has closed" in world.board().content


@pytest.mark.parametrize("leaver", ["alex", "billie", "casey"])
async def test_whenever_someone_leaves_nobody_is_skipped_or_moves_twice(world, leaver):
    await world.seat("woof", world.alex, world.billie, world.casey)
    await world.press(world.alex, "draw")
    await world.slash(getattr(world, leaver), "woof leave")
    for _ in range(4):
        await world.press(await world.mover(), "draw")
    seats = [seat for (seat,) in world.sql("SELECT seat FROM moves WHERE step > 0 ORDER BY step")]
    assert seats == [turn % 3 for turn in range(len(seats))]
    assert len(seats) >= 6


@turn_games
@pytest.mark.parametrize("choice", ["on", "win"])
async def test_the_last_person_plays_on_or_takes_the_win(world, kind, choice):
    await world.seat(kind, world.alex, world.billie)
    await world.slash(world.alex, f"{kind} leave")
    assert "last player left" in (await world.press(world.alex, "alone", choice)).content
    await world.press(world.billie, "alone", choice)
    await world.wait(3)
    if choice == "win":
        assert "**Billie** wins!" in world.board().content
    else:
        assert await world.mover() is world.billie


async def test_leaving_the_server_is_noticed_at_the_reminder(world):
    await world.seat("woof", world.alex, world.billie, world.casey)
    world.guild.remove_member(world.alex)
    await world.wait(DAY + 1)
    assert await world.mover() is world.billie


async def test_a_rated_game_stops_by_majority_or_moderator(world):
    await world.seat("woof", world.alex, world.billie)
    assert "Only its players" in (await world.slash(world.casey, "woof stop")).content
    assert "1 more" in (await world.slash(world.alex, "woof stop")).content
    assert await status(world) == "playing"
    await world.press(world.billie, "stop")
    assert await status(world) == "closed"

    await world.seat("life", world.alex, world.billie)
    await world.slash(world.moderator, "life stop")
    assert await status(world) == "closed"
    assert world.sql("SELECT * FROM results") == []


async def test_the_host_stops_a_game_that_is_not_rated(world):
    await world.slash(world.alex, "woof start")
    await world.press(world.billie, "join")
    await world.press(world.billie, "hints")
    await world.press(world.billie, "begin")
    assert control(world.board(), "hint")
    await world.slash(world.alex, "woof stop")
    assert await status(world) == "closed"


async def test_my_games_lists_those_waiting_for_me_first(world):
    assert "no open games" in (await world.slash(world.alex, "barkade games")).content
    other = world.guild.create_text_channel("other")
    await world.seat("woof", world.billie, world.alex)
    await world.seat("woof", world.alex, world.casey, channel=other)
    _, first, second = (await world.slash(world.alex, "barkade games")).content.splitlines()
    assert "waiting for you" in first
    assert first.endswith(f"{other.id}/{world.board(other).id}")
    assert "**Billie**’s turn" in second


@every_game
@pytest.mark.parametrize("command", ["board", "stop", "leave"])
async def test_with_no_game_a_command_says_how_to_start_one(world, kind, command):
    assert f"/{kind} start" in (await world.slash(world.alex, f"{kind} {command}")).content


async def test_past_a_limit_comes_a_private_refusal(world, monkeypatch):
    monkeypatch.setattr("sessions.store.OPEN_GAMES_PER_PERSON", 1)
    monkeypatch.setattr("sessions.store.OPEN_GAMES_PER_SERVER", 2)
    await world.slash(world.alex, "woof start")
    assert "You are in 1 open" in (await world.slash(world.alex, "life start")).content
    await world.slash(world.billie, "life start")
    assert "You are in 1 open" in (await world.press(world.alex, "join")).content
    assert "This server has 2" in (await world.slash(world.casey, "meow start")).content

    answers = [await world.slash(world.moderator, "barkade games") for _ in range(61)]
    assert ["lot of presses" in answer.content for answer in answers] == [False] * 60 + [True]
    assert "Your open games" in (await world.slash(world.alex, "barkade games")).content
    await world.wait(1)
    assert "no open games" in (await world.slash(world.moderator, "barkade games")).content


@pytest.mark.parametrize("kind", ["woof", "life"])
async def test_the_board_of_a_stopped_game_calls_nobody(world, kind):
    await world.seat(kind, world.alex, world.billie)
    board = world.board()
    await world.slash(world.moderator, f"{kind} stop")
    board = world.fresh(board)
    assert board.content == "-# This is how the game stood when it ended."
    assert board.attachments
    assert not board.components


@pytest.mark.parametrize("kind", ["woof", "life"])
async def test_leaving_a_rated_game_tells_the_cost_and_a_way_back_that_works(world, kind):
    await world.seat(kind, world.alex, world.billie)
    while not all(player.moved for player in (await world.session()).table.players):
        await {"woof": duelling, "life": roaming}[kind].take_turn(world)
    told = (await world.slash(world.alex, f"{kind} leave")).content
    assert "that loss counts for your rating" in told
    assert "🪑 on the board before a computer moves for you" in told
    await world.press(world.alex, "take_back")
    assert not any(player.ranks_last for player in (await world.session()).table.players)


async def test_leaving_names_no_cost_that_there_is_not(world):
    await world.slash(world.alex, "woof start")
    await world.press(world.billie, "join")
    assert (await world.slash(world.billie, "woof leave")).content == "You have left the game."
    await world.press(world.billie, "join")
    await world.press(world.alex, "add")
    await world.press(world.alex, "pat")
    await world.press(world.alex, "begin")
    assert "your rating stays" in (await world.slash(world.billie, "woof leave")).content
    assert (await world.slash(world.alex, "woof leave")).content == "You have left the game."
