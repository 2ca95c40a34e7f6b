"""Sharing the daily puzzle, its stats, a last wrong try, and practice."""

import asyncio
import re
import threading

import discord
import pytest
from simcord.backend.models.channel import Overwrite
from simcord.enums import OverwriteType

from games.woof import Play, choices, puzzles
from games.woof.typed_plays import code
from language import Words
from sessions.table import Person
from sessions.woof.practice import Progress, advance
from sessions.woof.puzzle_servers import PuzzleServers
from tests.cogs.duelling import pick
from tests.cogs.games.test_learning import answer_puzzle, both_languages, speak
from tests.cogs.test_settings import set_up
from tests.cogs.world import DAY, alt, control


def wrong_plays(riddle):
    moves = choices.moves(riddle.view)
    return [move for move in moves if isinstance(move, Play) and move != riddle.best]


async def share(world, person, misses=0):
    for wrong in range(misses):
        page = await answer_puzzle(world, person, wrong)
    if misses < 3:
        page = await answer_puzzle(world, person)
    await world.press(person, "puzzle_share", on=page)
    return world.fresh(page)


async def test_a_share_is_silent_and_holds_only_tries_and_streak(world):
    await answer_puzzle(world, world.alex)
    await world.wait(DAY)
    page = await share(world, world.alex, misses=1)
    (post,) = world.public()
    today = world.env.now()
    assert post.content == (
        f"🧩 **Alex** solved the puzzle of {today:%B} {today.day} on try 2 of 3.\n"
        "🟥🟩⬜ · Streak: 2 days"
    )
    assert post.flags.suppress_notifications
    assert not post.attachments
    assert control(page, "puzzle_share").disabled
    own = await world.press(world.billie, "puzzle_open", on=post)
    assert own.flags.ephemeral
    assert "3 tries" in own.content


async def test_a_finished_puzzle_says_nothing_that_a_day_makes_untrue(world):
    page, today = await answer_puzzle(world, world.alex), world.env.now()
    assert f"Daily puzzle · {today:%B} {today.day}\n" in page.content
    assert not re.search(r"today|tomorrow|:R>", f"{page.content} {alt(page)}", re.IGNORECASE)


async def test_a_failure_is_shared_in_the_servers_language_with_the_name_as_text(world):
    await set_up(world, "de")
    await share(world, world.person("Dana", nick="**@everyone**"), misses=3)
    assert world.board().content.startswith("🧩 **\\*\\*@\u200beveryone\\*\\*** hat sich am")
    assert world.board().content.endswith("\n🟥🟥🟥")


async def test_sharing_twice_posts_once_and_an_old_button_posts_nothing(world):
    page = await answer_puzzle(world, world.alex)
    screen = world.screen(page)
    for _ in range(2):
        await world.press_old(world.alex, screen, "puzzle_share")
        await world.restart()
    await world.wait(DAY)
    assert "another day" in (await world.press_old(world.alex, screen, "puzzle_share")).content
    assert len(world.public()) == 1


async def test_of_two_presses_at_once_only_one_counts(world):
    await answer_puzzle(world, world.alex)
    services, alex = world.bot.services, Person(world.alex.id, "Alex", "alex")
    day, database = world.env.now().toordinal(), services.database
    servers = PuzzleServers(database, services.store.shards.sql)
    shares = [servers.share(world.guild.id, day, alex) for _ in range(2)]
    assert await asyncio.gather(*shares) == [True, False]
    answers = [advance(database, alex.id, Progress(), Progress(2)) for _ in range(2)]
    assert await asyncio.gather(*answers) == [True, False]


async def test_someone_who_may_not_write_shares_elsewhere(world):
    page = await answer_puzzle(world, world.alex)
    denied = discord.Permissions(send_messages=True).value
    overwrite = Overwrite(world.alex.id, OverwriteType.MEMBER, deny=denied)
    world.env.backend.set_overwrite(world.channel.id, overwrite)
    refusal = await world.press(world.alex, "puzzle_share", on=page)
    assert refusal.flags.ephemeral
    assert "cannot write in this channel" in refusal.content
    assert world.public() == []
    lounge = world.guild.create_text_channel("lounge")
    page = await world.slash(world.alex, "woof puzzle", lounge)
    await world.press(world.alex, "puzzle_share", on=page)
    assert len(world.public(lounge)) == 1


async def test_a_share_that_discord_refuses_can_be_made_again(world):
    page = await answer_puzzle(world, world.alex)
    world.env.inject_error("POST", "/webhooks/*", status=400)
    assert "Share again" in (await world.press(world.alex, "puzzle_share", on=page)).content
    await world.press(world.alex, "puzzle_share", on=page)
    assert len(world.public()) == 1


@both_languages
async def test_a_last_wrong_try_is_explained_now_and_later(world, language):
    await speak(world, language)
    words = Words(language)
    for _ in range(3):
        riddle = puzzles.puzzle(world.env.now().toordinal())
        for wrong in range(3):
            page = await answer_puzzle(world, world.alex, wrong)
        assert words.say(puzzles.check(riddle, wrong_plays(riddle)[2]).reason) in page.content
        assert words.say(riddle.explanation) in page.content
        assert (await world.slash(world.alex, "woof puzzle")).content == page.content
        await world.wait(DAY)


async def test_puzzles_are_on_ones_own_card_only(world):
    for days in (1, 2, 0):
        await answer_puzzle(world, world.alex)
        await world.wait(days * DAY)
    card = await world.slash(world.alex, "barkade stats")
    facts = "Puzzles: Streak 1, Longest 2, Solved 3, Practice 0."
    assert facts in alt(card)
    assert facts in alt(await world.press(world.alex, "share", on=card))
    assert not (await world.slash(world.billie, "barkade stats", member=world.alex)).attachments


async def practise(world, page, number, difficulty, misses=0):
    page = await world.press(world.alex, "practice", on=page)
    assert f"puzzle {number} · difficulty {difficulty} of 5" in page.content
    riddle = puzzles.practice(number, difficulty)
    for play in [*wrong_plays(riddle)[:misses], riddle.best][:3]:
        page, _ = await pick(world, world.alex, page, play)
    assert ("✅" in page.content) is (misses < 3)
    assert ("💡" in page.content) is (misses == 3)
    return page


async def test_practice_follows_the_player_and_leaves_the_streak_alone(world):
    page = daily = await answer_puzzle(world, world.alex)
    streaks = world.sql("SELECT * FROM streaks")
    course = [(1, 3), (1, 0), (2, 1), (2, 0), (3, 0), (4, 0), (5, 0), (5, 3), (4, 0)]
    for number, (difficulty, misses) in enumerate(course, 1):
        page = await practise(world, page, number, difficulty, misses)
    assert world.sql("SELECT * FROM streaks") == streaks
    assert control(world.fresh(daily), "puzzle_share")
    assert "Solved 1, Practice 7" in alt(await world.slash(world.alex, "barkade stats"))


@both_languages
async def test_practice_goes_on_after_a_restart_and_an_old_menu_costs_nothing(world, language):
    await speak(world, language)
    words, riddle = Words(language), puzzles.practice(1, 1)
    daily = await answer_puzzle(world, world.alex)
    page, spare = [await world.press(world.alex, "practice", on=daily) for _ in range(2)]
    for _ in range(2):
        page, _ = await pick(world, world.alex, page, wrong_plays(riddle)[0])
    await world.restart(away=2 * DAY)
    page = await world.press(world.alex, "practice_pick", code(riddle.best.card), on=page)
    page = await world.press(world.alex, "practice_pick", "", on=page)
    assert words("woof.puzzle.tries", count=2) in page.content
    page, _ = await pick(world, world.alex, page, riddle.best)
    assert words("woof.practice.same") in page.content
    spare = await world.press(world.alex, "practice_pick", on=spare)
    assert words("woof.practice.moved_on") in spare.content
    assert words("woof.puzzle.tries", count=3) in spare.content


@pytest.mark.parametrize("found", [True, False])
async def test_practice_is_sought_off_the_event_loop(world, monkeypatch, found):
    daily = await answer_puzzle(world, world.alex)
    threads, find = set(), puzzles._find

    def watched(*arguments):
        threads.add(threading.current_thread())
        return find(*arguments) if found else None

    monkeypatch.setattr(puzzles, "_find", watched)
    puzzles.practice.cache_clear()
    page = await world.press(world.alex, "practice", on=daily)
    assert ("Practice puzzle 1" if found else "no further practice") in page.content
    assert threads
    assert threading.current_thread() not in threads


@pytest.mark.parametrize("days", range(2))
async def test_a_wrong_try_is_named_and_a_solved_puzzle_shows_its_end(world, days):
    await world.wait(days * DAY)
    riddle, words = puzzles.puzzle(world.env.now().toordinal()), Words()
    wrong = await answer_puzzle(world, world.alex, wrong=0)
    assert f"❌ {words.say(puzzles.tell_try(riddle, wrong_plays(riddle)[0]))} " in wrong.content
    end = puzzles.solved_view(riddle)
    assert end.outcome.winners == (puzzles.SOLVER,)
    solved = await answer_puzzle(world, world.alex)
    assert f"you win {end.totals[0]} to {end.totals[1]}" in solved.content
    assert "Alex wins" in alt(solved)
