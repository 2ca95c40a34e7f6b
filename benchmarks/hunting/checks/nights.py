"""A game night's seats, limits, points and titles."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.hunting.checks.snapshot import Snapshot
from benchmarks.hunting.model import Game, Night
from sessions.leagues.points import night_standings

_ROUNDING = 0.01


def a_round_seats_all_who_are_in_and_awake(stored: Snapshot) -> Iterator[None]:
    for noted in stored.model.nights:
        if noted.seated:
            ready = set(range(len(noted.people))) - noted.gone - noted.resting
            assert noted.seated == sorted(ready), noted
            yield


def a_round_lasts_its_limit_without_outages(stored: Snapshot) -> Iterator[None]:
    for noted in stored.model.nights:
        ended = [game for game, ending, _ in stored.finished if ending.reason == "round_over"]
        for game in (g for g, _ in noted.games if (g.is_open and g.at_night) or g in ended):
            table = stored.sessions[game.id].table
            left = noted.limit - stored.model.time_used(game, table.created_at, stored.now)
            assert table.round is not None
            if left > _ROUNDING:
                assert not table.round.time_up, f"the time is up too soon: {game}"
            elif left < -_ROUNDING and not game.is_cut_off:
                assert table.round.time_up, f"the time is not up: {game}"
                yield


def the_limit_ends_a_duel_on_equal_turns_by_its_score(stored: Snapshot) -> Iterator[None]:
    for game, ending, _ in stored.finished:
        if ending.reason == "round_over" and game.kind == "woof":
            session = stored.sessions[game.id]
            assert session.table.step % 2 == 0, game
            one, other = session.view().totals  # type: ignore[attr-defined]
            assert game.last or ending.places == (one < other, other < one), game
            yield


def points_and_titles_follow_the_tables(stored: Snapshot) -> Iterator[None]:
    for noted in stored.model.nights:
        league, (points, earned) = stored.leagues[noted.id], _earnings(noted)
        lines = night_standings(league) if league.status != "closed" else []
        assert all(line.points == points[line.number] for line in lines), noted
        first = {line.number for line in lines if line.rank == 1 and league.status == "finished"}
        deserving = {noted.people[number] for number in (first & earned) - noted.gone}
        champions = {user_id for league_id, user_id in stored.titles if league_id == noted.id}
        assert champions == deserving, noted
        if champions:
            yield


def _earnings(night: Night) -> tuple[Counter[int], set[int]]:
    """By entrant: the points, and who has won ahead of a person, both having moved."""
    points, earned = Counter[int](), set()
    for game, numbers in night.games:
        for seat, number in enumerate(numbers if game.ending else ()):
            places = _places(game)
            others = [place for other, place in enumerate(places) if other != seat]
            beaten = sum((place > places[seat]) + (place >= places[seat]) for place in others) / 2
            points[number] += round(100 * beaten / len(others)) if places[seat] < len(places) else 0
            movers = game.moved_in_person
            won = game.ending and seat in game.ending.winners and seat in movers
            if won and any(places[other] > places[seat] for other in movers):
                earned.add(number)
    return points, earned


def _places(game: Game) -> list[int]:
    assert game.ending
    absent, places = game.last | game.missed, game.ending.places
    return [len(places) if seat in absent else place for seat, place in enumerate(places)]


CHECKS = (
    a_round_seats_all_who_are_in_and_awake,
    a_round_lasts_its_limit_without_outages,
    the_limit_ends_a_duel_on_equal_turns_by_its_score,
    points_and_titles_follow_the_tables,
)
