from msgspec.structs import replace

from games import life
from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.interface import controls
from games.life.interface.destinations import deliveries, destinations, offers_delivery
from games.life.interface.letters import label
from games.life.interface.menus import journey_phrase
from games.life.interface.narration import story, summary
from games.life.interface.phrases import (
    action_phrase,
    danger_phrase,
    destination_phrase,
    place_phrase,
)
from games.life.model import Turn
from games.life.moves import Attack, Beg, Bury, Deliver, Drop, EndTurn, Mark, PickUp
from games.life.odds import cards_left, whole_deck
from games.life.routes import Routes
from language.words import Words
from tests.games.life.scenes import ROAD, TOWN, door, go, play, refused, rigged

LAMP = TOWN.lamps[0]
HOME, HOUSE = TOWN.dens[0], TOWN.addresses[6]
say = Words().say


def seen(*dogs, **table):
    return life.view(arrange(*dogs, placed("max"), **table), None)


def steps_from(square, steps):
    return next(at for at in sorted(TOWN.streets) if TOWN.distances[square][at] == steps)


def test_a_route_takes_a_detour_round_a_mark_when_that_is_quicker():
    start, lamp, goal = next(
        (start, lamp, goal)
        for lamp in TOWN.lamps
        for start in TOWN.streets.intersection(TOWN.neighbours[lamp])
        for goal in TOWN.streets
        if lamp in Routes(seen(placed("bella", start))).to(goal).path[:-1]
        and Routes(seen(placed("bella", start), marks={lamp: "max"})).times[goal] <= 7
    )
    route = Routes(seen(placed("bella", start), marks={lamp: "max"})).to(goal)
    assert (lamp in route.path, route.mark, route.now[-1]) == (False, None, goal)


def test_a_mark_on_the_only_way_stops_the_walk_with_a_warning():
    start = steps_from(HOME.square, 3)
    view = seen(placed("bella", start, mouth=(BONE,)), marks={door(HOME): "max"})
    home = destinations(view)[0]
    assert (home.kind, home.mark, home.path[-1]) == ("den", door(HOME), door(HOME))
    told = say(journey_phrase(view, home))
    assert told == "3 steps, but a mark stops you after 2: Lamp post by the top-left den"


def test_going_home_and_burying_is_one_choice():
    start = steps_from(HOME.square, 3)
    view = seen(placed("bella", start, mouth=(BONE, BONE)))
    home = destinations(view)[0]
    assert (home.label, home.cost, home.moves[1:]) == ("A", 3, (Bury(), Bury()))
    assert say(journey_phrase(view, home)) == "3 steps, then bury"
    almost = placed("bella", start, mouth=(BONE, BONE), buried=("trash",) * 2)
    assert destinations(seen(almost))[0].moves[1:] == (Bury(),)


def test_a_place_too_far_is_approached_without_ending_on_a_figure():
    bella = placed("bella", steps_from(HOME.square, 9), mouth=(BONE,))
    home = destinations(seen(bella))[0]
    assert (home.cost, len(home.path), home.arrives, home.acts) == (9, 7, False, False)
    stop = say(place_phrase(TOWN, home.path[-1]))
    assert say(journey_phrase(seen(bella), home)) == f"9 steps, 7 now. You stop at: {stop}"
    assert destinations(seen(bella, car=home.path[-1]))[0].path == home.path[:-1]


def test_dropped_bones_and_rivals_with_bones_are_offered():
    rival = placed("daisy", ROAD[3], mouth=(BONE,))
    view = seen(placed("romeo", ROAD[0]), rival, ground={ROAD[1]: (paper(1), BONE)})
    bone, attack = destinations(view)[:2]
    assert bone.moves == (go(ROAD[1]), PickUp(1))
    assert attack.moves == (go(ROAD[1], ROAD[2]), Attack("daisy"))
    assert say(destination_phrase(view, attack)) == "Up to Daisy"


def test_searched_cans_are_not_offered():
    view = seen(placed("bella"), searched=TOWN.cans[:14])
    cans = {place.square for place in destinations(view) if place.kind == "can"}
    assert cans and cans <= set(TOWN.cans[14:])


def test_only_the_holder_is_shown_the_way_to_an_address():
    state = arrange(placed("bella", steps_from(HOUSE.square, 3), mouth=(paper(6),)), placed("max"))
    assert offers_delivery(life.view(state, None))
    assert deliveries(life.view(state, None)) == deliveries(life.view(state, 1)) == []
    (delivery,) = deliveries(life.view(state, 0))
    assert (delivery.square, delivery.moves[-1]) == (HOUSE.square, Deliver())
    assert not offers_delivery(life.view(play(state, delivery.moves[0]), None))
    assert 6 in play(state, *delivery.moves).stack


def test_the_arrow_into_an_address_shows_with_any_paper_and_only_then():
    into = TOWN.direction(door(HOUSE), HOUSE.square)
    assert into not in controls.arrows(seen(placed("bella", door(HOUSE), mouth=(BONE,))))
    state = arrange(placed("bella", door(HOUSE), mouth=(paper(1),)), placed("max"))
    assert refused(state, controls.arrows(life.view(state, 0))[into]) == "wrong_address"


def test_two_papers_have_two_buttons_without_their_numbers():
    state = arrange(placed("bella", LAMP, mouth=(paper(8), paper(9))), placed("max"))
    view = life.view(state, 0)
    assert controls.actions(view) == [Mark(), Drop(0), Drop(1)]
    texts = [say(action_phrase(view, action)) for action in controls.actions(view)]
    assert texts == ["Mark", "Drop paper #1", "Drop paper #2"]


def test_the_cars_ends_say_whom_they_endanger():
    dogs = placed("bella"), placed("daisy", ROAD[2]), placed("romeo", ROAD[3])
    view = seen(*dogs, phase="car", roll=2, car=ROAD[0])
    best = controls.car_ends(view)[0]
    assert (best.label, best.path) == ("A", tuple(ROAD[:3]))
    assert say(danger_phrase(best)) == "Catches Daisy, threatens Romeo"
    assert controls.car_ends(replace(view, active=1))[-1].catches == "daisy"


def test_the_warning_comes_only_when_the_dog_would_starve():
    assert controls.will_starve(seen(placed("bella", hunger=0)))
    assert not controls.will_starve(seen(placed("bella", hunger=1)))


def test_the_odds_leave_out_the_discards():
    breed = seen(placed("bella")).breed("bella")
    bones = tuple(card for card, face in enumerate(breed.restaurant) if face == "bone")
    left = cards_left(seen(placed("bella", discards=bones)), "bella")
    assert (left.cards, left.restaurant.bone) == (12 - len(bones), 0)
    assert whole_deck(breed).restaurant.bone == len(bones) > 0


def test_labels_go_on_past_z():
    assert [label(index) for index in (0, 25, 26, 27)] == ["A", "Z", "AA", "AB"]


def test_a_turn_is_told_in_sentences_and_in_one_line():
    diner = TOWN.named("pizzeria")
    start = steps_from(diner.square, 2)
    state = rigged(arrange(placed("bella", start), placed("max")), "bella", restaurant=2)
    state = play(state, go(door(diner)), go(diner.square), Beg())
    assert [say(line) for line in story(TOWN, state.events)] == [
        "Bella takes 2 steps.",
        "Bella begs at the pizzeria and gets food for 2 days.",
    ]
    line = summary(TOWN, Turn("bella", state.events))
    assert say(line) == "Bella: 2 steps, begs and gets food for 2 days"
    assert Words("de").say(line) == "Bella: 2 Schritte, bettelt und bekommt Futter für 2 Tage"


def test_the_view_keeps_the_last_routes():
    state = play(arrange(placed("bella", ROAD[0]), placed("max")), go(ROAD[1]), go(ROAD[2]))
    state = play(state, EndTurn())
    end = controls.car_ends(life.view(state, None))[0]
    view = life.view(play(state, end.move), None)
    assert (view.last_route, view.car_route) == (("bella", tuple(ROAD[:3])), end.path)
