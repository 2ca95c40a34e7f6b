"""Where each card may and may not go, and what it does there."""

from itertools import product

import pytest

from games import woof
from games.rules import IllegalMove
from games.woof import choices
from games.woof.cards import CARDS, POINTS
from tests.games.woof.positions import (
    DAYS,
    DE,
    EN,
    FRI,
    MON,
    SAT,
    SUN,
    THU,
    TUE,
    WED,
    all_but,
    holding,
    play,
    played,
    week,
)

MINE = week(tue="german_shepherd", wed="poodle labrador", sun="collie")
THEIRS = week(mon="staffie", wed="great_dane french_bulldog", sat="westie")
MY_EMPTY, THEIR_EMPTY = "0mon 0thu 0fri 0sat", "1tue 1thu 1fri 1sun"
DOGS = "0tue 0wed 0sun 1mon 1wed 1sat"
FIRST_TARGETS = {
    "labrador": f"{MY_EMPTY} {THEIR_EMPTY}",
    "mixed_breed": f"{MY_EMPTY} {THEIR_EMPTY}",
    "yorkshire_terrier": f"{MY_EMPTY} {THEIR_EMPTY}",
    "german_shepherd": DOGS,
    "french_bulldog": DOGS,
    "dalmatian": "0mon 0sat 1tue 1fri",
    "dachshund": "0thu 1tue 1thu 1sun",
    "poodle": "0mon",
    "collie": "0thu 0fri 0sat",
    "staffie": "",
    "westie": "",
    "great_dane": "0fri",
    "chihuahua": "0thu 0fri 0sat",
    "st_bernard": "0tue 0wed 0sun",
    "dog_treats": DOGS,
    "walkies": DOGS,
    "cosy_rugs": DOGS,
    "zoomies": "",
    "muddy_paws": "1wed",
    "enrichment_toys": "",
    "groomers": "",
    "stuffed_toys": "1wed",
}


def plays_in(state):
    return [move for move in woof.legal_moves(state, 0) if isinstance(move, woof.Play)]


def spots(state, field="at"):
    found = (getattr(move, field) for move in plays_in(state))
    return {f"{spot.seat}{DAYS[spot.day]}" for spot in found if spot}


@pytest.mark.parametrize("card", CARDS)
def test_first_targets(card):
    assert spots(holding(card, MINE, THEIRS)) == set(FIRST_TARGETS[card].split())


@pytest.mark.parametrize("card", CARDS)
def test_exactly_the_listed_plays_are_accepted_and_the_rest_get_a_reason(card):
    state = holding(card, MINE, THEIRS)
    everywhere = list(product(range(2), range(7)))
    accepted, reasons = [], {}
    for at, to in product([*everywhere, (2, 0), (-1, 0), (0, 7), (0, -1)], [None, *everywhere]):
        for neighbour in (None, at[1] - 1, at[1], at[1] + 1):
            move = play(card, at, to, neighbour)
            try:
                woof.apply(state, 0, move)
                accepted.append(move)
            except IllegalMove as error:
                reasons[error.reason.key] = error.reason
    assert set(accepted) == set(plays_in(state))
    assert all(EN.say(reason) != DE.say(reason) for reason in reasons.values())


@pytest.mark.parametrize(
    ("card", "mine", "theirs", "targets"),
    [
        ("poodle", week(), week(), "0mon 0tue 0wed"),
        ("collie", week(fri="labrador"), week(), "0thu 0sat"),
        ("staffie", week(), week(), "0sun"),
        ("westie", all_but("thu"), all_but("mon"), "0thu"),
        ("westie", all_but("thu fri"), all_but("mon"), ""),
        # Sunday and Monday are not neighbours, and nor are days on different boards.
        ("dalmatian", week(mon="labrador"), week(mon="labrador"), ""),
        ("dachshund", week(sun="labrador"), week(sun="labrador"), ""),
        ("great_dane", all_but("mon tue"), all_but("sun"), "0mon"),
        ("chihuahua", all_but("mon", sun="great_dane"), week(tue="great_dane"), "0mon"),
        ("chihuahua", all_but("mon", tue="great_dane"), week(), ""),
        ("chihuahua", all_but("sun", sat="st_bernard"), week(), ""),
        ("chihuahua", all_but("wed", thu="poodle german_shepherd"), week(), ""),
        ("chihuahua", all_but("wed", thu="great_dane french_bulldog"), week(), "0wed"),
        ("zoomies", all_but("tue"), all_but("tue"), "1mon"),
        ("muddy_paws", all_but("tue"), all_but("tue"), "1wed"),
        ("enrichment_toys", all_but("tue"), all_but("tue"), "1fri"),
        ("groomers", all_but("tue"), all_but("tue"), "1sun"),
        ("stuffed_toys", all_but("tue"), all_but("sat"), "1mon 1wed 1thu 1fri 1sun"),
    ],
)
def test_restrictions(card, mine, theirs, targets):
    assert spots(holding(card, mine, theirs)) == set(targets.split())


@pytest.mark.parametrize(
    ("card", "destinations"),
    [
        ("walkies", MY_EMPTY),
        ("cosy_rugs", THEIR_EMPTY),
        ("st_bernard", THEIR_EMPTY),
        ("yorkshire_terrier", f"{MY_EMPTY} {THEIR_EMPTY}"),
    ],
)
def test_second_targets(card, destinations):
    assert spots(holding(card, MINE, THEIRS), "to") == set(destinations.split())


def test_points():
    by_points = {0: "german_shepherd", 1: "labrador", 2: "french_bulldog", 5: "chihuahua"}
    by_points |= {3: "poodle collie yorkshire_terrier", 6: "westie st_bernard", 7: "great_dane"}
    by_points |= {4: "mixed_breed dalmatian dachshund staffie"}
    assert {dog: n for n, dogs in by_points.items() for dog in dogs.split()} == POINTS


def test_only_the_top_dog_scores():
    state = played(holding("german_shepherd", MINE, THEIRS), "german_shepherd", (1, SAT))
    assert state.boards[1][SAT] == ("westie", "german_shepherd")
    assert woof.view(state, None).totals == (4, 6)


def test_the_yorkie_must_chase_one_neighbour_to_another_day():
    state = holding("yorkshire_terrier", MINE, THEIRS)
    between = [move for move in plays_in(state) if move.at == woof.Spot(1, TUE)]
    assert {move.neighbour for move in between} == {MON, WED}
    assert len(between) == 2 * 7
    mine, theirs = played(state, "yorkshire_terrier", (1, TUE), (0, FRI), WED).boards
    assert theirs[:3] == (("staffie",), ("yorkshire_terrier",), ("great_dane",))
    assert mine[FRI] == ("french_bulldog",)


def test_the_yorkie_without_a_neighbour_just_sits_down():
    state = holding("yorkshire_terrier", MINE, THEIRS)
    alone = [move for move in plays_in(state) if move.at == woof.Spot(0, FRI)]
    assert alone == [play("yorkshire_terrier", (0, FRI))]


def test_the_st_bernard_sends_away_only_the_top_dog():
    state = played(holding("st_bernard", MINE, THEIRS), "st_bernard", (0, WED), (1, SUN))
    assert state.boards[0][WED] == ("poodle", "st_bernard")
    assert state.boards[1][SUN] == ("labrador",)
    assert state.discards == ()


def test_treats_discard_the_top_dog_and_themselves():
    state = played(holding("dog_treats", MINE, THEIRS), "dog_treats", (1, WED))
    assert state.boards[1][WED] == ("great_dane",)
    assert sorted(state.discards) == ["dog_treats", "french_bulldog"]


@pytest.mark.parametrize("card", ["muddy_paws", "stuffed_toys"])
def test_swaps_move_whole_stacks(card):
    state = played(holding(card, MINE, week(), THEIRS), card, (2, WED))
    assert [board[WED] for board in state.boards] == [THEIRS[WED], (), MINE[WED]]
    assert state.discards == (card,)


def test_a_moved_dog_ignores_its_restriction():
    state = played(holding("walkies", MINE, THEIRS), "walkies", (1, MON), (0, THU))
    assert (state.boards[0][THU], state.boards[1][MON]) == (("staffie",), ())
    assert state.discards == ("walkies",)


def test_a_dog_may_arrive_beside_a_choosy_one():
    state = holding("great_dane labrador", week(mon="great_dane", sun="chihuahua"), week())
    assert played(state, "labrador", (0, TUE)).boards[0][MON] == ("great_dane",)
    state = holding("st_bernard", week(sat="poodle", sun="chihuahua"), week())
    assert played(state, "st_bernard", (0, SAT), (1, MON)).boards[0][SUN] == ("chihuahua",)


def test_rugs_move_a_dog_between_two_opponents():
    state = played(holding("cosy_rugs", MINE, THEIRS, week()), "cosy_rugs", (1, SAT), (2, MON))
    assert state.boards[2] == week(mon="westie")
    assert state.boards[1][SAT] == ()


@pytest.mark.parametrize(
    ("card", "mine", "theirs", "why"),
    [
        ("westie", MINE, THEIRS, "You still have 4 empty days"),
        ("staffie", MINE, THEIRS, "Your Sunday is taken"),
        ("zoomies", MINE, THEIRS, "You have no dog on Monday"),
        ("groomers", MINE, THEIRS, "No rival has a dog on Sunday"),
        ("st_bernard", week(), THEIRS, "You have no dog to replace"),
        ("walkies", week(), week(), "No dog has been played yet"),
        ("dalmatian", week(mon="poodle"), week(), "No empty day comes before a dog"),
        ("great_dane", all_but("mon"), week(), "Each of your empty days has a neighbour"),
    ],
)
def test_why_a_card_cannot_be_played(card, mine, theirs, why):
    view = woof.view(holding(card, mine, theirs), 0)
    assert EN.say(choices.why_unplayable(view, card)) == why
