"""Finding places on the real town without coordinates, and playing short scenes there."""

import pytest
from msgspec.structs import replace

from games import life
from games.chance import below
from games.life.breeds import CARDS
from games.life.car import DIE
from games.life.moves import EndTurn, Walk
from games.life.town import OFFSETS
from games.life.townfile import load_town
from games.rules import IllegalMove
from language.words import Words, languages

TOWN = load_town()


def door(building):
    return building.entrances[0]


def streets_beside(square):
    return [at for at in TOWN.neighbours[square] if at in TOWN.streets]


def line(start, direction, length):
    squares = [start]
    while len(squares) < length and squares[-1] is not None:
        squares.append(TOWN.beside(squares[-1], direction))
    return squares


def straights(length):
    """Straight runs of street, away from where the car starts."""
    for start in sorted(TOWN.streets):
        for direction in OFFSETS:
            run = line(start, direction, length)
            if TOWN.streets.issuperset(run) and door(TOWN.shelter) not in run:
                yield run


ROAD = next(straights(7))
#: A straight run of four with a lamp post second.
LAMP_ROAD = next(run for run in straights(4) if run[1] in TOWN.lamps)


def rigged(state, name, **faces):
    """The same game, but all of this dog's cards show these faces."""
    sections = {section: (face,) * CARDS for section, face in faces.items()}
    breeds = (replace(one, **sections) if one.id == name else one for one in state.breeds)
    return replace(state, breeds=tuple(breeds))


def go(*squares):
    return Walk(squares)


def play(state, *moves):
    return told(state, *moves)[0]


def told(state, *moves):
    """The state after these moves, and the kinds of their events."""
    kinds = []
    for move in moves:
        state, events = life.apply(state, state.seat_to_move, move)
        kinds += [event.kind for event in events]
    return state, kinds


def next_turn(state):
    """Ends the turn, and takes the car's first option."""
    turn = state.turn
    state, kinds = told(state, EndTurn()) if state.phase == "actions" else (state, [])
    if state.phase == "car" and state.turn == turn:
        state, more = told(state, life.legal_moves(state, state.seat_to_move)[0])
        kinds += more
    return state, kinds


def refused(state, move, seat=None):
    """The last part of the key that says why the move is illegal."""
    seat = state.seat_to_move if seat is None else seat
    assert move not in life.legal_moves(state, seat)
    with pytest.raises(IllegalMove) as caught:
        life.apply(state, seat, move)
    for language in languages():
        assert Words(language).say(caught.value.reason)
    return caught.value.reason.key.removeprefix("life.illegal.")


def with_roll(state, roll):
    """Advances `chance` until its next use, if that is the die, gives this roll."""
    assert 1 <= roll <= DIE
    chance = state.chance
    while True:
        stream, later = chance.take()
        if 1 + below(DIE, stream) == roll:
            return replace(state, chance=chance)
        chance = later
