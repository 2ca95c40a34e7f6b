"""A league opens each pairing once, counts each result once, and shows what it holds."""

import asyncio
import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import msgspec

from benchmarks.audit.audit import SETTLE_SECONDS
from benchmarks.audit.boards import is_behind
from benchmarks.audit.presses import unexplained
from benchmarks.audit.tables import decode, rows
from benchmarks.people.club import Club, league_posts
from benchmarks.people.party import playing
from benchmarks.rig.chat import Chat, alt_text
from benchmarks.rig.payloads import Json
from sessions.community.records import Record
from sessions.leagues.league import League
from sessions.leagues.schedule import to_open
from sessions.leagues.standings import leaders
from sessions.table import Table


class LeagueAudit:
    def __init__(self, database: Path, chat: Chat, club: Club) -> None:
        self.opened_twice: set[str] = set()
        self.miscounted: set[str] = set()
        self.stuck: list[str] = []
        self._database, self._chat, self._club = database, chat, club

    def check(self) -> None:
        """Call with the bot stopped, since this reads more than once."""
        leagues = self._leagues()
        stored = rows(self._database, "SELECT id, details FROM games")
        ids = {league.id for league in leagues}
        tables = {id_: table for id_, data in stored if (table := decode(data)).league_id in ids}
        self.opened_twice.update(self._opened_twice(leagues, tables))
        self.miscounted.update(self._miscounted(leagues, tables), self._wrong_titles(leagues))

    async def play_on(self) -> None:
        """Call with the bot running and healthy, and the club not playing."""
        stuck, before = await _lasting(self._behind), self._results()
        async with playing([self._club]):
            stuck += await _lasting(lambda: ["No result comes"] * (self._results() == before))
        self.stuck = stuck + await _lasting(self._behind)

    def conclude(self) -> dict[str, int]:
        """Call with the bot stopped."""
        self.check()
        for fault in (*self.stuck, *sorted(self.opened_twice | self.miscounted)):
            print(fault, file=sys.stderr)
        leagues, duels = self._leagues(), self._club.duels.values()
        return {
            "opened_twice": len(self.opened_twice),
            "miscounted": len(self.miscounted),
            "doubled": sum(unexplained(self._database, duel) for duel in duels),
            "stuck": len(self.stuck),
            "results": self._results(),
            "finished": sum(league.status == "finished" for league in leagues),
        }

    def _results(self) -> int:
        return sum(bool(each.score) for league in self._leagues() for each in league.pairings)

    def _leagues(self) -> list[League]:
        stored = rows(
            self._database,
            "SELECT details FROM leagues WHERE channel_id = ?",
            self._club.channel.id,
        )
        return [msgspec.json.decode(details, type=League) for (details,) in stored]

    def _opened_twice(self, leagues: list[League], tables: dict[int, Table]) -> Iterator[str]:
        noted = [each.game_id for league in leagues for each in league.pairings if each.game_id]
        yield from (f"Game {id_} belongs to no pairing" for id_ in tables.keys() - set(noted))
        yield from self._doubles(tables)

    def _threads(self) -> dict[int, str]:
        """Those in the club's channel, with their names."""
        threads = ((id_, each.thread) for id_, each in self._chat.channels.items())
        return {id_: t.name for id_, t in threads if t and t.parent_id == self._club.channel.id}

    def _doubles(self, tables: dict[int, Table]) -> Iterator[str]:
        games = Counter((table.league_id, *sorted(table.people())) for table in tables.values())
        yield from (f"{pair} has {count} games" for pair, count in games.items() if count > 1)
        # Each league has a name of its own, and so has each of its threads.
        names = Counter(self._threads().values())
        yield from (f"{name} has {count} threads" for name, count in names.items() if count > 1)

    def _miscounted(self, leagues: list[League], tables: dict[int, Table]) -> Iterator[str]:
        played, won = Counter[int](), Counter[int]()
        for league in leagues:
            ids = [each.person.id if each.person else 0 for each in league.entrants]
            for pairing in league.pairings:
                table, score = tables.get(pairing.game_id or 0), pairing.score
                result = table.result if table else None
                winners = [pairing.players[seat] for seat in result.winners] if result else []
                counted = [score.winner] if score and score.winner is not None else []
                if bool(score) != bool(result) or counted != winners[: len(winners) == 1]:
                    yield f"League {league.id} miscounts game {pairing.game_id}"
                if score and (score.played_out or score.both_moved):
                    played.update(ids[number] for number in pairing.players)
                    won.update(ids[number] for number in winners)
        # The club plays nothing else, so its people's records must add up to its leagues.
        for user_id in self._club.people:
            stored = rows(self._database, "SELECT record FROM records WHERE user_id = ?", user_id)
            own = [msgspec.json.decode(record, type=Record) for (record,) in stored]
            totals = sum(each.rated_games for each in own), sum(each.wins for each in own)
            if totals != (played[user_id], won[user_id]):
                yield f"The record of {user_id} differs from the leagues"

    def _wrong_titles(self, leagues: list[League]) -> Iterator[str]:
        for league in leagues:
            numbers = leaders(league) if league.status == "finished" else []
            titled = rows(
                self._database, "SELECT user_id FROM titles WHERE league_id = ?", league.id
            )
            if {league.number_of(user_id) for (user_id,) in titled} != set(numbers):
                yield f"The titles of league {league.id} are not the champions'"

    def _outdated(self, league: League, post: Json) -> Iterator[str]:
        over = sum(bool(each.score) for each in league.pairings)
        if not re.search(rf"\b{over} of {len(league.pairings)}\b", alt_text(post)):
            yield f"The standings of league {league.id} are behind"

    def _behind(self) -> Iterator[str]:
        posts = league_posts(self._club.channel)
        for league in self._leagues():
            own = [post for league_id, post in posts if league_id == league.id]
            if len(own) != 1:
                yield f"League {league.id} has {len(own)} posts"
            elif league.status != "signup":
                yield from self._outdated(league, own[0])
            if to_open(league.pairings):
                yield f"League {league.id} does not open its next game"
            for thread_id in (each.thread_id for each in league.pairings if each.under_way):
                board = self._chat.channels[thread_id or 0].board
                if is_behind(self._database, thread_id or 0, board, undone=False):
                    yield f"Thread {thread_id} is behind"


async def _lasting(find: Callable[[], Iterable[str]]) -> list[str]:
    """The faults that waiting does not mend."""
    deadline, faults = time.monotonic() + SETTLE_SECONDS, [*find()]
    while faults and time.monotonic() < deadline:
        await asyncio.sleep(0.2)
        faults = [*find()]
    return faults
