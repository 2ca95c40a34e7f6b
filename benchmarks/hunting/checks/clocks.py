"""A turn's clock, held between two bounds, so that no deadline is worked out a second time."""

from collections.abc import Iterator

from benchmarks.hunting.checks.snapshot import Snapshot
from benchmarks.hunting.model import DAY, Game, Turn

_ROUNDING = 0.01


def nothing_adds_to_a_turn(stored: Snapshot) -> Iterator[None]:
    for game, turn in _awaited(stored):
        # After an outage the wait may start again, once there is a mover to call.
        ends = [max(until, turn.back_at) for _, until in game.outages if until >= turn.began]
        used = stored.model.time_used(game, max([turn.began, *ends]), stored.now) - _ROUNDING
        assert not game.in_league or used < game.wait + DAY, f"no forfeit: {game}"
        if used > game.wait + turn.grace:
            assert stored.sessions[game.id].table.overdue, f"not overdue: {game}"
            yield


def an_offer_stays(stored: Snapshot) -> Iterator[None]:
    for game, turn in _awaited(stored):
        if turn.overdue:
            assert stored.sessions[game.id].table.overdue, f"no longer overdue: {game}"
            yield


def outages_and_absences_cost_no_time(stored: Snapshot) -> Iterator[None]:
    for game, turn in _awaited(stored):
        used = stored.model.time_used(game, turn.began, stored.now) + _ROUNDING
        if used < game.wait:
            assert not stored.sessions[game.id].table.overdue, f"overdue too soon: {game}"
            if stored.now - turn.began > game.wait:
                yield


def no_forfeit_before_its_time(stored: Snapshot) -> Iterator[None]:
    for game, ending, _ in stored.finished:
        if game.turn and ending.reason == "forfeit.time":
            used = stored.model.time_used(game, game.turn.began, stored.now) + _ROUNDING
            assert used >= game.wait + DAY and game.turn.mover not in ending.winners, game
            yield


def note_offers(stored: Snapshot) -> None:
    """Once the checks have passed, the people know what the boards offer."""
    for game, turn in _awaited(stored):
        turn.overdue = stored.sessions[game.id].table.overdue


def _awaited(stored: Snapshot) -> Iterator[tuple[Game, Turn]]:
    """The turns in which one person waits for another."""
    for game in stored.model.open_games:
        if game.turn and game.turn.mover in game.playing and len(game.present) > 1:
            yield game, game.turn


CHECKS = (
    nothing_adds_to_a_turn,
    an_offer_stays,
    outages_and_absences_cost_no_time,
    no_forfeit_before_its_time,
)
