"""The pictures of The Dog's Meow."""

from rendering.meow.cards import bare_table, card, card_image
from rendering.meow.spoken import describe
from rendering.meow.time_trials import time_trial
from rendering.meow.verdicts import (
    intro,
    intro_image,
    opening,
    verdict,
    verdict_image,
    verdict_strip,
    worked_example,
)
from rendering.meow.votes import party_verdict

__all__ = [
    "bare_table",
    "card",
    "card_image",
    "describe",
    "intro",
    "intro_image",
    "opening",
    "party_verdict",
    "time_trial",
    "verdict",
    "verdict_image",
    "verdict_strip",
    "worked_example",
]
