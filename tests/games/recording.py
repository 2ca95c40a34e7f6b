"""Recorded games, which pin each version of each game's rules.

`python -m tests.games.recording` records the versions that have no file yet. The files of earlier
versions are never changed.
"""

from collections.abc import Mapping
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from pathlib import Path
from random import Random
from typing import get_args
from unittest.mock import patch

import msgspec
from msgspec import Struct

from games.catalog import GAMES
from games.chance import pick
from games.life.breeds import load_breeds
from games.life.townfile import load_town
from games.woof.cards import CARDS, read_deck

RECORDED = Path(__file__).resolve().parents[1] / "fixtures" / "recorded"

#: Setups and seat counts, where the usual ones are not enough.
#: Further games are recorded until all of `wanted` occurs.
TABLES = {
    "meow": [
        ({"variant": variant, "seated": seated}, seats)
        for variant in ("basic", "professional")
        for seated, seats in ((True, 1), (True, 2), (True, 6), (False, 0), (False, 3))
    ]
    + [
        ({"variant": variant, "seated": seated, "party": True, "cards": 10}, seats)
        for variant in ("basic", "professional")
        for seated, seats in ((True, 8), (False, 3))
    ],
    "woof": [
        ({"decider": decider}, seats) for seats in (2, 2, 2, 3, 4, 6) for decider in (True, False)
    ],
    "life": [
        ({"variant": "standard"}, 2),
        ({"variant": "standard", "extended": True}, 3),
        ({"variant": "standard"}, 6),
        ({"variant": "master"}, 4),
        ({"variant": "packs"}, 2),
        ({"variant": "pairs"}, 3),
    ],
}
_RARE = {"meow": {"pile_empty", "target_reached"}, "woof": {*CARDS, "tied"}}


def path_of(game):
    return RECORDED / f"{game.name}-{game.version}.jsonl"


@contextmanager
def recorded_data():
    """The deck, town and dogs of the recordings, whatever a host has made of those in `data/`."""
    folder = RECORDED / "data"
    with (
        patch("games.woof.cards.deck_counts", return_value=read_deck(folder / "deck.toml")),
        patch("games.life.effects.opening.load_town", return_value=load_town(folder)),
        patch("games.life.effects.opening.load_breeds", return_value=load_breeds(folder)),
    ):
        yield


def wanted(game):
    """What must occur in a game's recordings: every kind of move, and the rare cases."""
    kinds = {move.__struct_config__.tag for move in get_args(game.move_type)}
    # A pass in Woof Days needs an empty deck, no discards and no card that fits.
    return (kinds - {"pass"}) | _RARE.get(game.name, set())


def plain(value, fields):
    """JSON values. `fields` limits each struct to the fields that it had, and learns new ones."""
    if isinstance(value, Struct):
        names = fields.setdefault(type(value).__name__, value.__struct_fields__)
        tag = value.__struct_config__.tag
        return [tag, *(plain(getattr(value, name), fields) for name in names)]
    if isinstance(value, Mapping):
        return sorted([key, plain(each, fields)] for key, each in value.items())
    if isinstance(value, tuple | list):
        return [plain(each, fields) for each in value]
    return value


def replay(game, recording, fields):
    """What comes of a recording under these rules, and the names of what occurred in it."""
    setup = msgspec.convert(recording["setup"], game.setup_type)
    state = game.start(setup, recording["players"], recording["seed"], None)
    offers, occurred = sha256(), set()
    for seat, stored in recording["moves"]:
        legal = (msgspec.json.encode(plain(each, fields)) for each in game.legal_moves(state, seat))
        offers.update(b"".join(sorted(legal)))
        state, events = game.apply(state, seat, msgspec.convert(stored, game.move_type))
        occurred |= {stored.get("type"), stored.get("card")}
        occurred |= {event.__struct_config__.tag for event in events if isinstance(event, Struct)}
    outcome = game.outcome(state)
    result = {
        "outcome": plain(outcome, fields),
        "position": sha256(msgspec.json.encode(plain(state, fields))).hexdigest()[:16],
        "legal_moves": offers.hexdigest()[:16],
    }
    return result, occurred | {outcome and outcome.reason}


def _play(game, setup, players, seed):
    """`normal` players, with random moves mixed in for what they would never do."""
    stream, moves = Random(seed), []
    state = game.start(msgspec.convert(setup, game.setup_type), players, seed, None)
    while movers := game.to_move(state):
        seat = pick(movers, stream)
        chosen = ()
        if seat >= 0 and stream.random() > 0.15:
            chosen = game.players["normal"](game.view(state, seat), len(moves))
        # A race takes in newcomers who are not yet among the movers.
        elif seat < 0 and game.legal_moves(state, players) and stream.random() < 0.2:
            seat = players
        for move in chosen or [pick(game.legal_moves(state, seat), stream)]:
            state, _ = game.apply(state, seat, move)
            moves.append([seat, msgspec.to_builtins(move)])
    return {"setup": setup, "players": players, "seed": seed, "moves": moves}


def _usual_tables(game):
    setups = [{"variant": variant} for variant in game.variants] or [{}]
    return [
        (setup, seats)
        for setup in setups
        for seats in game.seats(msgspec.convert(setup, game.setup_type))
    ]


def _record(game):
    tables = TABLES.get(game.name) or _usual_tables(game)
    fields, lines, missing = {}, [], wanted(game)
    for seed in count():
        if seed >= len(tables) and not missing:
            break
        assert seed < 500, f"no game of {game.name} had {missing}"
        recording = _play(game, *tables[seed % len(tables)], seed)
        result, occurred = replay(game, recording, fields)
        if seed < len(tables) or missing & occurred:
            lines.append({"result": result, **recording})
        missing -= occurred
    path_of(game).write_bytes(msgspec.json.Encoder().encode_lines([fields, *lines]))


if __name__ == "__main__":
    with recorded_data():
        for each in GAMES.values():
            if not path_of(each).exists():
                _record(each)
