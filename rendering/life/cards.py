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

_TOP = 330
_ROW = 134
_PAPER_ROW = 112
_FACE = 68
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
    top = _TOP + len(papers) * _PAPER_ROW
    canvas = Canvas.blank(WIDTH, top + 62 + len(_SECTION_ART) * _ROW + MARGIN)
    _introduce(canvas, breed, colour_of(view, dog), words)
    for row, address in enumerate(papers):
        _paper(canvas, _TOP + row * _PAPER_ROW, address, words)
    deck = "next" if discards else "whole"
    caption = words(f"life.picture.card.{deck}", count=counted.cards)
    canvas.text(caption, (WIDTH / 2, top + 28), 32, MUTED, "mm", width=WIDTH - 4 * MARGIN)
    verdicts = _verdicts(shares(counted), words)
    for row, (section, faces) in enumerate(_faces(breed).items()):
        y = top + 62 + row * _ROW
        canvas.box((MARGIN, y, WIDTH - 2 * MARGIN, _ROW - 8), PANEL, 20, SAND)
        canvas.sprite(_SECTION_ART[section], (82, y + 63), 100)
        canvas.text(words(f"life.picture.section.{section}"), (152, y + 27), 32, weight=BLACK)
        canvas.text(verdicts[section], (WIDTH - 34, y + 27), 32, anchor="rm")
        order = sorted(range(len(faces)), key=lambda card: (card in discards, -faces[card].worth))
        for place, card in enumerate(order):
            canvas.paste(_face(faces[card], card not in discards), (152 + place * 75, y + 50))
    return canvas.image


def _deck(dog: DogId, view: View | None) -> tuple[Breed, tuple[int, ...], Odds]:
    """The dog's cards, those that it has turned, and the odds of the rest."""
    if view and any(each.id == dog for each in view.dogs):
        return view.breed(dog), view.dog_named(dog).discards, cards_left(view, dog)
    breed = (view.breeds if view else load_breeds())[DOG_IDS.index(dog)]
    return breed, (), whole_deck(breed)


def _introduce(canvas: Canvas, breed: Breed, colour: Colour, words: Words) -> None:
    canvas.box((MARGIN, MARGIN, WIDTH - 2 * MARGIN, _TOP - 2 * MARGIN), tint(colour), 28, colour, 4)
    canvas.paste(portrait(breed.id, colour, 264), (166, _TOP / 2), "mm")
    canvas.paste(artwork.tag(breed.id, colour, 76), (262, 266), "mm")
    canvas.text(dog_name(breed.id, words), (328, 66), 68, weight=BLACK)
    canvas.text(words(f"life.dog.{breed.id}.breed"), (328, 126), 36, MUTED)
    points = words("life.picture.card.points", count=breed.points)
    width = canvas.pill(points, (WIDTH - 36, 66), 34, INK, "rm")
    canvas.sprite("life/points", (WIDTH - 36 - width, 66), 64, "rm")
    about = words(f"life.dog.{breed.id}.about")
    canvas.paragraph(about, (328, 232), SMALLEST_TYPE, WIDTH - 364, anchor="lm", weight=BOLD)


def _paper_line(address: Building, words: Words) -> str:
    return words("life.picture.card.paper", place=place_name(address, words))


def _paper(canvas: Canvas, y: int, address: Building, words: Words) -> None:
    canvas.box((MARGIN, y, WIDTH - 2 * MARGIN, _PAPER_ROW - 8), tint(LEAF), 20, LEAF)
    canvas.sprite("life/newspaper", (82, y + 52), 88)
    canvas.text(_paper_line(address, words), (152, y + 52), 40, width=780, smallest=SMALLEST_TYPE)
    canvas.paste(artwork.facade(address, 92), (WIDTH - 80, y + 51), "mm")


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
    canvas.box((0, 0, _FACE, _FACE), face.fill, 12, JOINTS, 2)
    if face.number:
        canvas.sprite(face.art, (28, 27), 46)
        canvas.text(str(face.number), (51, 48), 34, anchor="mm", weight=BLACK, halo=PANEL)
    else:
        canvas.sprite(face.art, (_FACE / 2, _FACE / 2), 54)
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
    width, pitch = (WIDTH - 2 * MARGIN - 8) // 2, (height - 48) // 3
    for place, breed in enumerate(breeds):
        x, y = MARGIN + place % 2 * (width + 8), top + place // 2 * pitch
        card = _roster_card(breed, colour_of(view, breed.id), width, pitch - 8, words)
        if breed.id in takers:
            canvas.paste(faded(card, 0.22), (x, y))
            canvas.pill(takers[breed.id], (x + width / 2, y + 146), SMALLEST_TYPE + 6)
        else:
            canvas.paste(card, (x, y))
    key = words("life.picture.roster.key")
    canvas.text(key, (WIDTH / 2, top + height - 30), SMALLEST_TYPE, MUTED, "mm")


@cached_image
def _roster_card(
    breed: Breed, colour: Colour, width: int, height: int, words: Words
) -> Image.Image:
    canvas = Canvas.clear(width, height)
    canvas.box((0, 0, width, height), tint(colour, 0.85), 24, colour)
    canvas.paste(portrait(breed.id, colour, 150), (92, 90), "mm")
    canvas.text(dog_name(breed.id, words), (184, 44), 46, weight=BLACK)
    canvas.text(words(f"life.dog.{breed.id}.breed"), (184, 92), SMALLEST_TYPE, MUTED)
    canvas.sprite("life/points", (198, 140), 42)
    canvas.text(words("life.picture.card.points", count=breed.points), (222, 140), SMALLEST_TYPE)
    chances = shares(whole_deck(breed))
    figures = [percent(chances.bone[name], words) for name in FINDS]
    figures.append(words.number(chances.paws, 1))
    figures += [percent(share, words) for share in (chances.hide, chances.escape)]
    across, down = (width - 24) / 3, (height - 184) / 2
    for place, (art, figure) in enumerate(zip(_SECTION_ART.values(), figures, strict=True)):
        _figure(canvas, (16 + place % 3 * across, 174 + (place // 3 + 0.5) * down), art, figure)
    return canvas.image


def _figure(canvas: Canvas, at: Point, art: str, figure: str) -> None:
    canvas.sprite(art, at, 62, "lm")
    canvas.text(figure, (at[0] + 66, at[1]), 33, weight=BLACK, width=92, smallest=SMALLEST_TYPE)
