"""What is stored after a step, read once for all the checks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from benchmarks.hunting.model import Ending, Game, Model
from benchmarks.hunting.world import World
from sessions.database import Row
from sessions.leagues.league import League
from sessions.session import Session


@dataclass
class Snapshot:
    now: float
    model: Model
    #: By ID.
    sessions: dict[int, Session]
    leagues: dict[int, League]
    #: The games that this step finished, in order, and the ratings that their seats came with.
    finished: list[tuple[Game, Ending, dict[int, float | None]]]
    #: Game, person, place, won, rating.
    results: list[Row]
    #: Person, kind, rating, games.
    records: list[Row]
    #: League, person.
    titles: list[Row]

    def endings(self) -> Iterator[tuple[Game, Ending]]:
        return ((game, game.ending) for game in self.model.games.values() if game.ending)


Check: TypeAlias = Callable[[Snapshot], Iterator[None]]


async def take(world: World) -> Snapshot:
    """Also tells the model which games have ended."""
    host, model, finished = world.host, world.model, []
    for session in host.ended:
        game, result, outcome = model.games[session.id], session.table.result, session.outcome
        game.is_open = False
        if result is None:
            continue
        scores = outcome.scores if outcome else None
        ending = game.ending = Ending(
            result.places, result.winners, result.rated, {**result.ratings}, result.reason, scores
        )
        for night in model.nights:
            night.note_ending(game)
        keys = {seat: (game.people[seat] or 0, game.kind) for seat in result.rated}
        finished.append((game, ending, {at: model.ratings.get(key) for at, key in keys.items()}))
        model.ratings |= {keys[seat]: after for seat, (_, after) in result.ratings.items()}
    host.ended.clear()
    for night in (night for night in model.nights if night.seated):
        night.asked.clear()
    rows = host.database.lookup
    return Snapshot(
        host.now,
        model,
        {game_id: await host.store.load(game_id) for game_id in model.games},
        {
            each.id: (await host.leagues.load(each.id)).league
            for each in (*model.leagues, *model.nights)
        },
        finished,
        await rows("SELECT game_id, user_id, place, won, rating FROM results"),
        await rows(
            "SELECT user_id, kind, rating, json_extract(CAST(record AS TEXT), '$.games')"
            " FROM records"
        ),
        await rows("SELECT league_id, user_id FROM titles"),
    )
