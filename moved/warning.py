"""The warning that every use of an old name gives."""

import warnings


def warn_moved(old: str, new: str) -> None:
    """Blames the caller's caller. pyproject.toml matches these words to fail our own tests."""
    warnings.warn(f"{old} has moved: use {new}", DeprecationWarning, stacklevel=3)
