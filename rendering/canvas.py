"""A surface to compose a picture on, from cached shapes, sprites and text."""

from collections.abc import Sequence
from math import floor, hypot
from typing import TypeAlias

from PIL import Image

from rendering import shapes
from rendering.cache import cached_image
from rendering.palette import INK, PANEL, PAPER, Colour, text_on
from rendering.shapes import Point
from rendering.sprites import Recolour, faded, sprite
from rendering.text import (
    CAP_HEIGHT,
    HEAVY,
    ICON_EMS,
    ICONS,
    fit_size,
    mask_origin,
    shorten,
    text_mask,
    text_width,
    wrap,
)

#: Left, top, width, height.
Rect: TypeAlias = tuple[float, float, float, float]

_ACROSS = {"l": 0.0, "m": 0.5, "r": 1.0}
_DOWN = {"t": 0.0, "m": 0.5, "b": 1.0}


def _corner(at: Point, width: float, height: float, anchor: str) -> tuple[int, int]:
    return round(at[0] - width * _ACROSS[anchor[0]]), round(at[1] - height * _DOWN[anchor[1]])


def _surface(mode: str, width: int, height: int, fill: Colour | int, scale: float) -> Image.Image:
    image = Image.new(mode, (round(width * scale), round(height * scale)), fill)
    # Kept on the image, so that a cached layer and its copies remember it.
    image.info["scale"] = scale
    return image


class Canvas:
    """Measures are in units of `scale` pixels, so a layout is independent of its resolution.

    An anchor is two letters, `l`, `m` or `r` and then `t`, `m` or `b`: `mm` is the middle.
    """

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.scale: float = image.info.get("scale", 1)

    @classmethod
    def blank(cls, width: int, height: int, colour: Colour = PAPER, scale: float = 1) -> "Canvas":
        return cls(_surface("RGB", width, height, colour, scale))

    @classmethod
    def clear(cls, width: int, height: int, scale: float = 1) -> "Canvas":
        """A transparent layer, to be pasted on another canvas."""
        return cls(_surface("RGBA", width, height, 0, scale))

    @classmethod
    def over(cls, background: Image.Image) -> "Canvas":
        """Draws on a copy, so that a cached background stays clean."""
        return cls(background.copy())

    def pixels(self, length: float) -> int:
        return round(length * self.scale)

    def _point(self, at: Point) -> Point:
        return at[0] * self.scale, at[1] * self.scale

    def paste(self, image: Image.Image, at: Point, anchor: str = "lt") -> None:
        """An image that was drawn at another scale is brought to this one."""
        if (zoom := self.scale / image.info.get("scale", self.scale)) != 1:
            image = image.resize((round(image.width * zoom), round(image.height * zoom)))
        self._paste(image, _corner(self._point(at), image.width, image.height, anchor))

    def _paste(self, image: Image.Image, corner: tuple[int, int]) -> None:
        if image.mode != "RGBA":
            self.image.paste(image, corner)
        elif self.image.mode == "RGBA":
            self.image.alpha_composite(image, corner)
        else:
            self.image.paste(image, corner, image)

    def stamp(self, mask: Image.Image, at: Point, colour: Colour) -> None:
        """Paints a colour through a mask whose top left corner is `at`, in pixels."""
        corner = round(at[0]), round(at[1])
        if self.image.mode == "RGBA":
            layer = Image.new("RGBA", mask.size, colour)
            layer.putalpha(mask)
            self._paste(layer, corner)
        else:
            self.image.paste(colour, corner, mask)

    def sprite(
        self,
        name: str,
        at: Point,
        width: int,
        anchor: str = "mm",
        *,
        recolour: Recolour = (),
        flip: bool = False,
        opacity: float = 1,
    ) -> None:
        image = sprite(name, self.pixels(width), recolour, flip)
        self.paste(image if opacity == 1 else faded(image, opacity), at, anchor)

    def box(
        self,
        rect: Rect,
        fill: Colour | None = PANEL,
        radius: int = 16,
        outline: Colour | None = None,
        stroke: int = 3,
        *,
        shadow: Colour | None = None,
    ) -> None:
        """A rounded rectangle. The outline lies inside `rect`, the flat shadow just below it."""
        x, y, width, height = map(self.pixels, rect)
        radius, stroke = self.pixels(radius), self.pixels(stroke)
        radius = min(radius, width // 2, height // 2)
        if shadow:
            self._fill(x, y + self.pixels(5), width, height, radius, shadow)
        if outline and fill:
            self._fill(x, y, width, height, radius, outline)
            inner = (x + stroke, y + stroke, width - 2 * stroke, height - 2 * stroke)
            self._fill(*inner, max(radius - stroke, 0), fill)
        elif outline and min(width, height) > 0:
            self.stamp(shapes.ring(width, height, radius, stroke), (x, y), outline)
        elif fill:
            self._fill(x, y, width, height, radius, fill)

    def _fill(self, x: int, y: int, width: int, height: int, radius: int, colour: Colour) -> None:
        if width <= 0 or height <= 0:
            return
        # Blending is slow, so only the rounded ends go through a mask.
        if width < 4 * radius:
            self.stamp(shapes.rounded(width, height, radius), (x, y), colour)
            return
        if radius:
            self.stamp(shapes.cap(height, radius, False), (x, y), colour)
            self.stamp(shapes.cap(height, radius, True), (x + width - radius, y), colour)
        self.image.paste(colour, (x + radius, y, x + width - radius, y + height))

    def disc(
        self,
        centre: Point,
        radius: int,
        fill: Colour | None = PANEL,
        outline: Colour | None = None,
        stroke: int = 3,
    ) -> None:
        rect = (centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
        self.box(rect, fill, radius, outline, stroke)

    def line(self, points: Sequence[Point], colour: Colour = INK, stroke: float = 4) -> None:
        self._path(points, colour, stroke, filled=False)

    def polygon(self, points: Sequence[Point], colour: Colour, rounding: float = 0) -> None:
        """`rounding` grows the shape by half its value, with round corners."""
        self._path([*points, points[0]], colour, rounding, filled=True)

    def arrow(
        self,
        points: Sequence[Point],
        colour: Colour = INK,
        stroke: float = 8,
        outline: Colour | None = None,
    ) -> None:
        """A line with an arrowhead whose tip is the last point."""
        (from_x, from_y), (x, y) = points[-2:]
        scale = stroke / (hypot(x - from_x, y - from_y) or 1)
        dx, dy = (x - from_x) * scale, (y - from_y) * scale
        neck_x, neck_y = x - 2 * dx, y - 2 * dy
        wings = [(neck_x - side * dy, neck_y + side * dx) for side in (1.3, -1.3)]
        for paint, extra in ((outline, 7), (colour, 0)):
            if paint:
                self.line([*points[:-1], (neck_x, neck_y)], paint, stroke + extra)
                self.polygon([(x, y), *wings], paint, stroke / 3 + extra)

    def _path(self, points: Sequence[Point], colour: Colour, stroke: float, filled: bool) -> None:
        points, stroke = [self._point(point) for point in points], stroke * self.scale
        left = floor(min(x for x, _ in points) - stroke / 2) - 1
        top = floor(min(y for _, y in points) - stroke / 2) - 1
        moved = tuple((round(x - left, 1), round(y - top, 1)) for x, y in points)
        self.stamp(shapes.path(moved, stroke, filled), (left, top), colour)

    def text(
        self,
        text: str,
        at: Point,
        size: int,
        colour: Colour = INK,
        anchor: str = "lm",
        *,
        weight: int = HEAVY,
        width: float | None = None,
        smallest: int | None = None,
        halo: Colour | None = None,
    ) -> int:
        """Draws one line and returns its width. Up and down, the anchor goes by the capitals.

        Text wider than `width` shrinks as far as `smallest`, and is then cut with an ellipsis.
        """
        size = self.pixels(size)
        if width is not None:
            room = width * self.scale
            size = fit_size(text, size, room, self.pixels(smallest or 0) or size, weight)
            text = shorten(text, size, room, weight)
        drawn = text_width(text, size, weight)
        capitals = round(size * CAP_HEIGHT)
        x, top = _corner(self._point(at), drawn, capitals, anchor)
        if text[:1] in ICONS:
            icon = sprite(ICONS[text[0]], round(size * 1.08))
            self._paste(icon, _corner((x, top + capitals / 2 - 1), *icon.size, "lm"))
            text, x = text[1:], x + round(size * ICON_EMS)
        for paint, spread in ((halo, max(2, size // 9)), (colour, 0)):
            if paint:
                origin_x, origin_y = mask_origin(size, spread)
                corner = (x - origin_x, top + capitals - origin_y)
                self.stamp(text_mask(text, size, weight, spread), corner, paint)
        return round(drawn / self.scale)

    def paragraph(
        self,
        text: str,
        at: Point,
        size: int,
        width: float,
        colour: Colour = INK,
        anchor: str = "lt",
        *,
        weight: int = HEAVY,
        max_lines: int | None = None,
    ) -> int:
        """Draws wrapped text and returns its height."""
        lines = wrap(text, size, width, weight, max_lines)
        pitch = round(size * 1.22)
        top = at[1] - len(lines) * pitch * _DOWN[anchor[1]]
        for row, line in enumerate(lines):
            middle = (at[0], top + (row + 0.5) * pitch)
            self.text(line, middle, size, colour, anchor[0] + "m", weight=weight)
        return len(lines) * pitch

    def pill(
        self,
        text: str,
        at: Point,
        size: int,
        fill: Colour = INK,
        anchor: str = "mm",
        *,
        outline: Colour | None = None,
    ) -> int:
        """Text on a capsule, or on a disc if it is short. Returns the capsule's width."""
        height = round(size * 0.75) * 2
        width = max(height, text_width(text, size) + round(size * 0.8))
        self.paste(_pill(text, size, width, height, fill, outline, self.scale), at, anchor)
        return width


@cached_image
def _pill(
    text: str,
    size: int,
    width: int,
    height: int,
    fill: Colour,
    outline: Colour | None,
    scale: float,
) -> Image.Image:
    canvas = Canvas.clear(width, height, scale)
    canvas.box((0, 0, width, height), fill, height, outline)
    canvas.text(text, (width / 2, height / 2), size, text_on(fill), "mm")
    return canvas.image
