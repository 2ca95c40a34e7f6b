"""A server's best players of one game."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from language.words import Words
from rendering.covers import LOOKS
from rendering.layout import INNER, MARGIN, SMALLEST, WIDTH, Look, heading, sheet
from rendering.names import Name, seat_labels, spoken_names
from rendering.palette import INK, MUTED, PANEL, SAND, SUN, medal, tint
from rendering.picture import Picture, encode

_ROW = 64
_COLUMNS = (("rating", 612), ("wins", 732), ("games", 856))


@dataclass(frozen=True)
class Standing:
    #: From 1; tied players share a rank.
    rank: int
    #: None for a former player.
    name: Name | None
    rating: float
    wins: int
    games: int
    #: Marks the row of whoever asked.
    you: bool = False
    provisional: bool = False


def leaderboard(
    game: str,
    standings: Sequence[Standing],
    words: Words,
    look: Look | None = None,
    later_season: bool = False,
) -> Picture:
    spoken = spoken_names(_names(standings, words), words)
    rows = [
        words("picture.leaderboard.row", rank=row.rank, name=name, **_spoken(row, words))
        for row, name in zip(standings, spoken, strict=True)
    ]
    title = words("picture.leaderboard.alt", game=words(f"picture.game.{game}"))
    alt = " ".join([title, *(rows or [_empty(words, later_season)])])
    return encode(leaderboard_image(game, standings, words, look, later_season), "leaderboard", alt)


def leaderboard_image(
    game: str,
    standings: Sequence[Standing],
    words: Words,
    look: Look | None = None,
    later_season: bool = False,
) -> Image.Image:
    canvas = sheet(WIDTH, 136 + len(standings) * _ROW if standings else 400)
    title = words(f"picture.game.{game}")
    heading(canvas, title, words("picture.leaderboard.title"), (look or LOOKS[game]).emblem)
    if not standings:
        canvas.sprite("common/trophy", (WIDTH / 2, 190), 200)
        empty = _empty(words, later_season)
        canvas.paragraph(empty, (WIDTH / 2, 340), 30, INNER, MUTED, "mm", max_lines=2)
        return canvas.image
    for column, x in _COLUMNS:
        canvas.text(words(f"picture.stats.{column}"), (x, 98), SMALLEST, MUTED, "rm", width=116)
    labels = seat_labels(_names(standings, words), words, 30, 330)
    for index, (row, label) in enumerate(zip(standings, labels, strict=True)):
        y = 148 + index * _ROW
        fill, outline = (tint(SUN, 0.7), INK) if row.you else (PANEL, SAND)
        canvas.box((MARGIN, y - 28, INNER, 56), fill, 22, outline)
        badge = canvas.pill(str(row.rank), (38, y), SMALLEST, medal(row.rank - 1), "lm")
        used = canvas.text(label, (max(98, 46 + badge), y), 30)
        if row.rank == 1 and not row.provisional:
            canvas.sprite("common/crown", (108 + used, y - 2), 38, "lm")
        figures = _figures(row, words)
        figures["rating"] += "?" * row.provisional
        for column, x in _COLUMNS:
            colour = INK if column == "rating" else MUTED
            canvas.text(figures[column], (x, y), 30, colour, "rm", width=112, smallest=SMALLEST)
    return canvas.image


def _names(standings: Sequence[Standing], words: Words) -> list[Name]:
    former = words("table.forgotten")
    return [row.name or Name(former, former) for row in standings]


def _empty(words: Words, later_season: bool) -> str:
    return words(f"picture.leaderboard.{'new_season' if later_season else 'empty'}")


def _spoken(row: Standing, words: Words) -> dict[str, str]:
    figures = _figures(row, words)
    if row.provisional:
        figures["rating"] = words("picture.leaderboard.provisional", rating=figures["rating"])
    return figures


def _figures(row: Standing, words: Words) -> dict[str, str]:
    figures = {"rating": row.rating, "wins": row.wins, "games": row.games}
    return {column: words.number(value) for column, value in figures.items()}
