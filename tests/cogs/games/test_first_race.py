"""A first race that a person can win, with no dead time and no silence."""

import re
from io import BytesIO

import pytest
from PIL import Image

from games import meow
from games.meow.cards import EXAMPLE
from games.meow.model import Setup
from tests.cogs.racing import cards, have_raced, next_card, right_answer, win_card, wrong_answer
from tests.cogs.world import MINUTE, alt, control, labels


def marks(world, message):
    return [str(reaction.emoji) for reaction in world.fresh(message).reactions]


async def chat(world, lines):
    for _ in range(lines):
        await world.casey.send(world.channel, "nice weather")


@pytest.mark.parametrize("variant", ["basic", "professional"])
async def test_a_first_race_waits_for_its_starter_to_be_ready(world, variant):
    await world.slash(world.alex, "meow start", variant=variant)
    assert labels(world.board())[0] == "Ready"
    assert len(world.board().content.split()) <= 40
    assert "waits for whoever started" in (await world.press(world.billie, "now")).content
    await world.wait(30)
    await world.restart()
    await world.wait(20)
    assert not cards(world)
    await world.press(world.alex, "now")
    assert len(cards(world)) == 1
    assert "Ready" not in labels(world.public()[0])


async def test_it_waits_a_minute_at_most_and_only_the_first_time(world):
    await world.slash(world.alex, "meow quick")
    await world.wait(MINUTE + 0.1)
    assert cards(world)
    await win_card(world, world.alex)
    await world.slash(world.alex, "meow stop")
    await world.slash(world.alex, "meow quick")
    assert "Ready" not in labels(world.board())
    await world.wait(5)
    assert "Card 1 of 5" in world.board().content


async def test_in_a_new_thread_the_starter_gets_the_time_to_arrive(world):
    await have_raced(world, world.alex)
    await world.slash(world.alex, "meow start", thread=True)
    (thread,) = world.channel.threads
    await world.wait(40)
    await world.press(world.alex, "now", on=world.board(thread))
    assert len(cards(world, thread)) == 1


async def test_the_first_card_is_never_the_worked_example(world):
    world.seed = next(s for s in range(999) if meow.start(Setup(), 0, s).pile[0] == EXAMPLE)
    await world.slash(world.alex, "meow quick")
    example = re.search(r"the answer is (\w+)", alt(world.board()))[1]
    assert right_answer(await next_card(world)) != example


@pytest.mark.parametrize("answers", ["chat", "buttons"])
async def test_a_card_has_help_the_sounds_and_its_time(world, answers):
    await world.slash(world.alex, "meow start", variant="professional", answers=answers, seconds=20)
    card = await next_card(world)
    assert "How to play" in labels(card)
    for told in ("piano “didelim”", "rooster “cock-a-doodle-doo”", "horn “honk”", "First to 6"):
        assert told in card.content
    closes = int(re.search(r"<t:(\d+):R>", card.content)[1])
    assert closes == pytest.approx(card.created_at.timestamp() + 20, abs=1)
    calls = len(world.limited_calls())
    how = await world.press(world.billie, "how")
    assert how.flags.ephemeral and control(how, "lesson")
    assert "other colour" in how.content and "opposite" in how.content
    await world.wait(19)
    assert len(world.limited_calls()) == calls


@pytest.mark.parametrize(("count", "goal"), [(6, "six cards win"), (5, "most cards wins")])
async def test_a_professional_lobby_says_what_wins(world, count, goal):
    await world.slash(world.alex, "meow start", variant="professional", table="seated", cards=count)
    assert goal in world.board().content


async def test_a_wrong_answer_alone_leaves_four_seconds_for_a_newcomer(world):
    await world.slash(world.alex, "meow start", seconds=60)
    card = await next_card(world)
    await world.alex.send(world.channel, wrong_answer(card))
    await world.wait(3)
    await world.casey.send(world.channel, wrong_answer(card))
    assert world.board().id == card.id
    await world.wait(1.05)
    assert "Nobody got card 1" in world.board().content
    card = await next_card(world)
    for person in (world.alex, world.casey):
        await world.wait(5)
        await person.send(world.channel, wrong_answer(card))
    await win_card(world, world.billie, after=3)
    assert "**Billie** wins card 2" in world.board().content


async def test_somebody_elses_wrong_answer_takes_no_time_from_the_starter(world):
    await world.slash(world.alex, "meow quick")
    await world.billie.send(world.channel, wrong_answer(await next_card(world)))
    await win_card(world, world.alex, after=12)
    assert "wins card 1" in world.board().content


async def test_a_verdict_with_a_trace_stays_six_seconds_and_a_short_one_three(world):
    await world.slash(world.alex, "meow start")
    for traced in (True, True, True, False):
        await win_card(world, world.alex)
        verdict = world.board()
        with Image.open(BytesIO(await world.file_of(verdict))) as picture:
            assert (picture.height > picture.width / 2) == traced
        assert len(verdict.content.split()) <= 13
        await world.wait(5.8 if traced else 2.8)
        assert world.board().id == verdict.id
        await world.wait(0.3)
        assert "Task:" in alt(world.board())


async def test_a_racers_typo_is_queried_once_and_an_article_counts(world):
    await world.slash(world.alex, "meow quick")
    card = await next_card(world)
    said = [(world.billie, "didelum"), (world.alex, "hm"), *[(world.alex, "didelum")] * 2]
    sent = [await person.send(world.channel, text) for person, text in said]
    assert [marks(world, each) for each in sent] == [[], [], ["❓"], []]
    await world.alex.send(world.channel, f"the {right_answer(card)}")
    await world.wait(0.31)
    assert "**Alex** wins card 1" in world.board().content


async def test_a_buried_card_is_shown_again_once_with_its_clock_and_tries(world):
    await world.slash(world.alex, "meow quick")
    card = await next_card(world)
    await world.billie.send(world.channel, wrong_answer(card))
    await world.wait(5)
    await chat(world, 9)
    assert world.board().id == card.id
    await chat(world, 1)
    again = world.board()
    assert again.id != card.id
    assert (again.content, alt(again)) == (card.content, alt(card))
    await chat(world, 12)
    await world.billie.send(world.channel, right_answer(card))
    await world.wait(9.5)
    assert world.board().id == again.id
    await world.wait(1)
    assert "Time is up" in world.board().content


@pytest.mark.parametrize("answers", ["chat", "buttons"])
async def test_no_verdict_replies_to_what_will_be_deleted(world, answers):
    await world.slash(world.alex, "meow start", answers=answers, cards=2, seconds=3)
    card = await next_card(world)
    if answers == "buttons":
        await world.alex.click(card, label=right_answer(card))
    await world.wait(3.4)
    assert "card 1" in world.board().content and not world.board().reference
    await world.wait(MINUTE)
    assert [each.reference for each in world.public()] == [None, None]


@pytest.mark.parametrize("command", ["board", "stop", "leave"])
async def test_a_command_in_the_parent_links_to_ones_race(world, command):
    await world.slash(world.alex, "meow start", thread=True)
    (thread,) = world.channel.threads
    told = await world.slash(world.alex, f"meow {command}")
    assert f"/{thread.id}/{world.board(thread).id}" in told.content
    assert "Nobody is playing" in (await world.slash(world.billie, f"meow {command}")).content


async def test_a_personal_best_takes_an_earlier_race(world):
    await world.slash(world.alex, "meow start", cards=2)
    for after in (3, 1):
        await win_card(world, world.alex, after)
    assert "ersonal best" not in "".join(each.content for each in world.public())


@pytest.mark.parametrize("computers", [0, 1])
@pytest.mark.parametrize("played", [False, True])
async def test_a_race_ends_when_its_only_person_leaves(world, computers, played):
    await world.slash(world.alex, "meow start", computers=computers, level="easy")
    if played:
        await win_card(world, world.alex)
    card = await next_card(world)
    await world.slash(world.alex, "meow leave")
    assert (await world.session()).table.status == ("finished" if played else "closed")
    assert "Everybody has left" in world.board().content
    assert world.fresh(card).content == "-# The race ended here."
    if played:
        assert "Everybody has left" in (await world.press(world.alex, "describe")).content
        assert "Best time 1." in alt(await world.slash(world.alex, "barkade stats"))


async def test_a_race_goes_on_for_somebody_who_has_just_answered(world):
    await world.slash(world.alex, "meow quick")
    await world.billie.send(world.channel, right_answer(await next_card(world)))
    await world.slash(world.alex, "meow leave")
    await world.wait(0.31)
    assert "**Billie** wins card 1" in world.board().content


@pytest.mark.parametrize(
    ("kind", "given"), [("meow", {"table": "seated"}), ("woof", {}), ("life", {})]
)
async def test_a_rematch_does_not_wait_for_somebody_who_walked_out(world, kind, given):
    await world.seat(kind, world.alex, world.billie, world.casey, **given)
    await world.slash(world.casey, f"{kind} leave")
    await world.slash(world.moderator, f"{kind} stop")
    await world.press(world.alex, "rematch")
    await world.press(world.billie, "join")
    table = (await world.session()).table
    assert table.status == "playing"
    assert [player.person.name for player in table.players] == ["Alex", "Billie"]


async def test_an_ended_race_keeps_no_play_reaction(world):
    await world.slash(world.alex, "meow quick")
    await win_card(world, world.alex)
    await world.restart(away=10 * MINUTE)
    assert marks(world, world.board()) == ["▶️"]
    await world.slash(world.alex, "meow stop")
    assert not any("▶️" in [*marks(world, each), *each.content.split()] for each in world.public())


async def test_a_time_trial_with_no_card_draws_no_chart(world):
    await world.slash(world.alex, "meow start", cards=1)
    await world.alex.send(world.channel, wrong_answer(await next_card(world)))
    await world.wait(5)
    assert "took 0 of 1 card" in world.board().content
    assert not world.board().attachments


async def test_ready_for_somebody_who_started_a_race_but_never_raced(world):
    await world.slash(world.alex, "meow quick")
    await world.wait(200)  # Never presses Ready, never answers.
    assert "No winner" in world.board().content
    await world.press(world.alex, "rematch")
    assert "Ready" in labels(world.board())


async def test_ready_for_somebody_who_only_sat_in_a_lobby(world):
    await world.slash(world.alex, "meow start", table="seated")
    await world.slash(world.alex, "meow stop")
    await world.slash(world.alex, "meow quick")
    assert "Ready" in labels(world.board())


async def test_a_restart_does_not_use_up_the_wait_for_ready(world):
    await world.slash(world.alex, "meow quick")
    await world.wait(5)
    await world.restart(away=90)
    await world.wait(0.5)
    assert "Task:" not in alt(world.board())


async def test_the_computer_is_easy_only_for_a_first_race(world):
    await have_raced(world, world.billie)
    for person, level in ((world.alex, "easy"), (world.billie, "normal")):
        await world.slash(person, "barkade help")
        seen = world.channel.history(viewer=person)
        offer = [each for each in seen if each.content.startswith("## The Dog’s Meow")][-1]
        await world.press(person, "open", "1", on=offer)
        assert (await world.session()).table.players[1].level == level
        await world.slash(person, "meow stop")


async def test_whoever_leaves_in_a_card_is_told_that_their_answer_goes(world):
    await world.slash(world.alex, "meow party")
    for number in (1, 2):
        await world.wait(16 * (number - 1))
        card = await next_card(world)
        for person in (world.alex, world.billie):
            await world.press(person, "answer", f"{number}:{right_answer(card)}", on=card)
    assert "even if you had answered" in (await world.slash(world.billie, "meow leave")).content


async def test_a_veteran_is_no_newcomer_after_four_unplayed_tables(world):
    await have_raced(world, world.alex)
    for _ in range(4):
        await world.slash(world.alex, "meow start", table="seated")
        await world.slash(world.alex, "meow stop")
    await world.slash(world.alex, "meow quick")
    assert "Ready" not in labels(world.board())
