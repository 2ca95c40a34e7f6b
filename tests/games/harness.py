"""Plays any game at random, and checks what must hold for every game."""

from dataclasses import dataclass
from random import Random

import msgspec

from games.chance import pick
from games.rules import IllegalMove
from language.words import Words, languages

#: How many moves that are not on offer are tried at each step.
PROBES = 3


@dataclass
class Playthrough:
    #: From the start to the end: one more than there are moves in the log.
    states: list
    #: `(seat, move)`, and beside it each move's events.
    log: list
    events: list
    refusals: int = 0

    @property
    def final(self):
        return self.states[-1]


def play_at_random(
    game,
    setup,
    players,
    seed,
    *,
    invariants=(),
    transitions=(),
    choose=None,
    max_moves=20_000,
    check_every=1,
):
    """One whole game, checked as it goes.

    `invariants` are called as `check(state)` and `transitions` as
    `check(before, seat, move, after, events)`; both assert. `choose(state, stream)` gives the
    next `(seat, move)`, where uniform play would never end. `check_every` thins out the costly
    checks in long games.
    """
    stream = Random(f"harness:{seed}")
    state = game.start(setup, players, seed, None)
    assert state == game.start(setup, players, seed, None), "the same seed gave another start"
    assert round_trip(setup, game.setup_type) == setup
    played = Playthrough([state], [], [])
    while True:
        for check in invariants:
            check(state)
        over = game.outcome(state) is not None
        if over or len(played.log) % check_every == 0:
            _check_saving(game, state, players)
            _check_refusals(game, played, players, stream)
        if over:
            break
        assert len(played.log) < max_moves, f"seed {seed}: no end after {max_moves} moves"
        offers = {seat: game.legal_moves(state, seat) for seat in game.to_move(state)}
        assert offers, f"seed {seed}: nobody is to move, yet the game is not over"
        assert all(offers.values()), f"seed {seed}: a seat is to move but has no move"
        if choose:
            seat, move = choose(state, stream)
        else:
            seat = pick(list(offers), stream)
            move = pick(offers[seat], stream)
        after, events = game.apply(state, seat, move)
        assert game.turn_number(after) >= game.turn_number(state), "the turn number went back"
        for check in transitions:
            check(state, seat, move, after, events)
        played.states.append(after)
        played.log.append((seat, move))
        played.events.append(events)
        state = after
    _check_end(game, state, players)
    _check_replay(game, setup, players, seed, played)
    return played


def round_trip(value, shape):
    return msgspec.json.decode(msgspec.json.encode(value), type=shape)


def _check_saving(game, state, players):
    assert round_trip(state, game.state_type) == state, "a state did not survive JSON"
    for seat in (None, *range(players)):
        seen = game.view(state, seat)
        assert round_trip(seen, type(seen)) == seen, "a view did not survive JSON"


def _check_refusals(game, played, players, stream):
    """Tries earlier moves again, from any seat. Those not on offer must be refused, with a reason.

    Only the kind of move is compared, since a game may accept more than it lists.
    """
    state = played.final
    saved = msgspec.json.encode(state)
    for _ in range(PROBES if played.log else 0):
        mover, move = pick(played.log, stream)
        seat = pick([mover, *range(players)], stream)
        offered = game.legal_moves(state, seat)
        try:
            game.apply(state, seat, move)
        except IllegalMove as refusal:
            assert move not in offered, f"{move} was offered to seat {seat}, then refused"
            for language in languages():
                assert Words(language).say(refusal.reason)
            played.refusals += 1
        else:
            kinds = {type(other) for other in offered}
            assert type(move) in kinds, f"{move} was not offered to seat {seat}, yet accepted"
        assert msgspec.json.encode(state) == saved, f"{move} changed the state it was given"


def _check_end(game, state, players):
    assert not game.to_move(state), "somebody is to move after the end"
    assert not any(game.legal_moves(state, seat) for seat in range(players))
    outcome = game.outcome(state)
    assert len(outcome.scores) == len(outcome.places) >= players
    assert all(outcome.places[seat] == 0 for seat in outcome.winners), "a winner is not first"


def _check_replay(game, setup, players, seed, played):
    state = game.start(setup, players, seed, None)
    for (seat, move), events in zip(played.log, played.events, strict=True):
        stored = round_trip(move, game.move_type)
        assert stored == move, f"{move} did not survive JSON"
        state, again = game.apply(state, seat, stored)
        assert again == events, "the replay gave other events"
    assert state == played.final, "the replay gave another state"
