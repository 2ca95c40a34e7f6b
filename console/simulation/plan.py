"""Turning the command's options into a checked plan."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, get_args

import msgspec

from games.catalog import GAMES
from games.life import model as life
from games.meow import model as meow
from games.rules import AnyGame
from games.woof import cards as woof

VARIANTS = {"meow": get_args(meow.Variant), "life": get_args(life.Variant)}
#: Meow is played at a seated table, and a tie in Woof Days stays a tie.
_FIXED = {"meow": {"seated": True}, "woof": {"decider": False}}


class BadPlan(ValueError):
    """An option is wrong. The message says what would be right."""


@dataclass(frozen=True)
class Plan:
    name: str
    setup: Any
    players: tuple[str, ...]
    games: int
    seed: int

    @property
    def game(self) -> AnyGame:
        return GAMES[self.name]


def make_plan(
    game: str, players: str | None, games: int, seed: int, variant: str | None, extended: bool
) -> Plan:
    name = _one_of(game, GAMES, "game")
    setup = _setup(name, variant, extended)
    counts = _player_counts(name, setup)
    if players is None:
        listed: Sequence[str] = ["normal"] * max(2, counts[0])
    else:
        listed = players.replace(",", " ").split()
    known = tuple(_one_of(player, GAMES[name].players, "player") for player in listed)
    if len(known) not in counts:
        wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else f"exactly {counts[0]}"
        raise BadPlan(f"This game takes {wanted} players, and --players names {len(known)}.")
    # A fault in the game's data files shows here, once, rather than in every worker.
    GAMES[name].start(setup, len(known), seed, 0)
    return Plan(name, setup, known, games, seed)


def check_count(option: str, count: int, most: int) -> None:
    if not 1 <= count <= most:
        raise BadPlan(f"{option} takes 1 to {most}, not {count}.")


def _setup(name: str, variant: str | None, extended: bool) -> Any:
    fields: dict[str, object] = dict(_FIXED.get(name, {}))
    if variant is not None:
        if name not in VARIANTS:
            raise BadPlan(f"{name} has no variants; --variant is for {' and '.join(VARIANTS)}.")
        fields["variant"] = _one_of(variant, VARIANTS[name], "variant")
    if extended:
        if name != "life":
            raise BadPlan("Only life has an extended game; leave out --extended.")
        fields["extended"] = True
    return msgspec.convert(fields, GAMES[name].setup_type)


def _player_counts(name: str, setup: Any) -> range:
    if isinstance(setup, life.Setup):
        return setup.player_counts
    if name == "woof":
        return range(woof.MIN_PLAYERS, woof.MAX_PLAYERS + 1)
    return range(1, meow.MAX_SEATED + 1)


def _one_of(typed: str, known: Collection[str], kind: str) -> str:
    name = typed.strip().lower()
    if name not in known:
        raise BadPlan(f"Unknown {kind} {typed!r}. Choose from: {', '.join(known)}.")
    return name
