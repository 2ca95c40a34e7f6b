"""Why a session would not do what was asked. Nothing has changed when one of these is raised."""

from games.rules import Phrase


class Refused(Exception):
    """Carries the reason to give the player."""

    def __init__(self, key: str, /, **values: str | int | Phrase) -> None:
        super().__init__(key)
        self.reason = Phrase(key, values)


class Stale(Refused):
    """The control was made for an earlier moment of the game."""

    def __init__(self) -> None:
        super().__init__("refused.stale")


class ChannelTaken(Refused):
    def __init__(self) -> None:
        super().__init__("refused.channel_taken")


class NoSuchGame(Refused):
    """The game is not in the store, or is too damaged to read."""


class NotSaved(Refused):
    """The database is locked, full or failing. Trying again later may work."""

    def __init__(self) -> None:
        super().__init__("refused.not_saved")
