"""One member cannot use up what everybody shares."""

import pytest

from cogs.chat.shares import ABSENCES, CALLS_BY_A_PERSON, PROMPT_REWRITES, Rate
from sessions.community.preferences import MOST_ABSENCES, PersonalSettings
from sessions.database import Database
from tests.cogs.duelling import win_at_once
from tests.cogs.promises.test_forgetting import forget_me, in_files
from tests.cogs.world import DAY, HOUR, control


@pytest.mark.parametrize(("days", "changes"), [([7], 1), ([7, 0], 2 * ABSENCES.burst), ([1, 2], 4)])
async def test_repeating_away_stops_costing_requests(world, days, changes):
    await world.seat("woof", world.alex, world.billie, pace="days")
    version = (await world.session()).version
    for each in days * 8:
        await world.slash(world.alex, "barkade away", days=each)
        await world.wait(1)
    assert (await world.session()).version == version + changes
    requests, row = len(world.limited_calls()), world.sql("SELECT * FROM personal_settings")
    for each in days:
        await world.slash(world.alex, "barkade away", days=each)
    assert len(world.limited_calls()) == requests
    assert world.sql("SELECT * FROM personal_settings") == row
    await world.slash(world.alex, "barkade away", days=0)
    assert "is away" not in world.board().content


def test_short_absences_neither_grow_the_row_nor_escape_the_count():
    own = PersonalSettings()
    for start in range(0, 20 * DAY, HOUR):
        own = own.going_away(start, 1).going_away(start + HOUR / 2, 0)
    assert len(own.absences) <= MOST_ABSENCES + 1
    assert sum(until - since for since, until in own.absences) == 10 * DAY
    assert own.days_left(20 * DAY) == 20


async def test_being_asked_for_a_rematch_takes_no_place(world, monkeypatch):
    monkeypatch.setattr("sessions.store.OPEN_GAMES_PER_PERSON", 1)
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    await world.press(world.alex, "rematch")
    other = world.guild.create_text_channel("other")
    await world.slash(world.billie, "life start", other)
    assert control(world.board(other), "join")
    assert "the limit" in (await world.press(world.billie, "join")).content


async def test_calls_that_are_not_accepted_run_out_for_that_asker_only(world):
    async def challenge(asker):
        return await world.slash(asker, "woof start", opponent=world.billie)

    for _ in range(CALLS_BY_A_PERSON.burst):
        await challenge(world.alex)
        # The channel is taken, so this one calls nobody and does not count.
        await challenge(world.alex)
        await world.press(world.alex, "unjoin")
    requests = len(world.env.http_requests)
    assert "not accepted" in (await challenge(world.alex)).content
    assert world.pinged(requests) == []
    assert world.sql("SELECT count(*) FROM games") == [(CALLS_BY_A_PERSON.burst,)]
    await challenge(world.casey)
    assert world.pinged(requests) == [world.billie.id]


async def test_accepted_calls_never_run_out(world):
    for _ in range(CALLS_BY_A_PERSON.burst + 1):
        await world.slash(world.alex, "woof start", opponent=world.billie)
        await world.press(world.billie, "join")
        await win_at_once(world)


@pytest.fixture
def rewrites(monkeypatch):
    done, rewrite = [], Database.rewrite

    async def counted(database):
        done.append(database)
        await rewrite(database)

    monkeypatch.setattr(Database, "rewrite", counted)
    return done


async def test_forgetting_nothing_rewrites_nothing(world, rewrites):
    for _ in range(3):
        await forget_me(world, world.alex)
    await world.wait(HOUR)
    assert rewrites == []
    assert world.sql("SELECT count(*) FROM forgotten") == [(1,)]


async def test_forgetting_again_and_again_shares_one_rewrite(world, rewrites):
    for _ in range(8):
        await world.slash(world.alex, "barkade me", city="Berlin")
        await forget_me(world, world.alex)
    assert len(rewrites) == PROMPT_REWRITES.burst
    await world.wait(HOUR)
    assert len(rewrites) == PROMPT_REWRITES.burst + 1
    assert b"Berlin" not in in_files(world)


async def test_one_persons_replays_run_out_and_nobody_elses(world, monkeypatch):
    monkeypatch.setattr("cogs.turns.replays.REPLAYS", Rate(1, HOUR))
    monkeypatch.setattr("cogs.turns.replays.frames", lambda *_: [None])
    await world.restart()
    podiums = []
    for _ in range(2):
        await world.seat("woof", world.alex, world.billie)
        await win_at_once(world)
        podiums.append(world.board())
    for _ in range(2):
        assert (await world.press(world.alex, "replay", on=podiums[0])).attachments
    assert "a lot of replays" in (await world.press(world.alex, "replay", on=podiums[1])).content
    assert (await world.press(world.billie, "replay", on=podiums[1])).attachments


async def test_further_hints_leave_the_search_workers_to_others(world, monkeypatch):
    searches = []

    async def search(*question):
        searches.append(question)

    monkeypatch.setattr("cogs.turns.moves.SEARCHED_HINTS", Rate(2, HOUR))
    await world.restart()
    monkeypatch.setattr(world.bot.services.computers, "search", search)
    await world.slash(world.alex, "woof start", computers=1)
    await world.wait(10)
    hints = set()
    for _ in range(4):
        hand = await world.slash(world.alex, "woof hand")
        hints.add((await world.press(world.alex, "hint", on=hand)).content)
    assert len(searches) == 2
    assert len(hints) == 1
