"""Typed names in a form that can be compared."""

import re
import unicodedata


def fold(text: str, *, keep_accents: bool = False) -> tuple[str, ...]:
    """Lower-case words, without punctuation."""
    if keep_accents:
        plain = text.casefold()
    else:
        letters = unicodedata.normalize("NFKD", text).casefold()
        plain = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    return tuple(re.findall(r"[^\W_]+", plain))
