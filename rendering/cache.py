"""Memory budgets for what is drawn once and pasted often."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import wraps
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache
from PIL import Image

from games.own_files import follows_data

P = ParamSpec("P")

_OVERHEAD_BYTES = 1024


def _weight(image: Image.Image) -> int:
    # Pillow keeps RGB in four bytes a pixel.
    depth = 1 if image.mode in ("L", "P") else 4
    return image.width * image.height * depth + _OVERHEAD_BYTES


class ImageCache:
    """Keeps the most recently used images that fit in a number of bytes. Safe across threads."""

    def __init__(self, budget: int) -> None:
        self._images: LRUCache[Hashable, Image.Image] = LRUCache(budget, _weight)
        self._lock = Lock()

    @property
    def budget(self) -> int:
        return int(self._images.maxsize)

    @budget.setter
    def budget(self, budget: int) -> None:
        with self._lock:
            self._images = LRUCache(budget, _weight)

    @property
    def used(self) -> int:
        return int(self._images.currsize)

    def __call__(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """Decorates a function of hashable arguments. Its result is shared: never draw on it."""

        @wraps(draw)
        def lookup(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
            key = (draw, args, tuple(kwargs.items()))
            with self._lock:
                try:
                    return self._images[key]
                except KeyError:
                    pass
            image = draw(*args, **kwargs)
            image.load()
            # An image larger than the whole budget is not kept.
            with self._lock, suppress(ValueError):
                self._images[key] = image
            return image

        return lookup

    def cache_clear(self) -> None:
        with self._lock:
            self._images.clear()


cached_image = follows_data(ImageCache(36 * 2**20))
#: Sprites have their own cache, because rasterising one again blocks every other thread.
cached_sprite = follows_data(ImageCache(8 * 2**20))
#: For parts with a player's name on them, which only one game can use.
cached_briefly = follows_data(ImageCache(4 * 2**20))
