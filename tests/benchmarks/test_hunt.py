"""The hunt finds nothing, leaves nothing untried, and does find faults that are planted."""

import pytest
from openskill.models import PlackettLuce

from benchmarks.hunting import nights, outages, people, races
from benchmarks.hunting.checks.ratings import better_place_gains_no_less
from benchmarks.hunting.machine import hunt
from sessions import round_limit, turns
from sessions.community.ratings import Skill


def test_every_action_takes_effect_and_every_check_has_cases_and_holds():
    idle = set(hunt(25).idle)
    # Any change to a game's rules changes the stories, which may then miss a rare action.
    if idle:
        idle &= set(hunt(25, luck=1).idle)
    assert not idle


def test_it_finds_a_tie_that_is_shared_out(monkeypatch):
    def rate(skills, places):
        model = PlackettLuce()
        teams = model.rate([[model.rating(*each)] for each in skills], ranks=[*places])
        return [Skill(each.mu, each.sigma) for (each,) in teams]

    monkeypatch.setattr("sessions.community.recording.rate", rate)
    # It takes equal ratings, which forgetting makes. Other checks would object sooner.
    newcomers_racing = {races.start_race: 2, races.answer_cards: 1, people.be_forgotten: 3}
    with pytest.raises(AssertionError, match="Broken: better_place_gains_no_less"):
        hunt(100, actions=newcomers_racing, checks=[better_place_gains_no_less])


def test_it_finds_a_fresh_clock_for_leaving_and_coming_back(monkeypatch):
    take_back = turns.take_back

    def with_a_fresh_clock(session, user_id):
        take_back(session, user_id)
        if session.table.seat_of(user_id) in session.to_move:
            turns.restart_clocks(session)

    monkeypatch.setattr(turns, "take_back", with_a_fresh_clock)
    with pytest.raises(AssertionError, match=r"Broken: (nothing_adds_to_a_turn|an_offer_stays)"):
        hunt(100)


def test_it_finds_a_round_that_downtime_uses_up(monkeypatch):
    monkeypatch.setattr(round_limit, "credit", lambda session, outages: False)
    with pytest.raises(AssertionError, match="Broken: a_round_lasts_its_limit_without_outages"):
        hunt(100, actions={nights.start_night: 1, outages.restart: 1})
