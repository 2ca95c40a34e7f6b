import pytest

from games import life
from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.moves import Attack, Bury, EndTurn, PushTo
from tests.games.life.scenes import (
    LAMP_ROAD,
    ROAD,
    TOWN,
    door,
    play,
    refused,
    rigged,
    straights,
    streets_beside,
    told,
)

#: A street that ends at a T-junction: the square before it, the junction and its two arms.
STEM, JUNCTION, ARMS = next(
    (stem, junction, [at for at in streets_beside(junction) if at != stem])
    for stem, junction in straights(2)
    if len(streets_beside(junction)) == 3
    and TOWN.beside(junction, TOWN.direction(stem, junction)) not in TOWN.streets
)


def fight(romeo, bella, *others, paws=(3, 1), **table):
    state = arrange(
        placed("romeo", romeo, mouth=(BONE,)),
        placed("bella", bella, mouth=(BONE, paper(1))),
        *others,
        **table,
    )
    return rigged(rigged(state, "romeo", fight=paws[0]), "bella", fight=paws[1])


def test_the_loser_drops_everything():
    state = play(fight(ROAD[0], ROAD[1]), Attack("bella"))
    assert [item.kind for item in state.ground[ROAD[1]]] == ["bone", "paper"]
    assert (state.dogs[1].mouth, state.dogs[0].mouth) == ((), (BONE,))


def test_a_tie_changes_nothing_and_may_be_followed_by_another_attack():
    state = play(fight(ROAD[0], ROAD[1], paws=(2, 2)), Attack("bella"), Attack("bella"))
    assert [(dog.square, len(dog.discards)) for dog in state.dogs] == [(ROAD[0], 2), (ROAD[1], 2)]
    assert (state.ground, state.points) == ({}, state.breed("romeo").points - 2)


def test_the_loser_is_pushed_past_dogs_and_the_car():
    state = fight(ROAD[0], ROAD[1], placed("max", ROAD[2]), car=ROAD[3])
    assert play(state, Attack("bella")).dogs[1].square == ROAD[4]


def test_being_pushed_onto_a_mark_costs_nothing():
    state = fight(LAMP_ROAD[3], LAMP_ROAD[2], marks={LAMP_ROAD[1]: "romeo"})
    state, kinds = told(state, Attack("bella"))
    assert state.dogs[1].square == LAMP_ROAD[1]
    assert "sniffed" not in kinds


def test_at_a_wall_the_active_player_picks_a_side():
    state = play(fight(STEM, JUNCTION), Attack("bella"))
    assert set(life.legal_moves(state, 0)) == {PushTo(arm) for arm in ARMS}
    assert refused(state, PushTo(STEM)) == "push_where"
    assert refused(state, EndTurn()) == "phase_push"
    state = play(state, PushTo(ARMS[1]))
    assert (state.dogs[1].square, state.phase, state.dog.id) == (ARMS[1], "actions", "romeo")


def test_a_single_free_side_is_taken_and_with_none_the_loser_stays():
    one = fight(STEM, JUNCTION, placed("max", ARMS[0]))
    assert play(one, Attack("bella")).dogs[1].square == ARMS[1]
    none = play(fight(STEM, JUNCTION, placed("max", ARMS[0]), car=ARMS[1]), Attack("bella"))
    assert (none.dogs[1].square, none.dogs[1].mouth) == (JUNCTION, ())


def test_an_attacker_who_loses_ends_the_turn_without_the_car():
    state, kinds = told(fight(ROAD[1], ROAD[0], paws=(1, 2)), Attack("bella"))
    assert kinds == ["fought", "lost", "pushed"]
    assert (state.dogs[0].square, state.dogs[0].mouth, state.dog.id) == (ROAD[2], (), "bella")
    assert list(state.ground) == [ROAD[1]]


def test_an_attacker_who_loses_at_a_wall_picks_its_own_side():
    state, kinds = told(fight(JUNCTION, STEM, paws=(1, 2)), Attack("bella"), PushTo(ARMS[0]))
    assert (state.dogs[0].square, state.dog.id) == (ARMS[0], "bella")
    assert "rolled" not in kinds


def test_a_push_is_chosen_before_the_last_point_ends_the_actions():
    state = play(fight(STEM, JUNCTION, points=1), Attack("bella"))
    assert told(state, PushTo(ARMS[0]))[1][:2] == ["pushed", "rolled"]


def test_both_dogs_must_be_side_by_side_on_streets():
    diner = TOWN.restaurants[0]
    assert refused(fight(door(diner), diner.square), Attack("bella")) == "fight_outside"
    assert refused(fight(diner.square, door(diner)), Attack("bella")) == "fight_outside"
    for name in ("bella", "romeo", "daisy"):
        assert refused(fight(ROAD[0], ROAD[2]), Attack(name)) == "not_beside"


@pytest.mark.parametrize(("burier", "source"), [(0, "fighting"), (1, "trash")])
def test_a_bone_counts_for_fighting_only_if_a_rival_buries_it(burier, source):
    bone = play(fight(ROAD[0], ROAD[1]), Attack("bella")).ground[ROAD[1]][0]
    state = arrange(placed("romeo", mouth=(bone,)), placed("bella", mouth=(bone,)), active=burier)
    assert life.tally(play(state, Bury())).bones_by_source[source] == 1
