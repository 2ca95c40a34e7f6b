"""The race, through the real bot."""

import re

import pytest

from cogs.chat.budget import Budget, Priority
from tests.cogs.queries import record_queries
from tests.cogs.racing import (
    cards,
    have_raced,
    next_card,
    right_answer,
    turn,
    win_card,
    wrong_answer,
)
from tests.cogs.world import DAY, HOUR, alt, control, labels, open_world


def marks(world, message):
    return [str(reaction.emoji) for reaction in world.fresh(message).reactions]


async def scores(world):
    session = await world.session()
    names = [player.person.name if player.person else "🤖" for player in session.table.players]
    return dict(zip(names, session.view().scores, strict=True))


async def test_a_whole_basic_game_within_the_call_budget(world):
    await have_raced(world, world.alex)
    await world.slash(world.alex, "meow start")
    assert "First card <t:" in world.board().content
    for number in range(1, 17):
        calls = len(world.limited_calls())
        person = world.alex if number % 3 else world.billie
        answer = await win_card(world, person, after=2)
        verdict = world.public()[-2 if number == 16 else -1]
        assert verdict.reference.message_id == answer.id
        assert f"wins card {number} in 2." in verdict.content
        assert "Task:" not in alt(verdict)
        made = [call.method for call in world.limited_calls()[calls:]]
        tidying = ("DELETE", "PATCH") if number == 1 else ("DELETE",)
        assert number == 16 or [method for method in made if method not in tidying] == ["POST"] * 2
    assert "**Alex** wins!" in world.board().content
    assert await scores(world) == {"Alex": 11, "Billie": 5}
    assert marks(world, world.board()) == ["🔁"]

    await world.casey.react(world.board(), "🔁")
    assert "Card 1 of 16" in (await next_card(world)).content


async def test_the_professional_game_ends_at_six_and_alone_it_is_a_time_trial(world):
    await world.slash(world.alex, "meow start", variant="professional")
    card = await next_card(world)
    cross = "top [a-z ]+, right [a-z ]+, bottom [a-z ]+, left [a-z ]+"
    assert re.fullmatch(rf"Red cross: {cross}\. Blue cross: {cross}\. Task: [a-z, ]+\.", alt(card))
    assert alt(card).split("Task: ")[1].rstrip(".") in card.content
    for _ in range(6):
        await win_card(world, world.alex)
    assert "Six cards win" in world.board().content
    assert "Time trial: best" in world.board().content


async def test_a_wrong_attempt_is_marked_and_sits_the_card_out(world):
    await world.slash(world.alex, "meow start")
    card = await next_card(world)
    chatter = [await world.billie.send(world.channel, t) for t in ("category", "not a cat", "???")]
    calls = len(world.limited_calls())
    wrong = await world.alex.send(world.channel, wrong_answer(card))
    second = await world.alex.send(world.channel, right_answer(card))
    listing = await world.casey.send(world.channel, "cat dog drum piano meow woof boom didelim")
    await world.wait(1)
    assert world.board().id == card.id
    assert [marks(world, each) for each in (wrong, second, listing)] == [["❌"], [], ["❌"]]
    assert not any(marks(world, each) for each in chatter)
    assert len(world.limited_calls()) - calls == 2

    await world.billie.send(world.channel, f"**{right_answer(card).upper()}!!** 🎺")
    await world.wait(0.31)
    await win_card(world, world.alex)
    assert await scores(world) == {"Alex": 1, "Casey": 0, "Billie": 1}


async def test_a_runner_up_is_not_marked_nor_judged_against_the_next_card(world):
    await world.slash(world.alex, "meow start")
    card = await next_card(world)
    await world.billie.send(world.channel, right_answer(card))
    runner_up = await world.alex.send(world.channel, right_answer(card))
    await world.wait(0.31)
    between = await world.alex.send(world.channel, wrong_answer(card))
    await win_card(world, world.alex)
    assert marks(world, runner_up) == marks(world, between) == []
    assert await scores(world) == {"Billie": 1, "Alex": 1}


async def test_the_earlier_message_wins_though_it_arrives_later_and_twice(world):
    await world.slash(world.alex, "meow start")
    answer, backend = right_answer(await next_card(world)), world.env.backend
    early = backend.create_message(world.channel.id, world.billie.id, answer, broadcast=False)
    await world.alex.send(world.channel, answer)
    await world.wait(0.2)
    backend.announce_message_create(early)
    backend.announce_message_create(early)
    await world.wait(0.2)
    assert world.board().reference.message_id == early.id
    assert await scores(world) == {"Billie": 1, "Alex": 0}


async def test_edits_bots_and_webhooks_do_not_play(world):
    await world.slash(world.alex, "meow start", seconds=5)
    card = await next_card(world)
    await world.alex.edit(await world.alex.send(world.channel, "hmm"), right_answer(card))
    other_bot = world.guild.add_member(world.env.create_user("other", bot=True))
    await other_bot.send(world.channel, right_answer(card))
    await world.guild.create_webhook(world.channel).send(right_answer(card))
    await world.wait(5.4)
    assert "Time is up" in world.board().content


async def test_three_unanswered_cards_end_the_game(world):
    await world.slash(world.alex, "meow start")
    await world.wait(120)
    assert (await world.session()).view().number == 3
    assert "No winner" in world.board().content
    assert "three cards in a row" in world.board().content


async def test_a_computers_answer_appears_inside_the_verdict(world):
    await turn(world, "tidy_off")
    await world.slash(world.alex, "meow start", computers=2, level="hard", cards=4)
    await world.wait(120)
    verdicts = [message for message in world.public() if message.reference]
    assert [each.reference.message_id for each in verdicts] == [c.id for c in cards(world)]
    times = re.findall(
        r"says \*\*.+\*\* and wins card \d in ([\d.]+) s", "\n".join(v.content for v in verdicts)
    )
    assert times
    assert all(2 <= float(time) < 15 for time in times)
    assert not (await world.session()).table.rated


async def test_a_seated_table_ignores_onlookers_and_discards_when_all_are_out(world):
    await world.seat("meow", world.alex, world.billie, table="seated")
    card = await next_card(world)
    await world.casey.send(world.channel, right_answer(card))
    for person in (world.alex, world.billie):
        await world.wait(1)
        assert (await world.session()).view().task
        await person.send(world.channel, wrong_answer(card))
    await world.wait(0.31)
    assert "Nobody got card 1" in world.board().content


@pytest.mark.parametrize("choice", ["resume", "win"])
async def test_the_last_seated_person_chooses(world, choice):
    await world.seat("meow", world.alex, world.billie, table="seated")
    await win_card(world, world.billie)
    await next_card(world)
    await world.slash(world.alex, "meow leave")
    assert "not playing" in (await world.press(world.casey, choice)).content
    await world.press(world.billie, choice)
    if choice == "win":
        assert "**Billie** wins!" in world.board().content
    else:
        await win_card(world, world.billie)
        assert await scores(world) == {"Alex": 0, "Billie": 2}


async def test_the_same_race_on_buttons(world):
    await world.slash(world.alex, "meow start", answers="buttons", variant="professional")
    card = await next_card(world)
    assert len(labels(card)) == 18
    await world.casey.send(world.channel, right_answer(card))
    wrong = await world.alex.click(card, label=wrong_answer(card))
    again = await world.alex.click(card, label=right_answer(card))
    assert (wrong.response.ephemeral, again.response.ephemeral) == (True, True)
    assert "had your try" in again.response.content
    assert (await world.billie.click(card, label=right_answer(card))).acknowledged
    await world.wait(0.31)
    assert "**Billie** wins card 1" in world.board().content
    screen = world.screen(card)
    await next_card(world)
    assert "earlier moment" in (await world.press_old(world.alex, screen, "answer")).content
    assert await scores(world) == {"Alex": 0, "Billie": 1}


async def test_without_message_content_it_falls_back_to_buttons_and_says_why(tmp_path):
    async with open_world(tmp_path / "games.sqlite3", message_content=False) as world:
        await world.slash(world.alex, "meow start")
        assert "Message Content" in world.board().content
        assert "cat" in labels(await next_card(world))


async def test_slow_mode_is_named_and_buttons_are_offered(world):
    world.env.backend.edit_channel(world.channel.id, {"rate_limit_per_user": 10})
    await world.env.settle()
    await world.slash(world.alex, "meow start")
    assert "Slow mode" in world.board().content
    await world.press(world.billie, "buttons")
    assert "cat" in labels(await next_card(world))


async def test_only_the_host_skips_the_countdown(world):
    await have_raced(world, world.alex)
    await world.slash(world.alex, "meow start")
    assert "Only whoever started" in (await world.press(world.billie, "now")).content
    await world.press(world.alex, "now")
    assert len(cards(world)) == 1


async def test_the_countdown_stops_counting_with_the_first_card(world, monkeypatch):
    await have_raced(world, world.alex)
    await world.slash(world.alex, "meow start")
    countdown, spent = world.board(), []

    async def spend(_, priority):
        spent.append(priority)

    monkeypatch.setattr(Budget, "spend", spend)
    await next_card(world)
    assert spent == [Priority.RACE, Priority.TIDYING]
    after = world.fresh(countdown)
    assert labels(after) == [label for label in labels(countdown) if label != "Start now"]
    assert "has begun" in after.content and "<t:" not in after.content
    assert alt(after) == alt(countdown) != ""


async def test_after_a_short_absence_the_card_goes_back_and_play_goes_on(world):
    await world.slash(world.alex, "meow start", cards=3)
    await win_card(world, world.alex)
    await next_card(world)
    await world.restart(away=20)
    assert "goes on" in world.board().content
    assert "Card 2 of 3" in (await next_card(world)).content
    await win_card(world, world.billie)
    await win_card(world, world.billie)
    assert await scores(world) == {"Alex": 1, "Billie": 2}


async def test_after_a_long_absence_it_waits_for_a_go(world):
    await world.slash(world.alex, "meow start")
    await win_card(world, world.alex)
    await world.restart(away=2 * DAY)
    await world.wait(HOUR)
    assert (await world.session()).turn == 1
    await world.billie.react(world.board(), "▶️")
    assert "Card 2 of 16" in (await next_card(world)).content


async def test_no_card_runs_unseen_while_a_permission_is_lost(world):
    await world.slash(world.alex, "meow start")
    await win_card(world, world.alex)
    await world.deny(attach_files=True, send_messages=True)
    calls = len(world.limited_calls())
    await world.wait(600)
    assert (await world.session()).state.settled == 1
    assert len(world.limited_calls()) - calls <= 3
    await world.deny()
    await win_card(world, world.alex)
    assert await scores(world) == {"Alex": 2}


async def test_a_race_holds_still_while_the_gateway_is_down(world):
    await world.slash(world.alex, "meow start")
    card = await next_card(world)
    world.bot.dispatch("shard_disconnect", 0)
    await world.wait(40)
    assert world.board().id == card.id
    with world.env.time_context():
        world.bot.dispatch("shard_resumed", 0)
    await world.wait(2.5)
    assert "Time is up" in world.board().content


async def test_a_deleted_card_still_gets_its_verdict(world):
    await world.slash(world.alex, "meow start", seconds=5)
    await world.moderator.delete(await next_card(world))
    await world.wait(5.4)
    assert "Time is up" in world.board().content


async def test_chatter_costs_no_query(world):
    quiet = world.guild.create_text_channel("quiet")
    await world.slash(world.alex, "meow start")
    await next_card(world)
    queries = await record_queries(world)
    await world.billie.send(quiet, "cat")
    await world.billie.send(world.channel, "x" * 2000)
    assert queries == []
    await world.slash(world.alex, "barkade games")
    assert queries


async def test_too_many_cards_are_refused_with_the_range(world):
    answer = await world.slash(world.alex, "meow start", cards=17)
    assert "from 1 to 16" in answer.content
    assert world.public() == []


async def test_describe_gives_the_card_in_words(world):
    await world.slash(world.alex, "meow start")
    card = await next_card(world)
    told = await world.press(world.casey, "describe")
    assert told.flags.ephemeral
    assert alt(card) in told.content
    assert control(card, "answer") is None
