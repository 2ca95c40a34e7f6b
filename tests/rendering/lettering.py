"""Follows all type from where Pillow sets it, through every paste and resize, to the file."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from rendering import replay
from rendering.cache import cached_briefly, cached_image

# Pillow hands an image's `info` on to its copies, crops and conversions.
_KEY = "lettering"


class Line(NamedTuple):
    text: str
    size: float
    #: Left, top, right and bottom of its ink, when it was last pasted; None if that cut it.
    box: tuple[float, float, float, float] | None


def lines_of(image):
    return image.info.get(_KEY, ())


def _moved(line, left, top, image):
    if line.box is None:
        return line
    box = (line.box[0] + left, line.box[1] + top, line.box[2] + left, line.box[3] + top)
    inside = min(box) >= 0 and box[2] <= image.width and box[3] <= image.height
    return line._replace(box=box if inside else None)


def _scaled(line, across, down):
    box = line.box and tuple(n * by for n, by in zip(line.box, (across, down) * 2, strict=True))
    return Line(line.text, line.size * down, box)


class Lettering:
    """While patched in, `of(picture)` gives each line in a picture at its final size."""

    def __init__(self, monkeypatch):
        self._saved = {}
        self._frames = []
        # Layers that were cached before would come without their lines.
        cached_image.cache_clear()
        cached_briefly.cache_clear()
        for owner, name in (
            (ImageDraw.ImageDraw, "text"),
            *((Image.Image, name) for name in ("paste", "putalpha", "alpha_composite", "crop")),
            *((Image.Image, name) for name in ("resize", "reduce", "save")),
            (replay, "reduce_colours"),
            (replay, "_write_gif"),
        ):
            monkeypatch.setattr(owner, name, self._noting(getattr(owner, name), name))

    def of(self, picture):
        return self._saved[picture.data]

    def text_of(self, picture):
        return [line.text.strip() for line in self.of(picture)]

    def _noting(self, original, name):
        note = getattr(self, "_" + name.lstrip("_"))

        def noting(subject, *args, **options):
            before = lines_of(subject) if isinstance(subject, Image.Image) else ()
            result = original(subject, *args, **options)
            note(subject, before, result, *args, **options)
            return result

        return noting

    def _text(self, pen, _before, _result, _at, text, _fill, font, **_):
        if ink := pen._image.getbbox():
            pen._image.info[_KEY] = (Line(text, font.size, ink),)

    def _paste(self, image, before, _, source, box=(0, 0), mask=None):
        layer = source if isinstance(source, Image.Image) else mask
        if layer is not None:
            added = (_moved(line, *box[:2], image) for line in lines_of(layer))
            image.info[_KEY] = (*before, *added)

    _alpha_composite = _paste

    def _putalpha(self, image, before, _, mask):
        image.info[_KEY] = before or lines_of(mask)

    def _crop(self, _, before, result, box):
        result.info[_KEY] = tuple(_moved(line, -box[0], -box[1], result) for line in before)

    def _resize(self, image, before, result, *_, **__):
        across, down = result.width / image.width, result.height / image.height
        result.info[_KEY] = tuple(_scaled(line, across, down) for line in before)

    _reduce = _resize

    def _save(self, _image, before, _result, file, *_, **__):
        self._saved[file.getvalue()] = before

    def _reduce_colours(self, _frame, before, *_):
        self._frames += [line for line in before if line.box]

    def _write_gif(self, _frames, _before, data):
        self._saved[data], self._frames = self._frames, []
