"""Hunger, the car and the shelter."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from games import life
from games.life.arranged_positions import BONE, arrange, paper, placed, with_cards
from games.life.car import drives_from
from games.life.moves import Drive, EndTurn
from tests.games.life.scenes import (
    ROAD,
    TOWN,
    door,
    next_turn,
    play,
    refused,
    rigged,
    straights,
    streets_beside,
    told,
    with_roll,
)

PAW = door(TOWN.shelter)
ALONG = TOWN.direction(ROAD[0], ROAD[1])
HOUSE, DINER = TOWN.addresses[3], TOWN.restaurants[0]


def before_maxs_turn(*dogs, **table):
    """Bella is about to drive one square, and a second dog's turn will follow."""
    return arrange(placed("bella"), *dogs, phase="car", roll=1, car=ROAD[0], **table)


def hand_over(state):
    return told(state, Drive(ROAD[1], ALONG))


def test_hunger_falls_and_a_dog_plays_on_at_zero():
    state, _ = hand_over(before_maxs_turn(placed("max", hunger=1)))
    assert (state.dog.id, state.dog.hunger, state.phase) == ("max", 0, "actions")


@pytest.mark.parametrize(
    ("square", "left_on"),
    [
        (ROAD[5], ROAD[5]),
        (TOWN.dens[1].square, TOWN.dens[1].square),
        (DINER.square, DINER.square),
        (HOUSE.square, door(HOUSE)),
    ],
    ids=["street", "den", "restaurant", "address"],
)
def test_a_starving_dog_goes_to_the_shelter_and_the_car_stays(square, left_on):
    items = (BONE, paper(3))
    state, kinds = hand_over(before_maxs_turn(placed("max", square, hunger=0, mouth=items)))
    assert kinds == ["drove", "starved"]
    assert (state.dogs[1].shelter, state.dogs[1].square, state.dogs[1].mouth) == (1, None, ())
    assert (state.ground, state.dog.id) == ({left_on: items}, "bella")


def test_the_car_drives_exactly_the_roll_on_streets_and_never_back():
    for behind, square in straights(2):
        for roll in range(1, 7):
            options = drives_from(TOWN, square, TOWN.direction(behind, square), roll)
            assert 1 <= len(options) <= 25
            for drive, path in options.items():
                trail = (behind, *path)
                assert (len(path), path[-1]) == (roll + 1, drive.to)
                assert drive.heading == TOWN.direction(*path[-2:])
                assert all(to in streets_beside(at) for at, to in pairwise(trail))
                assert all(back != ahead for back, ahead in zip(trail, trail[2:], strict=False))


def test_the_cars_first_move_may_go_any_way():
    state = play(with_roll(life.start(life.Setup(), 2, 1, 0), 1), EndTurn())
    assert state.car == PAW
    assert {move.to for move in life.legal_moves(state, 0)} == set(streets_beside(PAW))
    assert len(drives_from(TOWN, PAW, None, 6)) <= 25
    assert refused(state, Drive(PAW, "up")) == "car_cannot"


def test_the_car_passes_dogs_and_marks():
    marks = dict.fromkeys(TOWN.lamps[:7], "max")
    lamp_road = next(run for run in straights(5) if run[2] in marks)
    state = arrange(
        placed("bella"),
        placed("max", lamp_road[1]),
        phase="car",
        roll=4,
        car=lamp_road[0],
        marks=marks,
    )
    state, kinds = told(state, Drive(lamp_road[4], TOWN.direction(*lamp_road[3:])))
    assert (state.car, state.marks, kinds) == (lamp_road[4], marks, ["drove"])


def test_a_car_with_one_way_drives_itself():
    behind, square, ahead = next(run for run in straights(3) if len(streets_beside(run[1])) == 2)
    heading = TOWN.direction(behind, square)
    state = arrange(placed("bella"), placed("max"), car=square, heading=heading)
    state = play(with_roll(state, 1), EndTurn())
    assert (state.car, state.dog.id) == (ahead, "max")


def test_neighbours_turn_cards_in_turn_order_and_caught_dogs_leave_their_items():
    state = arrange(
        placed("max", ROAD[3], mouth=(BONE,)),
        placed("bella", ROAD[1]),
        placed("romeo"),
        placed("daisy", ROAD[2], mouth=(paper(1),)),
        active=1,
        phase="car",
        roll=2,
        car=ROAD[0],
    )
    state = rigged(rigged(state, "max", caught=True), "bella", caught=False)
    state, events = life.apply(state, 1, Drive(ROAD[2], ALONG))
    assert [(event.kind, event.dog) for event in events[1:]] == [
        ("caught", "daisy"),
        ("hid", "bella"),
        ("caught", "max"),
    ]
    assert state.ground == {ROAD[2]: (paper(1),), ROAD[3]: (BONE,)}


def test_a_dog_indoors_is_safe_from_the_car():
    before = streets_beside(door(DINER))[0]
    state = arrange(placed("bella", DINER.square), placed("max"), phase="car", roll=1, car=before)
    assert told(state, Drive(door(DINER), TOWN.direction(before, door(DINER))))[1] == ["drove"]


@pytest.mark.parametrize("space", [1, 2])
def test_a_dog_that_stays_in_turns_its_cards_and_moves_the_car(space):
    state = rigged(before_maxs_turn(placed("max", shelter=space, hunger=0)), "max", escape=False)
    state, kinds = hand_over(state)
    assert kinds[:3] == ["drove", "stayed", "rolled"]
    assert (state.dogs[1].shelter, len(state.dogs[1].discards)) == (space + 1, space)


def test_the_second_card_is_enough():
    state = before_maxs_turn(placed("max", shelter=2))
    state = with_cards(state, "max", ("escape", False), ("escape", True))
    assert hand_over(state)[1] == ["drove", "escaped"]


@pytest.mark.parametrize(
    ("bladder", "marks", "after"), [(0, 0, 1), (2, 6, 1), (1, 7, 1), (0, 8, 0)]
)
def test_the_third_turn_frees_a_dog_with_one_piddle_if_it_has_one(bladder, marks, after):
    dog = placed("max", shelter=3, hunger=0, bladder=bladder)
    state, _ = hand_over(before_maxs_turn(dog, marks=dict.fromkeys(TOWN.lamps[:marks], "max")))
    assert (state.dog.square, state.dog.discards) == (TOWN.shelter.square, ())
    assert (state.dog.hunger, state.dog.bladder) == (3, after)


def test_a_dog_with_no_way_out_waits_on_the_last_space():
    # No lamp post stands on our black paw, but one could on a host's own map.
    state = before_maxs_turn(placed("max", shelter=1), placed("daisy", PAW), marks={PAW: "daisy"})
    state, kinds = hand_over(rigged(state, "max", escape=True))
    assert kinds[:3] == ["drove", "blocked", "rolled"]
    assert (state.dogs[1].shelter, state.dogs[1].square) == (3, None)
    again = replace(state, marks={}, active=0, phase="car", roll=1, car=ROAD[0], heading=None)
    assert hand_over(again)[1] == ["drove", "released"]


def test_after_a_hundred_rounds_the_most_bones_win_and_ties_are_shared():
    two = ("trash", "trash")
    dogs = placed("bella", buried=two), placed("max", buried=two[:1]), placed("daisy", buried=two)
    assert life.outcome(next_turn(arrange(*dogs, active=2, round=99))[0]) is None
    assert life.outcome(next_turn(arrange(*dogs, active=1, round=100))[0]) is None
    outcome = life.outcome(next_turn(arrange(*dogs, active=2, round=100))[0])
    assert (outcome.winners, outcome.places, outcome.by_rulebook) == ((0, 2), (0, 2, 0), False)
