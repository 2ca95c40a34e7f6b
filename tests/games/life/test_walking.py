import pytest
from msgspec.structs import replace

from games import life
from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.moves import (
    Attack,
    Bark,
    Bury,
    Drink,
    Drive,
    Drop,
    EndTurn,
    Mark,
    PickUp,
    Search,
    Undo,
)
from tests.games.life.scenes import (
    LAMP_ROAD,
    ROAD,
    TOWN,
    door,
    go,
    next_turn,
    play,
    refused,
    told,
)

BEFORE, LAMP, AFTER, _ = LAMP_ROAD
HOUSE = TOWN.addresses[1]


def test_each_square_costs_a_point():
    state = arrange(placed("bella", ROAD[0]), placed("max"), points=3)
    assert play(state, go(*ROAD[1:3])).points == 1
    assert refused(state, go(*ROAD[1:5])) == "no_points"


@pytest.mark.parametrize("path", [(), (ROAD[0],), (ROAD[2],), (-1,), (10_000,)])
def test_a_walk_goes_from_square_to_square(path):
    assert refused(arrange(placed("bella", ROAD[0]), placed("max")), go(*path)) == "no_path"


def test_a_building_opens_only_at_its_entrance():
    place, side = next(
        (place, side)
        for place in TOWN.restaurants
        for way in ("up", "down", "left", "right")
        if (side := TOWN.beside(place.square, way)) in TOWN.streets and side != door(place)
    )
    assert refused(arrange(placed("bella", side), placed("max")), go(place.square)) == "no_path"


def test_the_newsstand_is_a_shortcut():
    assert len(TOWN.newsstand.entrances) == 4
    way_in, way_out = TOWN.newsstand.entrances[:2]
    state = arrange(placed("bella", way_in), placed("max"))
    assert play(state, go(TOWN.newsstand.square, way_out)).dog.square == way_out


def test_a_dog_passing_through_can_only_move_on():
    state = arrange(
        placed("bella", ROAD[0], mouth=(BONE,)), placed("max", ROAD[1]), placed("daisy", ROAD[2])
    )
    state = play(state, go(ROAD[1]))
    for move in (EndTurn(), Drop(), Attack("daisy")):
        assert refused(state, move) == "passing_through"
    assert play(state, go(ROAD[2], ROAD[3])).dog.square == ROAD[3]


def test_a_taken_square_needs_a_point_to_leave_it():
    state = arrange(placed("bella", ROAD[0]), placed("max"), car=ROAD[1], points=1)
    assert refused(state, go(ROAD[1])) == "no_way_on"
    assert play(replace(state, points=2), go(ROAD[1], ROAD[2])).points == 0


def test_a_building_holds_one_dog():
    place = TOWN.restaurants[0]
    state = arrange(placed("bella", door(place)), placed("max", place.square))
    assert refused(play(state, go(place.square)), EndTurn()) == "passing_through"


def test_a_rivals_mark_ends_the_actions_but_the_car_still_moves():
    state = arrange(placed("bella", BEFORE), placed("max"), marks={LAMP: "max"})
    assert refused(state, go(LAMP, AFTER)) == "no_points"
    state, kinds = told(state, go(LAMP))
    assert kinds == ["walked", "sniffed"]
    assert life.legal_moves(state, 0) == [EndTurn(), Undo()]
    assert "drove" in next_turn(state)[1]


def test_ones_own_mark_and_a_mark_underfoot_cost_nothing():
    own = arrange(placed("bella", BEFORE), placed("max"), marks={LAMP: "bella"})
    assert play(own, go(LAMP, AFTER)).points == own.points - 2
    underfoot = arrange(placed("max"), placed("bella", LAMP), marks={LAMP: "max"}, car=ROAD[-1])
    state, _ = next_turn(underfoot)
    assert play(state, go(AFTER)).points == 6


def test_a_marked_and_taken_square_is_closed():
    state = arrange(placed("bella", BEFORE), placed("max", LAMP), marks={LAMP: "max"})
    assert refused(state, go(LAMP)) == "marked_and_taken"


@pytest.mark.parametrize(
    ("building", "why"),
    [
        (TOWN.dens[1], "not_your_den"),
        (TOWN.dens[5], "not_your_den"),
        (TOWN.shelter, "shelter_closed"),
        (TOWN.addresses[2], "wrong_address"),
    ],
    ids=["a rival's den", "a den without an owner", "the shelter", "another paper's address"],
)
def test_closed_buildings(building, why):
    bella = placed("bella", door(building), mouth=(paper(1),))
    state = arrange(bella, placed("max", ROAD[3]), car=ROAD[4])
    assert refused(state, go(building.square)) == why


def test_moves_out_of_turn_or_phase_are_refused():
    state = arrange(placed("bella"), placed("max"))
    assert refused(state, EndTurn(), seat=1) == "not_your_turn"
    assert refused(state, Drive(ROAD[0], "up")) == "phase_actions"
    assert refused(play(state, EndTurn()), Undo()) == "phase_car"


@pytest.mark.parametrize(
    ("square", "move"),
    [
        (ROAD[0], go(*ROAD[1:4])),
        (BEFORE, go(LAMP)),
        (LAMP, Mark()),
        (TOWN.fountains[0], Drink()),
        (ROAD[0], Drop()),
        (ROAD[0], PickUp()),
        (None, Bury()),
    ],
)
def test_what_revealed_nothing_is_undone_in_one_step(square, move):
    bella = placed("bella", square, mouth=(BONE,))
    marks = {} if move == go(*ROAD[1:4]) else {LAMP: "max"}
    state = arrange(bella, placed("max"), marks=marks, ground={ROAD[0]: (BONE,)})
    assert play(state, move) != state
    assert play(state, move, Undo()) == state


@pytest.mark.parametrize(
    ("square", "move"),
    [
        (TOWN.cans[0], Search()),
        (TOWN.newsstand.square, Bark()),
        (ROAD[0], PickUp()),
        (door(HOUSE), go(HOUSE.square)),
        (door(HOUSE), go(HOUSE.square, door(HOUSE))),
    ],
)
def test_nothing_is_undone_across_a_card_or_a_newspaper(square, move):
    start = next(at for at in TOWN.neighbours[square] if at in TOWN.streets)
    bella = placed("bella", start, mouth=(paper(1),))
    state = play(arrange(bella, placed("max"), ground={ROAD[0]: (paper(2),)}), go(square))
    assert state.can_undo
    assert refused(play(state, move), Undo()) == "nothing_to_undo"


def test_the_last_point_ends_the_actions_only_with_nothing_to_undo():
    can = TOWN.cans[0]
    state = arrange(placed("bella", can), placed("max"), points=1)
    assert "rolled" in told(state, Search())[1]
    street = next(at for at in TOWN.neighbours[can] if at in TOWN.streets)
    assert life.legal_moves(play(state, go(street)), 0) == [EndTurn(), Undo()]
