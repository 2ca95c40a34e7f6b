"""An overdue mover: who is told, and what the board says."""

import re

import pytest

from tests.cogs import duelling, roaming
from tests.cogs.club.test_away import notified
from tests.cogs.world import DAY, HOUR, MINUTE, control, labels


async def test_the_opponent_is_called_once_and_more_time_is_acknowledged(world):
    await world.seat("woof", world.alex, world.billie)
    requests = len(world.env.http_requests)
    await world.wait(3 * DAY + 1)
    text = world.board().content
    assert text.index(f"{world.billie.mention}, you can give") < text.index(world.alex.mention)
    await world.restart(away=DAY)
    await world.slash(world.casey, "woof board")
    await world.wait(5 * DAY)
    assert notified(world, requests) == [world.alex.id, world.billie.id]

    await world.press(world.billie, "more_time")
    assert "**Billie** gave **Alex** more time." in world.board().content
    await world.wait(3 * DAY + 1)
    text = world.board().content
    assert "has run out of time" in text and "3 days" not in text and "gave" not in text
    assert notified(world, requests) == [world.alex.id, world.billie.id] * 2
    await world.press(world.billie, "more_time")
    await world.press(world.alex, "draw")
    assert "gave" not in world.board().content


@pytest.mark.parametrize("pace", ["days", "live"])
async def test_nobody_is_called_who_muted_reminders_or_plays_live(world, pace):
    await world.seat("woof", world.alex, world.billie, world.casey, pace=pace)
    await world.press(world.billie, "me", "mute", await world.slash(world.billie, "barkade me"))
    requests = len(world.env.http_requests)
    await world.wait(4 * DAY)
    assert control(world.board(), "more_time")
    assert notified(world, requests) == [world.alex.id] + [world.casey.id] * (pace == "days")


@pytest.mark.parametrize("moves_meanwhile", [False, True])
async def test_the_call_waits_for_the_end_of_quiet_hours(world, moves_meanwhile):
    await world.seat("woof", world.alex, world.billie)
    panel = await world.slash(world.billie, "barkade me")
    menu = control(panel, "me", "quiet_from").custom_id
    await world.billie.select(panel, [str((world.env.now().hour - 1) % 24)], custom_id=menu)
    await world.wait(3 * DAY - MINUTE)
    requests = len(world.env.http_requests)
    await world.wait(HOUR)
    assert control(world.board(), "claim") and notified(world, requests) == []
    if moves_meanwhile:
        await world.press(world.alex, "draw")
    await world.wait(12 * HOUR)
    assert notified(world, requests) == [world.billie.id]
    assert ("you can give more time" in world.board().content) != moves_meanwhile


async def test_the_call_comes_when_the_opponent_is_back_early(world):
    await world.seat("woof", world.alex, world.billie)
    await world.slash(world.billie, "barkade away", days=20)
    requests = len(world.env.http_requests)
    await world.wait(5 * DAY)
    assert notified(world, requests) == [world.alex.id]
    await world.slash(world.billie, "barkade away", days=0)
    await world.wait(MINUTE)
    assert notified(world, requests) == [world.alex.id, world.billie.id]


async def test_ending_takes_a_majority_of_the_others_and_the_board_names_them(world):
    await world.seat("woof", world.alex, world.billie, world.casey)
    await world.wait(3 * DAY + 1)
    for _ in range(2):
        await world.press(world.billie, "give_up")
    assert "For ending the game: **Billie**. It takes 1 more" in world.board().content
    await world.press(world.casey, "give_up")
    assert "decided by **Billie** and **Casey**" in world.board().content


async def test_a_vote_to_end_lapses_with_more_time(world):
    await world.seat("woof", world.alex, world.billie, world.casey)
    await world.wait(3 * DAY + 1)
    await world.press(world.billie, "give_up")
    await world.press(world.casey, "more_time")
    await world.wait(3 * DAY + 1)
    await world.press(world.casey, "give_up")
    assert (await world.session()).table.is_open


async def test_the_board_names_who_called_in_a_computer(world):
    await world.seat("woof", world.alex, world.billie, world.casey)
    await world.wait(3 * DAY + 1)
    await world.press(world.casey, "stand_in")
    await world.wait(1)
    assert any("called in by **Casey**" in each.content for each in world.public())


async def test_a_vote_to_end_is_taken_anew_when_somebody_leaves(world):
    await world.seat("woof", world.alex, world.billie, world.casey)
    await world.wait(3 * DAY + 1)
    await world.press(world.billie, "give_up")
    await world.slash(world.casey, "woof leave")
    assert "1 more" not in world.board().content
    await world.press(world.billie, "give_up")
    assert "decided by **Billie**." in world.board().content


async def test_the_board_of_somebody_overdue_and_away_does_not_say_that_their_clock_stands(world):
    await world.seat("woof", world.alex, world.billie)
    await world.wait(3 * DAY + 1)
    await world.slash(world.alex, "barkade away", days=2)
    await world.slash(world.billie, "woof board")
    text = world.board().content
    assert "was overdue before that" in text and "stands still" not in text


async def test_a_vote_to_stop_says_its_cost_and_a_moderator_who_agrees_shares_it(world):
    await world.seat("woof", world.alex, world.moderator)
    await world.slash(world.alex, "woof stop")
    vote = world.public()[-1]
    assert "with no result" in vote.content
    await world.press(world.moderator, "stop", on=vote)
    assert "decided by **Alex** and **Morgan**" in world.board().content


async def test_more_time_for_somebody_who_is_away_asks_first_and_names_the_deadline(world):
    await world.seat("woof", world.alex, world.billie)
    await world.wait(3 * DAY + 1)
    await world.slash(world.alex, "barkade away", days=20)
    world.agrees = False
    question = await world.press(world.billie, "more_time")
    assert "Alex is away" in question.content and (await world.session()).table.overdue
    await world.press(world.billie, "more_time", on=question)
    due = (await world.session()).table.deadlines["overdue"]
    assert due == pytest.approx(int(re.search(r"<t:(\d+)", question.content)[1]), abs=5)
    assert due == pytest.approx(world.env.now().timestamp() + 23 * DAY, abs=MINUTE)


async def test_a_live_reminder_says_when_the_time_runs_out(world):
    await world.seat("woof", world.alex, world.billie, pace="live")
    await world.wait(2 * MINUTE + 1)
    due = (await world.session()).table.deadlines["overdue"]
    assert f"Your time runs out <t:{int(due)}:R>" in world.board().content


@pytest.mark.parametrize("kind", ["woof", "life"])
async def test_whoever_walked_out_cannot_come_back_to_vote_the_loss_away(world, kind):
    await world.seat(kind, world.alex, world.billie, world.casey, pace="days")
    while (await world.session()).to_move[0] or not (await world.session()).table.players[2].moved:
        await {"woof": duelling, "life": roaming}[kind].take_turn(world)
    assert "To undo" not in (await world.slash(world.alex, f"{kind} leave")).content
    await world.wait(MINUTE)
    back = await world.press(world.alex, "take_back")
    assert "still rank last" in back.content
    assert labels(back) == [{"woof": "My hand", "life": "What I missed"}[kind]]

    await world.slash(world.billie, f"{kind} stop")
    assert "no vote" in (await world.slash(world.alex, f"{kind} stop")).content
    await world.wait(3 * DAY + 1)
    assert "or let a computer take over." in world.board().content
    assert "no vote" in (await world.press(world.alex, "give_up")).content
    await world.press(world.casey, "give_up")
    assert (await world.session()).table.closed_because == "abandoned"


async def test_whoever_walked_out_of_a_duel_is_offered_neither_a_claim_nor_an_end(world):
    await world.seat("woof", world.alex, world.billie)
    for person in (world.alex, world.billie):
        await world.press(person, "draw")
    await world.slash(world.alex, "woof leave")
    await world.press(world.billie, "alone", "on")
    await world.wait(MINUTE)
    await world.press(world.alex, "take_back")
    await world.wait(3 * DAY + 1)
    assert "you can give more time or let a computer take over." in world.board().content
    assert not {"Claim the win", "End the game"} & {*labels(world.board())}
    assert "claim" not in (await world.slash(world.alex, "barkade games")).content
