"""Which artwork and colour stands for what, and the small emblems made from them."""

from PIL import Image

from games.life.breeds import DogId
from games.life.model import ItemKind, View
from games.life.town import Building, BuildingKind
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.palette import BLUE, INK, MUTED, PANEL, PLUM, RED, SAND, SUN, TEAL, Colour, tint
from rendering.picture import Inks
from rendering.shapes import Point
from rendering.sprites import ART, sprite
from rendering.text import BLACK

#: In pixels, over twice the width that a phone gives a picture. None is taller than this.
WIDTH = 666
MARGIN = 8
#: 9 px on a phone, and over 10 px on a desktop.
SMALLEST_TYPE = 20

LAWN = "#BFE0A3"
HEDGE = "#B0D693"
PAVING = "#FFF6E5"
JOINTS = "#EBDBBB"
ADDRESS_GREEN = "#27793A"

DOG_COLOURS: dict[DogId, Colour] = {
    "bella": "#EC6A9C",
    "buddy": BLUE,
    "charlie": RED,
    "daisy": PLUM,
    "max": TEAL,
    "romeo": SUN,
}
TEAM_COLOURS = (BLUE, RED, SUN)
#: Each dog's tag has its own shape, so that a mark can be told without its colour.
TAGS: dict[DogId, str] = {
    "bella": "heart",
    "buddy": "circle",
    "charlie": "triangle",
    "daisy": "diamond",
    "max": "square",
    "romeo": "star",
}
PAWS: dict[BuildingKind, str] = {
    "restaurant": "life/paw-red",
    "address": "life/paw-green",
    "shelter": "life/paw-black",
    "newsstand": "life/paw-blue",
    "den": "life/paw-brown",
}
ITEMS: dict[ItemKind, str] = {"bone": "life/bone", "paper": "life/newspaper"}
INKS = Inks(
    "life",
    [
        *(INK, MUTED, PANEL, SAND, LAWN, HEDGE, PAVING, JOINTS, ADDRESS_GREEN),
        *DOG_COLOURS.values(),
        *(tint(colour, 0.55) for colour in DOG_COLOURS.values()),
    ],
)


def colour_of(view: View | None, dog: DogId) -> Colour:
    """A dog's own colour, or its team's in Packs and Pairs."""
    if view is None or view.setup.dogs_each == 1:
        return DOG_COLOURS[dog]
    seats = {each.id: each.seat for each in view.dogs} | {p.dog: p.seat for p in view.picks}
    return TEAM_COLOURS[seats[dog]] if dog in seats else DOG_COLOURS[dog]


def art_of(building: Building) -> str:
    """`<kind>-<name>.svg` if there is such a file, else the plain picture of its kind."""
    own = f"life/{building.kind}-{building.name}"
    if (ART / f"{own}.svg").is_file():
        return own
    return f"life/{building.kind}"


@cached_image
def facade(building: Building, size: int) -> Image.Image:
    if building.kind != "address":
        return sprite(art_of(building), size)
    canvas = Canvas.over(sprite(art_of(building), size))
    type_size = max(SMALLEST_TYPE, round(size * 0.5))
    canvas.text(str(building.number), (size / 2, size * 0.67), type_size, INK, "mm", weight=BLACK)
    return canvas.image


def number_plate(canvas: Canvas, number: int, at: Point, tile: int) -> None:
    size = max(SMALLEST_TYPE, round(tile * 0.42))
    width, height = size * (1.4 if number > 9 else 1.1), size * 1.05
    plate = (at[0] - width / 2, at[1] - height / 2, width, height)
    canvas.box(plate, ADDRESS_GREEN, round(tile * 0.12))
    canvas.text(str(number), at, size, PANEL, "mm", weight=BLACK)


def tag(dog: DogId, colour: Colour, size: int) -> Image.Image:
    return sprite(f"life/tag-{TAGS[dog]}", size, ((RED, colour),))


@cached_image
def portrait(dog: DogId, colour: Colour, size: int) -> Image.Image:
    """The dog's head on a disc of its colour: its figure on the board."""
    canvas = Canvas.clear(size, size)
    middle, radius = (size / 2, size / 2), size // 2
    canvas.disc(middle, radius, colour, INK, max(2, round(size**0.5 / 3)))
    canvas.disc(middle, round(radius * 0.74), tint(colour, 0.55))
    canvas.sprite(f"life/{dog}", middle, round(size * 0.88))
    return canvas.image


@cached_image
def caged(dog: DogId, colour: Colour, size: int) -> Image.Image:
    """The dog's head behind bars. Straight edges cost the fewest bytes."""
    canvas = Canvas.blank(size, size, colour)
    canvas.sprite(f"life/{dog}", (size / 2, size / 2), round(size * 0.9))
    bar = max(2, size // 18)
    for share in (0, 0.27, 0.73, 1):
        canvas.box((round((size - bar) * share), 0, bar, size), INK, 0)
    for top in (0, size - bar):
        canvas.box((0, top, size, bar), INK, 0)
    return canvas.image


@cached_image
def kennel(dog: DogId, colour: Colour, size: int) -> Image.Image:
    """A den with its owner's colour on the roof and its tag over the door."""
    canvas = Canvas.over(sprite("life/den", size, ((RED, colour),)))
    canvas.disc((size / 2, size * 0.66), round(size * 0.27), PANEL, None)
    canvas.paste(tag(dog, colour, round(size * 0.42)), (size / 2, size * 0.66), "mm")
    return canvas.image


@cached_image
def badge(art: str, size: int) -> Image.Image:
    """A sprite on a white disc."""
    canvas = Canvas.clear(size, size)
    canvas.disc((size / 2, size / 2), size // 2, PANEL, INK, max(2, size // 24))
    canvas.sprite(art, (size / 2, size / 2), round(size * 0.78))
    return canvas.image


@cached_image
def marked_lamp(dog: DogId, colour: Colour, size: int) -> Image.Image:
    canvas = Canvas.clear(size, size)
    canvas.sprite("life/puddle", (size / 2, size), round(size * 0.94), "mb")
    canvas.sprite("life/lamp", (size * 0.3, size * 0.46), round(size * 0.86))
    canvas.paste(tag(dog, colour, round(size * 0.58)), (size * 0.69, size * 0.6), "mm")
    return canvas.image
