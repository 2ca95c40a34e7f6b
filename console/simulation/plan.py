"""Turning the command's options into a checked plan."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from games.catalog import GAMES
from games.rules import AnyGame


def _variants(catalog: Mapping[str, AnyGame]) -> dict[str, tuple[str, ...]]:
    return {name: game.variants for name, game in catalog.items() if game.variants}


VARIANTS = _variants(GAMES)


class BadPlan(ValueError):
    """An option is wrong. The message says what would be right."""


@dataclass(frozen=True)
class Plan:
    name: str
    setup: Any
    players: tuple[str, ...]
    games: int
    seed: int
    #: Carried along, since a worker's own catalog may not have the game.
    rules: AnyGame | None = None

    @property
    def game(self) -> AnyGame:
        return self.rules or GAMES[self.name]


def make_plan(
    game: str,
    players: str | None,
    games: int,
    seed: int,
    variant: str | None,
    extended: bool,
    catalog: Mapping[str, AnyGame] = GAMES,
) -> Plan:
    name = _one_of(game, catalog, "game")
    rules = catalog[name]
    setup = _setup(rules, variant, extended, catalog)
    counts = rules.seats(setup)
    if players is None:
        listed: Sequence[str] = ["normal"] * (2 if 2 in counts else counts[0])
    else:
        listed = players.replace(",", " ").split()
    known = tuple(_one_of(player, rules.players, "player") for player in listed)
    if len(known) not in counts:
        wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else f"exactly {counts[0]}"
        raise BadPlan(f"This game takes {wanted} players, and --players names {len(known)}.")
    # A fault in the game's data files shows here, once, rather than in every worker.
    rules.start(setup, len(known), seed, 0)
    return Plan(name, setup, known, games, seed, rules)


def check_count(option: str, count: int, most: int) -> None:
    if not 1 <= count <= most:
        raise BadPlan(f"{option} takes 1 to {most}, not {count}.")


def _setup(
    game: AnyGame, variant: str | None, extended: bool, catalog: Mapping[str, AnyGame]
) -> Any:
    fields = dict(game.simulation.setup)
    if variant is not None:
        if not game.variants:
            others = " and ".join(_variants(catalog)) or "other games"
            raise BadPlan(f"{game.name} has no variants; --variant is for {others}.")
        fields["variant"] = _one_of(variant, game.variants, "variant")
    if extended:
        if not game.simulation.extended:
            others = " or ".join(name for name, g in catalog.items() if g.simulation.extended)
            which = f"Only {others}" if others else "None of these"
            raise BadPlan(f"{which} has an extended game; leave out --extended.")
        fields["extended"] = True
    return msgspec.convert(fields, game.setup_type)


def _one_of(typed: str, known: Collection[str], kind: str) -> str:
    name = typed.strip().lower()
    if name not in known:
        raise BadPlan(f"Unknown {kind} {typed!r}. Choose from: {', '.join(known)}.")
    return name
