"""Smooth-edged shapes as masks, which Pillow's own drawing does not give."""

from typing import TypeAlias

from PIL import Image, ImageDraw

from rendering.cache import cached_image

Point: TypeAlias = tuple[float, float]

_OVERSAMPLE = 4


@cached_image
def _disc(radius: int) -> Image.Image:
    side = 2 * radius * _OVERSAMPLE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), 255)
    return mask.reduce(_OVERSAMPLE)


@cached_image
def rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width, height), 255)
    radius = min(radius, width // 2, height // 2)
    if radius > 0:
        disc = _disc(radius)
        for from_x, x in ((0, 0), (radius, width - radius)):
            for from_y, y in ((0, 0), (radius, height - radius)):
                mask.paste(disc.crop((from_x, from_y, from_x + radius, from_y + radius)), (x, y))
    return mask


@cached_image
def cap(height: int, radius: int, right: bool) -> Image.Image:
    """The left or right end of a rounded rectangle, `radius` wide."""
    left = radius if right else 0
    return rounded(2 * radius, height, radius).crop((left, 0, left + radius, height))


@cached_image
def ring(width: int, height: int, radius: int, stroke: int) -> Image.Image:
    mask = rounded(width, height, radius).copy()
    if min(width, height) > 2 * stroke:
        hole = rounded(width - 2 * stroke, height - 2 * stroke, max(radius - stroke, 0))
        mask.paste(0, (stroke, stroke), hole)
    return mask


@cached_image
def path(points: tuple[Point, ...], stroke: float, filled: bool) -> Image.Image:
    """A line through the points with round joins and ends, or the polygon that they enclose."""
    width = int(max(x for x, _ in points) + stroke / 2) + 2
    height = int(max(y for _, y in points) + stroke / 2) + 2
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    pen = ImageDraw.Draw(mask)
    large = [(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in points]
    if filled:
        pen.polygon(large, 255)
    if stroke:
        pen.line(large, 255, round(stroke * _OVERSAMPLE))
        for point in large:
            pen.circle(point, stroke * _OVERSAMPLE / 2 - 0.5, 255)
    return mask.reduce(_OVERSAMPLE)
