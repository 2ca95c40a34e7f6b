"""The last post of a race: who took each card, how fast, and what it did to the ratings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median

from cogs.meow.coaching import readable_times
from cogs.meow.notes import RaceNotes
from cogs.tables.boards.podium import Standings
from cogs.tables.seats import message_names, picture_names
from games.meow.model import View
from games.rules import Seat
from language import Words
from rendering import meow as pictures
from rendering.meow.spoken import seconds
from rendering.picture import Picture
from sessions.table import Table


def time_trialist(table: Table) -> Seat | None:
    """The person who had the race to themselves."""
    seats = table.contenders
    return seats[0] if len(seats) == 1 and not table.players[seats[0]].is_computer else None


def recap(standings: Standings, view: View, title: str) -> tuple[str, Callable[[], Picture] | None]:
    table, words, reason = standings.table, standings.words, standings.result.reason
    notes = RaceNotes.of(table)
    why = words(f"meow.ending.{reason}")
    seat = time_trialist(table)
    if view.party:
        return _party_recap(standings, why, seat, title)
    details = _cards_by_seat(notes, view, words)
    if seat is None:
        return standings.text(why, details), partial(standings.picture, title)
    name, times = message_names(table, words)[seat], view.times[seat]
    lines = [words("meow.recap.time_trial", name=name, won=len(times), count=len(notes.cards)), why]
    if not times:
        return "\n".join(lines), None
    best, middle = seconds(min(times), words), seconds(median(times), words)
    lines += [words("meow.time_trial", best=best, median=middle), f"-# {details[seat]}"]
    cards = [card and card[1] for card in notes.cards]
    picture = partial(pictures.time_trial, picture_names(table, words)[seat], cards, words)
    return "\n".join(lines), picture


def score_texts(view: View, words: Words) -> list[str]:
    if not view.party:
        return [words("meow.cards", count=score) for score in view.scores]
    played = view.verdict.number if view.verdict else 0
    return [
        words(
            "meow.party.score",
            points=words("meow.party.points", count=score),
            right=right,
            played=played,
        )
        for score, right in zip(view.scores, view.right, strict=True)
    ]


def _party_recap(
    standings: Standings, why: str, alone: Seat | None, title: str
) -> tuple[str, Callable[[], Picture] | None]:
    words = standings.words
    if alone is not None:
        name = message_names(standings.table, words)[alone]
        line = words("meow.party.alone", name=name, score=standings.score_texts[alone])
        return f"{line}\n{why}", None
    # A step of the podium has room for the points alone.
    points = [words("meow.party.points", count=score) for score in standings.scores]
    return standings.text(why), partial(replace(standings, score_texts=points).picture, title)


def _cards_by_seat(notes: RaceNotes, view: View, words: Words) -> dict[Seat, str]:
    taken: dict[Seat, list[str]] = {}
    for number, card in enumerate(notes.cards, start=1):
        if card:
            line = words("meow.recap.card", number=number, time=seconds(card[1], words))
            taken.setdefault(card[0], []).append(line)
    for seat in notes.personal_bests:
        best = seconds(min(readable_times(view)[seat]), words)
        taken[seat].append(words("meow.recap.personal_best", time=best))
    return {seat: " · ".join(cards) for seat, cards in taken.items()}
