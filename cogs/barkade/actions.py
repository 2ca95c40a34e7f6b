"""The actions of `/barkade`."""

from enum import StrEnum

from cogs.chat.posts import Action


class BarkadeAction(StrEnum):
    """The values travel in posted buttons, so they never change."""

    FORGET = "forget"
    KEEP = "keep"
    LEADERBOARD = "leaderboard"
    LAST_SEASON = "last_season"
    NEW_SEASON = "new_season"
    REMOVE_RECORD = "remove_record"
    SHARE = "share"
    SETTINGS = "settings"
    RACES = "races"
    ME = "me"
    BACK = "back"

    def __call__(self, argument: str = "") -> Action:
        return Action("barkade", self, argument=argument)
