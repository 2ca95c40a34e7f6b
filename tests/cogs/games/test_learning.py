"""Help, guides, lessons and the daily puzzle."""

import pytest

from games.catalog import GAMES
from games.woof import Play, Spot, choices
from games.woof.cards import DOGS
from games.woof.puzzles import puzzle
from language import Words
from rendering.picture import Picture
from rendering.woof.description import card_rule
from tests.cogs.duelling import confirm, first_choices, pick, picks
from tests.cogs.racing import right_answer
from tests.cogs.world import DAY, alt, control, labels, options
from tests.rendering.lettering import Lettering

every_game = pytest.mark.parametrize("kind", ["meow", "woof", "life"])
both_languages = pytest.mark.parametrize("language", ["en", "de"])


async def speak(world, language):
    await world.choose(world.alex, language, on=await world.slash(world.alex, "barkade me"))


async def lesson(world, kind):
    return await world.press(
        world.alex, "lesson", on=await world.slash(world.alex, f"{kind} rules")
    )


async def test_help_shows_each_game_with_a_picture_and_a_start_button(world):
    result = await world.alex.slash(world.channel, "barkade help")
    posts = [post.message for post in (result.response, *result.followups)]
    assert [len(post.attachments) for post in posts] == [1] * len(GAMES)
    for post in posts:
        await world.press(world.alex, "open", on=post)
    assert sorted(world.sql("SELECT kind FROM games")) == sorted((kind,) for kind in GAMES)
    assert len(world.public()) == len(GAMES)


@every_game
@both_languages
async def test_every_page_and_every_suggested_topic_has_a_picture(world, kind, language):
    await speak(world, language)
    page, number = await world.slash(world.alex, f"{kind} rules"), 1
    while control(page, "rules", str(number)):
        page = await world.press(world.alex, "rules", str(number), on=page)
        assert page.attachments
        number += 1
    assert number > 1
    topics = await world.alex.autocomplete(world.channel, f"{kind} rules", "topic", "")
    assert len(topics) == {"meow": 8, "woof": 25, "life": 20}[kind]
    for topic in topics:
        assert (await world.slash(world.alex, f"{kind} rules", topic=topic["value"])).attachments


@pytest.mark.parametrize(
    ("kind", "topic", "found"),
    [
        ("meow", "Katze", "**cat** stands for"),
        ("meow", "`@everyone`", "nothing on “\\`@\u200beveryone\\`”"),
        ("woof", "dalmation", "Dalmatian, 4 points"),
        ("woof", "unicorn", "Try a name like"),
        ("woof", "tie", "deciding game"),
        ("woof", "stack", "Only the top dog"),
        ("woof", "how do I swap?", "both of you need a dog"),
        ("woof", "Ziehen", "one draw or one play"),
        ("woof", "deck", "our guess**:\n**3×** Collie, Poodle, Labrador"),
        ("woof", "yorkie", "you must then move that top dog"),
        ("life", "Whippet", "Daisy"),
        ("life", "how do I bury", "Burying bones"),
        ("life", "figth", "Fights"),
        ("life", "???", "Try "),
    ],
)
async def test_looking_up_is_forgiving(world, kind, topic, found):
    assert found in (await world.slash(world.alex, f"{kind} rules", topic=topic)).content


async def test_the_lobby_offers_the_lesson_to_first_time_players_only(world):
    for first_time in (True, False):
        await world.slash(world.alex, "life start")
        offer = await world.press(world.billie, "join")
        assert offer.flags.ephemeral is first_time
        assert control(offer, "lesson")
        await world.slash(world.alex, "life stop")


async def test_the_meow_lesson(world, monkeypatch):
    page, lettering = await lesson(world, "meow"), Lettering(monkeypatch)
    for knows, score in ((False, "0"), (True, "0"), (True, "1")):
        card = await world.press(world.alex, "lesson_card", on=page)
        drawn = lettering.text_of(Picture(await world.file_of(card), "", ""))
        assert drawn[-2:] == [score, "Alex"]
        label = next(each for each in labels(card) if (each == right_answer(card)) is knows)
        page = (await world.alex.click(card, label=label)).response.message
        assert page.content.startswith("✅" if knows else "❌")
    assert control(page, "open")
    assert world.public() == world.sql("SELECT * FROM games") == []


@both_languages
async def test_the_woof_lesson(world, language):
    await speak(world, language)
    page = await lesson(world, "woof")
    for card in (1, 0, 0, 0, 0):
        page = await world.press(world.alex, "lesson_pick", on=page)
        page = await first_choices(world, world.alex, page, card)
        assert ("✅" in page.content) is (card == 0)
    page = await world.press(world.alex, "lesson_pick", on=page)
    page, _ = await pick(world, world.alex, page, Play("labrador", Spot(1, 4)))
    page = await confirm(world, world.alex, page)
    assert control(page, "open")


@both_languages
async def test_the_life_lesson_can_be_done_by_each_scenes_first_button(world, language):
    await speak(world, language)
    page = await lesson(world, "life")
    for step in range(1, 8):
        page = await world.press(world.alex, "lesson_do", on=page)
        page = await world.press(world.alex, "lesson_do", "end" if step == 3 else None, on=page)
        assert "✅" in page.content, step
    assert control(page, "open")


@both_languages
async def test_the_life_lesson(world, language):
    await speak(world, language)
    page = await lesson(world, "life")
    for emoji in ("🍽️", "🗑️", "🗑️", "end", "📰", "📬", "🚨", "🏠"):
        page = await world.press(world.alex, "lesson_do", on=page)
        assert ("📰" in page.content) is (emoji == "📬")
        if emoji == "end":
            page = await world.press(world.alex, "lesson_do", "end", on=page)
            assert "🚐" in page.content
        else:
            wanted = next(option for option in options(page) if str(option.emoji) == emoji)
            page = await world.choose(world.alex, wanted.value, on=page)
        assert ("✅" in page.content) is (emoji != "🍽️")
        assert ("📰" in page.content) is (emoji == "📰")
    assert control(page, "open")


@both_languages
async def test_the_alt_text_of_the_page_of_dogs_gives_their_rules(world, language):
    await speak(world, language)
    page = await world.slash(world.alex, "woof rules")
    page = await world.press(world.alex, "rules", "1", on=page)
    assert all(card_rule(dog, Words(language)) in alt(page) for dog in DOGS)


@both_languages
async def test_the_woof_topics_answer_by_either_name_and_admit_the_guess(world, language):
    await speak(world, language)
    words = Words(language)
    for topic in ("tie", "stack", "swap", "draw", "deck"):
        for name in (topic, words(f"woof.topic.{topic}.title")):
            answer = await world.slash(world.alex, "woof rules", topic=name)
            assert words(f"woof.topic.{topic}.text") in answer.content
    assert {"en": "our guess", "de": "geschätzt"}[language] in answer.content


@every_game
@both_languages
async def test_no_page_of_the_rules_has_its_alt_text_cut_short(world, kind, language):
    await speak(world, language)
    page, number = await world.slash(world.alex, f"{kind} rules"), 1
    while True:
        assert not alt(page).endswith("…")
        if not control(page, "rules", str(number)):
            break
        page, number = await world.press(world.alex, "rules", str(number), on=page), number + 1


async def answer_puzzle(world, person, wrong=None):
    riddle = puzzle(world.env.now().toordinal())
    others = [move for move in choices.moves(riddle.view)[:-1] if move != riddle.best]
    others = [move for move in others if hasattr(move, "card")]
    page = await world.slash(person, "woof puzzle")
    assert page.flags.ephemeral
    return (await pick(world, person, page, riddle.best if wrong is None else others[wrong]))[0]


async def test_the_puzzle_is_the_same_for_all_and_keeps_a_streak(world):
    first = await world.slash(world.alex, "woof puzzle")
    other = await world.slash(world.billie, "woof puzzle")
    assert [each.value for each in options(first)] == [each.value for each in options(other)]
    wrong = await answer_puzzle(world, world.alex, wrong=0)
    assert "2 tries" in wrong.content
    assert "2 tries" in alt(wrong)
    assert "Streak: 1 day" in (await answer_puzzle(world, world.alex)).content
    assert "Solved" in (await world.slash(world.alex, "woof puzzle")).content
    await world.restart(away=DAY)
    assert "another day" in (await world.press(world.billie, "puzzle", on=other)).content
    assert "Streak: 2 days" in (await answer_puzzle(world, world.alex)).content
    await world.wait(2 * DAY)
    assert "Streak: 1 day · longest: 2" in (await answer_puzzle(world, world.alex)).content


async def test_after_three_wrong_answers_the_puzzle_shows_its_solution(world):
    for wrong in (0, 0, 1, 2):
        page = await answer_puzzle(world, world.alex, wrong)
    assert "The answer:" in page.content
    assert picks(page) == {}
