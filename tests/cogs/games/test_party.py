"""`/meow party`, through the real bot."""

import re

import pytest

from cogs.meow.options import party_options
from cogs.tables.starting import Wish
from sessions.table import Person, Player
from tests.cogs.games.test_quick_rounds import count_posts, notifying_posts
from tests.cogs.racing import have_raced, next_card, right_answer, win_card, wrong_answer
from tests.cogs.world import MINUTE, alt, controls, labels


def notes(world, person):
    return [each.content for each in world.channel.history(viewer=person) if each.flags.ephemeral]


async def vote(world, right=(), wrong=(), then=2.05):
    card = await next_card(world)
    for people, answer in ((right, right_answer), (wrong, wrong_answer)):
        for person in people:
            await world.wait(0.6)
            assert (await person.click(card, label=answer(card))).acknowledged
    await world.wait(then)
    return card


async def test_a_whole_party_scores_everybody_and_is_silent_tidy_and_unrated(world):
    alex, billie, casey, counts = world.alex, world.billie, world.casey, count_posts(world)
    await world.slash(alex, "meow party")
    card = await vote(world, [alex, billie], [casey], then=12)
    assert world.board().id == card.id and world.board().content == card.content.replace(
        "🤫 One secret press each", "🗳️ Answered: **Casey, Billie, and Alex**"
    )
    await world.wait(2)
    verdict = world.board().content
    assert f"{right_answer(card)} ×2 ✅ · {wrong_answer(card)} ×1 ❌\n" in verdict
    assert "First: **Alex**" in verdict and "Score: Alex 3 · Billie 2 · Casey 0" in verdict
    assert "Task:" not in alt(world.board())
    for number in range(2, 11):
        calls = len(world.limited_calls())
        await vote(world, [alex, billie, *[casey] * (number > 3)], [casey] * (number <= 3))
        made = [call.method for call in world.limited_calls()[calls:] if call.method != "DELETE"]
        assert number == 10 or made == ["POST", "POST"]
    recap = world.board().content
    assert "**Alex** wins!" in recap and "never rated" in recap
    assert "Billie: 20 points, right 10 of 10" in recap
    assert "Casey: 14 points, right 7 of 10" in recap
    assert max(counts) <= 4 and len(world.public()) == 2 and notifying_posts(world) == []
    (note,) = notes(world, billie)
    assert "Card 10: you said" in note
    stats = alt(await world.slash(alex, "barkade stats"))
    assert "Games 1, Wins 1" in stats and "Rating" not in stats and "Best time" not in stats
    await world.press(casey, "rematch")
    assert "cat" in labels(await next_card(world))


@pytest.mark.parametrize(("variant", "count"), [("basic", 8), ("professional", 16)])
async def test_a_card_can_be_played_by_its_pictures(world, variant, count):
    await world.slash(world.alex, "meow party", variant=variant)
    assert len(world.board().content.split()) <= 40
    card = await next_card(world)
    answers = [item for item in controls(card) if ":answer:" in item.custom_id]
    assert len({(item.emoji.name, item.style) for item in answers}) == count
    arrows = {"up": "⬆️", "right": "➡️", "down": "⬇️", "left": "⬅️"}
    assert arrows[alt(card).split("Task: ")[1].split(", ")[1]] in card.content
    assert "2 points" in (await world.press(world.alex, "how")).content


async def test_a_second_press_changes_nothing_and_a_typed_answer_is_no_answer(world):
    await world.slash(world.alex, "meow party", seconds=5)
    card = await vote(world, wrong=[world.alex], then=0)
    await world.billie.send(world.channel, right_answer(card))
    await world.alex.click(card, label=right_answer(card))
    assert notes(world, world.alex) == [
        f"You have answered this card already: **{wrong_answer(card)}** stands."
    ]
    told = (await world.press(world.billie, "describe")).content
    assert "Alex" not in told
    await world.wait(5)
    assert f"🗳️ {wrong_answer(card)} ×1 ❌\n" in world.board().content


async def test_a_crowds_presses_share_an_edit_and_the_card_keeps_its_picture_and_buttons(world):
    crowd = [world.person(f"*P{number}") for number in range(8)]
    await world.slash(world.alex, "meow party")
    card = await next_card(world)
    picture, buttons = alt(card), labels(card)
    for person in crowd:
        await person.click(card, label="dog")
    assert world.board().content.endswith(r"Answered: **\*P0**")
    await world.wait(1.1)
    line = world.board().content.splitlines()[-1]
    assert line.startswith(r"🗳️ Answered: **\*P7, \*P6, \*P5, and 5 others**")
    assert (alt(world.board()), labels(world.board())) == (picture, buttons)
    await world.slash(world.alex, "meow board")
    assert world.board().content.endswith(line)


async def test_no_waiting_edit_lands_on_the_card_of_an_ended_party(world):
    await world.slash(world.alex, "meow party")
    card = await next_card(world)
    for person in (world.alex, world.billie):
        await person.click(card, label="dog")
    await world.slash(world.moderator, "meow stop")
    await world.wait(2)
    assert world.fresh(card).content == "-# The party ended here."


async def test_a_newcomer_gets_ready_and_anybody_else_a_short_true_countdown(world):
    await world.slash(world.alex, "meow party")
    await world.wait(30)
    assert labels(world.board())[0] == "Ready"
    await world.slash(world.alex, "meow stop")
    await have_raced(world, world.billie)
    await world.slash(world.billie, "meow party")
    opening = world.board().content
    assert len(opening.split()) <= 17
    promised = int(re.search(r"<t:(\d+):R>", opening)[1])
    assert (await next_card(world)).created_at.timestamp() == pytest.approx(promised, abs=1)


async def test_a_races_ending_offers_a_party(world):
    await world.slash(world.alex, "meow start", cards=1)
    await win_card(world, world.alex)
    await world.press(world.alex, "party")
    assert "cat" in labels(await next_card(world))


async def test_the_next_card_waits_for_somebody_who_was_too_late(world):
    await world.slash(world.alex, "meow party", seconds=8)
    card = await vote(world, [world.alex], then=8)
    await world.billie.click(card, label=right_answer(card))
    assert "does not count" in notes(world, world.billie)[0]
    await vote(world, [world.alex], then=4)
    await vote(world, [world.billie])
    assert "Score: Alex 6 · Billie 2" in world.board().content


async def test_a_party_with_a_computer_survives_a_restart(world):
    await world.slash(world.alex, "meow party", cards=2, computers=1, level="hard")
    await vote(world, [world.alex], then=15)
    assert sum(map(int, re.findall(r"×(\d)", world.board().content))) == 2
    await vote(world, [world.alex], then=0)
    await world.restart(away=20)
    assert "The party goes on" in world.board().content
    await vote(world, [world.alex], then=12)
    assert "Alex: 6 points, right 2 of 2" in world.board().content
    assert "Biscuit: " in world.board().content


async def test_alone_a_party_claims_no_win_and_is_no_time_trial(world):
    await world.slash(world.alex, "meow party", cards=1, seconds=3)
    await vote(world, [world.alex], then=3)
    assert world.board().content.startswith("## 🎉 **Alex**: 3 points, right 1 of 1")
    assert world.sql("SELECT * FROM records") == []


async def test_describe_has_those_whom_the_recap_has_no_room_for(world):
    crowd = [world.person(f"Guest number {number:02}") for number in range(45)]
    await world.slash(world.alex, "meow party", cards=1, seconds=30)
    await vote(world, crowd, then=5)
    assert crowd[-1].name not in world.board().content and "more." in world.board().content
    await world.press(world.alex, "describe")
    assert "".join(notes(world, world.alex)).count("right 1 of 1") == 45


async def test_a_seated_party_has_a_lobby_for_thirty_and_five_computers(world):
    await world.slash(world.alex, "meow party", table="seated", computers=5)
    lobby = world.board().content
    assert "(6/30)" in lobby and "a party is not rated" in lobby and "wins the card" not in lobby
    assert "5 computers at most" in (await world.press(world.alex, "add")).content
    await world.press(world.alex, "begin")
    await next_card(world)
    assert "no seat for you" in (await world.press(world.billie, "answer")).content


async def test_a_seated_party_can_be_opened_with_no_press_and_read_as_it_stands(world):
    crowd = [world.person(f"P{number}") for number in range(30)]
    players = [Player(Person(each.id, each.name, each.name)) for each in crowd]
    cog, services = world.bot.get_cog("Meow"), world.bot.services
    with world.env.time_context():
        wish = Wish(party_options(table="seated", seconds=60), players=players)
        settings = await services.preferences.server(world.guild.id)
        place = (world.guild.id, world.channel.id)
        session = cog.starting.new_session(*place, players[0].person, wish, settings)
        cog.begin(session)
        await cog.tables.create(session)
        await services.publisher.publish(session.id)
    await vote(world, crowd[:2], crowd[2:])
    assert list(cog.scores(await world.session())) == [3, 2] + [0] * 28


async def test_the_help_starts_a_party_and_one_that_nobody_plays_ends(world):
    await world.slash(world.alex, "barkade help")
    pages = world.channel.history(viewer=world.alex)
    await world.press(world.alex, "party", on=next(p for p in pages if "Meow party" in labels(p)))
    assert "Card 1 of 10" in (await next_card(world)).content
    await world.wait(2 * MINUTE)
    assert "three cards in a row" in world.board().content


@pytest.mark.parametrize("who_answers", ["alex", "billie"])
async def test_the_starters_lesson_pauses_no_card_that_others_have_answered(world, who_answers):
    await world.slash(world.alex, "meow party")
    card = await vote(world, right=[getattr(world, who_answers)], then=0)
    await world.press(world.alex, "lesson", on=await world.press(world.alex, "how", on=card))
    assert bool((await world.session()).table.paused) == (who_answers == "alex")


async def test_a_leaver_is_not_pointed_to_a_later_card_on_the_last(world):
    await world.slash(world.alex, "meow party", cards=2)
    await vote(world, right=[world.alex, world.billie], then=15)
    await next_card(world)
    told = (await world.slash(world.billie, "meow leave")).content
    assert "rank last" in told and "later card" not in told


async def test_a_forgotten_person_is_not_named_in_a_new_post(world):
    await world.slash(world.alex, "meow party")
    await vote(world, [world.alex, world.billie], then=1.2)
    question = await world.slash(world.billie, "barkade forget-me")
    await world.billie.click(question, custom_id=controls(question)[0].custom_id)
    assert "forgotten" in notes(world, world.billie)[-1].lower()
    await world.wait(1.2)
    await world.slash(world.alex, "meow board")
    assert "Billie" not in world.board().content


async def test_a_party_ends_when_the_last_person_leaves(world):
    await world.slash(world.alex, "meow party")
    await vote(world, [world.alex, world.billie], then=1)
    await world.slash(world.alex, "meow leave")
    await world.slash(world.billie, "meow leave")
    await world.wait(20)
    assert not (await world.session()).table.is_open


async def test_a_slow_reader_is_not_told_that_there_was_no_answer(world):
    await world.slash(world.alex, "meow party", seconds=5)
    for _ in range(2):
        card = await next_card(world)
        await world.wait(6)
        await world.alex.click(card, label=right_answer(card))
        assert "You are in for any that follow" in notes(world, world.alex)[-1]
    await next_card(world)
    await world.wait(6)
    assert (await world.session()).table.is_open


async def test_a_leavers_right_press_gets_a_word(world):
    await world.slash(world.alex, "meow start", answers="buttons")
    for person in (world.alex, world.billie):
        card = await next_card(world)
        await world.wait(1)
        await person.click(card, label=right_answer(card))
        await world.wait(1)
    card = await next_card(world)
    await world.slash(world.billie, "meow leave")
    await world.billie.click(card, label=right_answer(card))
    await world.wait(1)
    assert "does not count for this card" in notes(world, world.billie)[-1]


async def test_no_worked_example_stands_above_a_card_that_is_dealt_anew(world):
    await world.slash(world.alex, "meow party")
    example = alt(world.board())
    await next_card(world)
    await world.restart(away=5)
    assert "answer is" in example and alt(world.board()).startswith("Red cross")
    assert "answer is" not in alt(world.board())
