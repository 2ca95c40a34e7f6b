"""Short ways to write down Woof Days positions."""

from random import Random

from msgspec.structs import replace

from games import woof
from games.chance import Chance, pick
from games.woof.players import greedy
from language.words import Words

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MON, TUE, WED, THU, FRI, SAT, SUN = range(7)
NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo")
EN, DE = Words("en"), Words("de")


def week(**days):
    """`week(mon="poodle", fri="collie labrador")`: each stack bottom first."""
    assert days.keys() <= set(DAYS)
    return tuple(tuple(days.get(day, "").split()) for day in DAYS)


def all_but(gap, dog="labrador", **days):
    return week(**{day: dog for day in DAYS if day not in gap.split()} | days)


def holding(cards, *boards, **more):
    """Seat 0 to move with these cards; the others hold none."""
    return woof.position(boards, [cards.split(), *[[]] * (len(boards) - 1)], **more)


def play(card, at, to=None, neighbour=None):
    return woof.Play(card, woof.Spot(*at), to and woof.Spot(*to), neighbour)


def played(state, *move):
    return woof.apply(state, state.turn, play(*move))[0]


def game_states(players, seed):
    """The unfinished states of a game of greedy and random moves, for varied positions."""
    stream, state = Random(seed), woof.start(woof.Setup(decider=True), players, seed)
    while not state.outcome:
        yield state
        (move,) = greedy(woof.view(state, state.turn), seed)
        if stream.random() < 0.4:
            move = pick(woof.legal_moves(state, state.turn), stream)
        state, _ = woof.apply(state, state.turn, move)


def with_other_secrets(state, seat, seed):
    """The same game as `seat` sees it, with all that is hidden from them dealt anew."""
    stream = Random(seed)
    others = [other for other in range(len(state.hands)) if other != seat]
    cards = [*state.deck, *(card for other in others for card in state.hands[other])]
    stream.shuffle(cards)
    hands = list(state.hands)
    for other in others:
        hands[other] = tuple(cards.pop() for _ in hands[other])
    return replace(state, hands=tuple(hands), deck=tuple(cards), chance=Chance(seed + 999))
