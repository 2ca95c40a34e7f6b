"""Whole games at random, in every variant and for every number of players."""

from collections import Counter
from typing import get_args

import pytest

from games import life
from games.life import GAME, Setup
from games.life.interface import controls, phrases
from games.life.interface.destinations import MOST, deliveries, destinations, offers_delivery
from games.life.interface.menus import journey_phrase
from games.life.interface.narration import story, summary
from games.life.model import EventKind, Turn
from games.life.moves import Undo
from language.words import Words, catalog
from tests.games.harness import play_at_random
from tests.games.life.scenes import play
from tests.games.life.strays import restless, with_other_secrets

TABLES = [
    *((Setup(variant), players) for variant in ("standard", "master") for players in range(2, 7)),
    (Setup("packs"), 2),
    (Setup("pairs"), 3),
    (Setup("standard", extended=True), 3),
    (Setup("master", extended=True), 2),
    (Setup("packs", extended=True), 2),
    (Setup("pairs", extended=True), 3),
]


def nothing_is_lost(state):
    items = [item for dog in state.dogs for item in dog.mouth]
    items += [item for pile in state.ground.values() for item in pile]
    bones = sum(item.kind == "bone" for item in items) + sum(len(dog.buried) for dog in state.dogs)
    assert bones + state.bones_left == 24
    papers = [item.number for item in items if item.kind == "paper"]
    assert sorted([*papers, *state.stack]) == list(range(1, 13))
    assert len(set(state.searched)) == len(state.searched) < 15
    assert set(state.marks) <= set(state.town.lamps)
    marks = Counter(state.marks.values())
    for dog, deck in zip(state.dogs, state.decks, strict=True):
        assert 0 <= dog.bladder <= 2 and dog.bladder + marks[dog.id] <= 8
        assert 0 <= dog.hunger <= 4 and len(dog.mouth) <= 2
        assert deck and sorted(deck + dog.discards) == list(range(12))
        assert (dog.square is None) == (dog.shelter > 0)
    assert len(state.history) <= 6


def no_two_figures_rest_together(state):
    passing = state.phase == "actions" and not controls.can_end_turn(life.view(state, None))
    resting = [dog for dog in state.dogs if not (passing and dog is state.dog)]
    squares = [state.car, *(dog.square for dog in resting if dog.square is not None)]
    assert len(set(squares)) == len(squares)
    assert state.town.shelter.square not in squares
    if passing:
        assert any(move != Undo() for move in life.legal_moves(state, state.dog.seat))


def undo_takes_back_one_move(before, seat, move, after, events):
    if after.can_undo and move != Undo():
        assert life.apply(after, seat, Undo())[0] == before


def offers(view):
    return (
        destinations(view),
        offers_delivery(view),
        controls.arrows(view),
        controls.actions(view),
        controls.can_end_turn(view),
        controls.markers(view),
    )


def check_secrets(state):
    for viewer in (None, *range(state.players)):
        assert life.view(with_other_secrets(state, viewer), viewer) == life.view(state, viewer)
    if state.phase == "actions":
        own = life.view(state, state.dog.seat)
        assert offers(own) == offers(life.view(state, None))
        assert life.legal_moves(own, own.seat) == life.legal_moves(state, own.seat)


def check_offers(state):
    """Every offer can be played, and put into words that fit a Discord menu."""
    view = life.view(state, state.seat_to_move)
    places, texts = destinations(view), []
    assert len(places) == len({place.square for place in places}) <= MOST
    for place in places + deliveries(view):
        assert play(state, place.moves[0]).dogs[state.active].square in (place.path[-1], None)
        play(state, *place.moves)
        texts += [phrases.destination_phrase(view, place), journey_phrase(view, place)]
    for end in controls.car_ends(view):
        texts += [phrases.car_end_phrase(view.town, end), phrases.danger_phrase(end)]
    texts += [phrases.action_phrase(view, action) for action in controls.actions(view)]
    assert all(len(Words(name).say(text)) <= 100 for text in texts for name in ("en", "de"))
    if state.phase in ("car", "push", "dens"):
        choices = controls.car_ends(view) + controls.square_choices(view)
        assert {choice.move for choice in choices} == set(life.legal_moves(state, view.seat))


def spread(states, count):
    return states[:: max(1, len(states) // count)]


@pytest.fixture(scope="module")
def games():
    """Each table's game, played once however many tests look at it."""
    played = {}

    def game(index):
        if index not in played:
            played[index] = play_at_random(
                GAME,
                *TABLES[index],
                seed=index,
                invariants=[nothing_is_lost, no_two_figures_rest_together],
                transitions=[undo_takes_back_one_move],
                choose=restless,
                check_every=40,
            )
        return played[index]

    return game


@pytest.mark.parametrize("index", range(len(TABLES)), ids=[str(table) for table in TABLES])
def test_a_whole_game_keeps_its_invariants_and_secrets(games, index):
    states = games(index).states[:-1]
    secret = [state for state in states if len(state.stack) < 12]
    assert secret, "nobody fetched a newspaper"
    for state in states[:10:2] + spread(states, 6) + spread(secret, 10):
        check_secrets(state)
        check_offers(state)


def test_uniform_play_ends_even_with_undo():
    played = play_at_random(GAME, Setup(), 2, 1, invariants=[nothing_is_lost], check_every=50)
    assert any(move == Undo() for _, move in played.log)


def test_the_games_reach_the_rules_corners_and_all_of_it_can_be_told(games):
    kinds, told = set(), {}
    for index in range(len(TABLES)):
        played = games(index)
        town = played.final.town
        for event in (event for events in played.events for event in events):
            kinds.add(event.kind)
            for line in (*story(town, [event]), summary(town, Turn(event.dog, (event,)))):
                told[event.kind, line.key, bool(event.items), event.reward] = line
            assert not event.number or event.kind not in ("barked", "picked_up", "dropped")
    assert set(get_args(EventKind)) - kinds <= {"blocked", "no_bones", "no_room", "time_up"}
    assert all(Words(name).say(line) for line in told.values() for name in ("en", "de"))
    assert all(f"life.event.{kind}" in catalog("de") for kind in get_args(EventKind))


def test_the_random_player_moves_from_its_view():
    state = life.start(Setup("master"), 3, 5)
    for seed in range(200):
        (move,) = GAME.players["random"](life.view(state, state.seat_to_move), seed)
        assert move != Undo()
        state = play(state, move)
    assert state.round > 3
