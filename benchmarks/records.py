"""How stats and leaderboards slow down from 10,000 finished games to 100,000.

All games are in one server, between 2,000 people of whom a few play far more than the rest. Each
command is timed for the busiest, a middling and a rare player, on both databases in turn. `growth`
is the worse command's ratio of median times with its picture, and `query_growth` without.
`--quick` stores a fifth as many games.
"""

import asyncio
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.stock import Stored, stock
from cogs.barkade.records import game_record, standings
from games.catalog import GAMES
from language import Words
from rendering.leaderboards import leaderboard
from rendering.names import Name
from rendering.stats import stats_card
from sessions.community.records import Records
from sessions.database import Database

_GUILD, _PEOPLE = 1, 2000


def run(quick: bool) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_compare(Path(folder), 2_000 if quick else 10_000))


async def _compare(folder: Path, few: int) -> dict[str, object]:
    small, large = Database(folder / "small.sqlite3"), Database(folder / "large.sqlite3")
    await stock(small.path, _finished(range(few)), results=True)
    shutil.copy(small.path, large.path)
    await stock(large.path, _finished(range(few, 10 * few)), results=True)
    times: defaultdict[tuple[str, bool, Database], list[float]] = defaultdict(list)
    for database in (small, large):
        await database.open()
    try:
        for user_id in (1, 50, 1000) * 40:
            for name, command in (("stats", _stats), ("leaderboard", _leaderboard)):
                for database in (small, large):
                    started = perf_counter()
                    draw = await command(Records(database), user_id)
                    times[name, False, database].append(perf_counter() - started)
                    draw()
                    times[name, True, database].append(perf_counter() - started)
    finally:
        await small.close()
        await large.close()

    def growth(*, drawn: bool) -> float:
        names = ("stats", "leaderboard")
        return max(median(times[n, drawn, large]) / median(times[n, drawn, small]) for n in names)

    return {
        "growth": round(growth(drawn=True), 2),
        "query_growth": round(growth(drawn=False), 2),
        "games": [few, 10 * few],
        "stats_ms": round(1000 * median(times["stats", True, large]), 1),
        "leaderboard_ms": round(1000 * median(times["leaderboard", True, large]), 1),
    }


async def _stats(records: Records, user_id: int) -> Callable[[], object]:
    games = [await game_record(records, _GUILD, kind, user_id) for kind in GAMES]
    return partial(stats_card, Name("Player", "player"), games, Words())


async def _leaderboard(records: Records, user_id: int) -> Callable[[], object]:
    return partial(leaderboard, "woof", await standings(records, _GUILD, "woof", user_id), Words())


def _finished(numbers: range) -> Iterator[Stored]:
    stream = Random(numbers.start)
    for number in numbers:
        one = int(_PEOPLE ** stream.random())
        other = (one + stream.randrange(_PEOPLE - 1)) % _PEOPLE + 1
        kind = "life" if number % 50 == 0 else "meow" if number % 3 else "woof"
        yield Stored(kind, _GUILD, number, (one, other), finished=True)
