"""A finished picture, and the one way that pictures are encoded."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from rendering.text import ELLIPSIS, ROBOT

ALT_LIMIT = 1024
_SAMPLE_STEP = 4
_MOST_FLAT_COLOURS = 128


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
    # Pillow drops a pixel's two lowest bits before it looks for the nearest entry. Doing the
    # same to the flat colours keeps a similar blend from taking their place.
    lookup = Image.new("P", (1, 1))
    lookup.putpalette([level & 0xFC for level in exact] + blends)
    reduced = image.quantize(palette=lookup, dither=Image.Dither.NONE)
    reduced.putpalette(exact + blends)
    return reduced


def encode(image: Image.Image, name: str, alt: str) -> Picture:
    """A palette PNG called `<name>.png`. The name must never depend on a secret."""
    data = BytesIO()
    reduce_colours(image).save(data, "PNG", compress_level=2)
    return Picture(data.getvalue(), f"{name}.png", alt.replace(ROBOT, ""))
