"""A game night's schedule: when a round is due, who plays in it, and what its tables bring."""

from collections import Counter
from itertools import combinations
from random import Random

from sessions.leagues.league import FEWEST, League, Number, Pairing, Score
from sessions.leagues.points import night_standings, placings
from sessions.leagues.seating import COMPUTER, seat
from sessions.session import ROUNDING
from sessions.table import DAY, MINUTE, Table

#: With fewer than `FEWEST` to seat, a round waits this long for more. Two then play on.
WAIT_FOR_PLAYERS = 3 * MINUTE
#: A start time that is missed by more than this is dropped, and the organiser starts the night.
START_WITHIN = 15 * MINUTE
#: For a sign-up to be started, and for a round's threads to be opened.
EXPIRES_AFTER = DAY


def is_between_rounds(league: League) -> bool:
    return league.status == "playing" and all(pairing.score for pairing in league.pairings)


def to_seat(league: League) -> list[Number]:
    """Those who play the next round, by their standing. Chance orders those who are level."""
    assert league.night is not None
    stream = Random(league.night.seed + league.round)
    lines = sorted(night_standings(league), key=lambda line: (line.rank, stream.random()))
    return [line.number for line in lines if league.entrants[line.number].is_ready]


def next_round(league: League) -> list[Pairing]:
    """Its tables, the leaders' first. Whoever has begun the fewest games begins. May be slow."""
    assert league.night is not None
    plan = league.night.plan
    fewest, most = plan[league.round].seats
    # Everybody meets everybody at a party, which leaves nothing to avoid.
    earlier = [each for each in league.pairings if not plan[each.round].is_for_everybody]
    met = Counter(
        pair
        for each in earlier
        for pair in combinations(sorted([*each.players, *[COMPUTER] * each.computers]), 2)
    )
    begun = Counter(number for each in earlier for number in each.players[:1])
    pairings = []
    for table in seat(to_seat(league), fewest, most, met, league.night.seed + league.round):
        people = sorted((n for n in reversed(table) if n != COMPUTER), key=begun.__getitem__)
        computers = len(table) - len(people)
        pairings.append(Pairing(tuple(people), round=league.round, computers=computers))
    return pairings


def begin_round(league: League, pairings: list[Pairing]) -> None:
    assert league.night is not None
    league.pairings += pairings
    league.night.waits_until = None
    for entrant in league.entrants:
        entrant.asked = False


def wait_for_players(league: League, now: float) -> bool:
    """Between rounds. Whether the next one cannot be seated now, or ever."""
    night, ready = league.night, len(to_seat(league))
    assert night is not None
    if night.waits_until is None and ready < FEWEST:
        night.waits_until = now + WAIT_FOR_PLAYERS
    if night.waits_until is None:
        return False
    # The first three to come back must not leave the others to sit the round out.
    everybody_is_back = ready >= max(FEWEST, len(league.remaining))
    if night.waits_until > now + ROUNDING and not everybody_is_back:
        return True
    if ready < 2:
        league.status = "finished"
    return ready < 2


def count_table(league: League, pairing: Pairing, table: Table) -> None:
    """A table that was stopped brings nobody points."""
    pairing.score = Score(placings=placings(table, table.result) if table.result else ())
    for number, placing in zip(pairing.players, pairing.score.placings, strict=False):
        entrant = league.entrants[number]
        entrant.resting = placing.missed and not entrant.asked


def settle(league: League) -> None:
    """Whoever is out gives up a seat at a table that has not begun, and a computer fills in."""
    assert league.night is not None
    for pairing in league.pairings:
        staying = tuple(number for number in pairing.players if not league.entrants[number].out)
        if pairing.score is None and pairing.game_id is None:
            fewest, _ = league.night.plan[pairing.round].seats
            pairing.players, pairing.computers = staying, max(0, fewest - len(staying))
        is_on = pairing.under_way and not pairing.thread_lost
        if pairing.score is None and not staying and not is_on:
            pairing.score = Score()
    if is_between_rounds(league) and (league.is_in_last_round or not league.remaining):
        league.status = "finished"
