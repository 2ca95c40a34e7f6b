"""What `bot.py` hands to the cog of a game that offers leagues."""

from typing import Protocol

from cogs.leagues.actions import LeagueActions
from cogs.tables.services import GameServices


class LeagueGameServices(GameServices, Protocol):
    league_actions: LeagueActions
