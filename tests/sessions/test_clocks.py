"""Nothing that a mover does, short of moving, buys time or takes an offer from the others."""

import pytest

from sessions import absences, clocks, overdue, turns
from sessions.table import DAY, HOUR, Person, Player


def wait(session, seconds):
    until = session.now + seconds
    while (due := min(session.table.deadlines.values())) <= until:
        session.now = max(session.now, due)
        overdue.serve(session, [])
    session.now = until


def test_an_absence_that_ends_while_its_player_has_left_does_not_stop_their_clock(duel):
    session = duel()
    absences.follow(session, 1, (session.now, session.now + 30 * DAY))
    turns.leave(session, 1)
    absences.follow(session, 1, None)
    turns.take_back(session, 1)
    wait(session, 3 * DAY + 1)
    assert session.table.overdue


def test_a_last_call_keeps_its_length_if_the_league_ends_while_its_player_is_away(duel):
    session = duel()
    session.table.league_id = 1
    wait(session, 3 * DAY + HOUR)
    absences.follow(session, 1, (session.now, session.now + 14 * DAY))
    session.table.league_id = None
    clocks.end_last_call(session)
    absences.follow(session, 1, None)
    wait(session, 23 * HOUR - 1)
    assert not session.table.overdue
    wait(session, 2)
    assert session.table.overdue


def test_an_overdue_mover_keeps_the_votes_against_them_by_leaving_and_coming_back(duel):
    session = duel()
    session.table.players.append(Player(Person(3, "C", "c")))
    wait(session, 3 * DAY + 1)
    overdue.vote_to_end(session, 2)
    turns.leave(session, 1)
    turns.take_back(session, 1)
    overdue.vote_to_end(session, 3)
    assert session.table.closed_because == "abandoned"


@pytest.mark.parametrize("league_id", [None, 1])
@pytest.mark.parametrize("away_after", [None, 0, 2 * DAY, 3 * DAY + HOUR])
@pytest.mark.parametrize("waited", [HOUR, 2 * DAY, 3 * DAY + 2 * HOUR])
def test_an_older_formats_deadlines_give_the_same_clock(duel, league_id, away_after, waited):
    session = duel()
    session.table.league_id = league_id
    if away_after is not None and away_after < waited:
        wait(session, away_after)
        absences.follow(session, 1, (session.now, session.now + 7 * DAY))
        waited -= away_after
    wait(session, waited)
    stored, overdue_before = dict(session.table.deadlines), session.table.overdue
    session.table.turn_clock = None
    clocks.arm(session)
    assert session.table.deadlines == pytest.approx(stored, abs=0.01)
    assert session.table.overdue == overdue_before
