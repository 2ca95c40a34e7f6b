"""The pictures of A Dog's Life, and the same position in words."""

from rendering.life.boards import board, board_image, close_up, close_up_image
from rendering.life.cards import dog_card, dog_card_image
from rendering.life.description import describe, describe_town
from rendering.life.guides import GUIDE_PAGES, guide, guide_image
from rendering.life.panels import all_dogs
from rendering.life.replay import is_highlight, replay_frame

__all__ = [
    "GUIDE_PAGES",
    "all_dogs",
    "board",
    "board_image",
    "close_up",
    "close_up_image",
    "describe",
    "describe_town",
    "dog_card",
    "dog_card_image",
    "guide",
    "guide_image",
    "is_highlight",
    "replay_frame",
]
