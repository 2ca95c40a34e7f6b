"""All that changes on the map: dens, cans, marks, routes, items, dogs, the van and labels."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import cos, dist, pi, sin

from PIL import Image

from games.life.breeds import DogId
from games.life.model import Dog, View
from games.life.town import OFFSETS, Direction, Square
from rendering.cache import cached_image
from rendering.canvas import Canvas, Rect
from rendering.life import artwork
from rendering.life.artwork import ITEMS, SMALLEST_TYPE, WIDTH, badge, colour_of
from rendering.life.facts import den_owners, winners
from rendering.life.scenery import draw_buildings, draw_paws
from rendering.life.viewport import Frame
from rendering.palette import INK, PANEL, RED, SUN, Colour, tint
from rendering.shapes import Point
from rendering.sprites import sprite
from rendering.text import text_width

_VANS: dict[Direction | None, str] = {"up": "life/van-back", "down": "life/van-front"}
_DEGREES: dict[Direction, int] = {"right": 0, "up": 90, "left": 180, "down": 270}
_RAYS = 12
_TRACKS = "#B0A89A"
_ON_OFFER = tint(SUN, 0.55)


def draw_pieces(
    canvas: Canvas,
    frame: Frame,
    view: View,
    labels: Mapping[Square, str],
    star: Dog | None,
    route: Sequence[Square] = (),
) -> None:
    """`star` is the dog to highlight. A `route` for it takes the place of the last ones."""
    for square in labels:
        canvas.paste(_lit_square(frame.tile_width, frame.tile), frame.rect(square)[:2])
    overdrawn = set(labels)
    if route and star:
        _walk(canvas, frame, route, colour_of(view, star.id), arrow=True)
        overdrawn.update(route)
    else:
        _tyre_tracks(canvas, frame, view.car_route)
        if last := view.last_route:
            _walk(canvas, frame, last[1], colour_of(view, last[0]))
            overdrawn.update(last[1])
    if star:
        # Its den has the same rays, a little smaller, so that the way home is seen at a glance.
        for at, share in {star.den: 1.8, star.square: 1.95}.items():
            if at is not None:
                canvas.paste(sunburst(frame.scaled(share)), frame.at(at), "mm")
                near = view.town.xy(at)
                overdrawn.update(
                    each for each in view.town.buildings if dist(view.town.xy(each), near) < 2
                )
    # Nothing drawn so far may cover a building's sign or number.
    draw_buildings(canvas, frame, sorted(overdrawn))
    owners = den_owners(view)
    closed = {den.square for den in view.town.dens if den.square not in owners}
    _dens(canvas, frame, view, owners)
    _street_furniture(canvas, frame, view)
    standing = [view.car, *(dog.square for dog in view.dogs if dog.square is not None)]
    draw_paws(canvas, frame, () if view.drafting else closed, standing)
    _inmates(canvas, frame, view)
    _figures(canvas, frame, view, star, standing)
    for square in filter(frame.shows, dict.fromkeys(standing)):
        _underfoot(canvas, frame, view, square)
    if view.heading:
        right, down = OFFSETS[view.heading]
        ahead = frame.at(view.car, right * 0.68, down * 0.68)
        canvas.paste(heading_arrow(view.heading, frame.scaled(0.56)), ahead, "mm")
    _dropped_items(canvas, frame, view, standing)
    for square, text in labels.items():
        if frame.shows(square):
            _label(canvas, frame, square, text)


def _walk(
    canvas: Canvas, frame: Frame, route: Sequence[Square], colour: Colour, arrow: bool = False
) -> None:
    # Step by step, since single steps are cached and whole routes are not.
    points = [frame.at(square) for square in route]
    steps = list(pairwise(points))
    for step in steps:
        canvas.line(step, colour, frame.scaled(0.1 if arrow else 0.07) * 2)
    canvas.disc(points[0], frame.scaled(0.2), PANEL, colour, frame.scaled(0.07))
    if arrow:
        for (from_x, from_y), (x, y) in steps:
            dx, dy = (x - from_x) / 12, (y - from_y) / 12
            tip = ((from_x + x) / 2 + dx, (from_y + y) / 2 + dy)
            wings = [(tip[0] - dx + side * dy, tip[1] - dy - side * dx) for side in (1, -1)]
            canvas.line([wings[0], tip, wings[1]], INK, frame.scaled(0.05))


def _tyre_tracks(canvas: Canvas, frame: Frame, route: Sequence[Square]) -> None:
    for start, end in pairwise(route):
        right, down = OFFSETS[frame.town.direction(start, end)]
        for along in (0.17, 0.67):
            for side in (-0.2, 0.2):
                near, far = (
                    frame.at(start, right * way + down * side, down * way + right * side)
                    for way in (along, along + 0.2)
                )
                canvas.box(_between(near, far, frame.scaled(0.07)), _TRACKS, 0)


def _between(start: Point, end: Point, thickness: int) -> Rect:
    width, height = abs(end[0] - start[0]), abs(end[1] - start[1])
    x, y = min(start, end)
    return x - thickness // 2, y - thickness // 2, width + thickness, height + thickness


def _dens(canvas: Canvas, frame: Frame, view: View, owners: Mapping[Square, DogId]) -> None:
    for den in view.town.dens:
        if owner := owners.get(den.square):
            image = artwork.kennel(owner, colour_of(view, owner), frame.tile)
        elif view.drafting:
            image = sprite("life/den", frame.tile, ((RED, PANEL),))
        else:
            image = sprite("life/den-closed", frame.tile)
        canvas.paste(image, frame.at(den.square), "mm")


def _furniture_art(view: View, square: Square) -> str | None:
    kind = view.town.kinds[square]
    if kind == "can" and square in view.searched:
        return "life/can-searched"
    return f"life/{kind}" if kind in ("can", "lamp", "fountain") else None


def _street_furniture(canvas: Canvas, frame: Frame, view: View) -> None:
    town = view.town
    for squares, share in ((town.cans, 0.64), (town.lamps, 0.76), (town.fountains, 0.68)):
        for square in squares:
            if not frame.shows(square):
                continue
            if owner := view.marks.get(square):
                lamp = artwork.marked_lamp(owner, colour_of(view, owner), frame.tile)
                canvas.paste(lamp, frame.at(square), "mm")
            elif art := _furniture_art(view, square):
                canvas.sprite(art, frame.at(square), frame.scaled(share))


def _inmates(canvas: Canvas, frame: Frame, view: View) -> None:
    """The sheltered dogs sit behind bars, on both sides of the building."""
    inmates = [dog for dog in view.dogs if dog.shelter]
    for index, dog in reversed(list(enumerate(inmates))):
        pair, left = divmod(index, 2)
        at = frame.at(view.town.shelter.square, (0.72 + 0.3 * pair) * (-1 if left else 1))
        canvas.paste(artwork.caged(dog.id, colour_of(view, dog.id), frame.scaled(0.8)), at, "mm")


def _figures(
    canvas: Canvas, frame: Frame, view: View, star: Dog | None, standing: list[Square]
) -> None:
    def aside(square: Square) -> float:
        """A dog that is passing through shares its square, and both figures make room."""
        return 0.26 if standing.count(square) > 1 else 0

    for dog in view.dogs:
        if dog.square is not None and dog is not star:
            _dog(canvas, frame, view, dog, dog.square, 1.1, aside(dog.square))
    shift = aside(view.car)
    canvas.paste(van(view.heading, frame.scaled(1.2)), frame.at(view.car, shift, shift), "mm")
    if star and star.square is not None:
        _dog(canvas, frame, view, star, star.square, 1.25, -aside(star.square))


def _dog(
    canvas: Canvas, frame: Frame, view: View, dog: Dog, square: Square, share: float, shift: float
) -> None:
    figure = artwork.portrait(dog.id, colour_of(view, dog.id), frame.scaled(share / 2) * 2)
    canvas.paste(figure, frame.at(square, shift, shift), "mm")
    for slot, item in enumerate(dog.mouth):
        at = frame.at(square, shift + share * (0.36 - slot * 0.28), shift + share * 0.38)
        canvas.sprite(ITEMS[item.kind], at, frame.scaled(0.5))
    if dog in winners(view):
        x, y = frame.at(square, 0, -share * 0.52)
        canvas.sprite("life/crown", (x, max(y, frame.scaled(0.25))), frame.scaled(0.7))


def _underfoot(canvas: Canvas, frame: Frame, view: View, square: Square) -> None:
    """What a figure hides is shown small at its feet."""
    at, size = frame.at(square, -0.42, 0.38), frame.scaled(0.25) * 2
    building = view.town.buildings.get(square)
    if owner := view.marks.get(square):
        canvas.paste(badge("life/puddle", size), at, "mm")
        canvas.paste(artwork.tag(owner, colour_of(view, owner), round(size * 0.72)), at, "mm")
    elif owner := den_owners(view).get(square):
        canvas.paste(artwork.kennel(owner, colour_of(view, owner), size), at, "mm")
    elif building and building.kind == "address":
        artwork.number_plate(canvas, building.number, _inside(frame, at, size * 0.7), frame.tile)
    elif art := artwork.art_of(building) if building else _furniture_art(view, square):
        canvas.paste(badge(art, size), at, "mm")


def _dropped_items(canvas: Canvas, frame: Frame, view: View, covered: list[Square]) -> None:
    for square, items in view.ground.items():
        if not frame.shows(square):
            continue
        kinds = [item.kind for item in items]
        present = sorted(set(kinds))
        alone = len(present) == 1 and view.town.kinds[square] == "street" and square not in covered
        for slot, kind in enumerate(present):
            right, down = (0, 0) if alone else (-0.32, -0.28 + slot * 0.54)
            at, size = frame.at(square, right, down), frame.scaled(0.36 if alone else 0.27)
            fill = tint(SUN, 0.35)
            if square == view.car:
                # The van is as pale as a bone, so what lies under it goes on its roof, in red.
                at = frame.at(square, 0.7 * slot - 0.35 * (len(present) - 1), -0.5)
                size, fill, right, down = frame.scaled(0.4), RED, 0.7 * slot, -0.5
                at = _inside(frame, at, size)
            canvas.disc(at, size, fill, INK, 2)
            canvas.sprite(ITEMS[kind], at, round(size * 1.7))
            if (count := kinds.count(kind)) > 1:
                corner = frame.at(square, right + 0.32, down + 0.08)
                size = max(SMALLEST_TYPE, frame.scaled(0.36))
                canvas.text(
                    str(count), _inside(frame, corner, size / 2), size, INK, "mm", halo=PANEL
                )


def _label(canvas: Canvas, frame: Frame, square: Square, text: str) -> None:
    sign = _sign(text, max(SMALLEST_TYPE, frame.scaled(0.3)))
    canvas.paste(sign, _inside(frame, frame.at(square, 0.36, -0.36), sign.width / 2), "mm")


def _inside(frame: Frame, at: Point, reach: float) -> Point:
    """The nearest point that is `reach` away from the picture's edges."""
    return min(max(at[0], reach), WIDTH - reach), min(max(at[1], reach), frame.height - reach)


@cached_image
def _sign(text: str, size: int) -> Image.Image:
    height = round(size * 1.2)
    width = max(height, text_width(text, size) + round(size * 0.4))
    canvas = Canvas.clear(width, height)
    canvas.box((0, 0, width, height), INK, size)
    canvas.text(text, (width / 2, height / 2), size, PANEL, "mm")
    return canvas.image


@cached_image
def _lit_square(width: int, height: int) -> Image.Image:
    canvas = Canvas.clear(width, height)
    canvas.box((0, 0, width, height), _ON_OFFER, height // 6, INK, max(2, height // 20))
    return canvas.image


def van(heading: Direction | None, size: int) -> Image.Image:
    return sprite(_VANS.get(heading, "life/van-side"), size, flip=heading == "left")


@cached_image
def heading_arrow(heading: Direction, size: int) -> Image.Image:
    return sprite("life/heading", size).rotate(_DEGREES[heading])


@cached_image
def sunburst(size: int) -> Image.Image:
    canvas = Canvas.clear(size, size)
    middle = size / 2
    corners = [
        (middle + reach * cos(angle), middle + reach * sin(angle))
        for corner in range(2 * _RAYS)
        for angle, reach in [(pi * corner / _RAYS, size * (0.36 if corner % 2 else 0.46))]
    ]
    canvas.polygon(corners, INK, size * 0.06)
    canvas.polygon(corners, SUN, size * 0.025)
    canvas.disc((middle, middle), round(size * 0.35), PANEL)
    return canvas.image
