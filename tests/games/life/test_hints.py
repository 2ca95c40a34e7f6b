import pickle

import pytest

from games import life
from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.interface.controls import car_ends
from games.life.interface.destinations import destinations
from games.life.interface.hints import hint, quick_hint
from games.life.model import Push
from games.life.moves import Deliver
from games.life.players import PLAYERS
from language.words import Words
from tests.games.life.scenes import ROAD, TOWN, door, play
from tests.games.life.strays import VARIANTS, positions

EN, DE = Words("en"), Words("de")
HOME = TOWN.dens[0]


def seen(*dogs, **table):
    return life.view(arrange(*dogs, **table), 0)


def told(view):
    found = hint(view, 0)
    return EN.say(found.advice), EN.say(found.reason)


@pytest.mark.parametrize(("adviser", "level"), [(hint, "hard"), (quick_hint, "normal")])
@pytest.mark.parametrize(("variant", "players"), VARIANTS)
def test_a_hint_is_the_levels_legal_choice_in_both_languages(adviser, level, variant, players):
    states = positions(variant, players, seed=4, most=250)
    for state in states[:7] + states[7::13]:
        view = life.view(state, state.seat_to_move)
        found = adviser(view, 5)
        assert found.moves == PLAYERS[level](view, 5)
        play(state, *found.moves)
        for part in (found.advice, found.reason):
            assert EN.say(part) != DE.say(part)


def test_a_hint_can_be_worked_out_in_another_process():
    view = seen(placed("bella"), placed("max"))
    adviser, sent = pickle.loads(pickle.dumps((hint, view)))
    assert pickle.loads(pickle.dumps(adviser(sent, 1))) == hint(view, 1)


@pytest.mark.parametrize("adviser", [hint, quick_hint])
@pytest.mark.parametrize("seat", [1, None])
def test_only_the_seat_to_move_gets_one(adviser, seat):
    with pytest.raises(ValueError, match="not this seat's turn"):
        adviser(life.view(arrange(placed("bella"), placed("max")), seat), 0)


def test_a_place_on_the_menu_is_named_with_its_letter():
    view = seen(placed("bella", door(HOME), mouth=(BONE,), buried=("trash",) * 2), placed("max"))
    assert destinations(view)[0].label == "A"
    assert told(view) == (
        "Next stop: A · Home (1 down). Then: Bury a bone.",
        "This bone wins the game!",
    )


def test_a_delivery_names_the_address_and_the_odds():
    view = seen(placed("buddy", door(TOWN.addresses[1]), mouth=(paper(1),)), placed("max"))
    assert hint(view, 0).moves[-1] == Deliver()
    advice, reason = told(view)
    assert advice == "Next stop: House 1 (1 up). Then: Hand over the paper."
    assert "in 12 for a bone" in reason


def test_without_points_the_turn_should_end():
    view = seen(placed("bella"), placed("max"), points=0)
    assert told(view) == ("End your turn here.", "You have no action points left.")


def test_the_cars_stop_has_its_letter_and_its_victim():
    view = seen(placed("romeo"), placed("bella", ROAD[5]), phase="car", car=ROAD[3], roll=2)
    end = next(end for end in car_ends(view) if end.catches)
    advice, reason = told(view)
    assert advice.startswith(f"Stop the car at {end.label} · ")
    assert reason == "That sends Bella to the shelter."


@pytest.mark.parametrize(("name", "why"), [("romeo", "nearer home"), ("bella", "further from")])
def test_a_push_helps_ones_own_dog_and_hinders_a_rival(name, why):
    dogs = placed("romeo", ROAD[0]), placed("bella", ROAD[1])
    advice, reason = told(seen(*dogs, phase="push", push=Push(name, (ROAD[2], ROAD[4]))))
    assert advice.startswith(f"Push {name.title()} to ")
    assert why in reason
