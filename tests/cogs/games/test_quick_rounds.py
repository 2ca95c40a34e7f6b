"""Races in a busy chat: quick, silent, tidy, and true about who did what."""

import re
from io import BytesIO

import pytest
from PIL import Image

from cogs.chat.channels import ChannelClient
from games.meow.cards import slips_by_swap
from tests.cogs.racing import (
    cards,
    have_raced,
    next_card,
    right_answer,
    turn,
    win_card,
    wrong_answer,
)
from tests.cogs.world import MINUTE, alt, control, labels

EDIT, SILENT, PRIVATE = 7, 4096, 64


def count_posts(world):
    """A list that gains, with each post in the channel, how many the bot then has there."""
    counts, backend = [], world.env.backend

    def count(event, _):
        if event == "MESSAGE_CREATE":
            stored = backend.messages[world.channel.id].values()
            ours = (
                m for m in stored if m.author_id == backend.bot_user.id and not m.flags & PRIVATE
            )
            counts.append(len(list(ours)))

    backend.subscribers.append(count)
    return counts


def notifying_posts(world):
    posts = [c for c in world.env.http_requests if c.method == "POST" and isinstance(c.json, dict)]
    bodies = [call.json.get("data") or call.json for call in posts if call.json.get("type") != EDIT]
    return [
        b["content"]
        for b in bodies
        if b.get("content") and not b.get("flags", 0) & (SILENT | PRIVATE)
    ]


async def size_of(world, message):
    with Image.open(BytesIO(await world.file_of(message))) as picture:
        return picture.size


async def say(world, person, answer):
    return await person.send(world.channel, answer(cards(world)[-1]))


async def race(world, *winners, after=1, **options):
    await world.slash(winners[0], "meow start", cards=len(winners), **options)
    await world.press(winners[0], "now")
    for person in winners:
        await win_card(world, person, after)


async def test_a_quick_round_is_five_basic_cards_silent_and_tidy(world):
    await have_raced(world, world.alex)
    counts = count_posts(world)
    await world.slash(world.alex, "meow quick")
    await world.wait(4.5)
    assert "Card 1 of 5" in world.board().content
    for number in range(5):
        first, second = (world.billie, world.alex) if number == 1 else (world.alex, world.billie)
        await next_card(world)
        await world.wait(2)
        await say(world, first, right_answer)
        await world.wait(0.2)
        await say(world, second, right_answer)
        await world.wait(0.2)
        assert re.search(
            r"(Alex|Billie) was also right: \+0\.2 s",
            world.public()[-2 if number == 4 else -1].content,
        )
    verdict, recap = world.public()
    assert "Score: Alex 4 · Billie 1" in verdict.content
    assert re.search(
        r"Alex: 4 cards · rating 1,\d+\? \(\+\d+\)\n-# card 1: 2\.\d\d s · card 3", recap.content
    )
    assert re.search(r"Billie: 1 card · rating \d+\? \(−\d+\)\n-# card 2: 2\.\d\d s", recap.content)
    assert max(counts) == 4
    assert notifying_posts(world) == []
    assert world.sql("SELECT * FROM posts") == []
    await world.press(world.billie, "rematch")
    await world.wait(4.5)
    assert "Card 1 of 5" in world.board().content


@pytest.mark.parametrize("ending", ["played out", "stopped", "won by staying"])
async def test_a_seated_race_stays_silent_and_tidy_through_every_interruption(world, ending):
    counts = count_posts(world)
    await world.seat("meow", world.alex, world.billie, table="seated", cards=5)
    for _ in range(2):
        await next_card(world)
        await say(world, world.casey, right_answer)
        await win_card(world, world.billie)
    await next_card(world)
    await world.restart(away=20)
    await win_card(world, world.billie)
    await world.slash(world.alex, "meow stop")
    if ending == "played out":
        await win_card(world, world.billie)
        await win_card(world, world.billie)
    elif ending == "stopped":
        await next_card(world)
        await world.slash(world.billie, "meow stop")
        assert labels(world.public()[0]) == []
    else:
        await world.slash(world.alex, "meow leave")
        await world.press(world.billie, "win")
    assert not (await world.session()).table.is_open
    assert max(counts) <= 4
    assert len(world.public()) == 2
    assert notifying_posts(world) == []


async def test_deletions_that_failed_are_made_up_for_even_after_a_restart(world):
    world.env.inject_error("DELETE", "/channels/*/messages/*", status=503, times=None)
    await race(world, world.alex)
    assert len(world.public()) > 2
    await world.restart(meanwhile=world.env.backend.faults.clear)
    await world.wait(3)
    assert len(world.public()) == 2


async def test_no_card_or_verdict_waits_for_a_deletion(world, monkeypatch):
    async def slow(self, message_id):
        assert self.priority == max(type(self.priority))
        await world.bot.services.clock.sleep(60)
        await delete(self, message_id)

    delete = ChannelClient.delete
    monkeypatch.setattr(ChannelClient, "delete", slow)
    await race(world, world.alex, world.alex, world.alex)
    assert len(world.public()) >= 7
    await world.wait(7 * MINUTE)
    assert len(world.public()) == 2


async def test_a_server_can_keep_every_post_and_have_races_in_threads(world):
    await turn(world, "tidy_off")
    await race(world, world.alex, world.alex)
    assert len(world.public()) == 6
    await turn(world, "threads_on")
    await world.slash(world.alex, "meow quick")
    (thread,) = world.channel.threads
    assert "Card 1 of 5" in (await next_card(world, thread)).content
    await world.slash(world.alex, "meow stop", thread)
    await world.press(world.alex, "rematch", on=world.board(thread))
    await world.slash(world.alex, "woof start")
    assert len(world.channel.threads) == 1


async def test_the_full_trace_comes_only_while_it_teaches(world):
    async def is_full():
        width, height = await size_of(world, world.board())
        return height > width / 2

    await world.slash(world.alex, "meow start")
    full = []
    for _ in range(4):
        await win_card(world, world.alex)
        full.append(await is_full())
    assert full == [True, True, True, False]
    await next_card(world)
    await say(world, world.alex, wrong_answer)
    await world.wait(15.4)
    assert await is_full()
    await world.wait(MINUTE)
    await race(world, world.billie)
    await world.slash(world.alex, "meow start")
    answer = await win_card(world, world.alex)
    assert not await is_full()
    assert world.board().reference.message_id == answer.id
    await next_card(world)
    await say(world, world.billie, wrong_answer)
    await win_card(world, world.alex)
    assert await is_full()


async def test_a_personal_best_is_announced_and_kept_even_if_the_race_is_stopped(world):
    await race(world, world.alex, after=3)
    assert "ersonal best" not in "".join(each.content for each in world.public())
    await race(world, world.alex, after=2)
    assert all("personal best" in each.content for each in world.public()[-2:])
    await world.slash(world.alex, "meow quick")
    for after, best in ((2.5, False), (0.1, False), (1, True)):
        await next_card(world)
        await win_card(world, world.alex, after)
        assert ("personal best" in world.board().content) == best
    await world.slash(world.alex, "meow stop")
    assert re.search(
        r"Meow: Time trials 2, Best time 1\.", alt(await world.slash(world.alex, "barkade stats"))
    )


@pytest.mark.parametrize(
    ("swap", "says"),
    [
        ("side", "look on the opposite side"),
        ("partner", "swap for the partner"),
        ("question", "swap name and sound"),
        ("colour", "go to the other cross"),
    ],
)
async def test_stats_name_the_swap_that_is_most_often_forgotten(world, swap, says):
    # Where partners lie opposite, forgetting the side and the partner come to the same.
    world.seed = 1
    await world.slash(world.alex, "meow start", variant="professional", cards=3, seconds=3)
    for _ in range(3):
        await next_card(world)
        view = (await world.session()).view()
        await world.alex.send(world.channel, slips_by_swap(view.layout, view.task)[swap])
        await world.wait(3.4)
    assert f"forgets to {says} (3×)" in alt(await world.slash(world.alex, "barkade stats"))


@pytest.mark.parametrize(("crowd", "told"), [(3, "❌ P2 said"), (60, "59 more answers were wrong")])
async def test_marks_stop_with_the_card_and_its_verdict_tells_the_rest(
    world, monkeypatch, crowd, told
):
    async def slow(self, message_id, emoji):
        await world.bot.services.clock.sleep(1)
        await react(self, message_id, emoji)

    react = ChannelClient.react
    monkeypatch.setattr(ChannelClient, "react", slow)
    people = [world.person(f"P{number}") for number in range(crowd)]
    await world.slash(world.alex, "meow quick")
    await next_card(world)
    wrong = [await say(world, person, wrong_answer) for person in people]
    await say(world, world.alex, right_answer)
    await world.wait(0.31)
    assert told in world.board().content
    assert "P0 said" not in world.board().content
    await world.wait(10)
    assert [bool(world.fresh(each).reactions) for each in wrong] == [True] + [False] * (crowd - 1)


@pytest.mark.parametrize("count", [1, 3])
async def test_someone_who_is_always_just_behind_the_computer_is_in_the_race(world, count):
    await world.slash(world.alex, "meow start", computers=1, level="hard", cards=count)
    for _ in range(count):
        card = await next_card(world)
        while world.board().id == card.id:
            await world.wait(0.5)
        for person in (world.alex, world.billie):
            await person.send(world.channel, right_answer(card))
    recap = world.board().content
    assert "**Biscuit** wins!" in recap
    assert "Time trial" not in recap
    assert "Alex: 0 cards" in recap
    assert ("Billie: 0 cards" in recap) == (count > 1)
    assert "Games 1, Wins 0" in alt(await world.slash(world.alex, "barkade stats"))


async def test_a_race_alone_shows_times_and_claims_no_win(world):
    await race(world, world.alex, world.alex)
    recap = world.board()
    assert "took 2 of 2 cards" in recap.content
    assert "Card 2: 1." in alt(recap)
    assert "win" not in (recap.content + alt(recap)).lower()
    assert "Meow: Time trials 1, Best" in alt(await world.slash(world.alex, "barkade stats"))
    await world.slash(world.alex, "meow start", computers=1, level="easy", cards=1)
    await world.alex.send(world.channel, right_answer(await next_card(world)))
    await world.wait(5)
    card = alt(await world.slash(world.alex, "barkade stats"))
    assert "Meow: Games 1, Wins 1, 1 time trial, Best" in card


async def test_no_score_of_zero_gets_a_medal(world):
    people = [world.person(f"P{number}") for number in range(10)]
    await world.slash(world.alex, "meow start", cards=3)
    for winner in (world.alex, world.alex, world.billie):
        await next_card(world)
        for person in people:
            await say(world, person, wrong_answer)
        await win_card(world, winner)
    assert alt(world.board()).count("0 cards") == 10
    with Image.open(BytesIO(await world.file_of(world.board()))) as picture:
        colours = {colour: count for count, colour in picture.convert("RGB").getcolors()}
        assert picture.height <= picture.width
    assert colours[0xD5, 0xDA, 0xE0] > 10_000
    assert colours.get((0xE8, 0xB0, 0x83), 0) < 100


async def test_the_race_waits_while_its_only_player_takes_the_lesson(world):
    await world.slash(world.alex, "meow quick")
    page, tasks = await world.press(world.alex, "lesson"), []
    for _ in range(3):
        await world.wait(MINUTE)
        page = await world.press(world.alex, "lesson_card", on=page)
        tasks.append(alt(page).split("Task: ")[1])
        page = await world.press(world.alex, "lesson_answer", on=page)
    assert len({*tasks, "red, left, name."}) == 4
    assert len(world.public()) == 1
    await world.restart(away=MINUTE)
    await world.press(world.alex, "resume", on=page)
    assert "Card 1 of 5" in (await next_card(world)).content


async def test_an_onlookers_lesson_holds_nobody_up_and_an_abandoned_one_frees_the_channel(world):
    await world.slash(world.alex, "meow quick")
    countdown = world.board()
    await world.press(world.billie, "lesson")
    await next_card(world)
    await world.press(world.alex, "lesson", on=countdown)
    assert cards(world)[-1].id != world.board().id
    await world.wait(15 * MINUTE + 1)
    assert control(world.board(), "rematch")


@pytest.mark.parametrize(("count", "goal"), [(3, "Most cards wins"), (6, "First to 6 wins")])
async def test_a_short_professional_game_gives_its_true_goal(world, count, goal):
    await world.slash(world.alex, "meow start", variant="professional", cards=count, seconds=3)
    await next_card(world)
    assert goal in (await world.press(world.alex, "describe")).content
    await world.wait(7)
    assert "Most cards wins" in (await world.press(world.alex, "describe")).content


async def test_a_basic_card_names_its_colour_only_in_the_alt_text(world):
    await world.slash(world.alex, "meow quick")
    card = await next_card(world)
    assert re.fullmatch(r"### 🐾 Card 1 of 5: \w+, (name|sound)", card.content.splitlines()[0])
    assert re.fullmatch(r"Red cross: [a-z, ]+\. Task: red, \w+, \w+\.", alt(card))


async def test_a_starter_who_has_not_answered_can_leave(world):
    await world.slash(world.alex, "meow quick")
    assert "You have left" in (await world.slash(world.alex, "meow leave")).content
    assert "no open games" in (await world.slash(world.alex, "barkade games")).content
    assert "Everybody has left" in world.board().content


async def test_a_leaver_cannot_stop_a_race_that_somebody_else_is_in(world):
    await world.slash(world.alex, "meow quick")
    await win_card(world, world.billie)
    await world.slash(world.alex, "meow leave")
    assert "Only its players" in (await world.slash(world.alex, "meow stop")).content


async def test_the_recap_offers_the_lesson_if_no_person_took_a_card(world):
    await race(world, world.alex)
    assert "Short lesson" not in labels(world.board())
    await world.slash(world.alex, "meow start", cards=1, seconds=3)
    await next_card(world)
    await say(world, world.alex, wrong_answer)
    await world.wait(4)
    assert control(await world.press(world.alex, "lesson"), "lesson_card")


async def test_an_outsider_at_a_seated_table_gets_one_quiet_hint(world):
    await turn(world, "tidy_off")
    await world.seat("meow", world.alex, world.billie, table="seated")
    hints = set()
    for _ in range(4):
        await next_card(world)
        for outsider in (world.casey, world.moderator):
            await say(world, outsider, right_answer)
        hints |= {each.id for each in world.public() if "race is seated" in each.content}
        await world.wait(1)
        await say(world, world.alex, right_answer)
        await world.wait(0.31)
        await world.restart()
    assert len(hints) == 1


async def test_a_waiting_race_judges_nothing_and_a_typed_answer_counts_for_the_lesson(world):
    await have_raced(world, world.alex)
    await world.slash(world.alex, "meow start")
    countdown = world.board()
    card = await next_card(world)
    page = await world.press(world.alex, "lesson", on=countdown)
    page = await world.press(world.alex, "lesson_card", on=page)
    before = len(world.limited_calls())
    await world.billie.send(world.channel, wrong_answer(card))
    await world.alex.send(world.channel, "not a cat")
    assert control(world.fresh(page), "lesson_answer")
    await world.alex.send(world.channel, right_answer(page))
    await world.alex.send(world.channel, wrong_answer(page))
    assert "Yes, " in world.fresh(page).content
    await world.press(world.alex, "resume")
    await world.casey.send(world.channel, wrong_answer(card))
    assert not [call for call in world.limited_calls()[before:] if call.method == "PUT"]
    await win_card(world, world.alex)
    assert [player.person.name for player in (await world.session()).table.players] == ["Alex"]


async def test_a_running_race_takes_the_typed_answer_of_somebody_in_a_lesson(world):
    await world.slash(world.alex, "meow start")
    page = await world.press(world.billie, "lesson")
    page = await world.press(world.billie, "lesson_card", on=page)
    assert "One try each" in (await next_card(world)).content
    await win_card(world, world.billie)
    assert "Billie" in world.board().content
    assert control(world.fresh(page), "lesson_answer")


async def test_a_race_that_is_cut_short_leaves_no_open_card_but_keeps_a_verdict(world):
    await world.slash(world.alex, "meow quick")
    card = await next_card(world)
    await world.slash(world.alex, "meow stop")
    card = world.fresh(card)
    assert card.content == "-# The race ended here."
    assert not card.attachments
    await world.slash(world.alex, "meow quick")
    await win_card(world, world.alex)
    verdict = world.board()
    await world.slash(world.alex, "meow stop")
    assert world.fresh(verdict).content == verdict.content
    assert world.fresh(verdict).attachments
    assert not world.fresh(verdict).components


async def test_a_walkover_leaves_no_question_open(world):
    await world.seat("meow", world.alex, world.billie, table="seated")
    await win_card(world, world.alex)
    left = await world.slash(world.billie, "meow leave")
    assert "If the race ends up rated" in left.content
    assert "undo" not in left.content
    question = world.board()
    await world.press(world.alex, "win")
    assert question.id not in [each.id for each in world.public()]
    assert not any(each.components for each in world.public()[:-1])


async def test_a_leaver_of_an_open_table_is_told_the_way_back(world):
    await world.slash(world.alex, "meow start")
    await win_card(world, world.alex)
    await win_card(world, world.billie)
    assert "answer a later card" in (await world.slash(world.billie, "meow leave")).content
    await win_card(world, world.billie)
    assert not (await world.session()).table.players[1].ranks_last
