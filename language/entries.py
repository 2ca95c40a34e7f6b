"""What one message of a locale file is made of."""

from collections.abc import Mapping
from string import Formatter

from games.locale_files import Entry


def texts(entry: Entry) -> list[str]:
    return list(entry.values()) if isinstance(entry, Mapping) else [entry]


def placeholders(entry: Entry) -> set[str]:
    """As they are written. Plural forms need a count, whether they show it or not."""
    found = {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for text in texts(entry)
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }
    return found if isinstance(entry, str) else found | {"count"}


def slip(entry: Entry) -> str | None:
    """What is wrong with it in any release."""
    if not all(isinstance(text, str) for text in texts(entry)):
        return "must be a text in quotes"
    try:
        odd = [name for name in placeholders(entry) if not name.isidentifier()]
    except ValueError as error:
        return f"has a stray brace ({error})"
    return f"uses {{{min(odd)}}}, but only a name may stand between braces" if odd else None


def misfit(entry: Entry, english: Entry) -> str | None:
    """A value that it asks for and this release does not give. Neither may have a `slip`."""
    given = placeholders(english)
    if not (unknown := placeholders(entry) - given):
        return None
    offered = ", ".join(f"{{{name}}}" for name in sorted(given)) or "none"
    return f"uses {{{min(unknown)}}}, but this message's values are: {offered}"
