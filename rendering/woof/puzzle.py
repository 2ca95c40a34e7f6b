"""A puzzle: the board with the solver's hand below it."""

from collections.abc import Sequence

from games.woof import View
from language.words import Words
from rendering.canvas import Canvas
from rendering.names import Name
from rendering.picture import Picture, encode
from rendering.woof.boards import board_image
from rendering.woof.description import describe
from rendering.woof.held_cards import hand_image


def board_and_hand(view: View, names: Sequence[Name], words: Words) -> Picture:
    above, below = board_image(view, names, words), hand_image(view, words)
    canvas = Canvas.blank(above.width, above.height + below.height)
    canvas.paste(above, (0, 0))
    canvas.paste(below, (0, above.height))
    return encode(canvas.image, "woof-puzzle", " ".join(describe(view, names, words).split()))
