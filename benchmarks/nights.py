"""How fast a game night of 30 gets its tables, and what that costs another server.

The real process runs on the rig, with its limits on routes. In one server, four pairs play Woof
Days at a turn every 1.5 s each. In another, 30 people sign up for a night of one round, which is
started: of duels, which take the most threads, and in a full run also of the other two games.

`first_boards_s` is the longest time from Start until every table has its first board with its
picture. `board_ratio` is the first server's median time from a move to its board during those
spans, over that before the first sign-up, and `board_p90_ratio` the same for the 90th percentile.
"""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from benchmarks.people.club import league_posts
from benchmarks.people.party import Party, playing, wait_for
from benchmarks.rig.chat import Channel, controls
from benchmarks.rig.process import running
from benchmarks.rig.server import Discord, serve

PEOPLE = range(5001, 5031)
#: By game: the tables that 30 people fill.
TABLES = {"woof": 15, "life": 8, "meow": 1}


def run(quick: bool) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        kinds = ["woof"] if quick else [*TABLES] * 3
        return asyncio.run(_measure(Path(folder) / "games.sqlite3", kinds, 8 if quick else 40))


async def _measure(database: Path, kinds: list[str], alone_for: float) -> dict[str, object]:
    async with serve(route_limits=True) as discord:
        others = [
            Party(discord, discord.chat.add_channel(1 << 22, 1000 + n), "woof") for n in range(4)
        ]
        for party in others:
            party.turn_every = 1.5
        # A server holds only a few nights at a time.
        halls = [discord.chat.add_channel((2 + n) << 22, 2000 + n) for n in range(len(kinds))]
        async with running(discord, database), asyncio.timeout(120 * len(kinds)), playing(others):
            await asyncio.gather(*(party.log.next_shown() for party in others))
            began = time.monotonic()
            await asyncio.sleep(alone_for)
            alone = began, time.monotonic()
            spans = [await _night(discord, *each) for each in zip(halls, kinds, strict=True)]
    # One that was never shown counts with its wait so far.
    moves = [move for party in others for move in (*party.log.moves, *party.log.waiting.values())]
    quiet, busy = (
        [move.wait for move in moves if any(since <= move.sent_at < until for since, until in each)]
        for each in ([alone], spans)
    )
    took = [until - since for since, until in spans]
    return {
        "first_boards_s": round(max(took), 1),
        "by_game_s": {
            kind: round(max(s for s, each in zip(took, kinds, strict=True) if each == kind), 1)
            for kind in dict.fromkeys(kinds)
        },
        "board_ratio": round(median(busy) / median(quiet), 2),
        "board_p90_ratio": round(quantiles(busy, n=10)[-1] / quantiles(quiet, n=10)[-1], 2),
        "alone_ms": round(1000 * median(quiet)),
        "boards_timed": len(busy),
    }


async def _night(discord: Discord, hall: Channel, kind: str) -> tuple[float, float]:
    """From Start until the last first board."""
    discord.command(hall, PEOPLE[0], "barkade night", game=kind, rounds=1)
    await _signed_up(hall, 1)
    ((_, post),) = league_posts(hall)
    buttons = {action.name: item for action, item in controls(post)}
    for person in PEOPLE[1:]:
        discord.press(hall, person, post, buttons["join"])
    await _signed_up(hall, len(PEOPLE))
    began = time.monotonic()
    discord.press(hall, PEOPLE[0], post, buttons["start"])
    places = discord.chat.guilds[hall.guild_id]
    while len(places) <= TABLES[kind]:
        discord.asked.clear()
        await wait_for(discord.asked)
    for thread in places[1:]:
        while thread.board is None:
            thread.changed.clear()
            await wait_for(thread.changed)
    return began, time.monotonic()


async def _signed_up(hall: Channel, count: int) -> None:
    while not any(f"({count}/" in post["content"] for _, post in league_posts(hall)):
        hall.changed.clear()
        await wait_for(hall.changed)
