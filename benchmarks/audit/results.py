"""A game has one result: in its table, in the `results` rows, and in what was posted.

Posts are read by their names and numbers, so a place that cannot be found is a contradiction too.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.audit.tables import decode, rows
from benchmarks.rig.chat import alt_text, moment
from benchmarks.rig.payloads import Json
from cogs.tables.seats import owner_names
from language import Words
from rendering.names import spoken_names
from sessions.table import Table

#: "**1.** Name" in a text, and "1: Name" in an alt text.
_PLACE_IN_TEXT, _PLACE_IN_ALT = r"(?m)^\W*(\d+)\.\W+", r"(\d+): "


def contradictions(database: Path, endings: Iterable[Json]) -> Iterator[tuple[int, str]]:
    """Each game's ID, with whatever differs from the result in its table."""
    posted = defaultdict(list)
    for message in endings:
        posted[(moment(message) or (0, 0))[0]].append(message)
    # One statement, so that both come from the same commit.
    query = """
        SELECT id, details, user_id, place, won, rating IS NOT NULL
        FROM games LEFT JOIN results ON game_id = id
    """
    games: defaultdict[tuple[int, bytes], set[tuple[int, ...]]] = defaultdict(set)
    for game_id, details, *row in rows(database, query):
        games[game_id, details].update([tuple(row)] if row[0] is not None else [])
    for (game_id, details), recorded in games.items():
        table = decode(details)
        if recorded != _expected_rows(table):
            yield game_id, "results table"
        for message in posted[game_id]:
            yield from ((game_id, part) for part in _false_parts(table, message))


def _expected_rows(table: Table) -> set[tuple[int, ...]]:
    result = table.result
    return {
        (person.id, result.places[seat], seat in result.winners, seat in result.rated)
        for seat in table.contenders
        if result and result.played and (person := table.players[seat].person)
    }


def _false_parts(table: Table, message: Json) -> Iterator[str]:
    # Only a game with a result ends on a picture.
    # A time trial in which no card was won has no chart.
    no_chart = table.kind == "meow" and " took 0 of " in message["content"]
    if table.is_open or bool(message["attachments"]) != (table.result is not None and not no_chart):
        yield "ending"
    elif table.result:
        text, alt = message["content"].replace("\\", ""), alt_text(message)
        if not _agrees(table, text.partition("\n")[0], text, _PLACE_IN_TEXT):
            yield "text"
        if not _agrees(table, re.split(_PLACE_IN_ALT, alt)[0], alt, _PLACE_IN_ALT):
            yield "alt text"


def _agrees(table: Table, headline: str, whole: str, place: str) -> bool:
    result, contenders = table.result, table.contenders
    assert result is not None
    if (
        table.kind == "meow"
        and len(contenders) == 1
        and not table.players[contenders[0]].is_computer
    ):
        return not result.winners  # A time trial.
    # A place is its owner's, even where a stand-in has played.
    for seat, label in enumerate(spoken_names(owner_names(table, Words()), Words())):
        # A forgotten seat had its name when the post was made, or it had not.
        if table.players[seat].forgotten:
            continue
        name = rf"{re.escape(label)}(?!\w)"
        places = [result.places[seat] + 1] if seat in contenders else []
        if list(map(int, re.findall(place + name, whole))) != places:
            return False
        if bool(re.search(name, headline)) != (seat in result.winners):
            return False
    return True
