import pytest

from games.woof.cards import CARDS
from games.woof.targets import card_name, day_name
from games.woof.typed_names import UnclearName, find_card, find_day, suggest_cards
from tests.games.woof.positions import DE, EN, SAT, SUN, THU, TUE, WED


@pytest.mark.parametrize("words", [EN, DE])
def test_every_name_as_shown(words):
    for card in CARDS:
        assert find_card(words.say(card_name(card))) == find_card(card) == card
        assert find_card(words(f"woof.card.{card}.short")) == card
    assert [find_day(words.say(day_name(day))) for day in range(7)] == list(range(7))


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("yorkshire_terrier", "yorkie|YORKY|york|yorkshire terier"),
        ("dalmatian", "Dalmation|dalm|dalmatien"),
        ("st_bernard", "st. bernard|St.Bernard|saint bernard|  st   bernhard |Bernhardiner"),
        ("german_shepherd", "Schäferhund|schaeferhund|SCHAFERHUND|german shepard|GSD"),
        ("dog_treats", "Fred’s Dog Treats|treats!|leckerlies"),
        ("poodle", "the poodle|podle|poodel|🐩 Poodle|ｐｏｏｄｌｅ|“poodle”|den Pudel"),
        ("chihuahua", "chihuaha|chiwawa"),
        ("cosy_rugs", "cozy rug|cosy-rugs"),
    ],
)
def test_cards_as_people_type_them(card, spellings):
    assert {find_card(text) for text in spellings.split("|")} == {card}


@pytest.mark.parametrize(
    ("day", "spellings"),
    [
        (THU, "thu|Thurs.|th|thrusday|Do|donnerstag|on Thursday"),
        (TUE, "tu|tues|Di.|teusday|tuesdya"),
        (WED, "w|wendsday|mi|mitwoch"),
        (SAT, "sa|Sonnabend|am Samstag"),
        (SUN, "so|sun|sontag"),
    ],
)
def test_days_as_people_type_them(day, spellings):
    assert {find_day(text) for text in spellings.split("|")} == {day}


@pytest.mark.parametrize("text", ["", "   ", "???", "cat", "pug", "today", "x" * 6000])
@pytest.mark.parametrize("find", [find_card, find_day])
def test_other_text_names_nothing(find, text):
    with pytest.raises(UnclearName) as caught:
        find(text)
    assert caught.value.candidates == ()
    assert "Try" in EN.say(caught.value.reason)


def test_an_ambiguous_name_asks_which():
    with pytest.raises(UnclearName) as caught:
        find_card("toys")
    assert EN.say(caught.value.reason) == "Do you mean Enrichment Toys or Stuffed Toys?"
    with pytest.raises(UnclearName) as caught:
        find_day("s")
    assert DE.say(caught.value.reason) == "Meinst du Samstag oder Sonntag?"


def test_the_hand_settles_ambiguity_but_never_changes_a_clear_name():
    assert find_card("toys", ["poodle", "stuffed_toys"]) == "stuffed_toys"
    assert find_card("collie", ["cosy_rugs"]) == "collie"


def test_suggestions():
    assert suggest_cards("", ["walkies", "poodle"]) == ["poodle", "walkies"]
    assert suggest_cards("da", ["dalmatian", "dachshund", "poodle"]) == ["dachshund", "dalmatian"]
    assert suggest_cards("podle") == ["poodle"]
    assert suggest_cards("?") == []


def test_the_german_shepherd_answers_to_its_clipped_german_name():
    assert find_card("Schäfer") == find_card("schaefer") == "german_shepherd"
