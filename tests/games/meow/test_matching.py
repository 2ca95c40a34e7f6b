from random import Random

import pytest

from games.datafiles import DATA, DataError
from games.meow.matching import ANSWERS, MAX_LENGTH, is_typo, read, spellings
from games.meow.model import OBJECTS, SOUND_OF
from games.meow.phrases import word_phrase
from language.words import Words, languages

BASIC = OBJECTS[:4]
WORDS = (*OBJECTS, *SOUND_OF.values())

ATTEMPTS = {
    "honk": ["moep moep", "MÖP!", "mop mop 🎺", "Möp-Möp", "mo\u0308p", "mööööp", "moeeep", "honk"],
    "cat": [
        *("CAT", "Katze", "cat katze", "cät", "ｃａｔ", "𝐜𝐚𝐭", "c a t", "c-a-t?!", "¿cat?"),
        *("**cat**", "||cat||", "`cat`", "~~_cat_~~", "> cat", "-# cat", "1. cat", "„Katze“"),
        *("```\ncat\n```", "```txt\ncat\n```", "```cat\n```", "c\u200ba\u00adt\u2060", "cat\u3164"),
        *("cat 🐶", "👩🏽‍🚀cat🇩🇪", "cat 1️⃣", "cat™️ ℹ️", "cat :D", "cat <3", "c̷̢a̴̧t̶", "catー"),
        *("cat <:dog:123456789012345678>", "<a:dog:1>cat", "cat :dog:", ":dog::+1: cat"),
    ],
    "meow": ["miauuu", "miaow", "mmmeeeooowww", "miau" + "u" * 300, "meow miau"],
    "woof": ["wau", "wauwau", "wau wau wau", "Wau-Wau", "wau woof", "wuff", "wooooof", "wau " * 60],
    "drum": ["Trommel", "Trommmmel", "drums"],
    "boom": ["Bumm-Bumm", "boooom"],
    "kikeriki": ["cock-a-doodle-doo", "Kikerikiii"],
    "alarm_clock": ["alarm clock", "clock", "Wecker"],
    "rooster": ["cockerel", "Hahn"],
    "duck": ["Ente Ente"],
}


@pytest.mark.parametrize(
    ("text", "word"), [(text, word) for word, texts in ATTEMPTS.items() for text in texts]
)
def test_an_answer_counts_however_it_is_typed(text, word):
    assert read(text, OBJECTS) == (word,)


@pytest.mark.parametrize(
    "text",
    [
        *("category", "not a cat", "???", "my dog is barking", "", "  ", "wow", "good", "ringing"),
        *("cta", "ca", "wof", "tromel", "wau wa", "cat 2", "cat 猫", "кошка cat"),
        *("🐱", ":cat:", "<:cat:123>", "<a:meow:123>"),
        *("<@123> cat", "cat <#123>", "@everyone cat", "https://cat.dog", "[cat](https://cat.dog)"),
    ],
)
def test_anything_else_is_chatter(text):
    assert read(text, OBJECTS) == ()


def test_only_objects_on_the_table_have_answers():
    assert read("duck", BASIC) == read("quack", BASIC) == read("cat duck", BASIC) == ()
    assert read("cat", BASIC) == ("cat",)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cat dog", ("cat", "dog")),
        ("dog woof", ("dog", "woof")),
        ("Katze, Hund, cat", ("cat", "dog")),
        ("Katzeente", ("cat", "duck")),
        (" ".join(WORDS), WORDS),
    ],
)
def test_different_answers_in_one_message_are_all_reported(text, words):
    assert read(text, OBJECTS) == words


@pytest.mark.parametrize("language", languages())
def test_the_answer_that_the_bot_prints_is_accepted(language):
    for word in WORDS:
        assert read(Words(language).say(word_phrase(word)), OBJECTS) == (word,)


def test_any_spellings_stretched_and_strung_together_keep_their_meaning():
    stream = Random(1)
    for _ in range(1500):
        chosen = stream.choices(spellings(), k=stream.randint(1, 3))
        letters = "".join(spelling.letters for spelling in chosen)
        text = "".join(
            stream.choice([letter, letter.upper()]) * stream.choice([1, 1, 1, 2, 4])
            + stream.choice(["", "", "", " ", "-", "*", "\u200d", "🐾"])
            for letter in letters
        )
        assert read(text, OBJECTS) == tuple(dict.fromkeys(s.word for s in chosen)), text


def test_a_wall_of_text_is_chatter():
    assert read("miau".ljust(MAX_LENGTH, "u"), OBJECTS) == ("meow",)
    assert read("miau".ljust(MAX_LENGTH + 1, "u"), OBJECTS) == ()
    assert read("wau " * 1000, OBJECTS) == ()


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"puppy"', '"Kaatze"', 'dog: "Kaatze" also reads as cat'),
        ('"puppy"', '"wau-miau"', "also reads as woof \\+ meow"),
        ('"puppy"', '"!!"', 'dog: "!!" must have letters'),
        ('"puppy"', "7", "dog must be a list of texts"),
        ("\ndog =", "\ndgo =", "dgo is no answer; the answers are dog, cat"),
        ("\ndog =", "\n# dog =", "dog needs at least one spelling"),
    ],
)
def test_a_mistake_in_the_spellings_is_named(own, old, new, problem):
    own(ANSWERS, (DATA / ANSWERS).read_text("utf-8").replace(old, new))
    with pytest.raises(DataError, match=problem):
        spellings()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("the cat", ("cat",)),
        ("Eine **Katze**!", ("cat",)),
        ("an alarm clock", ("alarm_clock",)),
        ("the cock a doodle doo", ("kikeriki",)),
        ("a cat, the dog", ("cat", "dog")),
        *((chatter, ()) for chatter in ("the", "cat the", "not a cat", "the cat is", "thecat")),
    ],
)
def test_an_article_may_stand_before_an_answer(text, words):
    assert read(text, OBJECTS) == words


def test_a_typo_is_one_word_and_one_slip_from_an_answer_on_the_table():
    assert all(is_typo(text, BASIC) for text in ("didelum", "wof", "Pinao!", "drumx", "katse"))
    others = ("dudelum", "wof wof", "quak", "rooste", "", "?", "hello")
    assert not any(is_typo(text, BASIC) for text in others)
