"""Every game, by the name that commands and stored games use."""

from collections.abc import Mapping

from games import life, meow, woof
from games.rules import AnyGame

GAMES: Mapping[str, AnyGame] = {game.name: game for game in (meow.GAME, woof.GAME, life.GAME)}
