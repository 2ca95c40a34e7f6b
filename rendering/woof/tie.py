"""The weeks on which a deal was tied, before the deciding game clears them."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.woof.board import totals
from games.woof.model import View
from language.words import Words
from rendering.layout import sheet
from rendering.names import Name, spoken_names
from rendering.palette import HIGHLIGHT, INK
from rendering.picture import Picture, encode
from rendering.text import BLACK
from rendering.woof import description
from rendering.woof.style import INKS, INNER, MARGIN, SMALL, WIDTH
from rendering.woof.weeks import draw_weeks, weeks_height

_BANNER = 66


def tied_weeks(view: View, names: Sequence[Name], words: Words) -> Picture:
    """Of the latest tie in a public view."""
    tie, spoken = view.ties[-1], spoken_names(names, words)
    then = replace(view, boards=tie.boards, totals=totals(tie.boards), playing=tie.playing)
    top = MARGIN + _BANNER + 6
    canvas = sheet(WIDTH, top + weeks_height(then) + MARGIN)
    title = words("woof.picture.tied", count=tie.scores[tie.winners[0]])
    canvas.box((MARGIN, MARGIN, INNER, _BANNER), HIGHLIGHT, 22, INK)
    middle = (WIDTH / 2, MARGIN + _BANNER / 2)
    canvas.text(title, middle, 36, INK, "mm", weight=BLACK, width=INNER - 40, smallest=SMALL)
    draw_weeks(canvas, top, then, names, words, with_hands=False)
    alt = description.weeks_in_words(then, title, spoken, words)
    return encode(canvas.image, "woof-tie", alt, INKS)
