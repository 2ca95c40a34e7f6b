"""Artwork: SVG files in `data/art`, rasterised once for each size."""

from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

import resvg_py
from PIL import Image

from games.datafiles import DataError, read_text
from games.own_files import DATA, data_file, follows_data, is_own
from rendering.cache import cached_sprite
from rendering.palette import Colour

ART = DATA / "art"
_TRIAL_WIDTH = 32

#: Pairs of a colour as the file spells it and the colour to draw instead.
Recolour: TypeAlias = tuple[tuple[Colour, Colour], ...]


@cached_sprite
def sprite(name: str, width: int, recolour: Recolour = (), flip: bool = False) -> Image.Image:
    """`data/art/<name>.svg` at this width, with its own proportions."""
    image = _rasterise(drawing_file(name), width, recolour)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if flip else image


def drawing_file(name: str) -> Path:
    return data_file(f"art/{name}.svg")


@follows_data
@cache
def check_drawing(name: str) -> None:
    """Raises `DataError`. The layouts rely on each drawing's proportions."""
    path = drawing_file(name)
    height = _rasterise(path, _TRIAL_WIDTH).height
    if is_own(path):
        wanted = _rasterise(ART / f"{name}.svg", _TRIAL_WIDTH).height
        if abs(height - wanted) > 1:
            shape = f"{_TRIAL_WIDTH}:{wanted}, not {_TRIAL_WIDTH}:{height}"
            raise DataError(path, f"its viewBox must have the proportions {shape}")


def _rasterise(path: Path, width: int, recolour: Recolour = ()) -> Image.Image:
    svg = read_text(path)
    for old, new in recolour:
        svg = svg.replace(old, new)
    try:
        png = resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True)
    except ValueError as error:
        raise DataError(path, f"is not a valid SVG ({error})") from error
    return Image.open(BytesIO(png)).convert("RGBA")


def faded(image: Image.Image, opacity: float) -> Image.Image:
    """A see-through copy of an RGBA image."""
    copy = image.copy()
    copy.putalpha(image.getchannel("A").point([round(level * opacity) for level in range(256)]))
    return copy
