"""The pictures of Woof Days, and the same in words."""

from rendering.woof.boards import board, board_image
from rendering.woof.chances import chance_graph
from rendering.woof.description import describe
from rendering.woof.guidebook import GUIDE_PAGES, guide, guide_image
from rendering.woof.held_cards import hand, hand_image, hand_pages
from rendering.woof.puzzle import board_and_hand
from rendering.woof.single_card import card, card_image, drawn_card
from rendering.woof.tie import tied_weeks

__all__ = [
    "GUIDE_PAGES",
    "board",
    "board_and_hand",
    "board_image",
    "card",
    "card_image",
    "chance_graph",
    "describe",
    "drawn_card",
    "guide",
    "guide_image",
    "hand",
    "hand_image",
    "hand_pages",
    "tied_weeks",
]
