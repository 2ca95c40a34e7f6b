"""A finished picture, and how its colours are reduced and encoded."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from math import dist

from PIL import Image

from games.datafiles import read_text
from games.own_files import follows_data
from rendering.palette import INK, PANEL, Colour, mix, rgb
from rendering.sprites import ART, drawing_file
from rendering.text import ELLIPSIS, without_icons

ALT_LIMIT = 1024
_SAMPLE_STEP = 4
_MOST_FLAT_COLOURS = 128
#: Colours nearer than this, in RGB, pass for one another in a drawing.
_ALIKE = 18


@dataclass(frozen=True)
class Picture:
    data: bytes
    filename: str
    alt: str

    def __post_init__(self) -> None:
        if len(self.alt) > ALT_LIMIT:
            object.__setattr__(self, "alt", self.alt[: ALT_LIMIT - 1] + ELLIPSIS)


def reduce_colours(image: Image.Image, colours: int = 256) -> Image.Image:
    """The picture in few colours: its flat fills exactly, and the rest spent on smooth edges."""
    if image.mode != "RGB":
        image = image.convert("RGB")
    size = (max(1, image.width // _SAMPLE_STEP), max(1, image.height // _SAMPLE_STEP))
    sample = image.resize(size, Image.Resampling.NEAREST)
    counted: list[tuple[int, tuple[int, int, int]]] = sample.getcolors(size[0] * size[1])  # type: ignore[assignment]
    common = sorted((entry for entry in counted if entry[0] >= 8), reverse=True)
    flat = [colour for _, colour in common[:_MOST_FLAT_COLOURS]]
    seen = Image.new("RGB", (len(counted), 1))
    seen.putdata([colour for _, colour in counted])
    blends = seen.quantize(colours - len(flat), Image.Quantize.FASTOCTREE).getpalette() or []
    exact = [level for colour in flat for level in colour]
    return _remap(image, _lookup(exact, blends), exact + blends)


def _lookup(exact: list[int], blends: Sequence[int] = ()) -> Image.Image:
    # Pillow drops a pixel's two lowest bits before it looks for the nearest entry. Doing the
    # same to the flat colours keeps a similar blend from taking their place.
    lookup = Image.new("P", (1, 1))
    lookup.putpalette([*(level & 0xFC for level in exact), *blends])
    return lookup


def _remap(image: Image.Image, lookup: Image.Image, levels: list[int]) -> Image.Image:
    reduced = image.quantize(palette=lookup, dither=Image.Dither.NONE)
    reduced.putpalette(levels)
    return reduced


class Inks:
    """A fixed palette for the pictures that a game draws on every move.

    Pillow remembers the nearest entry for each colour that a palette has met, which makes this
    several times quicker than `reduce_colours`. The `fills` come out exactly. After them come the
    colours of the game's `artwork`, a folder in `data/art`, and those again at `fading` opacity.
    """

    def __init__(self, artwork: str, fills: Iterable[Colour], fading: float | None = None) -> None:
        self._artwork = artwork
        self._fills = list(dict.fromkeys(fills))
        self._fading = fading
        self._palette = follows_data(cache(self._choose_palette))

    def _choose_palette(self) -> tuple[Image.Image, list[int]]:
        files = sorted([*(ART / self._artwork).glob("*.svg"), *(ART / "common").glob("*.svg")])
        svgs = (read_text(drawing_file(f"{file.parent.name}/{file.stem}")) for file in files)
        drawn = [colour.upper() for svg in svgs for colour in re.findall(r"#[0-9A-Fa-f]{6}", svg)]
        drawn += [mix(INK, PANEL, share) for share in (0.25, 0.5, 0.75)]
        if self._fading:
            drawn += [mix(PANEL, colour, self._fading) for colour in drawn]
        chosen = list(map(rgb, self._fills))
        for colour in map(rgb, dict.fromkeys(drawn)):
            if all(dist(colour, other) > _ALIKE for other in chosen):
                chosen.append(colour)
        levels = [level for colour in chosen[:256] for level in colour]
        return _lookup(levels), levels

    def reduce(self, image: Image.Image) -> Image.Image:
        return _remap(image, *self._palette())


def encode(
    image: Image.Image, name: str, alt: str, inks: Inks | None = None, *, compression: int = 3
) -> Picture:
    """A palette PNG called `<name>.png`. The name must never depend on a secret."""
    reduced = inks.reduce(image) if inks else reduce_colours(image)
    file = BytesIO()
    reduced.save(file, "PNG", compress_level=compression)
    return Picture(file.getvalue(), f"{name}.png", without_icons(alt))
