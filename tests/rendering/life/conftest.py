from typing import NamedTuple

import pytest

from rendering import canvas as canvas_module
from rendering.cache import cached_image
from rendering.canvas import Canvas


class Line(NamedTuple):
    text: str
    size: int
    inside: bool


@pytest.fixture
def written(monkeypatch):
    """Every line of text as it is finally drawn: after shrinking, cutting and wrapping."""
    lines, masks = [], {}
    text_mask, stamp = canvas_module.text_mask, Canvas.stamp

    def noting_mask(text, size, *more):
        mask = text_mask(text, size, *more)
        masks[id(mask)] = (text, size, mask)
        return mask

    def noting_stamp(self, mask, at, colour):
        if id(mask) in masks and (ink := mask.getbbox()):
            across = at[0] + ink[0] >= 0 and at[0] + ink[2] <= self.image.width
            down = at[1] + ink[1] >= 0 and at[1] + ink[3] <= self.image.height
            lines.append(Line(*masks[id(mask)][:2], across and down))
        stamp(self, mask, at, colour)

    monkeypatch.setattr(canvas_module, "text_mask", noting_mask)
    monkeypatch.setattr(Canvas, "stamp", noting_stamp)
    # Cached panels and cards would not write their text again.
    for key in list(cached_image._images):
        if key[0].__module__.startswith("rendering.life"):
            del cached_image._images[key]
    return lines
