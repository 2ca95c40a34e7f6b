"""Holidays, quiet hours and time zones."""

from datetime import UTC, datetime

import pytest

from language.time_zones import find_zone, suggest_places
from sessions.community.preferences import PersonalSettings
from tests.cogs.world import DAY, HOUR, MINUTE, control


def notified(world, since):
    """Whom the posts since then really notified."""
    bodies = [
        call.json
        for call in world.env.http_requests[since:]
        if call.method == "POST" and call.path.endswith("/messages")
    ]
    loud = [body for body in bodies if not body.get("flags", 0) & 4096]
    return [int(user) for body in loud for user in body["allowed_mentions"].get("users", ())]


async def is_overdue(world):
    return (await world.session()).table.overdue


@pytest.mark.parametrize("kind", ["woof", "life"])
@pytest.mark.parametrize("back_after", [4, 30])
async def test_the_clock_stands_still_while_away(world, kind, back_after):
    await world.seat(kind, world.alex, world.billie, pace="days")
    mover = await world.mover()
    await world.wait(2 * DAY)
    await world.slash(mover, "barkade away", days=30)
    assert "is away until <t:" in world.board().content
    await world.restart(away=DAY)
    await world.wait((back_after - 1) * DAY)
    await world.slash(mover, "barkade away", days=0)
    await world.wait(DAY - MINUTE)
    assert not await is_overdue(world)
    await world.wait(2 * MINUTE)
    assert await is_overdue(world)


async def test_a_game_begun_while_away_waits_and_calls_once_on_return(world):
    await world.slash(world.billie, "barkade away", days=10)
    await world.seat("woof", world.alex, world.billie)
    requests = len(world.env.http_requests)
    await world.press(world.alex, "draw")
    assert "**Billie** is away until" in world.board().content
    await world.wait(10 * DAY - MINUTE)
    assert notified(world, requests) == []
    await world.wait(HOUR)
    assert notified(world, requests) == [world.billie.id]
    assert not await is_overdue(world)


async def test_going_away_undoes_neither_being_overdue_nor_a_live_clock(world):
    await world.seat("woof", world.alex, world.billie)
    await world.wait(3 * DAY + 1)
    await world.slash(world.alex, "barkade away", days=5)
    await world.press(world.billie, "claim")
    await world.seat("woof", world.alex, world.billie, pace="live")
    await world.wait(5 * MINUTE + 1)
    assert await is_overdue(world)


@pytest.mark.parametrize("away", ["before", "after"])
@pytest.mark.parametrize("pace", ["days", "live"])
async def test_a_challenge_waits_for_somebody_who_is_away(world, away, pace):
    if away == "before":
        await world.slash(world.billie, "barkade away", days=7)
    await world.slash(world.alex, "woof start", opponent=world.billie, pace=pace)
    if away == "after":
        await world.slash(world.billie, "barkade away", days=7)
    assert "**Billie** is away until <t:" in world.board().content
    requests = len(world.env.http_requests)
    await world.wait(7 * DAY - MINUTE)
    assert notified(world, requests) == []
    await world.wait(10 * MINUTE)
    assert "away" not in world.board().content
    assert world.billie.id in notified(world, requests)
    await world.press(world.billie, "join")
    assert (await world.session()).table.status == "playing"


@pytest.mark.parametrize("who", ["alex", "billie"])
async def test_a_board_stops_saying_away_when_the_absence_ends(world, who):
    await world.seat("woof", world.alex, world.billie)
    await world.slash(getattr(world, who), "barkade away", days=1)
    await world.wait(DAY - MINUTE)
    assert "is away until" in world.board().content
    await world.wait(2 * MINUTE)
    assert "is away until" not in world.board().content


async def test_an_absence_whose_timer_wakes_a_moment_early_is_credited_once(world):
    await world.seat("woof", world.alex, world.billie)
    await world.slash(world.alex, "barkade away", days=7)
    due = (await world.session()).table.deadlines["overdue"]
    await world.wait(7 * DAY - 0.0002)
    await world.restart()
    table = (await world.session()).table
    assert table.players[0].away is None
    assert table.deadlines["overdue"] == pytest.approx(due, abs=1)


async def test_thirty_days_away_in_any_ninety(world):
    async def away(days):
        return (await world.slash(world.alex, "barkade away", days=days)).content

    assert "30 are left" in await away(31)
    assert "You are away" in await away(30)
    await world.wait(20 * DAY)
    assert "10 days away left" in await away(0)
    assert "10 are left" in await away(11)
    await world.wait(70 * DAY)
    assert "You are away" in await away(30)


async def test_quiet_hours_hold_the_call_but_not_the_clock(world):
    panel = await world.slash(world.billie, "barkade me", city=" münchen, DE ")
    assert "Berlin (UTC+01:00)" in panel.content
    hour = (world.env.now().hour + 1) % 24
    panel = (
        await world.billie.select(
            panel, [str(hour)], custom_id=control(panel, "me", "quiet_from").custom_id
        )
    ).response.message
    assert f"From {hour}:00 to {(hour + 8) % 24}:00" in panel.content
    await world.seat("woof", world.alex, world.billie)
    requests = len(world.env.http_requests)
    await world.press(world.alex, "draw")
    assert world.billie.mention in world.board().content
    await world.restart(away=HOUR)
    await world.wait(6 * HOUR)
    assert notified(world, requests) == []
    await world.wait(HOUR + 1)
    assert notified(world, requests) == [world.billie.id]
    await world.wait(65 * HOUR)
    assert await is_overdue(world)

    await world.slash(world.moderator, "woof stop")
    await world.seat("woof", world.alex, world.billie, pace="live")
    requests = len(world.env.http_requests)
    await world.press(world.alex, "draw")
    assert notified(world, requests) == [world.billie.id]


@pytest.mark.parametrize(
    ("now", "ends"),
    [
        ("2026-03-28 21:30", "2026-03-29 05:00"),
        ("2026-01-10 03:00", "2026-01-10 06:00"),
        ("2026-01-10 12:00", None),
    ],
)
def test_quiet_hours_follow_the_persons_own_clock(now, ends):
    def stamp(text):
        return text and datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()

    own = PersonalSettings(time_zone="Europe/Berlin", quiet_hours=(22, 7))
    assert own.hushed_until(stamp(now)) == stamp(ends)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("new york", "America/New_York"),
        ("Wien", "Europe/Vienna"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Mumbai (Asia/Kolkata)", "Asia/Kolkata"),
        ("europe/london", "Europe/London"),
        ("Japan", "Asia/Tokyo"),
        ("utc", "UTC"),
        ("../../etc", None),
        ("", None),
    ],
)
def test_a_place_as_people_type_it(typed, zone):
    assert find_zone(typed) == zone


@pytest.mark.parametrize(
    ("city", "zone"),
    [
        ("London (Ontario)", "America/Toronto"),
        ("EST", "America/New_York"),
        ("UTC+2", "Africa/Johannesburg"),
    ],
)
async def test_a_place_in_doubt_is_a_question_that_one_tap_answers(world, city, zone):
    question = await world.slash(world.alex, "barkade me", city=city)
    assert world.sql("SELECT * FROM personal_settings") == []
    await world.press(world.alex, "me", f"zone={zone}", on=question)
    assert (await world.bot.services.preferences.person(world.alex.id)).time_zone == zone


async def test_an_unknown_city_gets_suggestions_and_changes_nothing(world):
    assert suggest_places("san fr") == [("San Francisco", "America/Los_Angeles")]
    question = await world.slash(world.alex, "barkade me", city="Berlinn")
    assert control(question, "me", "zone=Europe/Berlin").label.startswith("Berlin (UTC+")
    assert world.sql("SELECT * FROM personal_settings") == []
