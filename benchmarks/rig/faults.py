"""What the stand-in for Discord can be told to do wrong."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Faults:
    #: Seconds by which each answer and, in order, each event is held back.
    delay: float = 0
    #: Each event is held back by up to this many seconds, so that later ones overtake it.
    reorder: float = 0
    #: The rest are chances: that an event comes twice; of a 429, half of them from a proxy and so
    #: with no `Via`; of a 5xx; that a message is accepted but its request then fails with a 504.
    repeat: float = 0
    too_many: float = 0
    server_error: float = 0
    timeout: float = 0
    #: That a message is accepted, and its request never answered.
    hang: float = 0
    #: discord.py repeats a call after some of these, and raises at once after others.
    statuses: tuple[int, ...] = (500, 502, 503)
    #: Seconds that each request to create a thread is told to wait.
    thread_wait: float = 0
    #: A thread's name that contains this is refused, with error 50035, 20031 or 200001.
    refused_word: str | None = None
    refusal_code: int = 200001
    #: Hidden voice channels lack `bitrate` and `user_limit`. Whether Discord's do is not known.
    omit_bitrate: bool = False
