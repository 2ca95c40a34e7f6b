"""Saying no to something that a person tried on the page."""

from language import Words


class Refusal(Exception):
    """Names a message of the locale files' `[demo.refused]`."""

    def __init__(self, reason: str, /, **values: object) -> None:
        super().__init__(reason)
        self._reason = reason
        self._values = values

    def say(self, words: Words) -> str:
        return words(f"demo.refused.{self._reason}", **self._values)
