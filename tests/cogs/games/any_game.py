"""The games that the contract and the secrets are tested on, and a way to play any of them."""

import copy
import dataclasses
from random import Random

import pytest

from games.catalog import GAMES
from tests.example_game.cog import Noughts

#: The cogs of games that are not in the catalog.
OUTSIDE = [Noughts]
#: What a game's start command needs in order to open a lobby, if anything.
START_OPTIONS = {"meow": {"table": "seated", "answers": "buttons"}}

RULES = {**GAMES, **{cog.game.name: cog.game for cog in OUTSIDE}}
every_game = pytest.mark.parametrize("kind", RULES)
every_table = pytest.mark.parametrize(
    ("kind", "options"),
    [
        pytest.param(kind, {"variant": variant} if variant else {}, id=f"{kind}-{variant or ''}")
        for kind, game in RULES.items()
        for variant in game.variants or [None]
    ],
)


async def open_table(world, kind, options=()):
    """Begin a game between Alex, Billie and, if there is room, Casey. Gives its lobby."""
    await world.slash(world.alex, f"{kind} start", **START_OPTIONS.get(kind, {}), **dict(options))
    lobby = await world.session()
    assert dict(options).items() <= lobby.table.options.extra.items(), "an option is not passed on"
    for person in (world.billie, world.casey)[: lobby.table.most - 1]:
        await world.press(person, "join")
    await world.press(world.alex, "begin")
    return lobby


def copy_of(session, **changes):
    table = copy.deepcopy(session.table)
    return dataclasses.replace(session, table=table, unsaved=[], **changes)


async def play_through(world, seed=1, session=None):
    """The begun game's session before each move and at the end. Nothing is stored.

    Computer players' moves bring it to an end, and random ones reach what they would avoid.
    """
    session, stream = session or await world.session(), Random(seed)
    game, played = session.game, [copy_of(session)]
    while session.to_move:
        seat, moves = stream.choice(session.to_move), ()
        if seat >= 0 and stream.random() < 0.7:
            moves = game.players["easy"](session.view(seat), len(played))
        for move in moves or [stream.choice(game.legal_moves(session.state, seat))]:
            session.play(seat, move)
            played.append(copy_of(session))
    return played


def spread(items, count):
    """At most `count` of them at even distances, with the first and the last."""
    places = {round(number * (len(items) - 1) / (count - 1)) for number in range(count)}
    return [items[place] for place in sorted(places)]
