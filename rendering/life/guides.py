"""The illustrated guide: a turn, the map's legend, and the six dogs."""

from collections.abc import Callable, Sequence

from PIL import Image

from games.life.breeds import DOG_IDS, load_breeds
from games.life.model import Setup
from games.life.town import BuildingKind
from games.life.townfile import load_town
from language.words import Words
from rendering.canvas import Canvas
from rendering.life import artwork
from rendering.life.artwork import DOG_COLOURS, MARGIN, SMALLEST_TYPE, WIDTH
from rendering.life.cards import draw_roster
from rendering.life.facts import dog_name
from rendering.life.pieces import heading_arrow, van
from rendering.life.scenery import doorstep
from rendering.palette import INK, MUTED, PANEL, SUN, tint
from rendering.picture import Picture, encode
from rendering.sprites import sprite
from rendering.text import BLACK, BOLD

_PAGES = ("turn", "legend", "dogs")
GUIDE_PAGES = len(_PAGES)

_USUAL_GOAL = Setup().goal
_TITLE = 46
_STEP_HEIGHT = 154
_ENTRY_HEIGHT = 103
_ICON = 56
_STEPS = ("goal", "food", "actions", "catcher")


def guide(words: Words, page: int = 0, goal: int = _USUAL_GOAL) -> Picture:
    """A page out of range gives the nearest one."""
    name = _page(page)
    lines = [words(f"life.picture.guide.{name}") + "."]
    if name == "dogs":
        lines += [f"{dog_name(dog, words)}: {words(f'life.dog.{dog}.about')}" for dog in DOG_IDS]
    else:
        for entry in _STEPS if name == "turn" else _LEGEND:
            lines.append(": ".join(_wording(name, entry, words, goal=goal)))
    number = _PAGES.index(name) + 1
    return encode(guide_image(words, page, goal), f"life-guide-{number}", " ".join(lines))


def guide_image(words: Words, page: int = 0, goal: int = _USUAL_GOAL) -> Image.Image:
    name = _page(page)
    canvas = Canvas.blank(WIDTH, WIDTH)
    title = words(f"life.picture.guide.{name}")
    canvas.text(title, (WIDTH / 2, _TITLE / 2), 30, anchor="mm", weight=BLACK)
    if name == "turn":
        _draw_turn(canvas, words, goal)
    elif name == "legend":
        _draw_legend(canvas, words)
    else:
        draw_roster(canvas, _TITLE, WIDTH - _TITLE, load_breeds(), words)
    return canvas.image


def _page(page: int) -> str:
    return _PAGES[min(max(page, 0), GUIDE_PAGES - 1)]


def _wording(page: str, entry: str, words: Words, **values: int) -> tuple[str, str]:
    key = f"life.picture.{page}.{entry}"
    return words(f"{key}.title", **values), words(f"{key}.text", **values)


def _draw_turn(canvas: Canvas, words: Words, goal: int) -> None:
    scenes: Sequence[Sequence[tuple[Image.Image, int, int]]] = (
        (
            (artwork.kennel("buddy", DOG_COLOURS["buddy"], 84), 0, -24),
            *((sprite("life/buried", 42), 36 * at - 18 * (goal - 1), 42) for at in range(goal)),
        ),
        ((sprite("life/charlie", 84), -22, -16), (sprite("life/food", 72), 31, 28)),
        (
            (sprite("life/can", 52), -42, -34),
            (sprite("life/restaurant-pizzeria", 58), 40, -33),
            (sprite("life/newspaper", 46), 47, 36),
            (sprite("life/bella", 78), -10, 24),
        ),
        ((van("right", 100), -21, -12), (sprite("life/daisy", 58), 45, 34)),
    )
    for row, (step, scene) in enumerate(zip(_STEPS, scenes, strict=True)):
        y, height = _TITLE + row * _STEP_HEIGHT, _STEP_HEIGHT - 6
        canvas.box((MARGIN, y, WIDTH - 2 * MARGIN, height), PANEL, 16)
        canvas.box((MARGIN + 6, y + 6, 156, height - 12), artwork.LAWN, 12)
        for image, right, down in scene:
            canvas.paste(image, (MARGIN + 84 + right, y + height / 2 + down), "mm")
        title, text = _wording("turn", step, words, goal=goal)
        canvas.text(title, (182, y + 24), 26, weight=BLACK)
        canvas.paragraph(text, (182, y + 44), SMALLEST_TYPE, WIDTH - 198, weight=BOLD)


def _with_paw(building: Image.Image, paw: str) -> Image.Image:
    return _cornered(building, doorstep(paw, 24))


def _cornered(main: Image.Image, extra: Image.Image) -> Image.Image:
    canvas = Canvas.clear(_ICON + 12, _ICON + 12)
    canvas.paste(main, (0, 4))
    canvas.paste(extra, canvas.image.size, "rb")
    return canvas.image


def _building(kind: BuildingKind) -> Image.Image:
    example = min(
        (building for building in load_town().buildings.values() if building.kind == kind),
        key=lambda building: building.number,
    )
    return _with_paw(artwork.facade(example, _ICON), artwork.PAWS[kind])


def _label() -> Image.Image:
    canvas = Canvas.clear(_ICON, _ICON)
    canvas.box((2, 12, 44, 42), tint(SUN, 0.55), 8, INK, 2)
    canvas.pill("A", (41, 15), SMALLEST_TYPE, INK)
    return canvas.image


_LEGEND: dict[str, Callable[[], Image.Image]] = {
    "den": lambda: _with_paw(
        artwork.kennel("bella", DOG_COLOURS["bella"], _ICON), artwork.PAWS["den"]
    ),
    "restaurant": lambda: _building("restaurant"),
    "newsstand": lambda: _building("newsstand"),
    "address": lambda: _building("address"),
    "can": lambda: _cornered(sprite("life/can", _ICON - 6), sprite("life/can-searched", 38)),
    "fountain": lambda: sprite("life/fountain", _ICON),
    "lamp": lambda: artwork.marked_lamp("bella", DOG_COLOURS["bella"], _ICON),
    "van": lambda: _cornered(van("right", _ICON), heading_arrow("right", 26)),
    "shelter": lambda: _building("shelter"),
    "label": _label,
    "food": lambda: _cornered(sprite("life/food", _ICON - 8), sprite("life/food-missing", 34)),
    "mouth": lambda: _cornered(sprite("life/newspaper", _ICON - 8), sprite("life/bone", 42)),
}


def _draw_legend(canvas: Canvas, words: Words) -> None:
    width = (WIDTH - 2 * MARGIN - 8) // 2
    for place, (entry, icon) in enumerate(_LEGEND.items()):
        x, y = MARGIN + place % 2 * (width + 8), _TITLE + place // 2 * _ENTRY_HEIGHT
        canvas.box((x, y, width, _ENTRY_HEIGHT - 5), PANEL, 14)
        canvas.paste(icon(), (x + 40, y + _ENTRY_HEIGHT / 2 - 3), "mm")
        title, text = _wording("legend", entry, words)
        canvas.text(title, (x + 82, y + 22), 23, weight=BLACK)
        canvas.paragraph(text, (x + 82, y + 39), SMALLEST_TYPE, width - 85, MUTED, weight=BOLD)
