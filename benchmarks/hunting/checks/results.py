"""Who won, and whom a game counts for."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.hunting.checks.snapshot import Snapshot


def one_result(stored: Snapshot) -> Iterator[None]:
    for game, ending in stored.endings():
        result = stored.sessions[game.id].table.result
        assert result and (result.places, result.winners) == (ending.places, ending.winners), game
        for game_id, user_id, place, won, _ in stored.results:
            if game_id == game.id:
                seat = game.people.index(user_id)
                assert (place, won) == (ending.places[seat], seat in ending.winners), game
        yield


def leavers_are_marked_during_play(stored: Snapshot) -> Iterator[None]:
    for game in stored.model.open_games:
        assert set(stored.sessions[game.id].table.ranked_last) == game.last, game
        if game.last:
            yield


def leavers_rank_last(stored: Snapshot) -> Iterator[None]:
    for game, ending, _ in stored.finished:
        places, last, remain = ending.places, game.placed & game.last, game.placed - game.last
        assert all(places[one] < places[other] for one in remain for other in last), game
        best = {seat for seat in remain if places[seat] == min(places[each] for each in remain)}
        if game.race:
            won = game.race.won
            best = {seat for seat in remain if 0 < won[seat] == max(won[each] for each in remain)}
        assert set(ending.winners) == (best if len(game.placed) > 1 else set()), game
        if last:
            yield


def only_played_games_count(stored: Snapshot) -> Iterator[None]:
    counted = [
        (game, user_id)
        for game, _ in stored.endings()
        for seat in game.placed
        if game.played and (user_id := game.people[seat])
    ]
    rows = {(game_id, user_id) for game_id, user_id, *_ in stored.results}
    assert rows == {(game.id, user_id) for game, user_id in counted}, stored.finished
    games = {(user_id, kind): count for user_id, kind, _, count in stored.records}
    assert games == Counter((user_id, game.kind) for game, user_id in counted), stored.finished
    yield from (None for game, *_ in stored.finished if not game.played)


def rated_among_those_who_played(stored: Snapshot) -> Iterator[None]:
    for game, ending, _ in stored.finished:
        assert set(ending.rated) == game.rated, game
        assert set(ending.ratings) == game.rated - game.forgotten, game
        if game.rated:
            yield


def forgetting_takes_nothing_from_others(stored: Snapshot) -> Iterator[None]:
    ratings = {(user_id, kind): rating for user_id, kind, rating, _ in stored.records if rating}
    assert ratings == stored.model.ratings
    for game, ending in stored.endings():
        table = stored.sessions[game.id].table
        assert [each.person and each.person.id for each in table.players] == game.people, game
        assert {at for at, each in enumerate(table.players) if each.forgotten} == game.forgotten
        others = {at: change for at, change in ending.ratings.items() if at not in game.forgotten}
        assert table.result and (table.result.rated, table.result.ratings) == (ending.rated, others)
        if game.forgotten & game.rated:
            yield


CHECKS = (
    one_result,
    leavers_are_marked_during_play,
    leavers_rank_last,
    only_played_games_count,
    rated_among_those_who_played,
    forgetting_takes_nothing_from_others,
)
