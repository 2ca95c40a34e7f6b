"""Hints and computer players go by who can still win."""

import pytest

from games import life
from games.chance import Chance
from games.life.arranged_positions import BONE, arrange, placed
from games.life.car import drives
from games.life.interface.hints import hint, quick_hint
from games.life.players.planner import plan_drive
from games.life.players.steering import steer
from tests.games.life.scenes import TOWN, door, streets_beside

ONE, TWO = ("trash",), ("trash", "trash")


def seen(state, last):
    return life.view(life.GAME.told(state, last), 0)


def with_a_dog_about_to_win(own, third):
    here = door(TOWN.newsstand)
    return arrange(
        placed("max", here, buried=own),
        placed("bella", streets_beside(here)[0], buried=TWO, mouth=(BONE,)),
        placed("romeo", buried=third),
    )


@pytest.mark.parametrize(("own", "third", "threat"), [(ONE, (), False), ((), ONE, True)])
def test_a_leavers_last_bone_threatens_only_who_is_behind_another_seat(own, third, threat):
    view = seen(with_a_dog_about_to_win(own, third), (1,))
    assert view.is_threat(view.dogs[1]) == threat


@pytest.mark.parametrize("advise", [hint, quick_hint])
def test_a_hint_does_not_say_that_a_leaver_carries_the_winning_bone(advise):
    state = with_a_dog_about_to_win((), ONE)
    assert advise(seen(state, ()), 0).reason.key == "life.hint.why.attack_leader"
    assert advise(seen(state, (1,)), 0).reason.key == "life.hint.why.attack"


@pytest.mark.parametrize("choose", [plan_drive, lambda view: steer(view, Chance(0).take()[0])])
def test_the_car_goes_for_the_rival_who_can_win(choose):
    car = {"phase": "car", "roll": 4, "points": 0}
    first, *_, other = sorted({drive.to for drive in drives(arrange(placed("max"), **car))})
    state = arrange(
        placed("max", buried=TWO),
        placed("bella", first, buried=TWO, mouth=(BONE,)),
        placed("romeo", other, buried=ONE, mouth=(BONE,)),
        **car,
    )
    assert choose(seen(state, ())).to == first
    assert choose(seen(state, (1,))).to == other


@pytest.mark.parametrize(("last", "reason"), [((1,), "wins"), ((0,), "ends")])
def test_the_last_bone_is_said_to_win_only_for_a_seat_that_can(last, reason):
    state = arrange(placed("max", buried=TWO, mouth=(BONE,)), placed("bella"))
    assert hint(seen(state, last), 0).reason.key == f"life.hint.why.{reason}"
