"""Wandering through games at random, for positions that no sensible player would reach."""

from itertools import islice
from random import Random

from msgspec.structs import replace

from games import life
from games.chance import Chance, pick, shuffled
from games.life.interface import controls
from games.life.interface.destinations import deliveries, destinations
from games.life.moves import Drop, Undo

VARIANTS = [("standard", 2), ("standard", 5), ("master", 3), ("packs", 2), ("pairs", 3)]


def restless(state, stream):
    """Any legal move, but often one from the menus, so that bones get home and dogs meet."""
    seat = state.seat_to_move
    moves = life.legal_moves(state, seat)
    if state.phase == "actions" and stream.random() < 0.85:
        view = life.view(state, seat)
        wanted = [action for action in controls.actions(view) if not isinstance(action, Drop)]
        if not wanted:
            places = destinations(view)
            # The first dog does the paper round, so that every game has secrets.
            errands = ("den", "newsstand") if state.active == 0 and view.dog.hunger else ("den",)
            urgent = [place for place in places if place.kind in errands][:1]
            wanted = [place.moves[0] for place in deliveries(view) or urgent or places[:2]]
        moves = wanted or [move for move in moves if move != Undo()]
    return seat, pick(moves, stream)


def with_other_secrets(state, viewer):
    """The same game, but for all that this viewer may not know."""
    stream = Random(state.turn)
    known = {item.number for dog in state.dogs if dog.seat == viewer for item in dog.mouth}
    unknown = [number for number in range(1, 13) if number not in known]
    swap = dict(zip(unknown, unknown[1:] + unknown[:1], strict=True))

    def swapped(items):
        return tuple(replace(item, number=swap.get(item.number, item.number)) for item in items)

    return replace(
        state,
        chance=Chance(state.chance.seed + 1),
        dogs=tuple(replace(dog, mouth=swapped(dog.mouth)) for dog in state.dogs),
        ground={square: swapped(pile) for square, pile in state.ground.items()},
        stack=shuffled(map(swap.get, state.stack), stream),
        decks=tuple(shuffled(deck, stream) for deck in state.decks),
    )


def positions(variant, players, seed, most):
    """The first states of a restless game."""

    def states():
        stream, state = Random(seed), life.start(life.Setup(variant), players, seed)
        while state.phase != "over":
            yield state
            state, _ = life.apply(state, *restless(state, stream))

    return list(islice(states(), most))
