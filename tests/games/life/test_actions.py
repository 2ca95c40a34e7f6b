import pytest
from msgspec.structs import replace

from games import life
from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.model import Setup
from games.life.moves import Bark, Beg, Bury, Deliver, Drink, Drop, EndTurn, Mark, PickUp, Search
from tests.games.life.scenes import ROAD, TOWN, door, go, next_turn, play, refused, rigged, told

CAN, LAMP, FOUNTAIN = TOWN.cans[0], TOWN.lamps[0], TOWN.fountains[0]
DINER, HOUSE = TOWN.restaurants[0], TOWN.addresses[5]


def bella_at(square, table=None, **dog):
    return arrange(placed("bella", square, **dog), placed("max"), **(table or {}))


def test_a_can_is_searched_once():
    state = play(rigged(bella_at(CAN), "bella", trash="bone"), Search())
    assert (state.dog.mouth, state.bones_left, state.points) == ((BONE,), 23, 6)
    assert refused(state, Search()) == "searched"


def test_a_bone_won_with_a_full_mouth_stays_in_the_supply():
    state = rigged(bella_at(CAN, mouth=(paper(1), paper(2))), "bella", trash="bone")
    after, kinds = told(state, Search())
    assert (after.dog.mouth, after.bones_left) == (state.dog.mouth, 24)
    assert (after.ground, kinds) == ({}, ["searched", "no_room"])


def test_an_empty_supply_gives_no_bone():
    state, kinds = told(rigged(bella_at(CAN, {"bones_left": 0}), "bella", trash="bone"), Search())
    assert (state.dog.mouth, state.bones_left, kinds) == ((), 0, ["searched", "no_bones"])


@pytest.mark.parametrize(("hunger", "food", "after"), [(0, 0, 0), (0, 3, 3), (1, 2, 3), (3, 3, 4)])
def test_food_stops_at_four(hunger, food, after):
    state = rigged(bella_at(DINER.square, hunger=hunger), "bella", restaurant=food)
    assert play(state, Beg()).dog.hunger == after


def test_begging_is_once_for_each_restaurant_and_turn():
    state = play(bella_at(DINER.square), Beg(), go(door(DINER), DINER.square))
    assert refused(state, Beg()) == "begged"
    assert Beg() in life.legal_moves(
        bella_at(TOWN.restaurants[1].square, {"begged": state.begged}), 0
    )
    state = next_turn(next_turn(state)[0])[0]
    assert Beg() in life.legal_moves(state, 0)


def test_barking_repeats_while_there_is_room_and_a_paper():
    state = bella_at(TOWN.newsstand.square)
    after = play(state, Bark(), Bark())
    assert tuple(item.number for item in after.dog.mouth) + after.stack == state.stack
    assert refused(after, Bark()) == "mouth_full"
    assert refused(replace(state, stack=()), Bark()) == "no_papers"


def test_a_delivery_costs_two_points_and_frees_the_mouth_for_its_reward():
    state = rigged(bella_at(door(HOUSE), mouth=(paper(9), paper(5))), "bella", delivery="bone")
    state = play(state, go(HOUSE.square), Deliver())
    assert state.points == 5
    assert state.dog.mouth == (paper(9), replace(BONE, source="delivery"))
    assert 5 in state.stack
    assert life.view(state, None).events[-1].number == 5
    assert refused(state, Deliver()) == "no_delivery"


def test_a_dog_that_enters_with_its_last_point_delivers_next_turn():
    state = play(bella_at(door(HOUSE), {"points": 1}, mouth=(paper(5),)), go(HOUSE.square))
    state = next_turn(next_turn(state)[0])[0]
    assert paper(5) not in play(state, Deliver()).dog.mouth


def test_a_papers_number_is_known_only_to_its_holder():
    state = bella_at(ROAD[0], mouth=(paper(7),))
    numbers = [life.view(state, seat).dog.mouth[0].number for seat in (0, 1, None)]
    assert numbers == [7, None, None]
    dropped = play(state, Drop())
    assert life.view(dropped, 0).ground[ROAD[0]][0].number is None
    assert life.view(play(dropped, PickUp()), 0).dog.mouth == (paper(7),)


def test_drinking_needs_room_and_a_free_piddle():
    state = play(bella_at(FOUNTAIN, bladder=0), Drink(), Drink())
    assert state.dog.bladder == 2
    assert refused(state, Drink()) == "bladder_full"
    marks = dict.fromkeys(TOWN.lamps[:7], "bella")
    assert refused(bella_at(FOUNTAIN, {"marks": marks}), Drink()) == "no_piddles"


def test_marking_over_a_mark_returns_it_to_its_owner():
    state = bella_at(LAMP, {"marks": {LAMP: "max"}})
    after = play(state, Mark())
    assert (after.marks, after.dog.bladder) == ({LAMP: "bella"}, 0)
    assert [game.spare_piddles(game.dogs[1]) for game in (state, after)] == [6, 7]
    assert refused(after, Mark()) == "own_mark"
    assert refused(bella_at(LAMP, bladder=0), Mark()) == "bladder_empty"


def test_the_fifteenth_counter_brings_the_big_cleaning():
    marks = {LAMP: "max", TOWN.lamps[1]: "bella"}
    early = play(bella_at(CAN, {"searched": TOWN.cans[1:14], "marks": marks}), Search())
    assert (len(early.searched), early.marks) == (14, marks)
    state, kinds = told(bella_at(CAN, {"searched": TOWN.cans[1:15], "marks": marks}), Search())
    assert (state.searched, state.marks, kinds[-1]) == ((CAN,), {}, "cleaning")
    assert [dog.bladder for dog in state.dogs] == [1, 1]


@pytest.mark.parametrize("indoors", [None, DINER.square, TOWN.newsstand.square, HOUSE.square])
def test_items_are_dropped_on_streets_only(indoors):
    assert refused(bella_at(indoors, mouth=(BONE,)), Drop()) == "drop_outside"


def test_picking_up_needs_room_and_an_item():
    pile = {"ground": {ROAD[0]: (BONE, BONE, paper(1))}}
    state = bella_at(ROAD[0], pile)
    assert [move.slot for move in life.legal_moves(state, 0) if type(move) is PickUp] == [0, 2]
    assert play(state, PickUp(2)).ground == {ROAD[0]: (BONE, BONE)}
    assert refused(play(state, PickUp(), PickUp()), PickUp()) == "mouth_full"
    assert refused(state, PickUp(3)) == refused(state, PickUp(-1)) == "nothing_here"
    assert refused(state, Drop()) == "nothing_to_drop"


@pytest.mark.parametrize("move", [Search(), Beg(), Bark(), Deliver(), Drink(), Mark(), Bury()])
def test_each_action_needs_its_place(move):
    state = bella_at(TOWN.kinds.index("street"), mouth=(BONE,))
    assert refused(state, move).startswith("needs_")


def test_used_cards_are_shuffled_into_a_new_deck():
    state = play(bella_at(CAN, discards=tuple(range(11))), Search())
    assert state.dog.discards == ()
    assert sorted(state.decks[0]) == list(range(12)) != list(state.decks[0])


def test_the_third_bone_wins_at_once():
    state = play(bella_at(None, mouth=(BONE, BONE), buried=("begging",)), Bury())
    assert (life.outcome(state), state.points) == (None, 6)
    state = play(state, Bury())
    outcome = life.outcome(state)
    assert (outcome.winners, outcome.scores, outcome.by_rulebook) == ((0,), (3, 0), True)
    assert refused(state, EndTurn(), seat=0) == "over"
    tally = life.tally(state)
    assert (tally.dogs, tally.dens[0]) == (("bella", "max"), TOWN.dens[0].name)
    assert tally.bones_by_source == {"trash": 2, "begging": 1, "delivery": 0, "fighting": 0}


def test_the_extended_game_needs_a_fourth_bone():
    table = {"setup": Setup(extended=True)}
    state = play(bella_at(None, table, mouth=(BONE, BONE), buried=("trash",) * 2), Bury())
    assert life.outcome(state) is None
    assert life.outcome(play(state, Bury())).scores == (4, 0)
    assert refused(bella_at(None, mouth=(paper(1),)), Bury()) == "no_bone"
