"""A finished game as an animated GIF, written one frame at a time to keep memory flat."""

from collections.abc import Callable, Collection, Iterable, Iterator
from io import BytesIO
from math import sqrt
from typing import TypeVar

from PIL import GifImagePlugin, Image, ImageChops, ImageOps, ImageSequence

from rendering.palette import PAPER
from rendering.picture import Picture, reduce_colours

T = TypeVar("T")

MAX_BYTES = 8_000_000
MAX_FRAMES = 120
FRAME_MILLIS = 800
#: Long enough to read a line of ten words.
HIGHLIGHT_MILLIS = 2500
LAST_FRAME_MILLIS = 4000
#: An animation that is too large loses frames down to this many, and then gets smaller.
_FEWEST_FRAMES = 12
_SMALLEST_SIDE = 32
_UNCHANGED = 255
_ANY_CHANGE = [0] + [255] * 255


def animate(
    moments: Iterable[T],
    count: int,
    draw: Callable[[T], Image.Image],
    alt: str,
    *,
    highlights: Collection[int] = (),
    max_bytes: int = MAX_BYTES,
    max_frames: int = MAX_FRAMES,
) -> Picture:
    """Animates `count` moments, which are read once and in order.

    At most `max_frames` of them are drawn, evenly spread and always with the last. The moments
    at the indexes in `highlights` are drawn first of all, and stay longer. Every frame is fitted
    to the size of the first.
    """
    kept = set(_spread(sorted(highlights), len(highlights), max(1, max_frames - 2)))
    drawn = _spread(enumerate(moments), count, max(1, max_frames - len(kept)), kept)
    data = _write_gif(
        (draw(moment), HIGHLIGHT_MILLIS if index in kept else FRAME_MILLIS)
        for index, moment in drawn
    )
    while len(data) > max_bytes:
        data = _shrink(data, max_bytes)
    return Picture(data, "replay.gif", alt)


def _spread(items: Iterable[T], count: int, most: int, also: Iterable[int] = ()) -> Iterator[T]:
    """Ends with the last item even if `count` was wrong."""
    steps = min(count, most) - 1
    wanted = {step * (count - 1) // steps for step in range(steps)}.union(also)
    last: list[T] = []
    for index, item in enumerate(items):
        last = [] if index in wanted else [item]
        if index in wanted:
            yield item
    yield from last


def _shrink(data: bytes, max_bytes: int) -> bytes:
    share = 0.85 * max_bytes / len(data)
    with GifImagePlugin.GifImageFile(BytesIO(data)) as gif:
        count, size = gif.n_frames, gif.size
        keep = max(int(count * share), min(count, _FEWEST_FRAMES))
        if keep == count:
            size = (int(gif.width * sqrt(share)), int(gif.height * sqrt(share)))
        if min(size) < _SMALLEST_SIDE:
            raise ValueError(f"No replay fits in {max_bytes} bytes. Allow a larger file.")
        frames = (
            (each.convert("RGB"), each.info["duration"]) for each in ImageSequence.Iterator(gif)
        )
        kept = _spread(frames, count, keep)
        return _write_gif(
            (frame.resize(size, Image.Resampling.BOX), millis) for frame, millis in kept
        )


def _write_gif(frames: Iterator[tuple[Image.Image, int]]) -> bytes:
    """Each frame comes with the milliseconds that it stays."""
    # Pillow's own `save_all` would hold every frame in memory until the end.
    shown, stays = next(frames, (None, 0))
    if shown is None:
        raise ValueError("A replay needs at least one moment.")
    patch, corner = reduce_colours(shown, _UNCHANGED), (0, 0)
    out = BytesIO()
    out.writelines(GifImagePlugin.getheader(patch.copy(), info={"loop": 0})[0])
    for frame, millis in frames:
        if frame.size != shown.size:
            frame = ImageOps.pad(frame, shown.size, color=PAPER, centering=(0.5, 0))
        difference = ImageChops.difference(shown, frame)
        if (box := difference.getbbox()) is None:
            continue
        out.write(_frame_bytes(patch, corner, stays))
        patch, corner = reduce_colours(frame.crop(box), _UNCHANGED), box[:2]
        changed = difference.crop(box).point(_ANY_CHANGE * 3).convert("L").point(_ANY_CHANGE)
        patch.paste(_UNCHANGED, mask=ImageChops.invert(changed))
        shown, stays = frame, millis
    out.write(_frame_bytes(patch, corner, LAST_FRAME_MILLIS) + b";")
    return out.getvalue()


def _frame_bytes(patch: Image.Image, corner: tuple[int, int], millis: int) -> bytes:
    patch.putpalette(bytes(patch.getpalette() or ()).ljust(3 * 256, b"\0"))
    return b"".join(
        GifImagePlugin.getdata(
            patch,
            corner,
            duration=millis,
            disposal=1,
            transparency=_UNCHANGED,
            include_color_table=True,
        )
    )
