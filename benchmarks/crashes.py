"""`kill -9` at random moments, with all three games, a league and a night in play, and a restore.

Six channels play as fast as they can. Their people also leave, stop games and ask to be forgotten,
within 50 ms of a move and of each other. One kill in five comes during start-up, and the rest up to
four seconds after it, or seven for one in five, so that races get to their verdicts.

`lost` counts the steps that somebody was shown and the log lacks, checked after every kill.
`doubled` counts people's log entries that no press accounts for. `stuck` counts the channels whose
board does not catch up, after the restore or at the end, or whose game does not go on.
`contradictions` counts the texts, alt texts and `results` rows that differ from a stored result.

In a seventh channel five people play one league after another. Under `league`, `opened_twice`
counts the pairings with a second game or thread, and `miscounted` the scores, records and titles
that differ from the games' results. Both are checked after every kill. In an eighth, five more play
one game night after another, with the same figures under `night`.

Halfway, a backup is taken during play, and restored once a newer game has begun. It must hold all
that was shown before it was begun. What came later is audited, and then counted as `undone_steps`
and `undone_games`. `reused_ids` counts the new games that get the ID of an undone one.
"""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.audit.audit import Audit
from benchmarks.audit.leagues import LeagueAudit
from benchmarks.audit.nights import NightAudit
from benchmarks.audit.tables import rows
from benchmarks.people.club import Club, NightClub
from benchmarks.people.departures import Departures
from benchmarks.people.party import Party, Playing, insist, mixed_parties, playing
from benchmarks.rig.process import PATIENCE_SECONDS, Bot, running
from benchmarks.rig.server import Discord, serve


def run(quick: bool) -> dict[str, object]:
    return asyncio.run(crash(3, depart_every=3) if quick else crash(200))


async def crash(
    kills: int, seed: int = 1, *, depart_every: float = 20, **settings: str
) -> dict[str, object]:
    stream = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "games.sqlite3"
        async with serve(seed) as discord:
            parties = mixed_parties(discord)
            departures = [Departures(discord, party, depart_every, seed) for party in parties]
            club = Club(discord, parties[0].channel.guild_id, parties[-1].channel.id + 1)
            night_club = NightClub(discord, club.channel.guild_id, club.channel.id + 1)
            everybody: list[Playing] = [*parties, *departures, club, night_club]
            audit = Audit(database, discord.chat, parties)
            leagues = LeagueAudit(database, discord.chat, club)
            nights = NightAudit(database, discord.chat, night_club)
            audits = (audit, leagues, nights)
            async with running(discord, database, **settings) as bot:
                async with playing(everybody):
                    await _kill_often(bot, audits, stream, range(kills // 2))
                    backup, shown_before = await _back_up(discord, bot, parties[-1])
                    await bot.stop(kill=True)
                leagues.check()
                nights.check()
                audit.go_back(backup, shown_before)
                await bot.run_command("restore", str(backup))
                audit.steps.check()
                await bot.start()
                await bot.ready()
                await audit.await_restored_boards()
                await asyncio.gather(club.carry_on(), night_club.carry_on())
                async with playing(everybody):
                    await _kill_often(bot, audits, stream, range(kills // 2 + 1, kills))
                figures, *_ = await asyncio.gather(
                    audit.conclude(), leagues.play_on(), nights.play_on()
                )
                await bot.stop(kill=True)
                return {
                    "kills": kills,
                    **figures,
                    "league": leagues.conclude(),
                    "night": nights.conclude(),
                    "reused_ids": audit.reused_ids(),
                    "undone_steps": audit.steps.undone,
                    "undone_games": len(audit.undone_games),
                    "departures": dict(sum((each.asked for each in departures), Counter())),
                    "tracebacks": bot.tracebacks,
                }


async def _kill_often(
    bot: Bot, audits: tuple[Audit, LeagueAudit, NightAudit], stream: Random, kills: range
) -> None:
    for kill in kills:
        if kill % 5 == 4:
            await asyncio.sleep(stream.uniform(0.5, 3))
        else:
            await bot.ready()
            await asyncio.sleep(stream.uniform(0, 4) + 3 * (kill % 5 == 0))
        await bot.stop(kill=True)
        for audit in audits:
            audit.check()
        await bot.start()
    await bot.ready()


async def _back_up(discord: Discord, bot: Bot, party: Party) -> tuple[Path, dict[int, int]]:
    """The backup, and the steps shown before it. Returns once there is a game that it lacks."""
    backup, shown_before = bot.database.with_name("backup.sqlite3"), dict(discord.chat.confirmed)
    await bot.run_command("backup", str(backup))
    ((newest,),) = rows(backup, "SELECT max(id) FROM games")
    async with asyncio.timeout(PATIENCE_SECONDS):
        while max(discord.chat.confirmed) <= newest:
            for person in party.people:
                await insist(discord, party.channel, person, f"{party.kind} stop")
            await asyncio.sleep(1.5)
    return backup, shown_before
