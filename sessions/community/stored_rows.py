"""Reading the JSON in a row, so that a damaged one harms nothing else."""

import logging
from typing import TypeVar

import msgspec

log = logging.getLogger(__name__)

T = TypeVar("T")


def decode_row(stored: bytes | None, shape: type[T]) -> T | None:
    """None if there is no row, or it is damaged. The next write then replaces it."""
    try:
        return None if stored is None else msgspec.json.decode(stored, type=shape)
    except (msgspec.DecodeError, TypeError, ValueError) as error:
        log.error("A row of %s cannot be read and counts as missing: %s", shape.__name__, error)
        return None
