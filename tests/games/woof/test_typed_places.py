import pytest

from games.woof.typed_names import UnclearName
from games.woof.typed_plays import read_place
from tests.games.woof.positions import DE, EN, SUN, THU


def place(text, *rivals):
    return tuple(read_place(text, [["Alex"], *([name] for name in rivals)], 0))


@pytest.mark.parametrize(
    ("nickname", "typed"),
    [
        ("Zoë", "Zoe"),
        ("Zoe", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("Zoë", "zo"),
        ("𝓩𝓸𝓮 🐶", "ZOE"),
        ("[DOG] Zoë", "zoe"),
        ("Jürgen", "juergen"),
        ("Jürgen", "Jurgens"),
        ("Søren", "soren"),
        ("Łukasz", "lukasz"),
        ("Işık", "isik"),
        ("Queen of Dogs", "queen of dogs"),
        ("Sunny Monday", "sunny monday"),
    ],
)
def test_a_rival_as_people_type_the_name(nickname, typed):
    for text in ("{} sunday", "Sun. {}", "{}’s Sunday", "to {} on sundya", "Sonntag von {}"):
        assert place(text.format(typed), nickname, "Billie") == (1, SUN), text
    assert place(typed, nickname, "Billie") == (1, None)


def test_the_closest_name_wins():
    rivals = ("José", "Jose", "Josephine", "Zoë", "Zoey")
    assert [place(f"{name} thu", *rivals)[0] for name in ("josé", "jose", "josep")] == [1, 2, 3]
    assert place("zoe thu", *rivals) == (4, THU)
    assert place("my thu", *rivals) == place("alex thu", *rivals) == (0, THU)
    assert place("on Thursday", *rivals) == (None, THU)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("Chloe sunday", "Nobody at this table is called “Chloe”."),
        ("Sunday of Chloe", "Nobody at this table is called “Chloe”."),
        ("Billie someday", "I don’t know that day: “someday”."),
        ("Zoe sunday", "“Zoe” fits several players."),
        ("Zoe", "“Zoe” fits several players."),
        ("Billie t", "Do you mean Tuesday or Thursday?"),
        ("s", "Do you mean Saturday or Sunday?"),
        ("Chloe", "I can’t tell which day or player you mean by “Chloe”."),
        ("@everyone **x** http://a.bc sunday", "called “everyone x http a bc”."),
        ("???", "by “…”."),
    ],
)
def test_a_refusal_names_the_part_that_was_not_understood(typed, refusal):
    with pytest.raises(UnclearName) as caught:
        place(typed, "Billie", "Zoë", "Zoé")
    assert refusal in EN.say(caught.value.reason)
    assert DE.say(caught.value.reason) != EN.say(caught.value.reason)
