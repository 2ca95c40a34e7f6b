"""The part of the town that never changes: lawns, streets, buildings and their paws."""

from collections.abc import Collection, Iterable

from PIL import Image

from games.life.town import OFFSETS, Square
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.life.artwork import JOINTS, LAWN, PAVING, PAWS, WIDTH, facade
from rendering.life.viewport import Frame


@cached_image
def whole_town(frame: Frame) -> Image.Image:
    """Kept for the board alone: close-ups are too many, and would crowd it out of the cache."""
    return scenery(frame)


def scenery(frame: Frame) -> Image.Image:
    town = frame.town
    canvas = Canvas.blank(WIDTH, frame.height, LAWN)
    squares = [square for square in range(len(town.kinds)) if frame.shows(square, beyond=1)]
    _pave(canvas, frame, [square for square in squares if square in town.streets])
    for square in squares:
        # A shrub on every square would add a twentieth to each board's bytes.
        if town.kinds[square] == "scenery" and square % 2 == 0:
            canvas.sprite("life/bush", frame.at(square), frame.scaled(0.8))
    draw_buildings(canvas, frame, squares)
    return canvas.image


def draw_buildings(canvas: Canvas, frame: Frame, squares: Iterable[Square]) -> None:
    """Those on these squares, but for dens, whose look depends on who lives there."""
    for square in squares:
        building = frame.town.buildings.get(square)
        if building and building.kind != "den" and frame.shows(square):
            canvas.paste(facade(building, frame.scaled(0.96)), frame.at(square), "mm")


def draw_paws(
    canvas: Canvas, frame: Frame, closed: Collection[Square], taken: Collection[Square]
) -> None:
    """A paw on each doorstep of an open building. It gives way to a figure on the street."""
    for building in frame.town.buildings.values():
        if building.square not in closed and frame.shows(building.square):
            paw = doorstep(PAWS[building.kind], frame.scaled(0.2) * 2)
            for door, entrance in zip(building.doors, building.entrances, strict=True):
                out = 0.48 if entrance in taken else 0.7 if building.square in taken else 0.58
                right, down = OFFSETS[door]
                canvas.paste(paw, frame.at(building.square, right * out, down * out), "mm")


@cached_image
def doorstep(paw: str, size: int) -> Image.Image:
    canvas = Canvas.clear(size, size)
    canvas.disc((size / 2, size / 2), size // 2, PAVING)
    canvas.sprite(paw, (size / 2, size / 2), round(size * 0.84))
    return canvas.image


def _pave(canvas: Canvas, frame: Frame, streets: list[Square]) -> None:
    """One slab to a square, so that steps can be counted. Straight edges cost the fewest bytes."""
    for colour, inset in ((JOINTS, -1), (PAVING, 1)):
        for square in streets:
            canvas.box(frame.rect(square, inset), colour, 0)
