"""One dog's card, and the roster of all six."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from games.life.breeds import DOG_IDS, Breed, DogId, Reward, load_breeds
from games.life.model import View
from games.life.odds import Odds, cards_left, whole_deck
from games.life.town import Building
from language.words import Words
from rendering.cache import cached_image
from rendering.canvas import Canvas
from rendering.life import artwork
from rendering.life.artwork import JOINTS, MARGIN, SMALLEST_TYPE, WIDTH, colour_of, portrait
from rendering.life.facts import dog_name, known_papers, place_name
from rendering.life.odds import FINDS, Shares, finds, percent, shares
from rendering.palette import INK, LEAF, MUTED, PANEL, SAND, SUN, Colour, tint
from rendering.picture import Picture, encode
from rendering.shapes import Point
from rendering.sprites import faded
from rendering.text import BLACK, BOLD

_INNER = WIDTH - 2 * MARGIN
_TOP = 100
_ROW = 80
_PAPER_ROW = 52
_CAPTION = 30
_FACE = 42
_SECTION_ART = {
    "trash": "life/can",
    "restaurant": "life/restaurant",
    "delivery": "life/newspaper",
    "fight": "life/fight",
    "catcher": "life/van-side",
    "escape": "life/shelter",
}


class _Face(NamedTuple):
    """One section of one card."""

    #: Faces are laid out from the best down.
    worth: int
    art: str
    number: int = 0
    fill: Colour = PANEL


def dog_card(dog: DogId, words: Words, view: View | None = None) -> Picture:
    """With a view: the odds of the dog's next card, and the papers that this view knows."""
    breed, _, counted = _deck(dog, view)
    lines = [f"{dog_name(dog, words)}, {words(f'life.dog.{dog}.breed')}."]
    lines.append(words("life.picture.card.points", count=breed.points) + ".")
    lines += [f"{_paper_line(address, words)}." for address in known_papers(view, dog)]
    lines += [
        f"{words(f'life.picture.section.{section}')}: {verdict}."
        for section, verdict in _verdicts(shares(counted), words).items()
    ]
    return encode(dog_card_image(dog, words, view), "life-dog", " ".join(lines))


def dog_card_image(dog: DogId, words: Words, view: View | None = None) -> Image.Image:
    breed, discards, counted = _deck(dog, view)
    papers = known_papers(view, dog)
    top = _TOP + bool(papers) * _PAPER_ROW + _CAPTION
    canvas = Canvas.blank(WIDTH, top + len(_SECTION_ART) * _ROW + 4)
    _introduce(canvas, breed, colour_of(view, dog), words)
    if papers:
        _papers(canvas, papers, words)
    deck = "next" if discards else "whole"
    caption = words(f"life.picture.card.{deck}", count=counted.cards)
    canvas.text(caption, (WIDTH / 2, top - 17), SMALLEST_TYPE, MUTED, "mm", width=_INNER)
    verdicts = _verdicts(shares(counted), words)
    for row, (section, faces) in enumerate(_faces(breed).items()):
        y = top + row * _ROW
        canvas.box((MARGIN, y, _INNER, _ROW - 4), PANEL, 12)
        canvas.sprite(_SECTION_ART[section], (48, y + 38), 62)
        canvas.text(words(f"life.picture.section.{section}"), (90, y + 15), 22, weight=BLACK)
        canvas.text(verdicts[section], (WIDTH - 20, y + 15), SMALLEST_TYPE, anchor="rm")
        order = sorted(range(len(faces)), key=lambda card: (card in discards, -faces[card].worth))
        pitch = min(47, (WIDTH - 100) // len(faces))
        for place, card in enumerate(order):
            canvas.paste(_face(faces[card], card not in discards), (90 + place * pitch, y + 31))
    return canvas.image


def _deck(dog: DogId, view: View | None) -> tuple[Breed, tuple[int, ...], Odds]:
    """The dog's cards, those that it has turned, and the odds of the rest."""
    if view and any(each.id == dog for each in view.dogs):
        return view.breed(dog), view.dog_named(dog).discards, cards_left(view, dog)
    breed = (view.breeds if view else load_breeds())[DOG_IDS.index(dog)]
    return breed, (), whole_deck(breed)


def _introduce(canvas: Canvas, breed: Breed, colour: Colour, words: Words) -> None:
    canvas.box((MARGIN, 6, _INNER, _TOP - 10), tint(colour), 18, colour)
    canvas.paste(portrait(breed.id, colour, 76), (56, 51), "mm")
    canvas.paste(artwork.tag(breed.id, colour, 28), (86, 76), "mm")
    canvas.text(dog_name(breed.id, words), (110, 36), 38, weight=BLACK)
    canvas.text(words(f"life.dog.{breed.id}.breed"), (110, 71), 22, MUTED)
    points = words("life.picture.card.points", count=breed.points)
    width = canvas.pill(points, (WIDTH - 24, 51), 24, INK, "rm")
    canvas.sprite("life/points", (WIDTH - 24 - width, 51), 44, "rm")


def _paper_line(address: Building, words: Words) -> str:
    return words("life.picture.card.paper", place=place_name(address, words))


def _papers(canvas: Canvas, addresses: Sequence[Building], words: Words) -> None:
    middle = _TOP + _PAPER_ROW / 2 - 1
    canvas.box((MARGIN, _TOP, _INNER, _PAPER_ROW - 2), tint(LEAF), 12, LEAF, 2)
    canvas.sprite("life/newspaper", (40, middle), 42)
    places = words.join([place_name(address, words) for address in addresses])
    line = words(
        "life.picture.card.papers" if addresses[1:] else "life.picture.card.paper", place=places
    )
    canvas.text(line, (70, middle), 24, width=WIDTH - 180, smallest=SMALLEST_TYPE)
    for place, address in enumerate(reversed(addresses)):
        canvas.paste(artwork.facade(address, 42), (WIDTH - 38 - place * 46, middle), "mm")


def _verdicts(chances: Shares, words: Words) -> dict[str, str]:
    found = {
        name: words(
            "life.picture.odds.find",
            bone=percent(chances.bone[name], words),
            food=percent(chances.food[name], words),
        )
        for name in FINDS
    }
    return found | {
        "fight": words("life.picture.odds.fight", paws=words.number(chances.paws, 1)),
        "catcher": words("life.picture.odds.catcher", share=percent(chances.hide, words)),
        "escape": words("life.picture.odds.escape", share=percent(chances.escape, words)),
    }


def _faces(breed: Breed) -> dict[str, list[_Face]]:
    def reward(face: Reward) -> _Face:
        if face == "bone":
            return _Face(4, "life/bone", fill=tint(SUN, 0.3))
        return _Face(face, "life/food" if face else "life/nothing", face)

    free, held = _Face(1, "life/tick", fill=tint(LEAF, 0.7)), _Face(0, "life/bars")
    return {name: list(map(reward, faces)) for name, faces in finds(breed).items()} | {
        "fight": [_Face(paws, "life/paw-brown", paws) for paws in breed.fight],
        "catcher": [held if caught else free for caught in breed.caught],
        "escape": [free if out else held for out in breed.escape],
    }


@cached_image
def _face(face: _Face, to_come: bool) -> Image.Image:
    canvas = Canvas.clear(_FACE, _FACE)
    canvas.box((0, 0, _FACE, _FACE), face.fill, 8, JOINTS, 2)
    if face.number:
        canvas.sprite(face.art, (17, 17), 28)
        canvas.text(str(face.number), (31, 30), 22, anchor="mm", weight=BLACK, halo=PANEL)
    else:
        canvas.sprite(face.art, (_FACE / 2, _FACE / 2), 34)
    return canvas.image if to_come else faded(canvas.image, 0.2)


def draw_roster(
    canvas: Canvas,
    top: int,
    height: int,
    breeds: Sequence[Breed],
    words: Words,
    view: View | None = None,
    players: Sequence[str] = (),
) -> None:
    """The six dogs side by side. With the view of a draft, it says who has taken which."""
    takers = {pick.dog: players[pick.seat] for pick in view.picks} if view else {}
    width, pitch = (WIDTH - 2 * MARGIN - 8) // 2, (height - 30) // 3
    for place, breed in enumerate(breeds):
        x, y = MARGIN + place % 2 * (width + 8), top + place // 2 * pitch
        colour, middle = colour_of(view, breed.id), x + width / 2
        if breed.id in takers:
            canvas.box((x, y, width, pitch - 6), SAND, 16)
            canvas.paste(portrait(breed.id, colour, 84), (middle - 8, y + 66), "rm")
            canvas.text(dog_name(breed.id, words), (middle + 4, y + 66), 28, MUTED, weight=BLACK)
            canvas.pill(takers[breed.id], (middle, y + 142), 22)
        else:
            canvas.paste(_roster_card(breed, colour, width, pitch - 6, words), (x, y))
    key = words("life.picture.roster.key")
    canvas.text(key, (WIDTH / 2, top + height - 18), SMALLEST_TYPE, MUTED, "mm", weight=BOLD)


@cached_image
def _roster_card(
    breed: Breed, colour: Colour, width: int, height: int, words: Words
) -> Image.Image:
    canvas = Canvas.clear(width, height)
    canvas.box((0, 0, width, height), tint(colour, 0.85), 16, colour, 2)
    canvas.paste(portrait(breed.id, colour, 84), (52, 51), "mm")
    canvas.text(dog_name(breed.id, words), (104, 25), 28, weight=BLACK)
    canvas.text(words(f"life.dog.{breed.id}.breed"), (104, 53), SMALLEST_TYPE, MUTED)
    canvas.sprite("life/points", (112, 80), 26)
    canvas.text(words("life.picture.card.points", count=breed.points), (127, 80), SMALLEST_TYPE)
    chances = shares(whole_deck(breed))
    figures = [percent(chances.bone[name], words) for name in FINDS]
    figures.append(words.number(chances.paws, 1))
    figures += [percent(share, words) for share in (chances.hide, chances.escape)]
    across, down = (width - 12) / 3, (height - 104) / 2
    for place, (art, figure) in enumerate(zip(_SECTION_ART.values(), figures, strict=True)):
        _figure(canvas, (6 + place % 3 * across, 98 + (place // 3 + 0.5) * down), art, figure)
    return canvas.image


def _figure(canvas: Canvas, at: Point, art: str, figure: str) -> None:
    canvas.sprite(art, at, 36, "lm")
    canvas.text(figure, (at[0] + 38, at[1]), SMALLEST_TYPE, weight=BLACK)
