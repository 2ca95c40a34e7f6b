"""A puzzle: the weeks, the solver's hand, and the verdict on the last try."""

from collections.abc import Sequence

from games.woof import View
from language.words import Words
from rendering.layout import sheet
from rendering.names import Name
from rendering.palette import INK, LEAF, RED, tint
from rendering.picture import Picture, encode
from rendering.woof.description import describe
from rendering.woof.held_cards import hand_image
from rendering.woof.style import INNER, MARGIN, WIDTH, draw_sign
from rendering.woof.weeks import draw_weeks, weeks_height

CAPTION_WIDTH = INNER - 130
CAPTION_LINES = 3
_VERDICT = 123


def board_and_hand(
    view: View,
    names: Sequence[Name],
    words: Words,
    verdict: str = "",
    solved: bool = False,
    page: int = 0,
) -> Picture:
    """The `verdict` goes at the foot, just above the menu that the solver has used.

    Once the game is over, the hand no longer matters.
    """
    if view.outcome:
        weeks = sheet(WIDTH, weeks_height(view) + 15)
        draw_weeks(weeks, 3, view, names, words)
        image = weeks.image
    else:
        image = hand_image(view, words, page, names)
    if verdict:
        top = round(image.height * WIDTH / image.width)
        canvas = sheet(WIDTH, top + _VERDICT + MARGIN)
        canvas.paste(image, (0, 0))
        canvas.box((MARGIN, top, INNER, _VERDICT), tint(LEAF if solved else RED, 0.65), 20, INK)
        middle = top + _VERDICT / 2
        draw_sign(canvas, "allowed" if solved else "discarded", (MARGIN + 56, middle), 36)
        at = (MARGIN + 112, middle)
        canvas.paragraph(verdict, at, 30, CAPTION_WIDTH, INK, "lm", max_lines=CAPTION_LINES)
        image = canvas.image
    alt = f"{verdict} {describe(view, names, words)}"
    return encode(image, "woof-puzzle", " ".join(alt.split()))
