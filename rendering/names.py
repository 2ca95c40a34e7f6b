"""Players' names, made fit for a picture and for its description."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from language.words import Words
from rendering.text import NO_CROWN, ROBOT, can_draw, shorten, text_width

_LONGEST = 40
#: Letters by category that show as nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_COLON_AFTER_TASK = re.compile(r"(task):+", re.IGNORECASE)
#: In a sans-serif typeface these pass for one another, as do their Cyrillic twins.
_LOOKALIKES = str.maketrans("i|авекмнорстухі", "llabekmhopctyxl")


@dataclass(frozen=True)
class Name:
    display: str
    username: str
    computer: bool = False
    #: The person has their seat back, and its latest move was a stand-in's.
    stood_in: bool = False


def stand_in_for(name: Name, words: Words) -> Name:
    display, username = (words("table.stand_in", name=own) for own in (name.display, name.username))
    return Name(display, username, computer=True)


def mover_names(names: Sequence[Name], words: Words) -> tuple[str, ...]:
    """Who made each seat's latest move, as `spoken_names`."""
    return spoken_names([stand_in_for(n, words) if n.stood_in else n for n in names], words)


def marked(what: object, ranks_last: bool, words: Words) -> str:
    """A score or a name in a text, which says so if its seat ranks last."""
    return words("picture.ranks_last", what=what) if ranks_last else str(what)


def seat_labels(
    names: Sequence[Name],
    words: Words,
    size: int = 28,
    width: float = 230,
    *,
    only: Collection[int] | None = None,
    last: Collection[int] = (),
) -> tuple[str, ...]:
    """A readable label for each seat, all different, none wider than `width` at type `size`.

    A label begins with `NO_CROWN` if its seat ranks `last`, and else a computer's with `ROBOT`.
    A canvas draws those as icons. In a crowd, `only` names the seats that are shown, so that the
    others need not be measured.
    """

    def label(seat: int, suffix: str) -> str:
        if only is not None and seat not in only:
            return f"\n{seat}"
        name = names[seat]
        text = _drawable(name.display) or _drawable(name.username) or _by_number(seat, words)
        room = width - text_width(suffix, size)
        icon = NO_CROWN if seat in last else ROBOT * name.computer
        return shorten(icon + text, size, room) + suffix

    return _distinct(len(names), label)


def spoken_names(names: Sequence[Name], words: Words) -> tuple[str, ...]:
    """A different name for each seat in alt texts and descriptions, where any script will do."""

    def label(seat: int, suffix: str) -> str:
        name = names[seat]
        text = _visible(name.display) or _visible(name.username) or _by_number(seat, words)
        # "Task:" marks a Meow card's alt text. A name must not bring it, with or without
        # the colon of the sentence around it.
        text = _COLON_AFTER_TASK.sub(r"\1", text)
        return re.sub(r"Task$", "task", text) + suffix

    return _distinct(len(names), label)


def _by_number(seat: int, words: Words) -> str:
    return words("picture.player", number=seat + 1)


def _distinct(seats: int, label: Callable[[int, str], str]) -> tuple[str, ...]:
    """Adds the seat's number to labels that look alike, until none do."""
    labels = [label(seat, "") for seat in range(seats)]
    numbered: set[int] = set()
    while True:
        alike: dict[str, list[int]] = {}
        for seat, text in enumerate(labels):
            alike.setdefault(text.lstrip(NO_CROWN).casefold().translate(_LOOKALIKES), []).append(
                seat
            )
        clashing = {seat for group in alike.values() if len(group) > 1 for seat in group}
        if clashing <= numbered:
            return tuple(labels)
        for seat in clashing - numbered:
            labels[seat] = label(seat, f" {seat + 1}")
        numbered |= clashing


@lru_cache(maxsize=1024)
def _visible(text: str) -> str:
    """The text without control, direction and blank characters, or piles of accents."""
    kept: list[str] = []
    marks = 0
    for character in unicodedata.normalize("NFKC", text):
        category = unicodedata.category(character)
        marks = marks + 1 if category[0] == "M" else 0
        if character.isspace():
            kept.append(" ")
        elif category not in ("Cc", "Cf", "Co", "Cs") and character not in _BLANKS and marks <= 2:
            kept.append(character)
    visible = " ".join("".join(kept).split())[:_LONGEST]
    return visible if any(unicodedata.category(c)[0] != "M" for c in visible) else ""


@lru_cache(maxsize=1024)
def _drawable(text: str) -> str:
    """The name without its decoration, or nothing if the font lacks its letters."""
    letters = drawn_letters = 0
    kept = ""
    for character in _visible(text):
        if unicodedata.category(character)[0] == "M":
            continue
        letters += character.isalnum()
        if not can_draw(character):
            character = unicodedata.normalize("NFD", character)[0]
        if can_draw(character):
            drawn_letters += character.isalnum()
            kept += character
    kept = " ".join(kept.split())
    whole = kept == _visible(text)
    return kept if whole or (drawn_letters and drawn_letters >= 0.75 * letters) else ""
