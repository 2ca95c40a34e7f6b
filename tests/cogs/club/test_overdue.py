"""An overdue mover: who is told, and what the board says."""

import pytest

from tests.cogs.club.test_away import notified
from tests.cogs.world import DAY, HOUR, MINUTE, control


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
