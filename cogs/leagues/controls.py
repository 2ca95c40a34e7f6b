"""A league's actions, and their controls."""

from enum import StrEnum

import discord

from cogs.chat.channels import custom_ids
from cogs.chat.posts import Action
from cogs.chat.press import Press

COG = "league"


class LeagueAction(StrEnum):
    """The values travel in posted buttons, so they never change."""

    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    DESCRIBE = "describe"
    MANAGE = "manage"
    REMOVE = "remove"
    END = "end"
    KEEP = "keep"
    AGAIN = "again"

    def __call__(self, league_id: int, confirmed: object = "") -> Action:
        """The league goes in the argument, since the router looks a `game_id` up among games."""
        return Action(COG, self, argument=f"{league_id}!{confirmed}")


def league_id_of(press: Press) -> int:
    return int(press.argument.partition("!")[0])


def confirmed(press: Press) -> str:
    """What the person was asked about and has agreed to, if they have been asked yet."""
    return press.argument.partition("!")[2]


def is_post_of(message: discord.Message, league_id: int) -> bool:
    return not custom_ids(message).isdisjoint(name(league_id).custom_id for name in LeagueAction)
