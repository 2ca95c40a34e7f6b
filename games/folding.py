"""Typed names in a form that can be compared."""

import re
import unicodedata

#: Letters that Unicode does not take apart, as they are typed on a keyboard without them.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def fold(text: str, *, keep_accents: bool = False) -> tuple[str, ...]:
    """Lower-case words, without punctuation."""
    if keep_accents:
        plain = unicodedata.normalize("NFKC", text).casefold()
    else:
        letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
        plain = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    return tuple(re.findall(r"[^\W_]+", plain))


def plain_forms(name: str) -> set[tuple[str, ...]]:
    """Folded, and with two letters for an umlaut: `jurgen` and `juergen`."""
    return {fold(name), fold(unicodedata.normalize("NFKC", name).lower().translate(_UMLAUTS))}
