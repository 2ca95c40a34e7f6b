"""All that can happen to a league or a night. Call these inside `Leagues.change`."""

from collections.abc import Collection

from sessions.errors import Refused
from sessions.leagues import rounds
from sessions.leagues.league import FEWEST, ClosedBecause, Entrant, League, Number, Score
from sessions.leagues.schedule import round_robin
from sessions.session import ROUNDING, Session
from sessions.table import Person
from sessions.turns import Forfeit

#: So many games forfeited on time, without a move in any, put an entrant out.
NO_SHOWS = 2


def join(league: League, person: Person) -> None:
    """A night also takes latecomers, and those who come back, for its next round."""
    (require_open if league.night else require_signup)(league)
    number = league.number_of(person.id)
    if number is not None:
        entrant = league.entrants[number]
        if entrant.barred:
            raise Refused("night.barred")
        if entrant.is_ready and (league.status == "signup" or league.is_in_last_round):
            raise Refused(league.wording("already_in"))
        entrant.person, entrant.out, entrant.resting = person, False, False
        entrant.asked = True
    elif league.is_in_last_round:
        raise Refused("night.last_round")
    elif len(league.entrants) >= league.most:
        raise Refused("league.full", most=league.most)
    else:
        league.entrants.append(Entrant(person))


def set_start_time(league: League, user_id: int, starts_at: float) -> None:
    require_may_start(league, user_id)
    assert league.night is not None
    league.night.starts_at, league.expires_at = starts_at, starts_at + rounds.EXPIRES_AFTER


def start(league: League, user_id: int, seed: int) -> None:
    require_may_start(league, user_id)
    require_enough(league)
    _begin(league, seed)


def start_on_time(league: League, now: float, seed: int) -> None:
    """A night whose time has come starts as soon as it has enough players."""
    night = league.night
    if league.status != "signup" or not night or not night.starts_at:
        return
    if night.starts_at + rounds.START_WITHIN <= now + ROUNDING:
        night.starts_at = None
    elif night.starts_at <= now + ROUNDING and len(league.entrants) >= FEWEST:
        _begin(league, seed)


def withdraw(league: League, user_id: int) -> None:
    _take_out(league, require_in(league, user_id))


def remove(league: League, user_id: int, by: int, overdue: Collection[Number]) -> None:
    number = require_removable(league, user_id, by, overdue)
    if league.night:
        league.entrants[number].barred = True
    else:
        league.entrants[number].removed_by = league.number_of(by)
    _take_out(league, number)


def close(league: League, because: ClosedBecause) -> None:
    """End it with no champion."""
    if league.is_open:
        league.status, league.closed_because = "closed", because


def rename(league: League, person: Person) -> bool:
    """False if that changes nothing."""
    number = league.number_of(person.id)
    if number is None or league.entrants[number].person == person:
        return False
    league.entrants[number].person = person
    return True


def forget(league: League, user_id: int) -> None:
    if league.named_by == user_id:
        league.name = league.named_by = None
    number = league.number_of(user_id)
    if number is None:
        return
    league.entrants[number].person = None
    # They can no longer play out a game against whoever removed them.
    league.entrants[number].removed_by = None
    if league.is_open:
        _take_out(league, number)


def count_game(league: League, session: Session) -> None:
    """A game of the league has just ended."""
    pairing, table = league.pairing_of(session.id), session.table
    if pairing is None or not league.is_open:
        return
    result = table.result
    if table.closed_because == "unreachable":
        pairing.thread_lost = True
    elif league.night:
        rounds.count_table(league, pairing, table)
    elif result is None:
        pairing.score = Score()
    elif outcome := session.outcome:
        winner = pairing.players[result.winners[0]] if len(result.winners) == 1 else None
        pairing.score = Score(winner, (outcome.scores[0], outcome.scores[1]))
    else:
        (seat,) = result.winners
        no_show = result.reason == Forfeit.TIME and not table.players[1 - seat].moved
        pairing.score = Score(
            pairing.players[seat], forfeit=True, both_moved=result.played, no_show=no_show
        )
        loser = pairing.players[1 - seat]
        no_shows = sum(score.no_show for score in _forfeits(league, loser))
        if result.reason == Forfeit.LEFT_SERVER or no_shows >= NO_SHOWS:
            league.entrants[loser].out = True
    _settle(league)


def drop_game(league: League, game_id: int) -> None:
    """The game cannot be read. That is nobody's fault, so its pairing is played afresh."""
    if league.is_open and (pairing := league.pairing_of(game_id)):
        pairing.game_id, pairing.thread_id, pairing.thread_lost = None, None, False
        _settle(league)


def require_open(league: League) -> None:
    if not league.is_open:
        raise Refused(league.wording("over"))


def require_signup(league: League) -> None:
    require_open(league)
    if league.status != "signup":
        raise Refused(league.wording("begun"))


def require_may_start(league: League, user_id: int) -> None:
    require_signup(league)
    if league.number_of(user_id) != 0:
        raise Refused(league.wording("organiser_starts"))


def require_enough(league: League) -> None:
    if len(league.entrants) < FEWEST:
        raise Refused("league.too_few", count=FEWEST - len(league.entrants))


def require_in(league: League, user_id: int) -> Number:
    require_open(league)
    number = league.number_of(user_id)
    if number is None or league.entrants[number].out:
        raise Refused(league.wording("not_in"))
    return number


def require_in_charge(league: League, user_id: int, *, moderator: bool) -> None:
    require_open(league)
    if moderator:
        return
    # A night's organiser plays in it, and could deny whoever leads the title.
    if league.night and league.status == "playing":
        raise Refused("night.runs_itself")
    if not (league.organiser and league.organiser.id == user_id):
        raise Refused(league.wording("not_in_charge"))


def require_removable(league: League, user_id: int, by: int, overdue: Collection[Number]) -> Number:
    """`overdue` are the entrants who are overdue in one of their games."""
    require_open(league)
    number = league.number_of(user_id)
    if number is None or league.entrants[number].out:
        raise Refused(league.wording("out_already"))
    # Nobody can hold up a night, so its players have no cause to remove anybody.
    at_fault = not league.night and (number in overdue or _forfeits(league, number))
    if by != user_id and plays(league, by) and not at_fault:
        raise Refused(league.wording("in_good_standing"))
    return number


def plays(league: League, user_id: int) -> bool:
    """Whoever has left a night can join it again, with their points."""
    if league.status != "playing" or (number := league.number_of(user_id)) is None:
        return False
    entrant = league.entrants[number]
    return not (entrant.barred if league.night else entrant.out)


def _begin(league: League, seed: int) -> None:
    league.status, league.lacks_permission = "playing", False
    if league.night:
        league.night.seed, league.night.starts_at = seed, None
    else:
        league.pairings = round_robin(len(league.entrants), seed)


def _forfeits(league: League, number: Number) -> list[Score]:
    lost = (pairing.score for pairing in league.pairings if pairing.loser == number)
    return [score for score in lost if score and score.forfeit]


def _take_out(league: League, number: Number) -> None:
    if league.status == "playing":
        league.entrants[number].out = True
        _settle(league)
        return
    del league.entrants[number]
    if not league.entrants:
        close(league, "empty")


def _settle(league: League) -> None:
    """Forfeit what those who are out have not begun. A game that is on brings its own result."""
    if league.night:
        rounds.settle(league)
        return
    for pairing in league.pairings:
        staying = [number for number in pairing.players if number not in league.forfeiting(pairing)]
        is_on = pairing.under_way and not pairing.thread_lost
        if pairing.score is None and len(staying) < 2 and not is_on:
            pairing.score = Score(next(iter(staying), None), forfeit=True)
    if all(pairing.score for pairing in league.pairings):
        league.status = "finished"
