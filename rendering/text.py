"""The typeface: measuring, fitting and wrapping text, and drawing it as masks."""

from functools import lru_cache
from math import ceil
from threading import RLock

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from rendering.cache import cached_image

BOLD = 700
HEAVY = 800
BLACK = 900
ELLIPSIS = "…"
ROBOT, NO_CROWN = "\ue000", "\ue001"
#: At the start of a text, these private-use characters are drawn as icons.
ICONS = {ROBOT: "common/robot", NO_CROWN: "common/no-crown"}
ICON_EMS = 1.28
#: The height of a capital letter, as a share of the type size.
CAP_HEIGHT = 0.705

FONT_FILE = fontpkg.path("Nunito")
_NEVER_A_GLYPH = "\U0010ffff"
# A FreeType face must not be used by two threads at once.
_freetype = RLock()


@lru_cache(maxsize=48)
def _font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(FONT_FILE, size)
    font.set_variation_by_axes([weight])
    return font


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, weight: int = HEAVY) -> int:
    if text[:1] in ICONS:
        return round(size * ICON_EMS) + text_width(text[1:], size, weight)
    with _freetype:
        return ceil(_font(size, weight).getlength(text))


def without_icons(text: str) -> str:
    return "".join(character for character in text if character not in ICONS)


def mask_origin(size: int, halo: int = 0) -> tuple[int, int]:
    """Where the baseline begins in a `text_mask`."""
    return size // 4 + halo, round(size * 1.1) + halo


@cached_image
def text_mask(text: str, size: int, weight: int = HEAVY, halo: int = 0) -> Image.Image:
    x, y = mask_origin(size, halo)
    mask = Image.new("L", (text_width(text, size, weight) + 2 * x, y + size // 3 + halo))
    with _freetype:
        font = _font(size, weight)
        ImageDraw.Draw(mask).text((x, y), text, 255, font, anchor="ls", stroke_width=halo)
    return mask


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    with _freetype:
        font = _font(24, HEAVY)
        return bytes(font.getmask(character)) != bytes(font.getmask(_NEVER_A_GLYPH))


@lru_cache(maxsize=2048)
def shorten(text: str, size: int, width: float, weight: int = HEAVY) -> str:
    """The text, cut with an ellipsis if it is wider than `width`."""
    if text_width(text, size, weight) <= width:
        return text
    fits, too_long = 0, len(text)
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        if text_width(text[:middle].rstrip() + ELLIPSIS, size, weight) <= width:
            fits = middle
        else:
            too_long = middle
    return text[:fits].rstrip() + ELLIPSIS


def fit_size(text: str, size: int, width: float, smallest: int, weight: int = HEAVY) -> int:
    """The largest type size, from `size` down to `smallest`, at which the text fits."""
    while size > smallest and (needed := text_width(text, size, weight)) > width:
        size = max(smallest, min(size - 1, int(size * width / needed)))
    return size


@lru_cache(maxsize=512)
def wrap(
    text: str, size: int, width: float, weight: int = HEAVY, max_lines: int | None = None
) -> tuple[str, ...]:
    """Lines no wider than `width`. What does not fit in `max_lines` ends in an ellipsis."""
    lines: list[str] = []
    used = 0
    # Measuring is slow, and words come again far more often than lines.
    for word in text.split():
        used += text_width(f" {word}", size, weight)
        if lines and used <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(shorten(word, size, width, weight))
            used = text_width(word, size, weight)
    if max_lines is not None and len(lines) > max_lines:
        lines[max_lines - 1 :] = [shorten(" ".join(lines[max_lines - 1 :]), size, width, weight)]
    return tuple(lines)
