"""The colours of every picture, by role."""

from typing import TypeAlias

Colour: TypeAlias = str

PAPER = "#FFF6E5"
PANEL = "#FFFFFF"
SAND = "#F3E2C3"
INK = "#3B2A20"
MUTED = "#7A6555"
RED = "#E2533F"
BLUE = "#3A7FC4"
SUN = "#FFC53D"
LEAF = "#5DAE5B"
PLUM = "#9A62B3"
TEAL = "#2BA6A0"
ORANGE = "#F28C38"

#: Marks the last move, the answer and whoever is to play.
HIGHLIGHT = SUN
SEATS = (RED, BLUE, LEAF, SUN, PLUM, TEAL)


def seat_colour(seat: int) -> Colour:
    return SEATS[seat % len(SEATS)]


def rgb(colour: Colour) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with this share (0 to 1) of `other` stirred in."""
    pairs = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex().upper()


def tint(colour: Colour, share: float = 0.8) -> Colour:
    return mix(colour, PANEL, share)


def shade(colour: Colour, share: float = 0.25) -> Colour:
    return mix(colour, INK, share)


def text_on(colour: Colour) -> Colour:
    """Ink on light colours, white on dark ones."""
    red, green, blue = rgb(colour)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else PANEL


def medal(place: int) -> Colour:
    """Gold, silver and bronze for places 0 to 2, and sand for the rest."""
    return (SUN, "#D5DAE0", "#E8B083", SAND)[min(place, 3)]
