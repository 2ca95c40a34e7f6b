"""`kill -9` at random moments, with all three games in play.

Six channels play as fast as they can. One kill in five comes during start-up, and the rest up to
four seconds after it, or seven for one in five, so that races get to their verdicts. `lost` counts
the steps that somebody was shown and the log lacks, checked after every kill. `doubled` counts
people's logged moves that no press accounts for. `stuck` counts the channels whose board does not
catch up at the end, or whose game does not go on.
"""

import asyncio
import tempfile
from pathlib import Path
from random import Random

from benchmarks.rig.audit import Audit
from benchmarks.rig.players import mixed_parties, playing
from benchmarks.rig.process import running
from benchmarks.rig.server import serve


def run(quick: bool) -> dict[str, int]:
    return asyncio.run(crash(3 if quick else 200))


async def crash(kills: int, seed: int = 1, **settings: str) -> dict[str, int]:
    stream = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "games.sqlite3"
        async with serve(seed) as discord:
            parties = mixed_parties(discord)
            audit = Audit(database, discord.chat, parties)
            async with running(discord, database, **settings) as bot:
                async with playing(parties):
                    for kill in range(kills):
                        if kill % 5 == 4:
                            await asyncio.sleep(stream.uniform(0.5, 3))
                        else:
                            await bot.ready()
                            await asyncio.sleep(stream.uniform(0, 4) + 3 * (kill % 5 == 0))
                        await bot.stop(kill=True)
                        audit.check_confirmed()
                        await bot.start()
                    await bot.ready()
                return {"kills": kills, **await audit.conclude(), "tracebacks": bot.tracebacks}
