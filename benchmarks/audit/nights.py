"""A game night seats each round once, counts each table once, and shows what it holds."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.audit.leagues import LeagueAudit
from benchmarks.rig.chat import alt_text
from benchmarks.rig.payloads import Json
from sessions.leagues.league import League
from sessions.leagues.points import night_standings, placings
from sessions.leagues.rounds import is_between_rounds
from sessions.table import Table


class NightAudit(LeagueAudit):
    def _doubles(self, tables: dict[int, Table]) -> Iterator[str]:
        seats = Counter(
            (table.league_id, table.round and table.round.number, user_id)
            for table in tables.values()
            for user_id in table.people()
        )
        yield from (f"{seat} has {count} games" for seat, count in seats.items() if count > 1)
        # Names come again from night to night, so a thread goes with the last night before it.
        names = Counter(
            (max((night for night in self._club.seen if night < id_), default=0), name)
            for id_, name in self._threads().items()
        )
        yield from (f"{name} has {count} threads" for name, count in names.items() if count > 1)

    def _miscounted(self, leagues: list[League], tables: dict[int, Table]) -> Iterator[str]:
        for league in leagues:
            for pairing in league.pairings:
                table, score = tables.get(pairing.game_id or 0), pairing.score
                due = placings(table, table.result) if table and table.result else None
                if (score and score.placings) != due:
                    yield f"Night {league.id} miscounts game {pairing.game_id}"

    def _outdated(self, league: League, post: Json) -> Iterator[str]:
        for line in night_standings(league):
            person = league.entrants[line.number].person
            assert person is not None
            told = alt_text(post).partition(f"{line.rank}. {person.name}")[2].partition(".")[0]
            if f": {line.points} point" not in told:
                yield f"The standings of night {league.id} are behind"
        assert league.night is not None
        if is_between_rounds(league) and not league.night.waits_until:
            yield f"Night {league.id} does not seat its next round"
