"""When a plan moves, and when it lapses."""

import pytest
from msgspec.structs import replace

from games import woof
from games.rules import IllegalMove
from games.woof import Draw, Pass, Play, Spot, plans

MIXED = Play("mixed_breed", Spot(1, 1))
RIVALS = ["labrador", "german_shepherd", "dog_treats", "great_dane"]


def position(rival="poodle - - - - - -", own="- - - collie - - -", **more):
    weeks = [[[] if dog == "-" else [dog] for dog in week.split()] for week in (rival, own)]
    hand = ["mixed_breed", "french_bulldog", "dachshund", "staffie"]
    return woof.position(weeks, [RIVALS, hand], **more)


def planned(state, *moves):
    view = woof.view(state, 1)
    plan = plans.read(None, view)
    for move in moves:
        plan = plans.extended(view, plan, move)
    return plans.write(plan)


def answer(state, stored, rivals_move):
    """The planned move, or the name of the reason for which it lapsed."""
    view = woof.view(woof.apply(state, 0, rivals_move)[0], 1)
    move, stored = plans.next_move(view, stored)
    plan = plans.read(stored, view)
    assert move or not plan.steps
    return move or plan.lapsed.key.rpartition(".")[2]


@pytest.mark.parametrize(
    ("move", "rivals_move", "outcome"),
    [
        (MIXED, Draw(), MIXED),
        (MIXED, Play("great_dane", Spot(0, 4)), MIXED),
        (MIXED, Play("labrador", Spot(1, 6)), "own_week"),
        (Draw(), Play("german_shepherd", Spot(1, 3)), "own_week"),
        (Play("french_bulldog", Spot(0, 0)), Play("german_shepherd", Spot(0, 0)), "day"),
        (Play("dachshund", Spot(0, 1)), Play("dog_treats", Spot(0, 0)), "illegal"),
    ],
)
def test_a_plan_lapses_only_if_the_rival_got_in_its_way(move, rivals_move, outcome):
    state = position()
    assert answer(state, planned(state, move, *[Draw()] * (move != Draw())), rivals_move) == outcome


def test_it_lapses_near_the_end_and_never_ends_the_game():
    state = position("poodle poodle poodle collie collie - -")
    assert answer(state, planned(state, MIXED), Play("labrador", Spot(0, 5))) == "nearly_full"
    state = replace(position(), turns_taken=198)
    assert answer(state, planned(state, Draw()), Draw()) == "ends"


def test_a_later_move_is_chosen_on_the_weeks_that_the_earlier_ones_leave():
    state, dachshund = position(), Play("dachshund", Spot(1, 2))
    with pytest.raises(IllegalMove):
        planned(state, dachshund)
    with pytest.raises(IllegalMove):
        planned(state, MIXED, Play("mixed_breed", Spot(1, 0)))
    view = woof.view(state, 1)
    views, lapse = plans.forecast(view, plans.read(planned(state, MIXED, dachshund), view))
    assert [each.totals[1] for each in views] == [3, 7, 11] and lapse is None


def test_a_deciding_game_ends_the_plans_of_the_tied_deal():
    weeks = "poodle poodle poodle collie collie collie -", "great_dane - westie - westie - -"
    state = position(*weeks, decider=True)
    assert answer(state, planned(state, Draw()), Play("labrador", Spot(0, 6))) == "new_deal"


def test_a_queued_draw_lapses_like_any_plan():
    assert answer(position(), '{"type":"draw"}', Draw()) == Draw()
    assert answer(position(), '{"type":"draw"}', Play("labrador", Spot(1, 6))) == "own_week"


def test_only_an_empty_hand_forces_a_move():
    weeks = [[[]] * 7] * 2
    assert plans.forced_move(woof.position(weeks, [["westie"], []])) is None
    assert plans.forced_move(woof.position(weeks, [[], []])) == Draw()
    assert plans.forced_move(woof.position(weeks, [[], []], deck=[])) == Pass()
