"""A game that no shared code has heard of: take one or two biscuits, and the last one wins."""

from msgspec import Struct

from games.rules import Game, Outcome


class Jar(Struct, frozen=True):
    left: int = 7
    turn: int = 0


def start(setup, players, seed, first):
    return setup


def seats(setup):
    return range(2, 3)


def to_move(jar):
    return (jar.turn % 2,) if jar.left else ()


def turn_number(jar):
    return jar.turn


def legal_moves(jar, seat):
    return (1, 2)[: jar.left]


def apply(jar, seat, taken):
    return Jar(jar.left - taken, jar.turn + 1), ()


def view(jar, seat):
    return jar


def outcome(jar):
    loser = jar.turn % 2
    return None if jar.left else Outcome((1 - loser,), (0, 0), (1 - loser, loser), "empty")


def normal(jar, seed):
    return [jar.left % 3 or 1]


def greedy(jar, seed):
    return [min(jar.left, 2)]


GAME = Game(
    name="biscuit",
    setup_type=Jar,
    state_type=Jar,
    move_type=int,
    start=start,
    to_move=to_move,
    turn_number=turn_number,
    legal_moves=legal_moves,
    apply=apply,
    view=view,
    outcome=outcome,
    players={"normal": normal, "greedy": greedy},
    seats=seats,
)
