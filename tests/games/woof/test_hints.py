import pytest

from games import woof
from games.woof.hints import hint, reason
from tests.games.woof.positions import (
    DE,
    EN,
    MON,
    SAT,
    SUN,
    all_but,
    holding,
    play,
    week,
)

DANE = week(mon="great_dane")


def test_a_hint_finds_the_win():
    view = woof.view(holding("walkies labrador", all_but("sun"), DANE), 0)
    move, why = hint(view, seed=1)
    assert move == play("walkies", (1, MON), (0, SUN))
    assert EN.say(why) == "It ends the game, and you win 13 to 0."


@pytest.mark.parametrize(
    ("hand", "mine", "theirs", "move", "why"),
    [
        ("westie", week(), DANE, None, "no card that you can play"),
        ("labrador", all_but("sun", "german_shepherd"), DANE, None, "No play gains"),
        ("walkies", week(), DANE, None, "keeps Walkies for later"),
        ("walkies", week(), DANE, ((1, MON), (0, MON)), "You gain 7 and a rival loses 7."),
        ("poodle", week(), DANE, ((0, MON),), "It gains you 3 points."),
        ("poodle", week(), week(), ((0, MON),), "3 points, and the lead"),
        ("french_bulldog", week(), DANE, ((1, MON),), "It costs a rival 5 points."),
        ("dog_treats", week(), all_but("sun"), ((1, MON),), "one dog from a full week"),
        ("labrador westie", all_but("sat sun"), DANE, ((0, SAT),), "Westie wins on your next"),
        ("dog_treats staffie", week(sun="labrador"), DANE, ((0, SUN),), "your Staffie somewhere"),
        ("labrador", week(), DANE, ((1, SUN),), "uses up one of a rival’s empty days"),
        ("german_shepherd", DANE, DANE, ((0, MON),), "you on 0, and your best rival on 7"),
    ],
)
def test_reasons(hand, mine, theirs, move, why):
    view = woof.view(holding(hand, mine, theirs), 0)
    said = reason(view, play(hand.split()[0], *move) if move else woof.Draw())
    assert why in EN.say(said)
    assert DE.say(said) != EN.say(said)


@pytest.mark.parametrize(
    ("hand", "day", "why"),
    [
        ("labrador staffie", MON, "With Sunday instead of Monday, your week has no room for your"),
        ("labrador poodle", SUN, "With Monday instead of Sunday, your week has fewer days left"),
        ("staffie", SUN, "On that board, only Sunday is allowed."),
    ],
)
def test_a_hint_says_why_this_day(hand, day, why):
    view = woof.view(holding(hand, week(), DANE), 0)
    assert why in EN.say(reason(view, play(hand.split()[0], (0, day))))
