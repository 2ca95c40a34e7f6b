"""Artwork: SVG files in `data/art`, rasterised once for each size."""

from io import BytesIO
from typing import TypeAlias

import resvg_py
from PIL import Image

from games.datafiles import DATA, DataError, read_text
from rendering.cache import cached_sprite
from rendering.palette import Colour

ART = DATA / "art"

#: Pairs of a colour as the file spells it and the colour to draw instead.
Recolour: TypeAlias = tuple[tuple[Colour, Colour], ...]


@cached_sprite
def sprite(name: str, width: int, recolour: Recolour = (), flip: bool = False) -> Image.Image:
    """`data/art/<name>.svg` at this width, with its own proportions."""
    path = ART / f"{name}.svg"
    svg = read_text(path)
    for old, new in recolour:
        svg = svg.replace(old, new)
    try:
        png = resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True)
    except ValueError as error:
        raise DataError(path, f"is not a valid SVG ({error})") from error
    image = Image.open(BytesIO(png)).convert("RGBA")
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if flip else image


def faded(image: Image.Image, opacity: float) -> Image.Image:
    """A see-through copy of an RGBA image."""
    copy = image.copy()
    copy.putalpha(image.getchannel("A").point([round(level * opacity) for level in range(256)]))
    return copy
