"""The errands on offer, their odds and letters, and when the car asks."""

from itertools import pairwise
from math import dist

import pytest
from msgspec.structs import replace

from games import life
from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.car import drives
from games.life.interface.control_codes import DELIVER_NEAREST, moves_for
from games.life.interface.controls import car_ends
from games.life.interface.destinations import destinations
from games.life.interface.errands import errands
from games.life.interface.letters import letters
from games.life.interface.menus import errand_titles
from games.life.interface.parking import parking
from games.life.interface.phrases import near_phrase
from games.life.interface.prospects import prospects
from games.life.moves import Attack, Beg, Bury, Search
from language import Words
from tests.games.life.scenes import ROAD, TOWN, door, play
from tests.games.life.strays import VARIANTS, positions, with_other_secrets

CAFE = TOWN.named("cafe")


def titles(state):
    view = life.view(state)
    found = errands(view, destinations(view))
    return [Words().say(errand_titles(view, errand)[0]) for errand in found]


def on_top(state, dog, card):
    deck = (card, *(other for other in state.decks[dog] if other != card))
    return replace(state, decks=(*state.decks[:dog], deck, *state.decks[dog + 1 :]))


def test_a_poodle_is_not_offered_cans_first_but_a_terrier_is():
    def first(name):
        return destinations(life.view(arrange(placed(name), placed("max"))))[0].action

    assert first("bella") != Search() == first("charlie")


def test_the_odds_of_a_bone_are_those_of_playing_every_card_that_is_left():
    state = arrange(placed("bella", CAFE.square, discards=(0, 1, 2, 3, 5)), placed("max"))
    won = [bool(play(on_top(state, 0, card), Beg()).dogs[0].mouth) for card in state.decks[0]]
    assert any(won) and titles(state)[0] == f"Beg: bone {sum(won) / 7:.0%}"


def test_the_odds_of_a_fight_are_those_of_playing_every_pair_of_cards():
    daisy = placed("daisy", ROAD[1], mouth=(BONE,), discards=(3, 7))
    state = arrange(placed("romeo", ROAD[0], discards=(1,)), daisy)
    won = [
        not play(on_top(on_top(state, 0, own), 1, hers), Attack("daisy")).dogs[1].mouth
        for own in state.decks[0]
        for hers in state.decks[1]
    ]
    assert titles(state)[0] == f"Attack Daisy: wins {sum(won) / len(won):.0%}"


@pytest.mark.parametrize("fields", [{"hunger": 0}, {"mouth": (paper(1), paper(2))}])
def test_a_hungry_dog_or_a_full_mouth_is_told_the_odds_of_food(fields):
    view = life.view(arrange(placed("bella", CAFE.square, **fields), placed("max")))
    food, bone = prospects(view, Beg())
    assert food.result == "food" and bool(bone.chance) is ("hunger" in fields)


def test_an_errand_that_runs_out_of_points_says_so_and_gives_no_odds():
    start = next(at for at in sorted(TOWN.streets) if TOWN.distances[TOWN.dens[0].square][at] == 4)
    bella = placed("bella", start, mouth=(BONE,), buried=("trash",) * 2)
    told = [titles(arrange(bella, placed("max"), points=points))[0] for points in (2, 4, 5)]
    assert told == ["Bury: 2 steps short", "Bury: next turn", "Bury"]


@pytest.mark.parametrize(("variant", "players"), VARIANTS)
def test_an_errand_does_what_its_button_says_or_says_that_it_falls_short(variant, players):
    seen, words = set(), Words()
    for state in positions(variant, players, 11, 600)[::3]:
        if state.phase != "actions":
            continue
        view = life.view(state, state.seat_to_move)
        for errand in errands(view, destinations(view)):
            texts = [words.say(title) for title in errand_titles(view, errand)]
            moves = moves_for(view, errand.code)
            seen.add("paper" if errand.code == DELIVER_NEAREST else errand.acts)
            if errand.action is None:
                assert play(state, *moves).dog_named(view.dog.id).square in TOWN.buildings
            elif errand.acts:
                assert moves[-1] == errand.action and play(state, *moves) != state
                assert all("%" in text for text in texts) == bool(prospects(view, errand.action))
            else:
                hedges = ("short", "next turn", "late", "later", "if in reach", "if near")
                assert all(text.endswith(hedges) for text in texts)
                assert not any("%" in text for text in texts)
                assert view.dog.hunger or not texts[0].endswith("next turn")
    assert seen == {True, False, "paper"}


@pytest.mark.parametrize("mouth", [(), (BONE,), (paper(3),)])
def test_a_starving_dog_is_offered_the_likeliest_meal_in_reach_first(mouth):
    fed = 0
    for square in sorted(TOWN.streets - {door(TOWN.shelter)}):
        view = life.view(arrange(placed("bella", square, hunger=0, mouth=mouth), placed("max")))
        places = destinations(view)
        meals = [dict(prospects(view, at.action)).get("food", 0) for at in places if at.acts]
        if any(meals):
            first, fed = errands(view, places)[0], fed + 1
            assert first.acts and prospects(view, first.action)[0] >= ("food", max(meals))
            assert prospects(view, first.action)[0].result == "food"
    assert fed > 50


def test_a_square_is_by_a_building_that_is_drawn_nearest_to_it():
    beside_pizzeria = TOWN.beside(TOWN.named("pizzeria").square, "right")
    assert Words().say(near_phrase(TOWN, beside_pizzeria)) == "by the pizzeria"
    for square in TOWN.streets:
        away = {at: dist(TOWN.xy(at), TOWN.xy(square)) for at in TOWN.buildings}
        nearest = [near_phrase(TOWN, at) for at in away if away[at] == min(away.values())]
        assert near_phrase(TOWN, square) in nearest


def test_the_winning_bone_comes_first_even_for_a_starving_dog():
    bella = placed("bella", door(TOWN.dens[0]), hunger=0, mouth=(BONE,), buried=("trash",) * 2)
    view = life.view(arrange(bella, placed("max")))
    assert errands(view, destinations(view))[0].action == Bury()


@pytest.mark.parametrize(("variant", "players"), VARIANTS[1::2])
def test_letters_hold_through_a_turn_and_errands_know_no_secret(variant, players):
    states = [state for state in positions(variant, players, 5, 700) if state.phase == "actions"]
    for before, after in pairwise(states):
        if before.turn == after.turn:
            assert letters(life.view(before)).items() <= letters(life.view(after)).items()
    for state in states[::7]:
        own, other = life.view(state, state.dog.seat), life.view(with_other_secrets(state, None))
        places = destinations(own)
        assert len({place.label for place in places}) == len(places)
        assert errands(own, places) == errands(other, destinations(other))


def test_the_car_asks_just_when_a_rival_is_in_reach_and_else_spares_its_driver():
    asked = spared = 0
    for square in sorted(TOWN.streets - {ROAD[3]}):
        for roll in (2, 5):
            car = {"phase": "car", "car": ROAD[3], "roll": roll, "points": 0}
            hunt = life.view(arrange(placed("bella"), placed("max", square), **car))
            in_reach = any(end.catches or end.threatens for end in car_ends(hunt))
            assert (parking(hunt) is None) is in_reach
            alone = life.view(arrange(placed("bella", square), placed("max"), **car))
            risks = {end.move: (bool(end.catches), bool(end.threatens)) for end in car_ends(alone)}
            assert risks[parking(alone)] == min(risks.values())
            asked, spared = asked + in_reach, spared + (len(set(risks.values())) > 1)
    assert asked and spared


def test_a_team_mate_is_no_rival():
    dogs = placed("bella", seat=0), placed("max", seat=1), placed("daisy", ROAD[5], seat=0)
    view = life.view(arrange(*dogs, phase="car", car=ROAD[3], roll=2))
    assert ROAD[5] in {stop.to for stop in drives(view)} - {parking(view).to}
